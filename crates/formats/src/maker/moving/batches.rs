//! Sorts maps into batches that each share one new tileset.

use super::cells;
use super::events::{events_of, tile_of};
use super::grid::NewGrid;
use super::maps::Moving;
use super::tiles::Tiles;
use super::tileset::NewTileset;
use retile_model::{Document, Map, Tileset, TilesetId};
use std::collections::{BTreeMap, BTreeSet};

/// The longest side of a map that is moved, in cells.
const LONGEST_SIDE: u32 = 1024;
/// A map's file lists its events by their ids.
const LAST_EVENT: u32 = 65_535;

pub(super) struct Batch<'a, 't> {
    pub name: String,
    pub sets: Vec<&'a Tileset>,
    pub maps: Vec<Moving<'a>>,
    pub tileset: NewTileset<'t>,
}

/// Why a map stays behind.
#[derive(Debug, thiserror::Error)]
pub(super) enum Misfit {
    #[error("it is more than 1,024 cells across or down")]
    TooLarge,
    #[error("it needs more different tiles than the 1,151 that a tileset of MV or MZ holds")]
    TooManyTiles,
    #[error("it has an event whose id is 0 or over 65,535")]
    EventId,
}

pub(super) fn prepare<'a>(
    document: &Document,
    map: &'a Map,
    side: u32,
    tiles: &mut Tiles,
) -> Result<Moving<'a>, Misfit> {
    let grid = NewGrid::of(map, side);
    if grid.size.width.max(grid.size.height) > LONGEST_SIDE {
        return Err(Misfit::TooLarge);
    }
    let events = events_of(document, map, grid);
    if !events.iter().all(|event| (1..=LAST_EVENT).contains(&event.id)) {
        return Err(Misfit::EventId);
    }
    let mut cells = cells::convert(document, map, grid, side, tiles).ok_or(Misfit::TooManyTiles)?;
    for tile in events.iter().flat_map(|event| event.pages.iter()).filter_map(|page| tile_of(document, page))
    {
        cells.counts.entry(tiles.number(tile)).or_default();
    }
    Ok(Moving { map, grid, cells, events })
}

/// Maps that used the same tilesets go on sharing one, as far as their tiles fit. Also returns those that fit none.
pub(super) fn batches<'a: 't, 't>(
    document: &'a Document,
    maps: Vec<Moving<'a>>,
    tiles: &'t Tiles,
) -> (Vec<Batch<'a, 't>>, Vec<&'a Map>) {
    let mut groups = BTreeMap::<BTreeSet<TilesetId>, Vec<Moving>>::new();
    for moving in maps {
        let sprites = moving.cells.counts.keys().filter_map(|&number| tiles.get(number).sprite());
        let sets = sprites.filter_map(|sprite| Some(document.tilesets.locate(sprite.tile)?.0.id));
        groups.entry(sets.collect()).or_default().push(moving);
    }
    let (mut batches, mut misfits) = (Vec::new(), Vec::new());
    for (ids, maps) in groups {
        let sets = Vec::from_iter(ids.into_iter().filter_map(|id| document.tilesets.find(id)));
        let (mut waiting, first) = (vec![maps], batches.len());
        while let Some(mut maps) = waiting.pop() {
            let mut counts = BTreeMap::new();
            for (&number, &count) in maps.iter().flat_map(|moving| &moving.cells.counts) {
                *counts.entry(number).or_default() += count;
            }
            let name = sets.first().map_or(&maps[0].map.name, |set| &set.name);
            let name = if batches.len() > first {
                format!("{name} {}", batches.len() - first + 1)
            } else {
                name.clone()
            };
            match NewTileset::plan(document, &sets, tiles, &counts) {
                Some(tileset) => batches.push(Batch { name, sets: sets.clone(), maps, tileset }),
                None if maps.len() == 1 => misfits.push(maps[0].map),
                None => waiting.extend([maps.split_off(maps.len() / 2), maps]),
            }
        }
    }
    (batches, misfits)
}
