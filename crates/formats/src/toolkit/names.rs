//! Tile names: a tileset with its number appended, or a file that holds one tile.

use crate::paths;
use crate::reading::Reading;
use crate::references::{Awaited, OpenSets, Placeholders, Unresolved, numbered};
use retile_model::legacy::SetReference;
use retile_model::{Document, ImageId, Size, SourceFormat, Tile, TileId, TilesetId};
use std::collections::HashMap;

/// A board's cell, and the size that a missing tile is given.
pub(super) const CELL: Size = Size::square(32);

pub(super) struct Names {
    pub sets: OpenSets,
    pub placeholders: Placeholders,
    /// The tile bitmaps that have been drawn, by their files' places in the drop.
    pub tile_bitmaps: HashMap<usize, ImageId>,
}

/// `default.tst43` is tile 43 of `default.tst`.
fn split(name: &str) -> (&str, i32) {
    let file = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match name[file.len()..].parse() {
        Ok(number) if matches!(paths::extension(file).as_str(), "tst" | "iso") => (file, number),
        _ => (name, 1),
    }
}

impl Names {
    pub fn new(reading: &Reading) -> Self {
        let placeholders = Placeholders::new(&reading.document, SourceFormat::RpgToolkit);
        Self { sets: OpenSets::new(reading), placeholders, tile_bitmaps: HashMap::new() }
    }

    /// The tile that a name in the file `from` means, if its tileset is open.
    pub fn open_tile(&self, document: &Document, name: &str, from: &str) -> Option<TileId> {
        let (file, number) = split(name.trim());
        Some(numbered(&document.tilesets[self.sets.find(file, from)?], number)?.id)
    }

    /// Returns the tile that a name in the file `from` means, or its placeholder. An empty name means no tile.
    pub fn tile(
        &mut self,
        document: &mut Document,
        name: &str,
        from: &str,
        unresolved: &mut Unresolved,
    ) -> Option<(TilesetId, Tile)> {
        let (file, number) = Some(name.trim()).filter(|name| !name.is_empty()).map(split)?;
        let set = self.sets.find(file, from).map(|position| &*document.tilesets[position]);
        if let Some(found) = set.and_then(|set| Some((set.id, numbered(set, number)?.clone()))) {
            return Some(found);
        }
        unresolved.add(file, set, number);
        let reference = &SetReference { name: file.to_owned(), path: String::new() };
        let placeholder = self.placeholders.set(document, Awaited { reference, tile_size: CELL, role: None });
        Some((placeholder.id(), placeholder.tile(document, number).clone()))
    }
}
