//! Reads a map of RPG Maker XP or later.

use super::data;
use super::error::DataError;
use super::events::Events;
use super::game::Game;
use super::map_file::MapFile;
use super::map_tree::MapContents;
use super::numbers::Numbers;
use super::scripts::Owner;
use super::version::{Use, Version};
use crate::reading::{Reading, grid_bytes};
use crate::{InputFile, counted};
use retile_model::{Cell, Grid, Layer, Point, Size, limits};

/// The fields of a map's record that the model holds itself, and that so do not become properties.
pub(super) const MAP_FIELDS: [&str; 3] = ["width", "height", "tilesetId"];
/// The engine draws nothing for an id from here on.
const ID_LIMIT: u16 = 8192;

/// A map's numbers: planes of tiles, then shadows and regions.
struct Planes<'a> {
    size: Size,
    numbers: &'a [Option<u16>],
}

impl Planes<'_> {
    /// Returns `None` for anything but a number from 0 to 65,535. Past the end of the data, every number is 0.
    fn get(&self, plane: usize, at: Point) -> Option<u16> {
        let index =
            (plane * self.size.height as usize + at.y as usize) * self.size.width as usize + at.x as usize;
        self.numbers.get(index).map_or(Some(0), |number| *number)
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
    MapFile { record, cells: numbers }: &MapFile,
) -> Result<(), DataError> {
    let stated = Size::new(data::number(record, "width")?, data::number(record, "height")?);
    let (size, version) = (stated.max(Size::square(1)), game.version);
    let ((layers, plane_count), is_marshal) = (version.planes(), version != Version::Mv);
    limits::check_map(size, layers)?;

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
    let set = game.tileset(reading, set_number, (&file.path, numbers))?;
    let cell_bytes: u64 = (0..layers).map(|plane| grid_bytes::<Cell>(planes.stored(plane))).sum();
    reading.spend(cell_bytes + 2 * grid_bytes::<u8>(planes.stored(layers)))?;
    let set = reading.document.tilesets.iter().find(|it| it.id == set).ok_or(DataError::TilesetGone)?.clone();
    let numbers = Numbers::of(&set);
    let (records, number) = (data::records(&record["events"]), data::map_number(&file.path).unwrap_or(0));
    let event = |&(id, event)| {
        let reader = game.draft.reader(reading, &mut game.art, Owner::Event(number, id));
        Events { reader, cell: &|number| numbers.cell(number) }.read(id, event)
    };
    let events: Vec<_> = records.iter().filter_map(event).collect();
    game.draft.read_music(number, record);
    let parallax = match version {
        Version::Xp => data::text(&game.tilesets[set_number as usize], "panoramaName"),
        _ => data::text(record, "parallaxName"),
    };
    let parallax = game.art.image(reading, Use::Parallax, parallax);
    let document = &mut reading.document;
    let mut map = game.tree.new_map(document.new_id(), &file.path, size, &set);
    map.properties = data::properties(record, &MAP_FIELDS);
    let (mut sheetless, mut unknown_cells) = (0, 0);
    for index in 0..layers {
        let cells = planes.grid(index, |number| {
            let id = number.filter(|&id| id < ID_LIMIT || version == Version::Xp);
            unknown_cells += usize::from(id.is_none());
            let Some(id) = id.filter(|&id| id >= numbers.first()) else { return Cell::default() };
            numbers.cell(id).unwrap_or_else(|| {
                sheetless += 1;
                Cell::default()
            })
        });
        map.layers.push(Layer::of_cells(document.new_id(), &format!("Layer {}", index + 1), cells));
    }
    if plane_count > layers {
        map.shadows = planes.grid(layers, |number| (number.unwrap_or(0) & 15) as u8);
        map.regions = planes
            .grid(plane_count - 1, |number| (number.unwrap_or(0) >> if is_marshal { 8 } else { 0 }) as u8);
    }
    let unplaced = records.len() - events.len();
    if record["encounterList"].get(0).is_some() {
        document.keep_loss(&file.path, "its list of random battles is not converted.".to_owned());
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
    let scroll_type = data::whole(&record["scrollType"]).unwrap_or(0);
    game.tree.add(
        reading,
        map,
        MapContents { events, parallax, scroll_type, unknown_cells },
        &game.draft.story.party,
    );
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
