//! What uses a tile: cells, structures, tile objects, events, terrains and object types.

use super::walk::{self, Holder, Target};
use crate::terrain::TerrainSet;
use crate::{Cell, Document, Figure, Layer, Layout, Map, Object, Position, Shape, TileId, TilesetId, pace};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// For each tile that goes, the one that takes its place, if any does.
type Swaps = BTreeMap<TileId, Option<TileId>>;

fn swapped(swaps: &Swaps, tile: TileId) -> Option<TileId> {
    swaps.get(&tile).copied().unwrap_or(Some(tile))
}

impl Map {
    /// The tiles that the map shows in cells, as objects and as events.
    pub fn shown_tiles(&self) -> BTreeSet<TileId> {
        let mut used = self.used_tiles();
        walk::map(self, &mut |_, target| used.extend(target.tile()));
        used
    }
}

impl Document {
    /// Every tile that something uses, other than its own tileset.
    pub async fn tiles_in_use(&self) -> BTreeSet<TileId> {
        let mut used = pace::used_tiles(&Vec::from_iter(self.maps.iter().map(Arc::as_ref))).await;
        walk::document(self, &mut |_, target| used.extend(target.tile()));
        used
    }

    /// What uses any of some tiles, each with how often it does.
    pub async fn tile_holders(&self, tiles: &BTreeSet<TileId>) -> BTreeMap<Holder, usize> {
        let (mut holders, mut grids) = (BTreeMap::new(), Vec::new());
        if tiles.is_empty() {
            return holders;
        }
        walk::document(self, &mut |holder, target| match target {
            Target::Tile(tile) if tiles.contains(&tile) => *holders.entry(holder).or_default() += 1,
            Target::Grid(cells) => grids.extend(cells.chunks().map(|(_, chunk)| (holder, chunk))),
            _ => {}
        });
        let mut pacer = pace::Pacer::new(grids.iter().map(|(_, chunk)| chunk.len() as u64).sum());
        for (holder, chunk) in grids {
            let count =
                chunk.iter().filter(|cell| cell.tile.is_some_and(|tile| tiles.contains(&tile))).count();
            if count > 0 {
                *holders.entry(holder).or_default() += count;
            }
            pacer.count(chunk.len() as u64).await;
        }
        holders
    }

    /// Puts other tiles, or none, wherever some are used.
    ///
    /// What loses its tile keeps the rest: a cell its collision and codes, and an event its script. A tile object
    /// that has a name, a class, properties or a door becomes a rectangle, and any other is deleted.
    pub async fn replace_tiles(&mut self, swaps: &Swaps) {
        if swaps.is_empty() {
            return;
        }
        let mut holders = Vec::new();
        walk::document(self, &mut |holder, target| {
            if matches!(target, Target::Tile(tile) if swaps.contains_key(&tile)) {
                holders.push(holder);
            }
        });
        holders.dedup();
        let mut with_objects = BTreeSet::new();
        for &holder in &holders {
            match holder {
                Holder::Object(map, ..) | Holder::Event(map, ..) => _ = with_objects.insert(map),
                Holder::Terrain(set, position) => {
                    self.terrains_mut(set)
                        .into_iter()
                        .for_each(|sets| swap_pieces(&mut sets[position], swaps));
                }
                Holder::Type(position) => {
                    let class = &mut Arc::make_mut(&mut self.types).classes[position];
                    class.tile = class.tile.and_then(|tile| swapped(swaps, tile));
                }
                // Their cells follow below.
                Holder::Layer(..) | Holder::Structure(..) => {}
                Holder::Neighbour(_) | Holder::Child(_) | Holder::Tileset(_) | Holder::Parallax(_) => {}
                // The figures of actors and scripts are pictures, never tiles.
                Holder::Story(_) => {}
            }
        }
        let before = self.clone();
        for map in self.maps.iter_mut().filter(|map| with_objects.contains(&map.id)).map(Arc::make_mut) {
            let layout = Layout::new(map);
            for objects in map.leaves_mut().filter_map(Layer::objects_mut) {
                objects.retain_mut(|object| swap_in_object(&before, layout, object, swaps));
            }
        }
        let mut swap = |cell: Cell| match cell.tile.and_then(|tile| swaps.get(&tile)) {
            Some(None) => Cell { tile: None, shape: 0, orientation: Default::default(), ..cell },
            Some(&tile) => Cell { tile, ..cell },
            None => cell,
        };
        self.update_cells(&swaps.keys().copied().collect(), &mut swap).await;
    }

    /// Removes a tileset, and the images that only it used. Its tiles must have been replaced.
    pub fn remove_tileset(&mut self, id: TilesetId) {
        let Some(set) = self.tilesets.find(id) else { return };
        let images = set.images().collect();
        self.tilesets.edit().retain(|set| set.id != id);
        self.drop_images_if_unused(images);
        for map in self.maps.iter_mut().filter(|map| map.tilesets.contains(&id)) {
            Arc::make_mut(map).tilesets.retain(|&set| set != id);
        }
    }

    /// Sends terrain marks after the tiles that have left the tileset `from` for another.
    pub fn follow_moved_tiles(&mut self, from: TilesetId) {
        let tilesets = self.tilesets.clone();
        let home = |tile: TileId| Some(tilesets.locate(tile)?.0.id).filter(|&set| set != from);
        let Some(old) = tilesets.find(from) else { return };
        for (position, set) in old.terrains.iter().enumerate().rev() {
            let tiles = || set.pieces.iter().map(|piece| piece.tile).chain(icons_and_friends(set));
            let without = |goes: &dyn Fn(TileId) -> bool| {
                let mut part = set.clone();
                swap_pieces(
                    &mut part,
                    &tiles().filter(|&tile| goes(tile)).map(|tile| (tile, None)).collect(),
                );
                part
            };
            for to in BTreeSet::from_iter(set.pieces.iter().filter_map(|piece| home(piece.tile))) {
                let part = || without(&|tile| home(tile) != Some(to));
                self.terrains_mut(to).into_iter().for_each(|sets| join_terrains(sets, part()));
            }
            match without(&|tile| home(tile).is_some()) {
                rest if rest == *set => {}
                rest if rest.pieces.is_empty() && !set.pieces.is_empty() => {
                    self.terrains_mut(from).map(|sets| sets.remove(position));
                }
                rest => self.terrains_mut(from).into_iter().for_each(|sets| sets[position] = rest.clone()),
            }
        }
    }
}

fn icons_and_friends(set: &TerrainSet) -> impl Iterator<Item = TileId> {
    let icons = set.terrains.iter().filter_map(|terrain| terrain.icon);
    icons.chain(set.icon).chain(set.friends.iter().copied())
}

/// Adds the pieces to the set that has the same terrains, so that tiles which are moved back complete it again.
fn join_terrains(sets: &mut Vec<TerrainSet>, part: TerrainSet) {
    let outline = |set: &TerrainSet| {
        let names = Vec::from_iter(set.terrains.iter().map(|terrain| terrain.name.clone()));
        (set.name.clone(), set.kind, set.by_cell, names)
    };
    let Some(set) = sets.iter_mut().find(|set| outline(set) == outline(&part)) else {
        return sets.push(part);
    };
    set.icon = set.icon.or(part.icon);
    set.terrains.iter_mut().zip(part.terrains).for_each(|(own, other)| own.icon = own.icon.or(other.icon));
    set.pieces.extend(part.pieces);
    set.friends.extend(part.friends);
}

fn swap_pieces(set: &mut TerrainSet, swaps: &Swaps) {
    for icon in set.terrains.iter_mut().map(|terrain| &mut terrain.icon).chain([&mut set.icon]) {
        *icon = icon.and_then(|tile| swapped(swaps, tile));
    }
    // A tile that has marks of its own keeps those.
    let staying = set.pieces.iter().filter(|piece| !swaps.contains_key(&piece.tile));
    let mut marked: BTreeSet<_> = staying.map(|piece| (piece.tile, piece.shape)).collect();
    set.pieces.retain_mut(|piece| match swaps.get(&piece.tile) {
        Some(&Some(tile)) => {
            piece.tile = tile;
            marked.insert((tile, piece.shape))
        }
        Some(None) => false,
        None => true,
    });
    let mut seen = BTreeSet::new();
    let friends = set.friends.iter().filter_map(|&tile| swapped(swaps, tile));
    set.friends = friends.filter(|&tile| seen.insert(tile)).collect();
}

/// Returns whether the object stays.
fn swap_in_object(document: &Document, layout: Layout, object: &mut Object, swaps: &Swaps) -> bool {
    for page in object.event.iter_mut().flat_map(|event| &mut Arc::make_mut(event).pages) {
        page.look = page.look.and_then(|mut look| {
            if let Figure::Tile { tile, .. } = &mut look.figure {
                *tile = swapped(swaps, *tile)?;
            }
            Some(look)
        });
    }
    let Shape::Tile { tile, .. } = &mut object.shape else { return true };
    if let Some(new) = swapped(swaps, *tile) {
        *tile = new;
        return true;
    }
    let alignment = document.tilesets.locate(*tile).and_then(|(set, _)| set.alignment);
    let (corners, half) = (layout.outline(object, alignment), Position::new(0.5, 0.5));
    let middle = layout.to_map((corners[0] + corners[2]).times(half));
    (object.shape, object.at) =
        (Shape::Rectangle, middle - object.size.times(half).turned(object.rotation.get()));
    let Object { name, class, properties, exits, event, script, .. } = object;
    let is_plain = name.is_empty() && class.is_empty() && properties.is_empty();
    !(is_plain && exits.is_empty() && script.is_empty() && event.is_none())
}
