//! Where tiles are used, and which repeat others.

use retile_formats::counted;
use retile_model::{Bitmap, Cell, MapId, Point, Project, Tile, TileId, Tileset};
use retile_render::Sprite;
use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A map or structure that holds some tiles. It prints as `12 cells of the map “town”`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    /// `None` for a structure.
    pub map: Option<MapId>,
    pub name: String,
    pub cells: usize,
    /// One of the cells.
    pub at: Point,
}

impl fmt::Display for Use {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.map.is_some() { "map" } else { "structure" };
        write!(f, "{} of the {kind} “{}”", counted(self.cells, "cell"), self.name)
    }
}

pub fn uses(project: &Project, tiles: &[TileId]) -> Vec<Use> {
    let tiles: BTreeSet<_> = tiles.iter().copied().collect();
    let found = |map, name: &str, cells: &mut dyn Iterator<Item = (Point, Cell)>| {
        let mut holding = cells.filter(|(_, cell)| cell.tile.is_some_and(|tile| tiles.contains(&tile)));
        let (at, _) = holding.next()?;
        Some(Use { map, name: name.to_owned(), cells: 1 + holding.count(), at })
    };
    let maps = project.maps.iter().filter_map(|map| {
        found(Some(map.id), &map.name, &mut map.layers.iter().flat_map(|layer| layer.cells.filled()))
    });
    let structures = project.structures.iter().flat_map(|palette| &palette.structures).filter_map(|each| {
        found(None, &each.name, &mut each.stamp.size.rect().points().zip(each.stamp.cells.iter().copied()))
    });
    maps.chain(structures).collect()
}

/// Where the tiles are used that a later state of the project no longer has.
pub fn lost_uses(before: &Project, after: &Project) -> Vec<Use> {
    let tiles = before.tilesets.iter().flat_map(|set| &set.tiles).map(|tile| tile.id);
    let gone: Vec<_> = tiles.filter(|&id| after.tilesets.tile(id).is_none()).collect();
    if gone.is_empty() { Vec::new() } else { uses(before, &gone) }
}

/// The tiles of a set that no map or structure holds.
pub fn unused_tiles(project: &Project, set: &Tileset) -> Vec<TileId> {
    let structures = project.structures.iter().flat_map(|palette| &palette.structures);
    let mut used: BTreeSet<_> =
        structures.flat_map(|each| &each.stamp.cells).filter_map(|cell| cell.tile).collect();
    used.extend(project.maps.iter().flat_map(|map| map.used_tiles()));
    set.tiles.iter().map(|tile| tile.id).filter(|id| !used.contains(id)).collect()
}

/// The groups of a set's tiles that look the same at every moment, each in the set's order.
pub fn duplicate_tiles(project: &Project, set: &Tileset) -> Vec<Vec<TileId>> {
    let timing =
        |tile: &Tile| (tile.autotile, tile.plays(), tile.frames().iter().map(|f| f.wait).collect::<Vec<_>>());
    let look = |tile: &Tile| -> Vec<Bitmap> {
        let shapes = 0..tile.shapes();
        let sprites = (0..tile.pictures().count() as u32).flat_map(|frame| {
            shapes.clone().map(move |shape| Sprite { frame, shape, ..Sprite::of(tile.id) })
        });
        sprites.map(|sprite| sprite.draw(project)).collect()
    };
    // Placeholders all look alike, but their art is unknown.
    let known =
        |tile: &&Tile| tile.pictures().all(|p| project.image(p.image).is_some_and(|i| !i.is_missing()));
    let mut groups: Vec<Vec<&Tile>> = Vec::new();
    let mut by_hash: HashMap<u64, Vec<usize>> = HashMap::new();
    for tile in set.tiles.iter().filter(known) {
        let own = look(tile);
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(own.first().map(Bitmap::bytes));
        let alike = by_hash.entry(hash).or_default();
        match alike
            .iter()
            .find(|&&group| timing(groups[group][0]) == timing(tile) && look(groups[group][0]) == own)
        {
            Some(&group) => groups[group].push(tile),
            None => {
                alike.push(groups.len());
                groups.push(vec![tile]);
            }
        }
    }
    let repeated = groups.into_iter().filter(|group| group.len() > 1);
    repeated.map(|group| group.iter().map(|tile| tile.id).collect()).collect()
}

/// Where the tiles are used that a new cut of their sheet has given other pixels, or has removed.
pub fn recut_uses(before: &Project, after: &Project) -> Vec<Use> {
    let tiles = before.tilesets.iter().flat_map(|set| &set.tiles);
    uses(
        before,
        &Vec::from_iter(
            tiles
                .filter(|old| after.tilesets.tile(old.id).is_none_or(|new| new.art != old.art))
                .map(|tile| tile.id),
        ),
    )
}
