//! The cells that tile ids stand for.

use crate::diagnostic::name_list;
use crate::reading::{DropLimit, Reading};
use crate::references::{Awaited, Placeholders};
use crate::tat::TILESET_FILE;
use crate::tat::assumed::EMPTY_IDS;
use crate::{missing, paths};
use retile_model::legacy::SetReference;
use retile_model::{Cell, Document, Size, TileId, TilesetId};
use std::collections::{BTreeMap, BTreeSet};

/// The memory that a placeholder tile takes.
const PLACEHOLDER_BYTES: u64 = 512;

/// The cells that the ids of one `tileset.xml` stand for.
#[derive(Default)]
pub(super) struct Definitions {
    /// The path is empty for definitions that came with an earlier drop.
    pub path: String,
    /// This is false if the file is damaged or absent.
    pub was_read: bool,
    pub cells: BTreeMap<i32, Cell>,
    pub sets: BTreeMap<TileId, TilesetId>,
}

impl Definitions {
    pub fn earlier(document: &Document) -> Self {
        let mut earlier = Self { was_read: !document.origin.definitions.is_empty(), ..Self::default() };
        for definition in &document.origin.definitions {
            if let Some(tile) = definition.cell.tile {
                let Some((set, _)) = document.tilesets.locate(tile) else { continue };
                earlier.sets.insert(tile, set.id);
            }
            earlier.cells.insert(definition.id, definition.cell);
        }
        let codes: BTreeSet<_> = document.codes().map(|code| code.id).collect();
        for code in earlier.cells.values_mut().flat_map(|cell| &mut cell.codes) {
            *code = code.filter(|code| codes.contains(code));
        }
        earlier
    }

    pub fn all_sets(&self) -> Vec<TilesetId> {
        Vec::from_iter(self.sets.values().copied().collect::<BTreeSet<_>>())
    }

    fn is_empty_cell(&self, id: i32) -> bool {
        EMPTY_IDS.contains(&id) && !self.cells.contains_key(&id)
    }

    /// Returns the cell for each of a file's ids, and the tilesets that those use. Unknown ids get placeholders.
    pub fn resolve(
        &self,
        reading: &mut Reading,
        path: &str,
        ids: BTreeSet<i32>,
        tile_size: Size,
        placeholders: &mut Placeholders,
    ) -> Result<(BTreeMap<i32, Cell>, Vec<TilesetId>), DropLimit> {
        let is_unknown = |id: &i32| !self.cells.contains_key(id) && !self.is_empty_cell(*id);
        let unknown: Vec<i32> = ids.iter().copied().filter(is_unknown).collect();
        reading.spend(unknown.len() as u64 * PLACEHOLDER_BYTES)?;
        let mut cells: BTreeMap<i32, Cell> =
            ids.iter().filter_map(|id| Some((*id, *self.cells.get(id)?))).collect();
        let mut sets: BTreeSet<TilesetId> =
            cells.values().filter_map(|cell| self.sets.get(&cell.tile?)).copied().collect();
        if !unknown.is_empty() {
            let reference = &SetReference { name: TILESET_FILE.to_owned(), path: String::new() };
            let placeholder =
                placeholders.set(&mut reading.document, Awaited { reference, tile_size, role: None });
            sets.insert(placeholder.id());
            cells.extend(
                unknown.iter().map(|&id| (id, Cell::of(placeholder.tile(&mut reading.document, id).id))),
            );
            let ids = name_list(unknown.iter().map(i32::to_string));
            match (self.was_read, paths::file_name(&self.path)) {
                (true, _) => reading
                    .warn(path, format!("{TILESET_FILE} defines no tile {ids}, so placeholders stand in.")),
                (false, "") => reading.diagnostics.push(missing::warning(path, &[TILESET_FILE])),
                (false, damaged) => {
                    let cause =
                        format!("{damaged} could not be read, so placeholders stand in. Find a whole copy.");
                    reading.diagnostics.push(missing::request(path, &cause, 1, missing::PURPOSE));
                }
            }
        }
        Ok((cells, Vec::from_iter(sets)))
    }
}
