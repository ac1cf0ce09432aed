//! A script as indented rows.

use super::{Phrase, Words};
use retile_model::script::{Action, Cancel, Script};

/// A row has no words until [`Words::row`] is asked, so an outline of a long script is cheap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    pub depth: usize,
    /// The command's position in [`Script::all`].
    pub address: usize,
    pub action: &'a Action,
    pub part: Part,
}

/// A command itself, or the heading of one of its branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Command,
    /// The choice at this position.
    Choice(usize),
    Branch(&'static str),
}

/// The rows in reading order. An empty branch has no heading, unless it is a choice.
pub fn outline(script: &Script) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    add_rows(script, 0, &mut 0, &mut rows);
    rows
}

fn add_rows<'a>(script: &'a Script, depth: usize, next: &mut usize, rows: &mut Vec<Row<'a>>) {
    for command in script.iter() {
        let row = Row { depth, address: *next, action: &command.action, part: Part::Command };
        *next += 1;
        rows.push(row);
        // The choices stand under their command, and other headings beside theirs.
        let depth = depth + usize::from(matches!(row.action, Action::Choose { .. }));
        for (position, branch) in row.action.branches().into_iter().enumerate() {
            match heading(row.action, position) {
                Part::Command => {}
                Part::Branch(_) if branch.is_empty() => {}
                part => rows.push(Row { depth, part, ..row }),
            }
            add_rows(branch, depth + 1, next, rows);
        }
    }
}

/// The heading of the branch at a position of [`Action::branches`].
fn heading(action: &Action, position: usize) -> Part {
    Part::Branch(match (action, position) {
        (Action::Choose { choices, .. }, _) if position < choices.len() => return Part::Choice(position),
        (Action::Choose { .. }, _) => "If cancelled",
        (Action::If { .. }, 1) => "Otherwise",
        (Action::Battle { .. }, 0) => "If won",
        (Action::Battle { escaped: Some(_), .. }, 1) => "If escaped",
        (Action::Battle { .. }, _) => "If lost",
        (Action::Shop { .. }, 0) => "If something was traded",
        (Action::Shop { .. }, _) => "If nothing was traded",
        (Action::Inn { .. }, 0) => "If the party stays",
        (Action::Inn { .. }, _) => "If the party leaves",
        _ => return Part::Command,
    })
}

impl<'a> Row<'a> {
    /// A choice's text, as the game has it.
    pub fn choice(&self) -> Option<&'a str> {
        let (Action::Choose { choices, .. }, Part::Choice(position)) = (self.action, self.part) else {
            return None;
        };
        Some(&choices.get(position)?.text)
    }

    /// Whether it is the choice that the cancel key takes.
    pub fn is_taken_by_cancel(&self) -> bool {
        matches!(self.action, Action::Choose { cancel: Cancel::Takes(at), .. } if self.part == Part::Choice(*at))
    }
}

impl Words<'_> {
    pub fn row(&self, row: &Row) -> Phrase {
        match row.part {
            Part::Command => self.action(row.action),
            Part::Choice(_) => format!("“{}”", self.codes().plain(row.choice().unwrap_or_default())).into(),
            Part::Branch(heading) => heading.into(),
        }
    }
}
