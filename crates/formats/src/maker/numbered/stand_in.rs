//! The placeholder tilesets of a game of 2000 or XP whose database is missing, and their replacement once it is opened.

use super::blocks::SHAPES;
use super::{Assembled, Description, USUAL_WAVES, number_of, tiles_by_number};
use crate::maker::version::Version;
use crate::paths;
use crate::reading::{DropLimit, Reading};
use retile_model::maker::Flags;
use retile_model::{Document, Tileset, TilesetId, pace};
use std::sync::Arc;

/// Opens the stand-in for a tileset of the database at `path`, with at least the tiles of these numbers.
pub(in crate::maker) fn open(
    reading: &mut Reading,
    (version, path, number): (Version, &str, u32),
    numbers: Vec<u16>,
) -> Result<TilesetId, DropLimit> {
    let sheets = if version == Version::Xp { super::xp::FIRST_PLAIN / SHAPES } else { 1 };
    let description = Description {
        version,
        path,
        number,
        name: String::new(),
        sheets: vec![Some(reading.placeholder(path)); sheets.into()],
        waves: USUAL_WAVES,
        terrains: Vec::new(),
        passage: &|_| (Flags::default(), 0),
    };
    let id = description.add_tiles(reading, &mut Assembled::new(), numbers)?;
    reading.document.tilesets.find_mut(id).into_iter().for_each(|set| set.missing = true);
    Ok(id)
}

/// The stand-in that waits for a tileset of the database at `path`. Files without a folder could belong to any game.
pub(in crate::maker) fn find(document: &Document, path: &str, number: u32) -> Option<Arc<Tileset>> {
    let waits = |set: &&Arc<Tileset>| {
        let folders = [paths::folder(&set.path), paths::folder(path)];
        set.missing
            && set.remainder.number == Some(number)
            && paths::same_name(&set.path, path)
            && (folders[0] == folders[1] || folders.contains(&""))
    };
    document.tilesets.iter().find(waits).cloned()
}

impl Description<'_> {
    /// Opens the tileset unless an earlier drop did, and adds the tiles among `numbers` that it lacks. It takes the
    /// place of its stand-in, if it has one.
    pub fn open(
        &self,
        reading: &mut Reading,
        assembled: &mut Assembled,
        mut numbers: Vec<u16>,
    ) -> Result<TilesetId, DropLimit> {
        let Some(old) = find(&reading.document, self.path, self.number) else {
            return self.add_tiles(reading, assembled, numbers);
        };
        if self.version == Version::TwoThousand {
            numbers.extend(old.tiles.iter().filter_map(number_of));
        }
        // Under its own path, the stand-in would be taken for the tileset itself.
        reading.document.tilesets.find_mut(old.id).into_iter().for_each(|set| set.path.clear());
        let opened = self.add_tiles(reading, assembled, numbers);
        let document = &mut reading.document;
        document.tilesets.find_mut(old.id).into_iter().for_each(|set| set.path.clone_from(&old.path));
        let id = opened?;
        let real = document.tilesets.find(id).map(tiles_by_number).unwrap_or_default();
        let swaps =
            tiles_by_number(&old).into_iter().map(|(number, tile)| (tile, real.get(&number).copied()));
        pace::finish(document.replace_tiles(&swaps.collect()));
        for map in document.maps.iter_mut().filter(|map| map.tilesets.contains(&old.id)) {
            Arc::make_mut(map).tilesets.iter_mut().filter(|set| **set == old.id).for_each(|set| *set = id);
        }
        document.tilesets.edit().retain(|set| set.id != old.id);
        document.drop_images_if_unused(old.images().collect());
        Ok(id)
    }
}
