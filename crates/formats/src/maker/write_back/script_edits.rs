//! Finds the commands of a script that the user can have changed or added, each with its lines in the game's file.

use super::games::Game;
use crate::losses::Tally;
use crate::maker::scripts::outline::Role;
use retile_model::script::{Action, Amount, Destination, Operand, Script};
use retile_model::{MapLink, OrderBy};
use std::ops::Range;

/// The message boxes of 2000, 2003 and XP cut off what is past this line.
const BOX_LINES: usize = 4;

pub(super) struct Editable<'a> {
    /// Its own line and those that continue it. For an added command, the empty range at its place.
    pub lines: Range<usize>,
    pub indent: i32,
    pub action: &'a Action,
}

/// A script as its file has it.
pub(super) struct Listing {
    /// Each line's code and indent.
    pub heads: Vec<(i32, i32)>,
    pub role: fn(i32) -> Role,
}

/// How many edits could not be written, by their cause.
#[derive(Default)]
pub(super) struct Unwritten {
    pub commands: usize,
    pub texts: usize,
    pub doors: usize,
}

impl Unwritten {
    pub fn report<'a>(self, subject: &'a str, lost: &mut Tally<'a>) {
        lost.add(
            subject,
            self.commands,
            "command",
            "edits of scripts that the game has no command for are not kept",
        );
        lost.add(
            subject,
            self.texts,
            "text",
            "edited text with letters that the game's encoding lacks is not kept",
        );
        lost.add(
            subject,
            self.doors,
            "door",
            "doors to maps that are not written into this game keep their old target",
        );
    }
}

impl Listing {
    /// The commands come in the order of their places.
    pub fn editable<'a>(&self, script: &'a Script, unwritten: &mut Unwritten) -> Vec<Editable<'a>> {
        let is_closed =
            self.heads.last().is_some_and(|&(code, indent)| (self.role)(code) == Role::Blank && indent == 0);
        let mut found = Vec::new();
        self.gather(script, Some((self.heads.len() - usize::from(is_closed), 0)), &mut found, unwritten);
        found.order_by(|it| (it.lines.start, it.lines.end));
        found
    }

    /// `end` is the place and the indent for a command that is added after all the others, if that is known.
    fn gather<'a>(
        &self,
        script: &'a Script,
        end: Option<(usize, i32)>,
        found: &mut Vec<Editable<'a>>,
        unwritten: &mut Unwritten,
    ) {
        let place = |line: Option<u32>| Some((line? as usize, self.heads.get(line? as usize)?.1));
        let end_of_branch = || {
            let (last, indent) = script.iter().rev().find_map(|it| place(it.line))?;
            let is_inside = |&&(code, inner): &&(i32, i32)| {
                inner > indent || (inner == indent && (self.role)(code) != Role::Blank)
            };
            Some((last + self.heads[last..].iter().take_while(is_inside).count(), indent))
        };
        for (position, command) in script.iter().enumerate() {
            let action = &command.action;
            match (place(command.line), action) {
                (None, Action::Say(_)) if command.line.is_none() => {
                    let next = script[position..].iter().find_map(|it| place(it.line));
                    let added = next.or(end).or_else(end_of_branch);
                    found.extend(added.map(|(at, indent)| Editable { lines: at..at, indent, action }));
                    unwritten.commands += usize::from(added.is_none());
                }
                (None, _) => unwritten.commands += 1,
                (
                    Some((first, indent)),
                    Action::Say(_)
                    | Action::Choose { .. }
                    | Action::Give { .. }
                    | Action::Transfer { to: Destination::Cell(..), .. },
                ) => {
                    let role = Role::Continues(self.heads[first].0);
                    let more = self.heads[first + 1..].iter().take_while(|it| (self.role)(it.0) == role);
                    found.push(Editable { lines: first..first + 1 + more.count(), indent, action });
                }
                _ => {}
            }
            action.branches().into_iter().for_each(|branch| self.gather(branch, None, found, unwritten));
        }
    }

    /// The lines that start a command's branches.
    pub fn branch_lines(&self, command: &Editable) -> Vec<usize> {
        let (code, indent) = self.heads[command.lines.start];
        let outer = (command.lines.end..self.heads.len()).filter(|&at| self.heads[at].1 <= indent);
        outer.take_while(|&at| (self.role)(self.heads[at].0) == Role::StartsBranch(code)).collect()
    }
}

/// A message's lines as a file can hold them. Those that were `old` stay as they are.
pub(super) fn single_lines<'a>(lines: &'a [String], old: &[String]) -> Vec<&'a str> {
    let is_whole = |line: &String| line.is_empty() || old.contains(line);
    lines
        .iter()
        .flat_map(|line| if is_whole(line) { vec![line.as_str()] } else { line.lines().collect() })
        .collect()
}

/// Divides a message among boxes that cannot scroll, and says of each line whether it starts one. A game whose message
/// was longer already has a larger box.
pub(super) fn in_boxes(mut lines: Vec<&str>, old: usize) -> impl Iterator<Item = (bool, &str)> {
    lines.resize(lines.len().max(1), "");
    lines.into_iter().enumerate().map(move |(position, line)| (position % old.max(BOX_LINES) == 0, line))
}

/// Whether an amount is lost, whether a variable holds it, and its number, as every version spells them.
pub(super) fn amount_numbers(amount: &Amount) -> Option<[i32; 3]> {
    let (mode, number) = match amount.count {
        Operand::Number(number) => (0, number),
        Operand::Variable(variable) => (1, variable.into()),
        _ => return None,
    };
    Some([amount.lost.into(), mode, number.try_into().ok()?])
}

/// The number of the map that a transfer leads to, which was `old` in the file. `None` for a map outside the game.
pub(super) fn map_number(game: &Game, link: &MapLink, old: u32) -> Option<u32> {
    match link {
        // An event that was copied from another game still names that game's files.
        MapLink::File { path, number } => Some(*number as u32)
            .filter(|number| *number == old || crate::paths::folder(path).eq_ignore_ascii_case(&game.folder)),
        MapLink::Map(id) => game.maps.iter().find(|entry| entry.map.id == *id).map(|entry| entry.number),
    }
}
