//! `.brd`: boards of versions 2.2 to 2.4.

mod layout;
mod parse;
mod scene;
mod values;

use super::FORMAT;
use super::error::ReadError;
use super::names::{CELL, Names};
use crate::diagnostic::name_list;
use crate::reading::{Reading, grid_bytes};
use crate::references::Unresolved;
use crate::{InputFile, paths};
use parse::{Board, Record, SIGNATURE};
use retile_model::{
    Cell, Drawing, Grid, Layer, Map, MapObject, ObjectKind, Point, Property, Size, Tint, Value, VectorType,
};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use values::{integer, value};

/// What a tile name costs at most, with the placeholder that it may need.
const NAME_BYTES: u64 = 1024;
/// What a layer costs without its cells, roughly.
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

    let project = &mut reading.document;
    let is_flat = board.projection == retile_model::scene::Projection::Orthogonal;
    let mut map = Map::new(
        project.new_id(),
        paths::stem(&file.path),
        board.size,
        if is_flat { CELL } else { scene::DIAMOND },
    );
    (map.path, map.format, map.drawing) = (file.path.clone(), FORMAT.to_owned(), Drawing::Stretched);
    for number in 1..=board.layers {
        let title = board.titles.get_mut(number).map(std::mem::take).filter(|title| !title.is_empty());
        map.layers.push(Layer::new(
            project.new_id(),
            &title.unwrap_or(format!("Layer {number}")),
            board.size,
        ));
    }
    let (mut unresolved, mut sets, mut tiles) = (Unresolved::default(), BTreeSet::new(), vec![None]);
    for name in board.names.iter().skip(1) {
        let found = names.tile(project, name, &file.path, &mut unresolved);
        let found = found.map(|(set, tile)| {
            (!is_flat).then(|| scene::as_diamond(project, set, &tile)).flatten().unwrap_or((set, tile.id))
        });
        map.tilesets.extend(found.as_ref().map(|(set, _)| *set).filter(|set| sets.insert(*set)));
        tiles.push(found.map(|(_, tile)| tile));
    }

    let mut unnamed = BTreeSet::new();
    board.runs(|cells, run| {
        unnamed.extend(Some(run.name).filter(|&name| name >= tiles.len()));
        let cell = Cell {
            tile: tiles.get(run.name).copied().flatten(),
            tile_type: run.tile_type,
            ..Cell::default()
        };
        if (cell, run.tint) != Default::default() {
            for (layer, at) in places(cells, board.size) {
                map.layers[layer].cells.set(at, cell);
                map.layers[layer].tints.set(at, run.tint);
            }
        }
    });
    shade(&mut map, &mut board);
    map.objects = Arc::new(
        std::mem::take(&mut board.records)
            .into_iter()
            .filter_map(|record| object(&map, record, &board))
            .collect(),
    );
    let spare_titles =
        std::mem::take(&mut board.titles).into_iter().enumerate().filter(|(_, title)| !title.is_empty());
    board
        .properties
        .extend(spare_titles.map(|(at, title)| Property::new(format!("title {at}"), Value::Text(title))));
    if let Some(&Value::Colour(colour)) = value(&board.properties, layout::BACKGROUND_COLOUR) {
        take(&mut board.properties, layout::BACKGROUND_COLOUR);
        map.background = Some(colour);
    }
    map.properties = std::mem::take(&mut board.properties);

    for property in map.properties.iter().chain(map.objects.iter().flat_map(|object| &object.properties)) {
        if let Value::File(reference) = &property.value {
            reading.pass_over(reference, &file.path);
        }
    }
    scene::add(reading, map, &board);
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

/// The most that the grids can take. An empty layer has no chunks.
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

/// Cells run by layer, row and column.
fn places(cells: Range<u64>, size: Size) -> impl Iterator<Item = (usize, Point)> {
    cells.map(move |cell| {
        let (layer, place) = (cell / size.area(), (cell % size.area()) as u32);
        (layer as usize, Point::new((place % size.width) as i32, (place / size.width) as i32))
    })
}

/// Draws the first shading, and lists the others.
fn shade(map: &mut Map, board: &mut Board) {
    for (position, shading) in board.shadings.iter().enumerate() {
        let mut tinted = shading.runs.iter().filter(|(_, tint)| *tint != Tint::default()).peekable();
        if position == 0 && shading.top > 0 {
            let mut tints = Grid::new(map.size);
            tinted.for_each(|(cells, tint)| {
                places(cells.clone(), map.size).for_each(|(_, at)| tints.set(at, *tint))
            });
            map.layers.iter_mut().take(shading.top as usize).for_each(|layer| layer.tints = tints.clone());
        } else if tinted.peek().is_some() {
            let runs =
                shading.runs.iter().map(|(cells, tint)| format!(" {}×{:?}", cells.end - cells.start, tint.0));
            let text = format!("up to layer {}:{}", shading.top, runs.collect::<String>());
            board.properties.push(Property::new(format!("shading {}", position + 1), Value::Text(text)));
        }
    }
}

fn take(properties: &mut Vec<Property>, name: &str) {
    properties.retain(|property| property.name != name);
}

/// `None` for an empty slot.
fn object(
    map: &Map,
    Record { mut kind, mut points, mut properties }: Record,
    board: &Board,
) -> Option<MapObject> {
    let name = value(&properties, layout::HANDLE).or(value(&properties, layout::FILE)).map(Value::to_string);
    if name.is_none() && points.is_empty() {
        return None;
    }
    if let (Some(x), Some(y)) = (integer(&properties, layout::X), integer(&properties, layout::Y)) {
        let in_pixels = board.in_pixels || kind == ObjectKind::Image;
        points.push(if in_pixels { Point::new(x, y) } else { scene::middle(board, x, y) });
    } else if points.is_empty() {
        points.push(Point::default());
    }
    if let ObjectKind::Vector(bits) = &mut kind {
        *bits = VectorType(integer(&properties, layout::TYPE).unwrap_or(0) as i16);
        take(&mut properties, layout::TYPE);
    }
    let position =
        integer(&properties, layout::LAYER).and_then(|number| usize::try_from(number).ok()?.checked_sub(1));
    let layer = position.and_then(|position| map.layers.get(position)).map(|layer| layer.id);
    if layer.is_some() {
        take(&mut properties, layout::LAYER);
    }
    let closed = integer(&properties, layout::CLOSED).is_some_and(|closed| closed != 0);
    [layout::HANDLE, layout::X, layout::Y, layout::CLOSED]
        .iter()
        .for_each(|name| take(&mut properties, name));
    Some(MapObject { kind, name: name.unwrap_or_default(), layer, points, closed, properties })
}
