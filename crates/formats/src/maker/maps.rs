//! One map of a game.

use super::game::Game;
use super::{data, sets};
use crate::opening::Reading;
use crate::{InputFile, counted, paths};
use retile_model::maker::split_id;
use retile_model::{Cell, Drawing, Grid, Layer, Map, MapObject, ObjectKind, Point, Size, limits};
use serde_json::Value;
use std::collections::HashMap;
use std::sync::Arc;

pub(super) const OLDER_MAKER: &str =
    "this is a file of RPG Maker XP or VX. Retile opens games of VX Ace, MV and MZ.";

pub(super) fn read(
    reading: &mut Reading,
    game: &mut Game,
    file: &InputFile,
    record: &Value,
) -> Result<(), String> {
    let size = Size::new(data::number(record, "width")?, data::number(record, "height")?);
    let (layers, planes) = if data::is_marshal(file) { (3, 4) } else { (4, 6) };
    limits::check_map(size, layers)?;
    let cells = record["data"].as_array().map_or(&[][..], Vec::as_slice);
    let area = size.area() as usize;
    if data::is_marshal(file) && cells.len() == area * 3 {
        return Err(OLDER_MAKER.to_owned());
    } else if cells.len() != area * planes {
        let needed = area * planes;
        return Err(format!("a map of {size} cells needs {needed} numbers, but it has {}.", cells.len()));
    }
    let is_cell = |cell: &Value| data::whole(cell).is_some_and(|cell| u16::try_from(cell).is_ok());
    if let Some(index) = cells.iter().position(|cell| !is_cell(cell)) {
        return Err(format!("number {} of its data is not a whole number from 0 to 65,535.", index + 1));
    }
    let plane = |plane: usize, at: Point| {
        let index = plane * area + at.y as usize * size.width as usize + at.x as usize;
        data::whole(&cells[index]).unwrap_or(0) as u16
    };

    let set = game.tileset(reading, data::number(record, "tilesetId")?, &file.path)?;
    reading.spend((area * layers * size_of::<Cell>()) as u64)?;
    let project = &mut reading.document;
    let set = project.tilesets.find(set).ok_or("its tileset is gone.")?;
    let tiles: HashMap<_, _> = set.tiles.iter().filter_map(|t| Some((sets::maker_id(t)?, t.id))).collect();
    let (set, tile_size) = (set.id, set.tile_size);
    let number = data::map_number(&file.path).unwrap_or(0);
    let info =
        if game.infos.is_array() { &game.infos[number as usize] } else { &game.infos[number.to_string()] };
    let name = Some(data::text(info, "name")).filter(|name| !name.trim().is_empty());
    let mut map = Map {
        path: file.path.clone(),
        format: game.format().to_owned(),
        number: i32::try_from(number).unwrap_or(0),
        drawing: Drawing::Maker,
        tilesets: vec![set],
        properties: data::properties(record, &["width", "height", "tilesetId"]),
        objects: Arc::new(events(record, tile_size)),
        ..Map::new(project.new_id(), name.unwrap_or(paths::stem(&file.path)), size, tile_size)
    };
    let mut sheetless = 0;
    for index in 0..layers {
        let cells = Grid::from_fn(size, |at| {
            let (id, shape) = split_id(plane(index, at));
            let tile = tiles.get(&id).filter(|_| id != 0);
            sheetless += usize::from(id != 0 && tile.is_none());
            tile.map_or_else(Cell::default, |&tile| Cell { shape, ..Cell::of(tile) })
        });
        map.layers
            .push(Layer { cells, ..Layer::new(project.new_id(), &format!("Layer {}", index + 1), size) });
    }
    map.shadows = Grid::from_fn(size, |at| (plane(layers, at) & 15) as u8);
    map.regions = Grid::from_fn(size, |at| match planes {
        4 => (plane(3, at) >> 8) as u8,
        _ => plane(5, at) as u8,
    });
    let unplaced = data::records(&record["events"]).len() - map.objects.len();
    project.add_map(map);
    if unplaced > 0 {
        reading.warn(&file.path, format!("left out {} with no position.", counted(unplaced, "event")));
    }
    if sheetless > 0 {
        let message = format!(
            "left out {} whose slot has no sheet in the tileset. RPG Maker draws nothing there either.",
            counted(sheetless, "tile")
        );
        reading.warn(&file.path, message);
    }
    Ok(())
}

/// Each as the outline of its cell.
fn events(map: &Value, tile: Size) -> Vec<MapObject> {
    let event = |(_, event): (u32, &Value)| {
        let place = |field: &str| Some(data::number(event, field).ok()?.min(limits::MAP_SIDE));
        let (x, y) = (place("x")?, place("y")?);
        let corner = |(across, down): (u32, u32)| {
            Point::new(((x + across) * tile.width) as i32, ((y + down) * tile.height) as i32)
        };
        Some(MapObject {
            kind: ObjectKind::Event,
            name: data::text(event, "name").to_owned(),
            layer: None,
            points: [(0, 0), (1, 0), (1, 1), (0, 1)].map(corner).to_vec(),
            closed: true,
            properties: data::properties(event, &["name", "x", "y"]),
        })
    };
    data::records(&map["events"]).into_iter().filter_map(event).collect()
}
