use retile_model::{Document, Map, MapId, TileId, Tileset, TilesetId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// What to convert. A map brings along the tiles that it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    pub tilesets: Vec<TilesetId>,
    pub maps: Vec<MapId>,
}

impl Scope {
    /// A character stands for the tilesets of its animations, so those are left out.
    pub fn all(document: &Document) -> Self {
        Self {
            tilesets: document.own_tilesets().map(|set| set.id).collect(),
            maps: document.maps.iter().map(|map| map.id).collect(),
        }
    }

    /// The chosen maps, in the project's order.
    pub(crate) fn maps_of<'a>(&self, document: &'a Document) -> Vec<&'a Map> {
        let wanted: BTreeSet<_> = self.maps.iter().collect();
        document.maps.iter().map(|map| &**map).filter(|map| wanted.contains(&map.id)).collect()
    }

    /// The tiles that the chosen maps show, in cells and as objects.
    pub(crate) fn used_tiles(&self, document: &Document) -> BTreeSet<TileId> {
        self.maps_of(document).into_iter().flat_map(Map::shown_tiles).collect()
    }

    /// The chosen tilesets and those that the maps need, in the project's order. Placeholders are among them.
    pub(crate) fn needed_sets<'a>(&self, document: &'a Document) -> Vec<&'a Tileset> {
        let mut needed: BTreeSet<TilesetId> = self.tilesets.iter().copied().collect();
        if document.tilesets.iter().any(|set| !needed.contains(&set.id)) {
            needed.extend(self.maps_of(document).iter().flat_map(|map| &map.tilesets));
            let used = self.used_tiles(document).into_iter();
            needed.extend(used.filter_map(|tile| Some(document.tilesets.locate(tile)?.0.id)));
        }
        document.tilesets.iter().map(|set| &**set).filter(|set| needed.contains(&set.id)).collect()
    }
}
