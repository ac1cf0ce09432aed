//! The images and animations that tile definitions point at. What TaT cannot say is baked into new sheets.

use crate::converting::{Atlas, image_file, padded};
use crate::tat::assumed::IMAGE_FOLDER;
use crate::{Output, paths};
use retile_model::{
    Art, Bitmap, Cell, Document, Image, ImageId, Picture, Point, Rect, Size, SourceFormat, Tile, Tileset,
};
use retile_render::{Sprite, scaled};
use rustc_hash::FxHashMap;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

/// A tile as one layer draws it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Drawn {
    pub sprite: Sprite,
    pub opacity: u8,
    /// The size of the cell that the tile is scaled to.
    pub stretch: Option<Size>,
}

impl Drawn {
    pub fn plain(cell: Cell) -> Option<Self> {
        let sprite = Sprite { shape: cell.shape, orientation: cell.orientation, ..Sprite::of(cell.tile?) };
        Some(Self { sprite, opacity: u8::MAX, stretch: None })
    }

    pub fn bitmap(self, document: &Document, frame: u32, size: Size) -> Bitmap {
        let mut bitmap = Sprite { frame, ..self.sprite }.draw(document);
        if self.stretch.is_some() && bitmap.size() != size {
            bitmap = scaled(&bitmap, size);
        }
        if self.opacity < u8::MAX {
            for pixel in bitmap.pixels_mut() {
                pixel[3] = ((u32::from(pixel[3]) * u32::from(self.opacity) + 127) / 255) as u8;
            }
        }
        padded(bitmap, size)
    }
}

/// A whole image, or a place in a sheet.
#[derive(Clone)]
pub(super) struct ImagePlace {
    pub file: Rc<str>,
    pub at: Option<Point>,
}

pub(super) enum Source {
    Still(ImagePlace),
    Animation { name: String, frames: Vec<(ImagePlace, i32)> },
}

pub(super) struct File {
    /// The `file` attribute.
    pub name: Rc<str>,
    /// The file's path in the zip, until it is written.
    pub unwritten: Option<String>,
    /// The tile sizes with which a TaT project declared it a sheet. `None` if it came from elsewhere.
    pub grids: Option<Vec<Size>>,
}

#[derive(Default)]
pub(super) struct Sources<'a> {
    /// Every source, with its size.
    pub all: Vec<(Source, Size)>,
    /// Files with their tile sizes, in the order first used.
    pub sheets: Vec<(Rc<str>, Size)>,
    pub atlas: Atlas<'a>,
    pub declared: HashSet<(Rc<str>, Size)>,
    pub files: HashMap<ImageId, File>,
    pub by_look: HashMap<Drawn, Option<usize>>,
    pub by_pixels: FxHashMap<Arc<Bitmap>, usize>,
    /// How often each animation name was asked for.
    pub names: HashMap<String, usize>,
}

impl File {
    pub fn new(image: &Image, read_as: Option<&str>, zip: &mut Output) -> Self {
        let name = read_as.unwrap_or(paths::file_name(&image.path));
        let extension = image_file(image).map_or_else(|| paths::extension(name), |(_, extension)| extension);
        // A missing image gets a path too, so that no baked sheet is mistaken for it.
        let path =
            zip.path(&format!("{IMAGE_FOLDER}{}", paths::safe_folders(name)), paths::stem(name), &extension);
        let written = &path[IMAGE_FOLDER.len()..];
        let name = if image.is_missing() || paths::key(written) == paths::key(name) { name } else { written };
        Self { name: name.into(), unwritten: Some(path), grids: None }
    }
}

impl Sources<'_> {
    pub fn new(document: &Document, zip: &mut Output) -> Self {
        let mut files = HashMap::new();
        for read in &document.origin.images {
            let Some(image) = document.image(read.image) else { continue };
            let file = files.entry(read.image).or_insert_with(|| File::new(image, Some(&read.file), zip));
            file.grids.get_or_insert_default().extend(&read.grids);
        }
        Self { atlas: Atlas::new(IMAGE_FOLDER), files, ..Self::default() }
    }

    /// Whether opening the zip gives this tile back even if no definition names it.
    pub fn needs_no_definition(&self, document: &Document, set: &Tileset, tile: &Tile) -> bool {
        let is_on_grid = |&Picture { image, rect }: &Picture| {
            let grids = self.files.get(&image).and_then(|file| file.grids.as_ref());
            grids.is_some_and(|grids| grids.contains(&rect.size()))
                && document.image(image).is_some_and(|image| !image.is_missing())
                && (rect.x as u32).is_multiple_of(rect.width)
                && (rect.y as u32).is_multiple_of(rect.height)
        };
        set.format == SourceFormat::Tat
            && match &tile.art {
                Art::Still(picture) => set.key.is_none() && is_on_grid(picture),
                Art::Animated(_) => true,
            }
    }

    pub fn in_sheet(&mut self, file: Rc<str>, rect: Rect) -> ImagePlace {
        if self.declared.insert((file.clone(), rect.size())) {
            self.sheets.push((file.clone(), rect.size()));
        }
        ImagePlace { file, at: Some(rect.origin()) }
    }

    pub fn unique_name(&mut self, wanted: String) -> String {
        let mut name = wanted.clone();
        while self.names.contains_key(&name) {
            let copies = self.names.entry(wanted.clone()).or_default();
            *copies += 1;
            name = format!("{wanted}-{copies}");
        }
        self.names.insert(name.clone(), 1);
        name
    }
}
