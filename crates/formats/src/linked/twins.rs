//! Puts maps and tilesets that were read again in the place of the earlier ones. They take over the ids, so that
//! cells, doors, tabs and the chosen layer go on meaning the same.

use crate::exporting::Request;
use crate::saving::Scope;
use crate::tiled;
use retile_model::{
    Cell, Content, Document, Layer, LayerId, Map, SourceFormat, TileId, Tileset, TilesetId, pace,
};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Readies the tilesets of files that are about to be read again. Those files hold no pixels, so tiles that were redrawn
/// here have to be in their sheets.
pub(super) fn ready_tilesets(document: &mut Document, paths: &[String]) {
    let maps = document.maps.iter().filter(|map| paths.contains(&map.path));
    let of_maps = BTreeSet::from_iter(maps.flat_map(|map| &map.tilesets));
    let is_read = |set: &Tileset| match set.path.is_empty() {
        true => of_maps.contains(&set.id),
        false => paths.contains(&set.path),
    };
    for set in Vec::from_iter(document.tilesets.iter().filter(|set| is_read(set)).map(|set| set.id)) {
        tiled::draw_into_sheet(document, set);
    }
}

/// `document` is `before` with files added. Whatever those hold for the second time replaces the first.
/// `keeps_redrawn` is about the tiles that [`ready_tilesets`] could not put into their sheets.
pub(super) fn supersede(before: &Document, document: &mut Document, keeps_redrawn: bool) {
    let (mut maps, mut sets) = (Vec::<(&Map, Arc<Map>)>::new(), Vec::<[TilesetId; 2]>::new());
    for new in document.maps.iter().filter(|map| map.id.0 >= before.next_id) {
        let mut free = before.maps.iter().filter(|old| maps.iter().all(|(taken, _)| taken.id != old.id));
        let old = free.find(|old| is_same_map(old, new));
        maps.extend(old.map(|old| (&**old, new.clone())));
    }
    for new in document.tilesets.iter().filter(|set| set.id.0 >= before.next_id) {
        let mut free = before.tilesets.iter().filter(|old| sets.iter().all(|[taken, _]| *taken != old.id));
        let old = free.find(|old| file_of(old).is_some() && file_of(old) == file_of(new));
        sets.extend(old.map(|old| [old.id, new.id]));
    }
    sets.iter().filter(|_| keeps_redrawn).for_each(|&pair| _ = tiled::carry_redrawn(document, pair));
    replace_sets(document, &sets);
    for (old, new) in &maps {
        for &set in new.tilesets.iter().filter(|set| set.0 >= before.next_id) {
            let Some(twin) = embedded_twin(document, old, set) else { continue };
            if keeps_redrawn {
                tiled::carry_redrawn(document, [twin, set]);
            }
            let is_shared = before.maps.iter().any(|map| map.id != old.id && map.tilesets.contains(&twin));
            replace_embedded(document, [twin, set], is_shared);
        }
    }
    for (old, new) in &maps {
        let Some(position) = document.maps.iter().position(|map| map.id == new.id) else { continue };
        let map = Arc::new(in_place_of(old, Arc::unwrap_or_clone(document.maps.remove(position))));
        document.maps.iter_mut().filter(|it| it.id == old.id).for_each(|it| *it = map.clone());
    }
    let of_sets = sets.iter().filter_map(|[old, _]| before.tilesets.find(*old)).flat_map(Tileset::images);
    document.drop_images_if_unused(of_sets.collect());
}

/// A map that was made beside a game comes back under its number.
fn is_same_map(old: &Map, new: &Map) -> bool {
    match old.path.is_empty() {
        true => new.drawing == retile_model::Drawing::Maker && new.number > 0 && old.number == new.number,
        false => old.path == new.path,
    }
}

/// The file or folder that a tileset came from, and its number there.
fn file_of(set: &Tileset) -> Option<(SourceFormat, &str, Option<u32>)> {
    match &set.maker {
        Some(maker) if set.path.is_empty() && set.format != SourceFormat::MakerSheet => {
            Some((set.format, &maker.source, Some(maker.number)))
        }
        _ if set.path.is_empty() => None,
        maker => Some((set.format, &set.path, maker.as_ref().map(|it| it.number).or(set.remainder.number))),
    }
}

/// The tiles by the numbers that their file has for them. Of two with one number, the first counts.
fn numbered(document: &Document, set: &Tileset) -> BTreeMap<u32, TileId> {
    let in_tiled = tiled::file_ids(document, set).unwrap_or_default();
    let mut tiles = BTreeMap::new();
    for (tile, position) in set.tiles.iter().zip(0..) {
        let in_game = || tile.attributes.maker.as_ref()?.id.map(u32::from);
        let number = in_tiled.get(&tile.id).copied().or(tile.attributes.remainder.number).or_else(in_game);
        tiles.entry(number.unwrap_or(position)).or_insert(tile.id);
    }
    tiles
}

/// Each pair is an old tileset and the new one that replaces it.
fn replace_sets(document: &mut Document, pairs: &[[TilesetId; 2]]) {
    let (mut swaps, mut zones) = (BTreeMap::new(), BTreeMap::new());
    for pair in pairs {
        let [Some(old), Some(new)] = pair.map(|id| document.tilesets.find(id)) else { continue };
        swaps.extend(old.tiles.iter().map(|tile| (tile.id, None)));
        let known = numbered(document, old);
        for (number, tile) in numbered(document, new) {
            let Some(&known) = known.get(&number) else { continue };
            swaps.remove(&known);
            swaps.insert(tile, Some(known));
            let [was, is] =
                [known, tile].map(|id| document.tilesets.tile(id).map(|it| it.attributes.collision));
            zones.extend(was.zip(is).filter(|(was, is)| was != is).map(|change| (known, change)));
        }
    }
    pace::finish(document.replace_tiles(&swaps));
    // Cells took their collision from their tiles when they were read or painted.
    let mut follow = |cell: Cell| match cell.tile.and_then(|tile| zones.get(&tile)) {
        Some((was, is)) if cell.collision == was.oriented(cell.orientation) => {
            Cell { collision: is.oriented(cell.orientation), ..cell }
        }
        _ => cell,
    };
    pace::finish(document.update_cells(&zones.keys().copied().collect(), &mut follow));
    for &[old, new] in pairs {
        let sets = document.tilesets.edit();
        let Some(position) = sets.iter().position(|set| set.id == new) else { continue };
        let mut set = Arc::unwrap_or_clone(sets.remove(position));
        for tile in &mut set.tiles {
            tile.id = swaps.get(&tile.id).copied().flatten().unwrap_or(tile.id);
        }
        if let Some(place) = sets.iter_mut().find(|set| set.id == old) {
            *place = Arc::new(Tileset { id: old, hidden: place.hidden, ..set });
        }
        for map in document.maps.iter_mut().filter(|map| map.tilesets.contains(&new)) {
            Arc::make_mut(map).tilesets.iter_mut().filter(|id| **id == new).for_each(|id| *id = old);
        }
    }
}

/// The tileset that a map embedded before under the name of `new`, if that is embedded too.
fn embedded_twin(document: &Document, map: &Map, new: TilesetId) -> Option<TilesetId> {
    let new = document.tilesets.find(new).filter(|set| file_of(set).is_none())?;
    let mut own = map.tilesets.iter().filter_map(|&id| document.tilesets.find(id));
    own.find(|set| file_of(set).is_none() && set.name == new.name).map(|set| set.id)
}

/// Several maps may have embedded one tileset. If one of their files changes it, that map gets a tileset of its own.
fn replace_embedded(document: &mut Document, [old, new]: [TilesetId; 2], is_shared: bool) {
    let mut replaced = document.clone();
    replace_sets(&mut replaced, &[[old, new]]);
    let as_written = |document: &Document| {
        let request = Request::new(tiled::DESCRIPTOR.id, Scope { tilesets: vec![old], maps: Vec::new() });
        request.run(document, &mut |_| {}).ok().map(|output| output.files)
    };
    if !is_shared
        || replaced.tilesets.find(old) == document.tilesets.find(old)
        || as_written(&replaced) == as_written(document)
    {
        *document = replaced;
    }
}

/// Other files than a map's own give it its place in the world.
fn in_place_of(old: &Map, mut new: Map) -> Map {
    let mut ids = BTreeMap::new();
    take_layer_ids(&mut new.layers, old, &mut ids);
    if new.objects().any(|object| object.storey.is_some()) {
        for object in new.leaves_mut().filter_map(Layer::objects_mut).flatten() {
            object.storey = object.storey.map(|id| ids.get(&id).copied().unwrap_or(id));
        }
    }
    if new.neighbours.is_empty() {
        new.neighbours.clone_from(&old.neighbours);
    }
    Map { id: old.id, hidden: old.hidden, world_place: new.world_place.or(old.world_place), ..new }
}

fn take_layer_ids(layers: &mut [Layer], old: &Map, ids: &mut BTreeMap<LayerId, LayerId>) {
    for layer in layers {
        let taken = BTreeSet::from_iter(ids.values().copied());
        let is_same = |other: &&Layer| match other.remainder.number {
            Some(number) => layer.remainder.number == Some(number),
            None => other.name == layer.name,
        };
        if let Some(same) = old.all_layers().filter(|other| !taken.contains(&other.id)).find(is_same) {
            ids.insert(std::mem::replace(&mut layer.id, same.id), same.id);
        }
        if let Content::Group(inner) = &mut layer.content {
            take_layer_ids(inner, old, ids);
        }
    }
}
