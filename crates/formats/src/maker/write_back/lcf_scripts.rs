//! Where the files of 2000 and 2003 name cells: in scripts, in the starts and in the areas.

use super::places::{Command, Here, Places};
use crate::maker::lcf::fields::{common_event, database, event, map, page, start, tree};
use crate::maker::lcf::records::{Parsed, Record, Script};
use retile_model::Point;

/// The trigger of a common event that runs only when it is called.
const CALLED: i32 = 5;

fn commands(script: &Script) -> Vec<Command> {
    let commands = script.lines.iter().map(|line| Command {
        code: line.code,
        indent: line.indent,
        numbers: line.numbers.iter().copied().map(Some).collect(),
    });
    commands.collect()
}

/// The field before a script holds its length in bytes.
pub(super) fn set_script(record: &mut Record, field: i32, bytes: Vec<u8>) {
    record.set_number(field - 1, bytes.len() as i32, 0);
    record.set(field, bytes);
}

/// Moves the cells that the script in `field` names.
fn follow(record: &mut Record, field: i32, home: Here, places: &mut Places) -> Parsed<()> {
    let mut script = Script::parse(record.bytes(field))?;
    let changes = places.follow(&commands(&script), home);
    if !changes.is_empty() {
        changes.into_iter().for_each(|(line, position, value)| script.lines[line].numbers[position] = value);
        let bytes = script.to_bytes();
        set_script(record, field, bytes);
    }
    Ok(())
}

pub(super) fn follow_map(record: &mut Record, number: u32, places: &mut Places) -> Parsed<()> {
    record.edit_each(map::EVENTS, |_, event| {
        event.edit_each(event::PAGES, |_, page| follow(page, page::COMMANDS, Here::Map(number), places))
    })
}

/// The scripts of battles have no command that names a cell.
pub(super) fn follow_common_events(record: &mut Record, places: &mut Places) -> Parsed<()> {
    for (_, event) in record.array(database::COMMON_EVENTS)? {
        places.note_calls(&commands(&Script::parse(event.bytes(common_event::COMMANDS))?), Here::Unknown);
    }
    record.edit_each(database::COMMON_EVENTS, |id, event| {
        let starts_by_itself = event.number(common_event::TRIGGER, CALLED) != CALLED;
        let home = places.home_of_common_event(id as u32, starts_by_itself);
        follow(event, common_event::COMMANDS, home, places)
    })
}

pub(super) fn set_start(record: &mut Record, first: i32, map: u32, cell: Point) {
    (first..).zip([map as i32, cell.x, cell.y]).for_each(|(id, value)| record.set_number(id, value, 0));
}

/// `first` is [`start::PARTY`] or one of [`start::VEHICLES`].
pub(super) fn follow_start(record: &mut Record, first: i32, places: &mut Places) {
    let [map, x, y] = [0, 1, 2].map(|step| record.number(first + step, 0));
    set_start(record, first, map as u32, places.cell(map as u32, Point::new(x, y)));
}

pub(super) fn follow_vehicles(record: &mut Record, places: &mut Places) {
    start::VEHICLES.into_iter().for_each(|first| follow_start(record, first, places));
}

/// An area is an entry of the tree with a rectangle of its parent: left, top, right and bottom.
pub(super) fn follow_area(entry: &mut Record, places: &Places) {
    let shift = places.shift(entry.number(tree::PARENT, 0) as u32);
    if entry.number(tree::KIND, 1) == tree::AREA_KIND && shift != Point::default() {
        let edges = entry.bytes(tree::AREA).as_chunks().0.iter().zip([shift.x, shift.y].into_iter().cycle());
        let moved = edges.map(|(edge, by)| i32::from_le_bytes(*edge).saturating_add(by).max(0));
        let bytes = moved.flat_map(i32::to_le_bytes).collect();
        entry.set(tree::AREA, bytes);
    }
}
