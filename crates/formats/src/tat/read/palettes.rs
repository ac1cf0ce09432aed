//! The tilesets of a `tileset.xml`: one for each sheet, one of the single images and one of the animations.

use super::codes::Codes;
use super::tileset::{Part, Source, TilesetFile};
use super::{Definitions, beside};
use crate::opening::Reading;
use crate::tat::FORMAT;
use crate::tat::assumed::IMAGE_FOLDER;
use crate::{paths, sheets};
use retile_model::legacy::{TatDefinition, TatImage};
use retile_model::{
    Animation, Art, Cell, Cut, Frame, ImageId, Picture, Point, Project, Rect, Size, Tile, TileId, Tileset,
    Wait,
};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// What a definition or a frame costs at most.
const ENTRY_BYTES: u64 = 512;

#[derive(Default)]
struct Sheet {
    declared: bool,
    /// The rows and columns, in pixels, at which tiles are defined.
    places: BTreeSet<(i32, i32)>,
}

#[derive(Default)]
pub(super) struct Palettes<'a> {
    path: &'a str,
    /// By `file` attribute.
    images: BTreeMap<&'a str, ImageId>,
    sets: Vec<Tileset>,
    /// By picture, and whether it is a sheet's.
    stills: HashMap<(Picture, bool), TileId>,
    animations: BTreeMap<&'a str, TileId>,
}

impl<'a> Palettes<'a> {
    /// Adds only images to the project, so that it can still be taken back.
    pub fn new(reading: &mut Reading, path: &'a str, file: &TilesetFile<'a>) -> Result<Self, String> {
        let frames = file.animations.iter().map(|animation| 1 + animation.frames.len()).sum::<usize>();
        reading.spend((file.sheets.len() + file.definitions.len() + frames) as u64 * ENTRY_BYTES)?;
        let mut palettes = Self { path, ..Self::default() };
        let mut sheets: BTreeMap<(ImageId, u32, u32), Sheet> = BTreeMap::new();
        for &(name, size) in &file.sheets {
            sheets.entry((palettes.image(reading, name), size.width, size.height)).or_default().declared =
                true;
        }
        let mut singles = Vec::new();
        for definition in &file.definitions {
            match definition.source {
                Source::Sheet(Part { file, rect }) => {
                    let key = (palettes.image(reading, file), rect.width, rect.height);
                    sheets.entry(key).or_default().places.insert((rect.y, rect.x));
                }
                Source::Image(part) => {
                    singles.push((palettes.picture(reading, part), paths::stem(part.file)))
                }
                _ => {}
            }
        }
        for ((image, width, height), sheet) in sheets {
            palettes.add_sheet(reading, image, Size::new(width, height), sheet)?;
        }

        let mut tiles = Vec::new();
        for (picture, name) in singles {
            palettes.stills.entry((picture, false)).or_insert_with(|| {
                let mut tile = Tile::new(reading.document.new_id(), Art::Still(picture));
                tile.attributes_mut().name = name.to_owned();
                let id = tile.id;
                tiles.push(tile);
                id
            });
        }
        let size = tiles.first().map(Tile::size).unwrap_or_default();
        palettes.add_set(&mut reading.document, "Images", size, tiles);

        let mut tiles = Vec::new();
        for animation in &file.animations {
            let frame = |&(part, duration)| Frame {
                picture: palettes.picture(reading, part),
                wait: Wait::fixed(duration),
            };
            let art = Animation {
                name: animation.name.to_owned(),
                frames: animation.frames.iter().map(frame).collect(),
            };
            let id = reading.document.new_id();
            palettes.animations.insert(animation.name, id);
            tiles.push(Tile::new(id, Art::Animated(Arc::new(art))));
        }
        let size = file.animations.first().map(|animation| animation.size).unwrap_or_default();
        palettes.add_set(&mut reading.document, "Animations", size, tiles);
        Ok(palettes)
    }

    fn image(&mut self, reading: &mut Reading, file: &'a str) -> ImageId {
        *self.images.entry(file).or_insert_with(|| {
            let usual = beside(reading, &format!("{IMAGE_FOLDER}{file}"), self.path);
            usual.and_then(|index| reading.decode(index)).unwrap_or_else(|| reading.image(file, self.path))
        })
    }

    fn picture(&mut self, reading: &mut Reading, part: Part<'a>) -> Picture {
        Picture { image: self.image(reading, part.file), rect: part.rect }
    }

    fn add_set(
        &mut self,
        project: &mut Project,
        name: &str,
        size: Size,
        tiles: Vec<Tile>,
    ) -> Option<&mut Tileset> {
        if tiles.is_empty() {
            return None;
        }
        let set = Tileset::new(project.new_id(), name, size);
        self.sets.push(Tileset { path: self.path.to_owned(), format: FORMAT.to_owned(), tiles, ..set });
        self.sets.last_mut()
    }

    /// The file defines only the tiles that maps use, so a sheet cut on its grid brings its other tiles too.
    fn add_sheet(
        &mut self,
        reading: &mut Reading,
        image: ImageId,
        size: Size,
        sheet: Sheet,
    ) -> Result<(), String> {
        let source = reading.document.images[&image].clone();
        let mut rects: Vec<Rect> =
            sheet.places.iter().map(|&(y, x)| Rect::at(Point::new(x, y), size)).collect();
        let cut = Cut { image, margin: 0, spacing: 0 };
        let place = |rect: &Rect| Point::new(rect.x / size.width as i32, rect.y / size.height as i32);
        let grid =
            source.size().and_then(|whole| sheets::checked_grid(cut, whole, size).ok()).filter(|grid| {
                sheet.declared
                    && rects
                        .iter()
                        .all(|rect| grid.rect().contains(place(rect)) && cut.rect(place(rect), size) == *rect)
            });
        if let Some(grid) = grid {
            reading.spend(grid.area() * ENTRY_BYTES)?;
            let last_defined = rects.pop();
            rects = grid.rect().points().map(|place| cut.rect(place, size)).collect();
            // The blank end of the last row is no tile.
            let last_row = rects.len() - grid.width as usize;
            let is_padding = |rect: &mut Rect| {
                Some(*rect) != last_defined && source.read(*rect).is_some_and(|tile| tile.is_blank())
            };
            while rects.len() > last_row + 1 && rects.pop_if(is_padding).is_some() {}
        }
        let tile = |rect| {
            let (id, picture) = (reading.document.new_id(), Picture { image, rect });
            self.stills.insert((picture, true), id);
            Tile::new(id, Art::Still(picture))
        };
        let tiles = rects.into_iter().map(tile).collect();
        if let Some(set) = self.add_set(&mut reading.document, paths::stem(&source.path), size, tiles) {
            (set.path, set.columns) = (source.path.clone(), grid.map(|grid| grid.width));
            set.cut = grid.filter(|grid| grid.area() == set.tiles.len() as u64).map(|_| cut);
        }
        Ok(())
    }

    /// Adds the tilesets to the project, and says what each id stands for.
    pub fn define(
        self,
        reading: &mut Reading,
        file: &TilesetFile,
        codes: &mut Codes,
        definitions: &mut Definitions,
    ) {
        let project = &mut reading.document;
        for definition in &file.definitions {
            let still = |part: Part, in_sheet| {
                self.stills[&(Picture { image: self.images[part.file], rect: part.rect }, in_sheet)]
            };
            let cell = Cell {
                tile: match definition.source {
                    Source::Nothing => None,
                    Source::Image(part) => Some(still(part, false)),
                    Source::Sheet(part) => Some(still(part, true)),
                    Source::Animation(name) => Some(self.animations[name]),
                },
                orientation: definition.orientation,
                collision: definition.collision,
                codes: definition.codes.map(|value| codes.id(project, value)),
                ..Cell::default()
            };
            definitions.cells.insert(definition.id, cell);
            Arc::make_mut(&mut project.origin).definitions.push(TatDefinition {
                id: definition.id,
                cell,
                size: definition.size,
            });
        }

        let mut grids: HashMap<&str, Vec<Size>> = HashMap::new();
        file.sheets.iter().for_each(|&(name, size)| grids.entry(name).or_default().push(size));
        let origin = Arc::make_mut(&mut project.origin);
        origin.tileset_version = file.version.to_owned();
        for (&name, &image) in &self.images {
            origin.images.push(TatImage {
                image,
                file: name.to_owned(),
                grids: grids.remove(name).unwrap_or_default(),
            });
        }
        if let (true, Some(first)) = (project.is_empty(), self.sets.first()) {
            project.tile_size = first.tile_size;
        }
        for set in self.sets {
            definitions.sets.extend(set.tiles.iter().map(|tile| (tile.id, set.id)));
            project.tilesets.add(set);
        }
        reading.report_missing(self.path, &self.images.into_values().collect());
        if std::mem::take(&mut codes.overflowed) {
            reading.warn(self.path, "left out the codes that are over the limit of 65,535 in a project.");
        }
    }
}
