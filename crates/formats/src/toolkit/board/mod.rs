//! `.brd`: boards of versions 2.2 to 2.4.

mod game_fields;
mod layout;
mod objects;
mod parse;
mod scenery;
mod values;

pub(super) use game_fields::{
    arrival_cell, cell_named, item_of, program_of, sprite_lift, start_cell, trigger_of,
};

use super::error::ReadError;
use super::names::{CELL, Names};
use crate::InputFile;
use crate::diagnostic::name_list;
use crate::reading::{Reading, grid_bytes, new_map};
use crate::references::Unresolved;
use parse::{Board, SIGNATURE};
use retile_model::{Cell, Drawing, Grid, Layer, Map, Point, Property, Size, SourceFormat, Tint, Value};
use std::collections::BTreeSet;
use std::ops::Range;
use values::{remove, value};

/// The most memory that a tile name takes, with the placeholder that it may need.
const NAME_BYTES: u64 = 1024;
/// Roughly the memory that a layer takes without its cells.
const EMPTY_LAYER_BYTES: u64 = 512;

pub(super) fn recognise(file: &InputFile) -> bool {
    file.bytes.starts_with(SIGNATURE)
}

pub(super) fn read(reading: &mut Reading, file: &InputFile, names: &mut Names) -> Result<(), ReadError> {
    let mut board = Board::parse(&file.bytes, &mut |bytes| reading.spend(bytes))?;
    reading.spend(board.names.len() as u64 * NAME_BYTES + layer_bytes(&board))?;
    if let Some(damage) = board.damage.take() {
        reading.lose(&file.path, damage);
    }

    let document = &mut reading.document;
    let is_flat = board.projection == retile_model::Projection::Orthogonal;
    let tile_size = if is_flat { CELL } else { scenery::DIAMOND };
    let mut map = new_map(document, &file.path, SourceFormat::RpgToolkit, board.size, tile_size);
    (map.drawing, map.projection) = (Drawing::Stretched, board.projection);
    for number in 1..=board.layers {
        let title = board.titles.get_mut(number).map(std::mem::take).filter(|title| !title.is_empty());
        let name = title.unwrap_or(format!("Layer {number}"));
        map.layers.push(Layer::of_tiles(document.new_id(), &name, board.size));
    }
    let (mut unresolved, mut sets, mut tiles) = (Unresolved::default(), BTreeSet::new(), vec![None]);
    for name in board.names.iter().skip(1) {
        let found = names.tile(document, name, &file.path, &mut unresolved);
        let found = found.map(|(set, tile)| {
            (!is_flat).then(|| scenery::as_diamond(document, set, &tile)).flatten().unwrap_or((set, tile.id))
        });
        map.tilesets.extend(found.as_ref().map(|(set, _)| *set).filter(|set| sets.insert(*set)));
        tiles.push(found.map(|(_, tile)| tile));
    }

    let (mut unnamed, mut grids) = (BTreeSet::new(), Vec::from_iter(map.tiles_mut()));
    board.runs(|cells, run| {
        unnamed.extend(Some(run.name).filter(|&name| name >= tiles.len()));
        let cell = Cell {
            tile: tiles.get(run.name).copied().flatten(),
            tile_type: run.tile_type,
            ..Cell::default()
        };
        if (cell, run.tint) != Default::default() {
            for (layer, at) in places(cells, board.size) {
                grids[layer].cells.set(at, cell);
                grids[layer].tints.set(at, run.tint);
            }
        }
    });
    shade(&mut map, &mut board);
    board.records.retain(|record| !objects::is_empty_slot(record));
    let spare_titles =
        std::mem::take(&mut board.titles).into_iter().enumerate().filter(|(_, title)| !title.is_empty());
    board
        .properties
        .extend(spare_titles.map(|(at, title)| Property::new(format!("title {at}"), Value::Text(title))));
    if let Some(&Value::Colour(colour)) = value(&board.properties, layout::BACKGROUND_COLOUR) {
        remove(&mut board.properties, layout::BACKGROUND_COLOUR);
        map.background = colour;
    }
    map.properties = std::mem::take(&mut board.properties);

    for property in map.properties.iter().chain(board.records.iter().flat_map(|record| &record.properties)) {
        if let Value::File(reference) = &property.value {
            reading.pass_over(reference, &file.path);
        }
    }
    let (pictures, others): (Vec<_>, _) =
        std::mem::take(&mut board.records).into_iter().partition(|record| objects::is_picture(&map, record));
    let others = Vec::from_iter(others.into_iter().map(|record| objects::object(&mut map, record, &board)));
    scenery::add(reading, names, &mut map, &board, &pictures);
    if !others.is_empty() {
        map.layers.push(Layer::of_objects(reading.document.new_id(), "Objects", others));
    }
    reading.document.add_map(map);
    unresolved.report(reading, &file.path);
    if !unnamed.is_empty() {
        let entries = name_list(unnamed.iter().map(usize::to_string));
        reading.warn(
            &file.path,
            format!("the list of tile names has no entry {entries}, so those cells are empty."),
        );
    }
    Ok(())
}

/// The most memory that the grids can take. An empty layer has no chunks.
fn layer_bytes(board: &Board) -> u64 {
    let area = board.size.area();
    let (mut filled, mut tinted) = (BTreeSet::new(), BTreeSet::new());
    board.runs(|cells, run| {
        let layers = cells.start / area..=(cells.end - 1) / area;
        if (run.name, run.tile_type) != (0, 0) {
            filled.extend(layers.clone());
        }
        if run.tint != Tint::default() {
            tinted.extend(layers);
        }
    });
    let tints = tinted.len() + board.shadings.len().min(1);
    filled.len() as u64 * grid_bytes::<Cell>(board.size)
        + tints as u64 * grid_bytes::<Tint>(board.size)
        + board.layers as u64 * EMPTY_LAYER_BYTES
}

/// The layer and the place of each cell of a run. The file counts cells by layer, row and column.
fn places(cells: Range<u64>, size: Size) -> impl Iterator<Item = (usize, Point)> {
    cells.map(move |cell| {
        let (layer, place) = (cell / size.area(), (cell % size.area()) as u32);
        (layer as usize, Point::new((place % size.width) as i32, (place / size.width) as i32))
    })
}

/// Turns the first shading into tints, and the others into properties.
fn shade(map: &mut Map, board: &mut Board) {
    for (position, shading) in board.shadings.iter().enumerate() {
        let mut tinted = shading.runs.iter().filter(|(_, tint)| *tint != Tint::default()).peekable();
        if position == 0 && shading.top > 0 {
            let mut tints = Grid::new(map.size);
            tinted.for_each(|(cells, tint)| {
                places(cells.clone(), map.size).for_each(|(_, at)| tints.set(at, *tint))
            });
            map.tiles_mut().take(shading.top as usize).for_each(|layer| layer.tints = tints.clone());
        } else if tinted.peek().is_some() {
            let runs =
                shading.runs.iter().map(|(cells, tint)| format!(" {}×{:?}", cells.end - cells.start, tint.0));
            let text = format!("up to layer {}:{}", shading.top, runs.collect::<String>());
            board.properties.push(Property::new(format!("shading {}", position + 1), Value::Text(text)));
        }
    }
}
