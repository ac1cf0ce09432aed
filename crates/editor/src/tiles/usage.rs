//! Where tiles are used, and which repeat others.

use retile_formats::counted;
use retile_model::{
    Bitmap, CHUNK, Cell, Map, MapId, Point, Project, Rect, Size, Tile, TileId, Tileset, pace,
};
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
    pace::finish(paced_uses(project, tiles))
}

pub async fn paced_uses(project: &Project, tiles: &[TileId]) -> Vec<Use> {
    let (tiles, mut uses) = (BTreeSet::from_iter(tiles.iter().copied()), Vec::<Use>::new());
    if tiles.is_empty() {
        return uses;
    }
    let found = |map, name: &str, area: Rect, cells: &[Cell]| {
        let holds = |cell: &&Cell| cell.tile.is_some_and(|tile| tiles.contains(&tile));
        let first = cells.iter().position(|cell| holds(&cell))?;
        let (at, cells) = (area.points().nth(first)?, cells.iter().filter(holds).count());
        Some(Use { map, name: name.to_owned(), cells, at })
    };
    pace::each_chunk(&all_maps(project), &mut |map, origin, cells| {
        let Some(more) = found(Some(map.id), &map.name, Rect::at(origin, Size::square(CHUNK)), cells) else {
            return;
        };
        match uses.last_mut().filter(|last| last.map == more.map) {
            Some(last) => last.cells += more.cells,
            None => uses.push(more),
        }
    })
    .await;
    let structures = project.structures.iter().flat_map(|palette| &palette.structures);
    uses.extend(structures.filter_map(|it| found(None, &it.name, it.stamp.size.rect(), &it.stamp.cells)));
    uses
}

fn all_maps(project: &Project) -> Vec<&Map> {
    project.maps.iter().map(|map| &**map).collect()
}

/// Where the tiles are used that a later state of the project no longer has.
pub fn lost_uses(before: &Project, after: &Project) -> Vec<Use> {
    let tiles = before.tilesets.iter().flat_map(|set| &set.tiles).map(|tile| tile.id);
    uses(before, &Vec::from_iter(tiles.filter(|&id| after.tilesets.tile(id).is_none())))
}

/// The tiles of a set that no map or structure holds.
pub fn unused_tiles(project: &Project, set: &Tileset) -> Vec<TileId> {
    pace::finish(paced_unused(project, set))
}

pub async fn paced_unused(project: &Project, set: &Tileset) -> Vec<TileId> {
    let mut used = pace::used_tiles(&all_maps(project)).await;
    let structures = project.structures.iter().flat_map(|palette| &palette.structures);
    used.extend(structures.flat_map(|each| &each.stamp.cells).filter_map(|cell| cell.tile));
    set.tiles.iter().map(|tile| tile.id).filter(|id| !used.contains(id)).collect()
}

/// The groups of a set's tiles that look the same at every moment, each in the set's order.
pub fn duplicate_tiles(project: &Project, set: &Tileset) -> Vec<Vec<TileId>> {
    pace::finish(paced_duplicates(project, set))
}

pub async fn paced_duplicates(project: &Project, set: &Tileset) -> Vec<Vec<TileId>> {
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
    for (done, tile) in set.tiles.iter().filter(known).enumerate() {
        pace::pause(done, set.tiles.len()).await;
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

/// The tiles that a new cut of their sheet has given other pixels, or has removed.
pub fn recut_tiles(before: &Project, after: &Project) -> Vec<TileId> {
    let tiles = before.tilesets.iter().flat_map(|set| &set.tiles);
    let is_recut = |old: &&Tile| after.tilesets.tile(old.id).is_none_or(|new| new.art != old.art);
    tiles.filter(is_recut).map(|tile| tile.id).collect()
}
