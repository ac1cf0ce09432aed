//! `.prg`: gives a board's programs and sprites their scripts. Other programs become the game's common events.

use super::{Boards, change_objects, rpg_code, story_mut};
use crate::reading::{InputFile, Reading};
use crate::toolkit::board;
use crate::{paths, text};
use retile_model::script::{Destination, Script};
use retile_model::{CommonEvent, Map, MapLink, Object, Point};
use std::collections::{BTreeSet, HashMap};

/// The most memory that a byte of a program takes as a script.
const GROWTH: u64 = 16;

fn is_program(file: &InputFile) -> bool {
    paths::extension(&file.path) == "prg"
}

struct Programs<'a> {
    boards: &'a Boards,
    /// The scripts of the files that have been read, by their place in the drop.
    scripts: HashMap<usize, Script>,
    /// The programs that boards name, and that the drop does not have.
    absent: BTreeSet<String>,
}

pub(super) fn read(reading: &mut Reading) {
    let boards = Boards::of(&reading.document);
    if boards.maps.is_empty() {
        return;
    }
    let mut programs = Programs { boards: &boards, scripts: HashMap::new(), absent: BTreeSet::new() };
    for map in &boards.maps {
        let scripts = map.objects().map(|object| programs.of_object(reading, map, object)).collect();
        change_objects(&mut reading.document, map.id, scripts, |object, script: Script| {
            (object.script, object.trigger) = (script, board::trigger_of(object));
        });
    }
    for (_, file) in reading.claim(is_program) {
        let Some(map) = boards.nearest(&file.path) else { continue };
        let Some(script) = programs.parse(reading, map, &file.path, &text::ansi(&file.bytes)) else {
            continue;
        };
        let (name, events) =
            (paths::file_name(&file.path), &mut story_mut(&mut reading.document, map).common_events);
        if !events.values().any(|it| it.name == name && it.script == script) {
            let number = events.keys().next_back().map_or(1, |last| last.saturating_add(1));
            events.insert(number, CommonEvent { name: name.to_owned(), script, ..CommonEvent::default() });
        }
    }
    // Boards are often dropped for their pictures alone, and then nobody misses their programs.
    if let Some(file) =
        reading.files.iter().find(|file| is_program(file)).filter(|_| !programs.absent.is_empty())
    {
        let names = crate::diagnostic::name_list(&programs.absent);
        let message = format!("the boards name programs that are not here: {names}.");
        reading.diagnostics.push(crate::Diagnostic::note(paths::folder(&file.path), message));
    }
}

impl Programs<'_> {
    /// The script of an object that has none yet. In place of a file's name, a board may hold the code itself.
    fn of_object(&mut self, reading: &mut Reading, map: &Map, object: &Object) -> Option<Script> {
        let name = board::program_of(object).filter(|_| object.script.is_empty())?;
        let is_new = map.id.0 >= reading.first_id;
        if name.contains('(') && paths::extension(&name) != "prg" {
            return is_new.then(|| self.parse(reading, map, &map.path, &name))?;
        }
        let Some(index) =
            reading.find(&format!("Prg/{name}"), &map.path).filter(|&it| is_program(&reading.files[it]))
        else {
            self.absent.extend(is_new.then_some(name));
            return None;
        };
        reading.take(index);
        let InputFile { path, bytes, .. } = reading.files[index].clone();
        if let Some(known) = self.scripts.get(&index) {
            // Each object stores a copy of its own.
            return reading.spend(bytes.len() as u64).is_ok().then(|| known.clone());
        }
        let script = self.parse(reading, map, &path, &text::ansi(&bytes)).unwrap_or_default();
        self.scripts.insert(index, script.clone());
        Some(script)
    }

    /// `map` is a board of the program's game.
    fn parse(&self, reading: &mut Reading, map: &Map, path: &str, code: &str) -> Option<Script> {
        reading.spend(code.len() as u64 * GROWTH).map_err(|cause| reading.fail(path, cause)).ok()?;
        let destination = |name: &str, place: Point| {
            let target = self.boards.find(name, &map.path);
            let beside = || format!("{}/{}", paths::folder(&map.path), name.replace('\\', "/"));
            let path =
                target.map_or_else(|| beside().trim_start_matches('/').to_owned(), |it| it.path.clone());
            // A board that is not open most likely counts its places as this one does.
            let cell =
                target.map_or_else(|| board::cell_named(map, place), |it| board::arrival_cell(it, place));
            Destination::Cell(MapLink::File { path, number: 0 }, cell)
        };
        Some(rpg_code::parse(code, &destination).unwrap_or_else(|cause| {
            reading.warn(path, cause);
            rpg_code::as_text(code).into_iter().collect()
        }))
    }
}
