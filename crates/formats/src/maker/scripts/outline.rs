//! Turns a flat list of commands into a tree, by their codes and indents. This works alike in every version.

use retile_model::limits;
use retile_model::script::{Action, Callee, Command, Script};
use std::collections::BTreeSet;
use std::ops::Range;

/// What a line does for the shape of its script. A code in a role is that of the command which the line belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::maker) enum Role {
    /// The empty line that ends a branch.
    Blank,
    Command,
    /// A command whose first branch follows at once.
    Opens,
    /// A further line of text, or a further ware.
    Continues(i32),
    StartsBranch(i32),
    Closes(i32),
}

/// A command with all its lines.
pub(in crate::maker) struct Block {
    /// The positions of its own line and of those that continue it.
    pub lines: Range<usize>,
    /// Each branch, with the position of the line that starts it.
    pub branches: Vec<(usize, Script)>,
    pub is_closed: bool,
}

impl Block {
    /// Takes the branch whose first line `is_it` accepts. A branch that is absent is empty.
    pub fn take(&mut self, is_it: &dyn Fn(usize) -> bool) -> Script {
        let position = self.branches.iter().position(|(line, _)| is_it(*line));
        position.map(|position| self.branches.remove(position).1).unwrap_or_default()
    }

    /// A command that the engine implies, and that has no line but this block's.
    pub fn implied(&self, action: Action) -> Command {
        Command { line: Some(self.lines.start as u32), action }
    }

    /// A loop without its closing line runs once.
    pub fn into_loop(mut self) -> Action {
        let mut body = self.take(&|_| true);
        if !self.is_closed {
            body.commands_mut().push(self.implied(Action::Break));
        }
        Action::Loop(body)
    }
}

/// What is wrong with a script, or may be once the whole game is known.
#[derive(Default)]
pub(in crate::maker) struct Findings {
    pub has_broken_indents: bool,
    pub is_too_deep: bool,
    pub lacks_label: bool,
    pub calls: BTreeSet<u32>,
}

struct Outline<'a> {
    /// Each line's code and indent.
    heads: &'a [(i32, i32)],
    role: fn(i32) -> Role,
    action: &'a mut dyn FnMut(Block) -> Action,
    at: usize,
    labels: BTreeSet<String>,
    jumps: BTreeSet<String>,
    findings: Findings,
}

pub(in crate::maker) fn read(
    heads: &[(i32, i32)],
    role: fn(i32) -> Role,
    action: &mut dyn FnMut(Block) -> Action,
) -> (Script, Findings) {
    let (labels, jumps, findings) = Default::default();
    let mut outline = Outline { heads, role, action, at: 0, labels, jumps, findings };
    let script = outline.script(None, 0);
    (script, Findings { lacks_label: !outline.jumps.is_subset(&outline.labels), ..outline.findings })
}

impl Outline<'_> {
    fn next(&self) -> Option<(Role, i32)> {
        self.heads.get(self.at).map(|&(code, indent)| ((self.role)(code), indent))
    }

    /// Reads the lines that are indented further than `outer`. The engines run a line whatever its indent.
    fn script(&mut self, outer: Option<i32>, depth: usize) -> Script {
        let (mut commands, expected) = (Vec::new(), outer.map_or(0, |outer| outer.saturating_add(1)));
        while let Some((role, indent)) = self.next().filter(|(_, indent)| Some(*indent) > outer) {
            let is_stray = matches!(role, Role::StartsBranch(_) | Role::Closes(_));
            self.findings.has_broken_indents |= is_stray || (indent != expected && role != Role::Blank);
            if is_stray || role == Role::Blank {
                self.at += 1;
            } else {
                commands.push(self.command(role, depth));
            }
        }
        commands.into()
    }

    fn command(&mut self, role: Role, depth: usize) -> Command {
        let (first, (code, indent)) = (self.at, self.heads[self.at]);
        self.at += 1;
        while self.next().is_some_and(|(role, _)| role == Role::Continues(code)) {
            self.at += 1;
        }
        let mut block = Block { lines: first..self.at, branches: Vec::new(), is_closed: false };
        if role == Role::Opens {
            block.branches.push((first, self.branch(indent, depth)));
        }
        while self.next() == Some((Role::StartsBranch(code), indent)) {
            self.at += 1;
            block.branches.push((self.at - 1, self.branch(indent, depth)));
        }
        block.is_closed = self.next() == Some((Role::Closes(code), indent));
        self.at += usize::from(block.is_closed);
        let has_branches = !block.branches.is_empty();
        if has_branches && depth >= limits::SCRIPT_DEPTH {
            self.findings.is_too_deep = true;
            let action = Action::Other { name: "Branches nested too deeply".to_owned(), raw: String::new() };
            return block.implied(action);
        }
        let action = (self.action)(block);
        match &action {
            Action::Label(name) => _ = self.labels.insert(name.clone()),
            Action::Jump(name) => _ = self.jumps.insert(name.clone()),
            Action::Call(Callee::Common(number)) => _ = self.findings.calls.insert(*number),
            _ => {}
        }
        Command { line: Some(first as u32), action }
    }

    fn branch(&mut self, indent: i32, depth: usize) -> Script {
        if depth < limits::SCRIPT_DEPTH {
            return self.script(Some(indent), depth + 1);
        }
        self.at += self.heads[self.at..].iter().take_while(|(_, inner)| *inner > indent).count();
        Script::default()
    }
}
