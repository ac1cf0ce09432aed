//! Tiles that stand in for those of a file that is not open.

use crate::diagnostic::name_list;
use crate::reading::Reading;
use crate::{counted, paths};
use retile_model::legacy::{Role, SetReference};
use retile_model::{
    Art, Document, Image, ImageId, Picture, Point, Rect, Size, SourceFormat, Tile, Tileset, TilesetId,
};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A placeholder's place in its missing image encodes the number by which files refer to the tile, so each has a
/// picture of its own. The number is split over x and y to keep the place within the limits of an image.
fn place_of(number: i32) -> Point {
    Point::new(number & 0xffff, number >> 16)
}

/// The number that a tile of a placeholder set stands for. `None` once it has been given a picture.
pub(crate) fn awaited_number(document: &Document, tile: &Tile) -> Option<i32> {
    let Picture { image, rect } = tile.picture(0)?;
    document.image(image)?.is_missing().then_some(rect.y << 16 | rect.x)
}

/// The open tilesets, by path. Values are positions in the project, which reading only adds to.
pub(crate) struct OpenSets {
    pub fresh: paths::Index,
    earlier: paths::Index,
}

impl OpenSets {
    pub fn new(reading: &Reading) -> Self {
        let mut sets = Self { fresh: paths::Index::default(), earlier: paths::Index::default() };
        for (position, set) in reading.document.tilesets.iter().enumerate().filter(|(_, set)| !set.missing) {
            let index = if set.id.0 >= reading.first_id { &mut sets.fresh } else { &mut sets.earlier };
            index.add(&set.path, position);
        }
        sets
    }

    /// A tileset of this drop wins over one of an earlier drop.
    pub fn find(&self, reference: &str, from: &str) -> Option<usize> {
        self.fresh.find(reference, from).or_else(|| self.earlier.find(reference, from))
    }
}

/// What a placeholder set stands for.
#[derive(Clone, Copy)]
pub(crate) struct Awaited<'a> {
    pub reference: &'a SetReference,
    pub tile_size: Size,
    pub role: Option<Role>,
}

type Key = (String, u32, u32, Option<Role>);

fn key(path: &str, size: Size, role: Option<Role>) -> Key {
    (paths::key(path), size.width, size.height, role)
}

pub(crate) struct Placeholder {
    /// The set, whose tiles are put in at the end.
    set: Tileset,
    image: ImageId,
    /// Only the tiles that are referred to, so a number in a file costs one tile, however large it is.
    tiles: BTreeMap<i32, Tile>,
}

impl Placeholder {
    pub fn id(&self) -> TilesetId {
        self.set.id
    }

    pub fn tile(&mut self, document: &mut Document, number: i32) -> &Tile {
        self.tiles.entry(number).or_insert_with(|| {
            let rect = Rect::at(place_of(number), self.set.tile_size);
            Tile::new(document.new_id(), Art::Still(Picture { image: self.image, rect }))
        })
    }
}

/// One format's placeholder sets, held apart from the project until its files are read.
pub(crate) struct Placeholders {
    format: SourceFormat,
    sets: BTreeMap<Key, Placeholder>,
}

impl Placeholders {
    pub fn new(document: &Document, format: SourceFormat) -> Self {
        let existing = waiting(document, format).into_iter().filter_map(|set| {
            let image = set.tiles.first()?.picture(0)?.image;
            let mut tiles = BTreeMap::new();
            for tile in &set.tiles {
                if tiles.insert(awaited_number(document, tile)?, tile.clone()).is_some() {
                    return None;
                }
            }
            Some((
                key(&set.path, set.tile_size, set.origin.role),
                Placeholder { set: (*set).clone(), image, tiles },
            ))
        });
        Self { format, sets: existing.collect() }
    }

    pub fn set(&mut self, document: &mut Document, awaited: Awaited) -> &mut Placeholder {
        let SetReference { name, path } = awaited.reference;
        let path = if path.is_empty() { name } else { path };
        self.sets.entry(key(path, awaited.tile_size, awaited.role)).or_insert_with(|| {
            let name = paths::file_name(if name.is_empty() { path } else { name });
            let mut set = Tileset::new(document.new_id(), name, awaited.tile_size);
            (set.path, set.format, set.missing) = (path.clone(), self.format, true);
            set.origin.role = awaited.role;
            Placeholder { set, image: document.add_image(Image::missing(path)), tiles: BTreeMap::new() }
        })
    }

    pub fn finish(self, document: &mut Document) {
        let whole = |Placeholder { set, tiles, .. }| {
            (set.id, Tileset { tiles: Vec::from_iter(BTreeMap::into_values(tiles)), ..set })
        };
        let mut sets: BTreeMap<TilesetId, Tileset> = self.sets.into_values().map(whole).collect();
        if sets.is_empty() {
            return;
        }
        for existing in document.tilesets.edit() {
            if let Some(set) = sets.remove(&existing.id).filter(|set| set.tiles.len() != existing.tiles.len())
            {
                *existing = Arc::new(set);
            }
        }
        sets.into_values().for_each(|set| document.tilesets.add(set));
    }
}

/// The placeholder sets of one format.
pub(crate) fn waiting(document: &Document, format: SourceFormat) -> Vec<Arc<Tileset>> {
    document.tilesets.iter().filter(|set| set.missing && set.format == format).cloned().collect()
}

/// The references of one file that lead nowhere.
#[derive(Default)]
pub(crate) struct Unresolved {
    files: BTreeSet<String>,
    /// For each tileset's file, its count of tiles and the numbers that it lacks.
    numbers: BTreeMap<String, (usize, BTreeSet<i32>)>,
}

impl Unresolved {
    /// `set` is the open tileset that lacks the number, if there is one.
    pub fn add(&mut self, file: &str, set: Option<&Tileset>, number: i32) {
        match set {
            Some(set) => self
                .numbers
                .entry(file.to_owned())
                .or_insert((set.tiles.len(), BTreeSet::new()))
                .1
                .insert(number),
            None => self.files.insert(file.to_owned()),
        };
    }

    pub fn report(self, reading: &mut Reading, path: &str) {
        reading.warn_missing(path, self.files.iter().map(String::as_str).collect());
        for (file, (count, numbers)) in self.numbers {
            let (count, numbers) = (counted(count, "tile"), name_list(numbers.iter().map(i32::to_string)));
            reading
                .warn(path, format!("{file} has {count}, so placeholders stand in for its tile {numbers}."));
        }
    }
}

/// The tile that a file means by a number from 1.
pub(crate) fn numbered(set: &Tileset, number: i32) -> Option<&Tile> {
    set.tiles.get(usize::try_from(number).ok()?.checked_sub(1)?)
}
