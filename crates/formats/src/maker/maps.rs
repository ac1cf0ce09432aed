//! One map of a game.

use super::error::DataError;
use super::game::Game;
use super::{data, sets};
use crate::reading::{Reading, grid_bytes};
use crate::{InputFile, counted, paths};
use retile_model::maker::split_id;
use retile_model::{Cell, Drawing, Grid, Layer, Map, MapObject, ObjectKind, Point, Size, limits};
use serde_json::Value;
use std::collections::HashMap;
use std::sync::Arc;

/// The engine draws nothing for an id from here on.
const ID_LIMIT: u16 = 8192;

/// A map's numbers: planes of tiles, then shadows and regions.
struct Planes<'a> {
    size: Size,
    numbers: &'a [Value],
}

impl Planes<'_> {
    /// `None` for what is no number from 0 to 65,535. Past the end of the data, every number is 0.
    fn get(&self, plane: usize, at: Point) -> Option<u16> {
        let index =
            (plane * self.size.height as usize + at.y as usize) * self.size.width as usize + at.x as usize;
        self.numbers.get(index).map_or(Some(0), |number| data::whole(number)?.try_into().ok())
    }

    /// The rows of a plane that the data reaches.
    fn stored(&self, plane: usize) -> Size {
        let left = self.numbers.len().saturating_sub(plane * self.size.area() as usize);
        Size::new(self.size.width, (left.div_ceil(self.size.width as usize) as u32).min(self.size.height))
    }

    fn grid<T: Copy + Default + Eq>(&self, plane: usize, mut value: impl FnMut(Option<u16>) -> T) -> Grid<T> {
        let mut grid = Grid::new(self.size);
        grid.fill(self.stored(plane).rect(), &mut |at| value(self.get(plane, at)));
        grid
    }
}

pub(super) fn read(
    reading: &mut Reading,
    game: &mut Game,
    file: &InputFile,
    record: &Value,
) -> Result<(), DataError> {
    let stated = Size::new(data::number(record, "width")?, data::number(record, "height")?);
    let (size, is_marshal) = (stated.max(Size::square(1)), data::is_marshal(file));
    let (layers, plane_count) = if is_marshal { (3, 4) } else { (4, 6) };
    limits::verify_map(size, layers)?;
    let numbers = record["data"].as_array().map_or(&[][..], Vec::as_slice);
    let (area, found) = (stated.area() as usize, numbers.len());
    let needed = area * plane_count;
    // A Ruby table has rows of its own length, so one of another size would be read askew.
    if is_marshal && found != needed {
        return Err(match found == area * 3 {
            true => DataError::OlderMaker,
            false => DataError::TableOfAnotherSize { size: stated, needed, found },
        });
    }
    let planes = Planes { size, numbers: &numbers[..found.min(needed)] };

    let set = game.tileset(reading, data::number(record, "tilesetId").unwrap_or(0), &file.path)?;
    let cell_bytes: u64 = (0..layers).map(|plane| grid_bytes::<Cell>(planes.stored(plane))).sum();
    reading.spend(cell_bytes + 2 * grid_bytes::<u8>(planes.stored(layers)))?;
    let project = &mut reading.document;
    let set = project.tilesets.find(set).ok_or(DataError::TilesetGone)?;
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
    let (mut sheetless, mut unknown) = (0, 0);
    for index in 0..layers {
        let cells = planes.grid(index, |number| {
            let id = number.filter(|&id| id < ID_LIMIT);
            unknown += usize::from(id.is_none());
            let (id, shape) = split_id(id.unwrap_or(0));
            let tile = tiles.get(&id).filter(|_| id != 0);
            sheetless += usize::from(id != 0 && tile.is_none());
            tile.map_or_else(Cell::default, |&tile| Cell { shape, ..Cell::of(tile) })
        });
        map.layers
            .push(Layer { cells, ..Layer::new(project.new_id(), &format!("Layer {}", index + 1), size) });
    }
    map.shadows = planes.grid(layers, |number| (number.unwrap_or(0) & 15) as u8);
    map.regions =
        planes.grid(plane_count - 1, |number| (number.unwrap_or(0) >> if is_marshal { 8 } else { 0 }) as u8);
    let unplaced = data::records(&record["events"]).len() - map.objects.len();
    project.add_map(map);
    if area == 0 {
        reading
            .warn(&file.path, format!("the map has {stated} cells, so it opened as an empty one of {size}."));
    } else if found != needed {
        let outcome = if found > needed {
            "RPG Maker ignores the rest too"
        } else {
            "The rest is empty, as in RPG Maker"
        };
        reading.warn(
            &file.path,
            format!("a map of {size} cells needs {needed} numbers, but it has {found}. {outcome}."),
        );
    }
    if unknown > 0 {
        let cells = counted(unknown, "cell");
        reading.warn(
            &file.path,
            format!("left {cells} empty whose number is no tile's. RPG Maker draws nothing there either."),
        );
    }
    if unplaced > 0 {
        reading.lose(&file.path, format!("left out {} with no position.", counted(unplaced, "event")));
    }
    if sheetless > 0 {
        let message = format!(
            "left out {} whose slot has no sheet in the tileset. RPG Maker draws nothing there either.",
            counted(sheetless, "tile")
        );
        reading.lose(&file.path, message);
    }
    Ok(())
}

/// Each as the outline of its cell.
fn events(map: &Value, tile: Size) -> Vec<MapObject> {
    let event = |(_, event): (u32, &Value)| {
        let place = |field: &'static str| Some(data::number(event, field).ok()?.min(limits::MAP_SIDE));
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
