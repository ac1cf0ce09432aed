//! Tiles that stand in for those of a file that is not open.

use crate::diagnostic::name_list;
use crate::reading::Reading;
use crate::{counted, missing, paths};
use retile_model::legacy::{Role, SetReference};
use retile_model::{Art, Image, ImageId, Picture, Point, Project, Rect, Size, Tile, Tileset, TilesetId};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Where in its missing image a placeholder lies. That holds the number by which files refer to the tile, and
/// tells a frame that shows it from the frames that show the others. The number is split in two, so that the
/// place is one that an image could have.
fn place_of(number: i32) -> Point {
    Point::new(number & 0xffff, number >> 16)
}

/// The number that a tile of a placeholder set stands for. `None` once it has been given a picture.
pub(crate) fn awaited_number(project: &Project, tile: &Tile) -> Option<i32> {
    let Picture { image, rect } = tile.picture(0)?;
    project.image(image)?.is_missing().then_some(rect.y << 16 | rect.x)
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

    /// From this drop, else from an earlier one.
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
    /// Without its tiles.
    set: Tileset,
    image: ImageId,
    /// Only those referred to: a number in a file costs one tile, however large it is.
    tiles: BTreeMap<i32, Tile>,
}

impl Placeholder {
    pub fn id(&self) -> TilesetId {
        self.set.id
    }

    pub fn tile(&mut self, project: &mut Project, number: i32) -> &Tile {
        self.tiles.entry(number).or_insert_with(|| {
            let rect = Rect::at(place_of(number), self.set.tile_size);
            Tile::new(project.new_id(), Art::Still(Picture { image: self.image, rect }))
        })
    }
}

/// One format's placeholder sets, held apart from the project until its files are read.
pub(crate) struct Placeholders {
    format: &'static str,
    sets: BTreeMap<Key, Placeholder>,
}

impl Placeholders {
    pub fn new(project: &Project, format: &'static str) -> Self {
        let existing = waiting(project, format).into_iter().filter_map(|set| {
            let image = set.tiles.first()?.picture(0)?.image;
            let mut tiles = BTreeMap::new();
            for tile in &set.tiles {
                if tiles.insert(awaited_number(project, tile)?, tile.clone()).is_some() {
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

    pub fn set(&mut self, project: &mut Project, awaited: Awaited) -> &mut Placeholder {
        let SetReference { name, path } = awaited.reference;
        let path = if path.is_empty() { name } else { path };
        self.sets.entry(key(path, awaited.tile_size, awaited.role)).or_insert_with(|| {
            let name = paths::file_name(if name.is_empty() { path } else { name });
            let mut set = Tileset::new(project.new_id(), name, awaited.tile_size);
            (set.path, set.format, set.missing) = (path.clone(), self.format.to_owned(), true);
            set.origin.role = awaited.role;
            Placeholder { set, image: project.add_image(Image::missing(path)), tiles: BTreeMap::new() }
        })
    }

    pub fn finish(self, project: &mut Project) {
        let whole = |Placeholder { set, tiles, .. }| {
            (set.id, Tileset { tiles: Vec::from_iter(BTreeMap::into_values(tiles)), ..set })
        };
        let mut sets: BTreeMap<TilesetId, Tileset> = self.sets.into_values().map(whole).collect();
        if sets.is_empty() {
            return;
        }
        for existing in project.tilesets.edit() {
            if let Some(set) = sets.remove(&existing.id).filter(|set| set.tiles.len() != existing.tiles.len())
            {
                *existing = Arc::new(set);
            }
        }
        sets.into_values().for_each(|set| project.tilesets.add(set));
    }
}

/// The placeholder sets of one format.
pub(crate) fn waiting(project: &Project, format: &str) -> Vec<Arc<Tileset>> {
    project.tilesets.iter().filter(|set| set.missing && set.format == format).cloned().collect()
}

/// What one file refers to in vain.
#[derive(Default)]
pub(crate) struct Unresolved {
    files: BTreeSet<String>,
    /// By tileset: its number of tiles, and the numbers that it lacks.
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
        if !self.files.is_empty() {
            reading.warn(path, missing::warning(&self.files.iter().map(String::as_str).collect::<Vec<_>>()));
        }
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
