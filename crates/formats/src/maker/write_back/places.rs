//! The cells that a game's scripts name, which follow their map when it is resized.
//!
//! The model has the last word on the transfers of its own scripts. It does not hold troops, maps that were deleted, or
//! the other commands that name a cell.

use crate::losses::Tally;
use crate::maker::version::Version;
use retile_model::{Point, Size};
use std::collections::{BTreeMap, BTreeSet};

/// How a map differs from its file.
#[derive(Clone, Copy)]
pub(super) struct Resize<'a> {
    pub name: &'a str,
    pub shift: Point,
    pub old: Size,
    pub new: Size,
}

impl Resize<'_> {
    pub fn moves_cells(&self) -> bool {
        self.shift != Point::default() || self.new.max(self.old) != self.new
    }
}

/// A command of a script, in any version.
pub(super) struct Command {
    pub code: i32,
    pub indent: i32,
    /// The parameters, with `None` for any that is no whole number.
    pub numbers: Vec<Option<i32>>,
}

impl Command {
    fn number(&self, position: usize) -> Option<i32> {
        *self.numbers.get(position)?
    }
}

/// A command's index, a parameter's index, and the parameter's new value.
pub(super) type Change = (usize, usize, i32);

/// The positions of the parameters with which a command names a cell.
#[derive(Clone, Copy)]
struct Parameters {
    /// The command names a fixed cell only while this parameter is 0.
    mode: Option<usize>,
    /// Without this parameter, the cell is on the map where the player is.
    map: Option<usize>,
    /// The row is in the next parameter.
    column: usize,
}

const TRANSFER: i32 = 201;
const CALL: i32 = 117;
const TRANSFER_2000: i32 = 10810;
const RECALL_2000: i32 = 10830;
const CALL_2000: i32 = 12330;

fn parameters(version: Version, code: i32) -> Option<Parameters> {
    let (mode, map, column) = match (version, code) {
        // A transfer, and the target of an escape.
        (Version::TwoThousand, TRANSFER_2000 | 11830) => (None, Some(0), 1),
        // Placing a vehicle.
        (Version::TwoThousand, 10850) => (Some(1), Some(2), 3),
        // Placing an event.
        (Version::TwoThousand, 10860) | (Version::Xp, 202) => (Some(1), None, 2),
        // Asking for the terrain or the event at a cell.
        (Version::TwoThousand, 10910 | 10920) => (Some(0), None, 1),
        // Adding a target for teleport spells.
        (Version::TwoThousand, 11810) => (Some(0), Some(1), 2),
        (Version::TwoThousand, _) => return None,
        (_, TRANSFER) => (Some(0), Some(1), 2),
        (Version::Xp, _) => return None,
        // Placing a vehicle, placing an event, and asking about a cell.
        (_, 202) => (Some(1), Some(2), 3),
        (_, 203) => (Some(1), None, 2),
        (Version::VxAce | Version::Mv, 285) => (Some(2), None, 3),
        _ => return None,
    };
    Some(Parameters { mode, map, column })
}

/// The map where the player is while a command runs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Here {
    Map(u32),
    /// The player is on one of several maps, none of which was resized.
    Unchanged,
    Unknown,
}

pub(super) struct Places<'a> {
    version: Version,
    /// The resized maps, by their numbers.
    resized: BTreeMap<u32, Resize<'a>>,
    /// The maps that each common event is called on.
    callers: BTreeMap<u32, BTreeSet<Here>>,
    /// By the map's name, how many cells were named that it no longer has.
    cut_off: BTreeMap<&'a str, usize>,
    by_variable: usize,
    on_unknown_maps: usize,
}

impl<'a> Places<'a> {
    pub fn new(version: Version, resized: BTreeMap<u32, Resize<'a>>) -> Self {
        let (callers, cut_off) = Default::default();
        Self { version, resized, callers, cut_off, by_variable: 0, on_unknown_maps: 0 }
    }

    pub fn is_idle(&self) -> bool {
        self.resized.is_empty()
    }

    /// The name of a map whose content has moved, if any has.
    pub fn shifted_map(&self) -> Option<&'a str> {
        self.resized.values().find(|it| it.shift != Point::default()).map(|it| it.name)
    }

    pub fn shift(&self, map: u32) -> Point {
        self.resized.get(&map).map(|it| it.shift).unwrap_or_default()
    }

    /// Where a cell of a map's file is now. A cell that was cut off becomes the nearest one left, since a player who
    /// arrives outside a map cannot move.
    pub fn cell(&mut self, map: u32, cell: Point) -> Point {
        let Some(&Resize { name, shift, old, new }) = self.resized.get(&map) else { return cell };
        let moved = cell.offset(shift.x, shift.y);
        if new.rect().contains(moved) || !old.rect().contains(cell) {
            return moved;
        }
        *self.cut_off.entry(name).or_default() += 1;
        Point::new(moved.x.clamp(0, new.width as i32 - 1), moved.y.clamp(0, new.height as i32 - 1))
    }

    /// The map that a command takes the player to, if it is a transfer.
    fn destination(&self, command: &Command) -> Option<Here> {
        let map = match (self.version == Version::TwoThousand, command.code) {
            (true, TRANSFER_2000) => command.number(0),
            (true, RECALL_2000) => None,
            (false, TRANSFER) => command.number(1).filter(|_| command.number(0) == Some(0)),
            _ => return None,
        };
        Some(map.map_or(Here::Unknown, |map| Here::Map(map as u32)))
    }

    /// The map that each command runs on. A transfer decides that until the end of its branch.
    fn whereabouts(&self, script: &[Command], home: Here) -> Vec<Here> {
        let mut transfers: Vec<(i32, Here)> = Vec::new();
        let locate = |command: &Command| {
            while transfers.pop_if(|(indent, _)| *indent > command.indent).is_some() {}
            let here = transfers.last().map_or(home, |(_, map)| *map);
            transfers.extend(self.destination(command).map(|map| (command.indent, map)));
            here
        };
        script.iter().map(locate).collect()
    }

    /// Notes the common events that a script calls. All callers must be noted before a home is asked for.
    pub fn note_calls(&mut self, script: &[Command], home: Here) {
        for (command, here) in script.iter().zip(self.whereabouts(script, home)) {
            let called = match (self.version == Version::TwoThousand, command.code) {
                (true, CALL_2000) => command.number(1).filter(|_| command.number(0) == Some(0)),
                (false, CALL) => command.number(0),
                _ => None,
            };
            called.into_iter().for_each(|id| _ = self.callers.entry(id as u32).or_default().insert(here));
        }
    }

    /// The map that a common event runs on. One that no script calls may be started by an item or a skill, on any map.
    pub fn home_of_common_event(&self, id: u32, starts_by_itself: bool) -> Here {
        let Some(callers) = self.callers.get(&id).filter(|_| !starts_by_itself) else { return Here::Unknown };
        let is_unchanged = |here: &Here| matches!(here, Here::Map(map) if !self.resized.contains_key(map));
        match callers.first() {
            Some(&only) if callers.len() == 1 => only,
            _ if callers.iter().all(is_unchanged) => Here::Unchanged,
            _ => Here::Unknown,
        }
    }

    /// Lists the changes that keep a script pointing at the same spots. `home` is the map where the script starts.
    pub fn follow(&mut self, script: &[Command], home: Here) -> Vec<Change> {
        self.note_calls(script, home);
        let mut changes = Vec::new();
        for (position, (command, here)) in script.iter().zip(self.whereabouts(script, home)).enumerate() {
            self.by_variable += usize::from(self.destination(command) == Some(Here::Unknown));
            let Some(Parameters { mode, map, column }) = parameters(self.version, command.code) else {
                continue;
            };
            let is_fixed = mode.is_none_or(|mode| command.number(mode) == Some(0));
            let (true, Some(x), Some(y)) = (is_fixed, command.number(column), command.number(column + 1))
            else {
                continue;
            };
            let named = |map: usize| command.number(map).map_or(Here::Unchanged, |map| Here::Map(map as u32));
            match map.map_or(here, named) {
                Here::Map(map) => {
                    let cell = self.cell(map, Point::new(x, y));
                    changes.extend((cell.x != x).then_some((position, column, cell.x)));
                    changes.extend((cell.y != y).then_some((position, column + 1, cell.y)));
                }
                Here::Unknown => self.on_unknown_maps += 1,
                Here::Unchanged => {}
            }
        }
        changes
    }

    pub fn report(self, lost: &mut Tally<'a>) {
        if let Some(name) = self.shifted_map() {
            lost.add(
                name,
                self.by_variable,
                "transfer",
                "the map's content has moved, but transfers that take their cell from variables are unchanged; check those that lead here",
            );
            lost.add(
                name,
                self.on_unknown_maps,
                "command",
                "the map's content has moved, but commands that name a cell of whichever map the player is on are unchanged",
            );
        }
        for (name, count) in self.cut_off {
            lost.add(
                name,
                count,
                "place",
                "scripts name cells that were cut off, and now name a cell nearby",
            );
        }
    }
}
