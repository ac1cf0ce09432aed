//! Where the files of XP and later name cells: in scripts, in the vehicles' starts and in VX's areas.

use super::data_file::{DataFile, Edit};
use super::places::{Command, Here, Places};
use crate::maker::data;
use retile_model::Point;
use serde_json::Value;

/// A list of commands, with its path in its file.
type Script = (String, Vec<Command>);

fn integer(value: &Value) -> Option<i32> {
    data::whole(value)?.try_into().ok()
}

fn script(path: String, holder: &Value) -> Script {
    let command = |command: &Value| Command {
        code: integer(&command["code"]).unwrap_or(0),
        indent: integer(&command["indent"]).unwrap_or(0),
        numbers: command["parameters"].as_array().into_iter().flatten().map(integer).collect(),
    };
    (format!("{path}/list"), holder["list"].as_array().into_iter().flatten().map(command).collect())
}

/// The scripts on the pages of a list of events or troops.
fn pages(path: &str, list: &Value) -> Vec<Script> {
    let of_record = |(id, record): (u32, &Value)| {
        let pages = data::records(&record["pages"]).into_iter();
        Vec::from_iter(pages.map(|(page, it)| script(format!("{path}/{id}/pages/{page}"), it)))
    };
    data::records(list).into_iter().flat_map(of_record).collect()
}

fn follow(file: &mut DataFile, (path, commands): &Script, home: Here, places: &mut Places) {
    for (command, parameter, value) in places.follow(commands, home) {
        file.set(&format!("{path}/{command}/parameters/{parameter}"), value);
    }
}

pub(super) fn follow_map(file: &mut DataFile, number: u32, places: &mut Places) {
    for script in pages("events", &file.old["events"]) {
        follow(file, &script, Here::Map(number), places);
    }
}

pub(super) fn follow_troops(file: &mut DataFile, places: &mut Places) {
    for script in pages("", &file.old) {
        follow(file, &script, Here::Unknown, places);
    }
}

pub(super) fn follow_common_events(file: &mut DataFile, places: &mut Places) {
    let read = |(id, record): (u32, &Value)| {
        (id, integer(&record["trigger"]) != Some(0), script(id.to_string(), record))
    };
    let events: Vec<_> = data::records(&file.old).into_iter().map(read).collect();
    events.iter().for_each(|(.., script)| places.note_calls(&script.1, Here::Unknown));
    for (id, starts_by_itself, script) in events {
        follow(file, &script, places.home_of_common_event(id, starts_by_itself), places);
    }
}

/// Moves the start that a record of `System` states. `holder` is empty for the party's.
pub(super) fn follow_start(file: &mut DataFile, holder: &str, places: &mut Places) {
    let record = if holder.is_empty() { &file.old } else { &file.old[holder] };
    let [Some(map), Some(x), Some(y)] = ["startMapId", "startX", "startY"].map(|it| integer(&record[it]))
    else {
        return;
    };
    let cell = places.cell(map as u32, Point::new(x, y));
    file.change(&format!("{holder}/startX"), cell.x);
    file.change(&format!("{holder}/startY"), cell.y);
}

/// VX's areas are rectangles of a map that have battles of their own.
pub(super) fn follow_areas(file: &mut DataFile, places: &Places) {
    let shift = |(id, area): (u32, &Value)| Some((id, places.shift(data::number(area, "mapId").ok()?)));
    let shifts: Vec<_> = data::records(&file.old).into_iter().filter_map(shift).collect();
    for (id, shift) in shifts.into_iter().filter(|(_, shift)| *shift != Point::default()) {
        file.edit(&format!("{id}/rect"), Edit::MoveRect(shift));
    }
}
