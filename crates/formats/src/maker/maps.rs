//! One map of a game.

use super::data;
use super::error::DataError;
use super::events::Events;
use super::game::Game;
use super::numbers::Numbers;
use super::scenes::SceneRecord;
use super::version::{Use, Version};
use crate::reading::{Reading, grid_bytes};
use crate::{InputFile, counted, paths};
use retile_model::KeptLoss;
use retile_model::{Cell, Drawing, Grid, Layer, Map, Point, Size, limits};
use serde_json::Value;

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
    let (size, version) = (stated.max(Size::square(1)), game.version);
    let ((layers, plane_count), is_marshal) = (version.planes(), version != Version::Mv);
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

    let set_number = if version == Version::Vx { 1 } else { data::number(record, "tilesetId").unwrap_or(0) };
    let set = game.tileset(reading, set_number, &file.path)?;
    let cell_bytes: u64 = (0..layers).map(|plane| grid_bytes::<Cell>(planes.stored(plane))).sum();
    reading.spend(cell_bytes + 2 * grid_bytes::<u8>(planes.stored(layers)))?;
    let tile_size = reading.document.tilesets.find(set).ok_or(DataError::TilesetGone)?.tile_size;
    let numbers = Numbers::of(&reading.document, set);
    let mut reader =
        Events { version, art: &mut game.art, party: &game.party, cell: &|number| numbers.cell(number) };
    let records = data::records(&record["events"]);
    let events: Vec<_> = records.iter().filter_map(|(id, event)| reader.read(reading, *id, event)).collect();
    let parallax = match version {
        Version::Xp => data::text(&game.tilesets[set_number as usize], "panoramaName"),
        _ => data::text(record, "parallaxName"),
    };
    let parallax = game.art.image(reading, Use::Parallax, parallax);
    let (project, number) = (&mut reading.document, data::map_number(&file.path).unwrap_or(0));
    let name = game.tree.name(number);
    let mut map = Map {
        path: file.path.clone(),
        format: game.format().to_owned(),
        number: i32::try_from(number).unwrap_or(0),
        drawing: Drawing::Maker,
        tilesets: vec![set],
        properties: data::properties(record, &["width", "height", "tilesetId"]),

        ..Map::new(project.new_id(), name.unwrap_or(paths::stem(&file.path)), size, tile_size)
    };
    let (mut sheetless, mut unknown) = (0, 0);
    for index in 0..layers {
        let cells = planes.grid(index, |number| {
            let id = number.filter(|&id| id < ID_LIMIT || version == Version::Xp);
            unknown += usize::from(id.is_none());
            let Some(id) = id.filter(|&id| id >= numbers.first()) else { return Cell::default() };
            numbers.cell(id).unwrap_or_else(|| {
                sheetless += 1;
                Cell::default()
            })
        });
        map.layers
            .push(Layer { cells, ..Layer::new(project.new_id(), &format!("Layer {}", index + 1), size) });
    }
    if plane_count > layers {
        map.shadows = planes.grid(layers, |number| (number.unwrap_or(0) & 15) as u8);
        map.regions = planes
            .grid(plane_count - 1, |number| (number.unwrap_or(0) >> if is_marshal { 8 } else { 0 }) as u8);
    }
    let (unplaced, scroll_type) =
        (records.len() - events.len(), data::whole(&record["scrollType"]).unwrap_or(0));
    game.tree.add(project, map, SceneRecord { events, parallax, scroll_type, code_page: "" });
    if record["encounterList"].get(0).is_some() {
        project
            .keep_loss(KeptLoss::new(&file.path, "its list of random battles is not converted.".to_owned()));
    }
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
