//! Where tiles are used, in words.

use retile_formats::counted;
use retile_model::{Document, Holder, LayerId, MapId, OrderBy, Tile, TileId, Tileset};
use std::collections::BTreeSet;
use std::fmt;

/// The things of one kind and place that use some tiles. It prints as `12 cells of the map “town”`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    pub count: usize,
    /// What is counted: cells, tile objects, events or a terrain's tiles.
    pub noun: &'static str,
    /// The kind of place, and its name.
    pub place: (&'static str, String),
    /// How many of them lie on locked layers.
    pub locked: usize,
}

impl fmt::Display for Use {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of the {} “{}”", counted(self.count, self.noun), self.place.0, self.place.1)?;
        if self.locked > 0 { write!(f, " ({} on locked layers)", self.locked) } else { Ok(()) }
    }
}

/// Where some tiles are used. Maps come first, in the project's order, then structures and terrains.
pub async fn uses(document: &Document, tiles: &[TileId]) -> Vec<Use> {
    let tiles = BTreeSet::from_iter(tiles.iter().copied());
    let holders = document.tile_holders(&tiles).await;
    let (mut on_maps, mut others) = (Vec::new(), Vec::new());
    for (holder, count) in holders {
        let other =
            |count, noun, kind, name: &String| Use { count, noun, place: (kind, name.clone()), locked: 0 };
        match holder {
            Holder::Layer(map, layer) => on_maps.push((map, "cell", layer, count)),
            Holder::Object(map, layer, _) => on_maps.push((map, "tile object", layer, 1)),
            Holder::Event(map, layer, _) => on_maps.push((map, "event", layer, 1)),
            Holder::Structure(palette, position) => {
                let name = &document.structures[palette].structures[position].name;
                others.push(other(count, "cell", "structure", name));
            }
            Holder::Terrain(tileset, position) => {
                let Some(set) = document.tilesets.find(tileset).map(|set| &set.terrains[position]) else {
                    continue;
                };
                let pieces = set.pieces.iter().filter(|piece| tiles.contains(&piece.tile)).count();
                others.push(other(pieces.max(1), "tile", "terrain", &set.name));
            }
            Holder::Type(position) => {
                others.push(other(1, "picture", "object type", &document.types.classes[position].name));
            }
            Holder::Neighbour(_) | Holder::Child(_) | Holder::Tileset(_) | Holder::Parallax(_) => {}
            Holder::Story(_) => {}
        }
    }
    on_maps.order_by(|&(map, ..)| map);
    by_map(document, &on_maps).into_iter().chain(others).collect()
}

/// Adds up counts, which are sorted by their maps, for each map and noun.
fn by_map(document: &Document, counts: &[(MapId, &'static str, LayerId, usize)]) -> Vec<Use> {
    let mut uses = Vec::new();
    for map in &document.maps {
        let own =
            &counts[counts.partition_point(|it| it.0 < map.id)..counts.partition_point(|it| it.0 <= map.id)];
        for alike in own.chunk_by(|one, other| one.1 == other.1) {
            let layers = map.flat_layers();
            let is_locked = |id: LayerId| layers.iter().any(|flat| flat.layer.id == id && flat.locked);
            uses.push(Use {
                count: alike.iter().map(|it| it.3).sum(),
                noun: alike[0].1,
                place: ("map", map.name.clone()),
                locked: alike.iter().filter(|it| is_locked(it.2)).map(|it| it.3).sum(),
            });
        }
    }
    uses
}

/// The tiles of a set that no cell, structure, object, event or terrain uses.
pub async fn unused_tiles(document: &Document, set: &Tileset) -> Vec<TileId> {
    let used = document.tiles_in_use().await;
    set.tiles.iter().map(|tile| tile.id).filter(|id| !used.contains(id)).collect()
}

/// The tiles that a new cut of their sheet has given other pixels, or has removed.
pub fn recut_tiles(before: &Document, after: &Document) -> Vec<TileId> {
    let tiles = before.tilesets.iter().flat_map(|set| &set.tiles);
    let is_recut = |old: &&Tile| after.tilesets.tile(old.id).is_none_or(|new| new.art != old.art);
    tiles.filter(is_recut).map(|tile| tile.id).collect()
}
