//! The tilesets of a `tileset.xml`: one for each sheet, one of the single images and one of the animations.

use super::codes::Codes;
use super::definitions::Definitions;
use super::grids;
use super::tileset::{Part, Source, TilesetFile};
use crate::paths;
use crate::reading::{DropLimit, Reading};
use crate::tat::FORMAT;
use crate::tat::assumed::IMAGE_FOLDER;
use retile_model::legacy::{TatDefinition, TatImage};
use retile_model::{
    Animation, Art, Cell, Frame, ImageId, Picture, Point, Project, Rect, Size, Tile, TileId, Tileset, Wait,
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
    pub fn new(reading: &mut Reading, path: &'a str, file: &TilesetFile<'a>) -> Result<Self, DropLimit> {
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
            let usual = reading.beside(&format!("{IMAGE_FOLDER}{file}"), self.path);
            usual.and_then(|index| reading.decode(index)).unwrap_or_else(|| reading.image(file, self.path))
        })
    }

    fn picture(&mut self, reading: &mut Reading, part: Part<'a>) -> Picture {
        Picture { image: self.image(reading, part.file), rect: part.rect }
    }

    fn add_set(&mut self, project: &mut Project, name: &str, size: Size, tiles: Vec<Tile>) {
        if !tiles.is_empty() {
            let set = Tileset::new(project.new_id(), name, size);
            self.sets.push(Tileset { path: self.path.to_owned(), format: FORMAT.to_owned(), tiles, ..set });
        }
    }

    fn add_sheet(
        &mut self,
        reading: &mut Reading,
        image: ImageId,
        size: Size,
        sheet: Sheet,
    ) -> Result<(), DropLimit> {
        let mut set = grids::empty_set(reading, image, size);
        let first_tile = reading.document.next_id;
        let art =
            |&(y, x): &(i32, i32)| Art::Still(Picture { image, rect: Rect::at(Point::new(x, y), size) });
        set.tiles =
            sheet.places.iter().map(|place| Tile::new(reading.document.new_id(), art(place))).collect();
        if sheet.declared {
            grids::complete(reading, &mut set, image)?;
        }
        // Numbered afresh in their order, so that the ids do not depend on which tiles were defined.
        reading.document.next_id = first_tile;
        set.tiles.iter_mut().for_each(|tile| tile.id = reading.document.new_id());
        self.stills.extend(set.tiles.iter().filter_map(|tile| Some(((tile.picture(0)?, true), tile.id))));
        self.sets.extend((!set.tiles.is_empty()).then_some(set));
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
        // What came ahead of this file but belongs to it does not count as another project's.
        let own: BTreeSet<ImageId> = self.images.values().copied().collect();
        let is_alone =
            project.tilesets.iter().all(|set| set.missing || set.images().all(|image| own.contains(&image)));
        if let (true, Some(first)) = (is_alone, self.sets.first()) {
            project.tile_size = first.tile_size;
        }
        for set in self.sets {
            definitions.sets.extend(set.tiles.iter().map(|tile| (tile.id, set.id)));
            project.tilesets.add(set);
        }
        reading.report_missing(self.path, &own);
        if std::mem::take(&mut codes.overflowed) {
            reading.lose(self.path, "left out the codes that are over the limit of 65,535 in a project.");
        }
    }
}
