//! Follows every path through a script without running it, to find its transfers and what guards them.

mod common;
mod path;

pub(crate) use common::Followed;

use crate::reach::Caller;
use path::Path;
use retile_model::script::{Action, Callee, Cancel, Destination, Operand, Operation, Script, Switching, Who};
use retile_model::{Fact, Guard, MapLink, Point};
use std::collections::{BTreeMap, BTreeSet};

/// The most paths that are followed side by side. More are joined into one.
const MOST_PATHS: usize = 64;
/// The most sets of guards that are kept for one target.
const MOST_WAYS: usize = 4;
/// How deep calls and branches are followed.
const DEEPEST: usize = 100;
/// The most commands that are looked at for one page, however its calls fan out.
const MOST_STEPS: usize = 200_000;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Place {
    Link(MapLink),
    /// A map's number, which a variable held.
    Number(i32),
}

pub(crate) struct Reached {
    pub map: Place,
    pub cell: Point,
    pub ways: Vec<Vec<Guard>>,
}

/// The paths that left their place in one script.
#[derive(Default)]
struct Frame<'a> {
    ended: Vec<Path>,
    broken_out: Vec<Path>,
    jumping: BTreeMap<&'a str, Vec<Path>>,
    passed: BTreeSet<&'a str>,
    /// How many paths have ended the game.
    game_overs: usize,
}

impl Frame<'_> {
    fn count(&self) -> usize {
        self.ended.len()
            + self.broken_out.len()
            + self.jumping.values().map(Vec::len).sum::<usize>()
            + self.game_overs
    }
}

/// How a script is started.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    /// The cell of its object. The player is known to be there if that is stepped on.
    pub cell: Point,
    pub is_stepped_on: bool,
    pub is_talked_to: bool,
}

struct Finder<'a, 'f> {
    caller: Caller<'a>,
    start: Start,
    /// The variables that transfers read. Paths that differ in these stay apart.
    carriers: BTreeSet<u32>,
    calling: Vec<&'a Script>,
    steps: usize,
    depth: usize,
    reached: Vec<Reached>,
    followed: &'f mut Followed,
    /// Whether the paths depend on where the object stands, or on the pages of its map.
    asked_about_caller: bool,
}

/// `carriers` are the variables that its transfers read.
pub(crate) fn transfers<'a>(
    caller: Caller<'a>,
    script: &'a Script,
    carriers: BTreeSet<u32>,
    start: Start,
    followed: &mut Followed,
) -> Vec<Reached> {
    let mut finder = Finder::new(caller, start, carriers, followed);
    finder.call(script, vec![Path::default()]);
    finder.reached
}

fn talking() -> Guard {
    Guard::After("talking".to_owned())
}

impl<'a, 'f> Finder<'a, 'f> {
    fn new(caller: Caller<'a>, start: Start, carriers: BTreeSet<u32>, followed: &'f mut Followed) -> Self {
        let (calling, reached) = Default::default();
        Self {
            caller,
            start,
            carriers,
            calling,
            steps: 0,
            depth: 0,
            reached,
            followed,
            asked_about_caller: false,
        }
    }

    fn call(&mut self, script: &'a Script, paths: Vec<Path>) -> Vec<Path> {
        if paths.is_empty() || self.calling.iter().any(|it| std::ptr::eq(*it, script)) {
            return paths;
        }
        self.calling.push(script);
        let mut frame = Frame::default();
        let mut left = self.follow(script, paths, &mut frame);
        // A label that only a later jump leads to takes another round.
        for _ in 0..3 {
            if !frame.jumping.is_empty() {
                left.extend(self.follow(script, Vec::new(), &mut frame));
            }
        }
        self.calling.pop();
        left.extend(frame.ended.into_iter().chain(frame.broken_out));
        self.join(left, true)
    }

    fn follow(&mut self, script: &'a Script, mut paths: Vec<Path>, frame: &mut Frame<'a>) -> Vec<Path> {
        if self.depth >= DEEPEST {
            return paths;
        }
        self.depth += 1;
        for command in script.iter() {
            self.steps += paths.len().max(1);
            if self.steps > MOST_STEPS {
                break;
            }
            let action = &command.action;
            // Each path goes through the branches alone, so that it keeps the guards that it came with.
            paths = if paths.len() > 1 && (matches!(action, Action::Call(_)) || !action.branches().is_empty())
            {
                let left = paths.into_iter().flat_map(|path| self.step(action, vec![path], frame)).collect();
                self.join(left, false)
            } else {
                self.step(action, paths, frame)
            };
        }
        self.depth -= 1;
        paths
    }

    fn step(&mut self, action: &'a Action, mut paths: Vec<Path>, frame: &mut Frame<'a>) -> Vec<Path> {
        let outcome = |words: &str| Guard::After(words.to_owned());
        let branches: Vec<(Guard, &Script)> = match action {
            Action::If { condition, then, otherwise } => {
                vec![(Guard::Holds(condition.clone()), then), (Guard::Fails(condition.clone()), otherwise)]
            }
            Action::Choose { choices, cancel } => {
                let cancelled =
                    if let Cancel::Branch(it) = cancel { Some((outcome("cancelling"), it)) } else { None };
                choices
                    .iter()
                    .map(|it| (Guard::Chosen(it.text.clone()), &it.branch))
                    .chain(cancelled)
                    .collect()
            }
            Action::Battle { won, escaped, lost, .. } => {
                let ends =
                    [("winning", Some(won)), ("escaping", escaped.as_ref()), ("losing", lost.as_ref())];
                ends.into_iter().filter_map(|(words, it)| Some((outcome(words), it?))).collect()
            }
            Action::Shop { traded, left, .. } => {
                vec![(outcome("trading"), traded), (outcome("leaving"), left)]
            }
            Action::Inn { stayed, left, .. } => {
                vec![(outcome("staying"), stayed), (outcome("leaving"), left)]
            }
            Action::Loop(body) => {
                let outer = std::mem::take(&mut frame.broken_out);
                paths.iter_mut().for_each(|path| self.forget(path));
                self.follow(body, paths, frame);
                let left = std::mem::replace(&mut frame.broken_out, outer);
                return self.join(left, true);
            }
            Action::Call(callee) => {
                let is_common = matches!(callee, Callee::Common(_));
                self.asked_about_caller |= !is_common;
                return match self.caller.called(callee) {
                    Some(script) if is_common && self.calling.len() == 1 => {
                        paths.into_iter().flat_map(|path| self.call_common(script, path)).collect()
                    }
                    Some(script) => self.call(script, paths),
                    None => paths,
                };
            }
            Action::Label(label) => {
                paths.extend(frame.jumping.remove(label.as_str()).into_iter().flatten());
                frame.passed.extend((!paths.is_empty()).then_some(label.as_str()));
                paths.iter_mut().for_each(|path| self.forget(path));
                return self.join(paths, true);
            }
            Action::Jump(label) => {
                // The engines pass over a jump to a label that is not there.
                let is_label = |it: &Action| matches!(it, Action::Label(name) if name == label);
                if !self.calling.last().is_some_and(|script| script.all().any(|it| is_label(&it.action))) {
                    return paths;
                }
                if !frame.passed.contains(label.as_str()) && !paths.is_empty() {
                    frame.jumping.entry(label).or_default().extend(paths);
                }
                return Vec::new();
            }
            Action::Break | Action::End => {
                if *action == Action::End { &mut frame.ended } else { &mut frame.broken_out }.extend(paths);
                return Vec::new();
            }
            Action::GameOver | Action::ReturnToTitle => {
                frame.game_overs += paths.len();
                return Vec::new();
            }
            _ => {
                paths.iter_mut().for_each(|path| self.apply(action, path));
                return paths;
            }
        };
        if branches.is_empty() {
            return paths;
        }
        let (mut left, gone) = (Vec::new(), frame.count());
        for (guard, branch) in branches {
            let entering = Vec::from_iter(paths.iter().filter_map(|path| path.behind(&guard)));
            left.extend(self.follow(branch, entering, frame));
        }
        self.join(left, frame.count() == gone)
    }

    /// Joins the paths that agree on where a transfer would lead. Their guards may differ only if `all_meet`, which says
    /// that none of the paths that parted from them has ended.
    fn join(&self, paths: Vec<Path>, all_meet: bool) -> Vec<Path> {
        let is_crowded = paths.len() > MOST_PATHS;
        let carry_alike =
            |one: &Path, other: &Path| self.carriers.iter().all(|&it| one.variable(it) == other.variable(it));
        let mut joined: Vec<Path> = Vec::new();
        for path in paths {
            let is_like = |other: &&mut Path| {
                is_crowded || (carry_alike(other, &path) && (all_meet || other.guards == path.guards))
            };
            let Some(other) = joined.iter_mut().find(is_like) else {
                joined.push(path);
                continue;
            };
            let same = other.guards.iter().zip(&path.guards).take_while(|(one, two)| one == two).count();
            other.guards.truncate(same);
            other.known.retain(|fact, value| path.known.get(fact) == Some(value));
            (other.has_talked, other.has_left) =
                (other.has_talked && path.has_talked, other.has_left || path.has_left);
        }
        joined
    }

    /// Forgets what may have changed meanwhile, but for the place that is being carried to a transfer.
    fn forget(&self, path: &mut Path) {
        path.known.retain(|fact, _| matches!(fact, Fact::Variable(it) if self.carriers.contains(it)));
    }

    fn apply(&mut self, action: &Action, path: &mut Path) {
        match action {
            Action::Say(_) => path.has_talked |= self.start.is_talked_to,
            Action::SetSwitches { switches, to } => path.set(*switches, Fact::Switch, &|old| match to {
                Switching::Toggle => Some(1 - old?),
                _ => Some((*to == Switching::On).into()),
            }),
            Action::SetVariables { variables, operation, operand } => {
                let value = self.value(operand, path);
                path.set(*variables, Fact::Variable, &|old| match operation {
                    Operation::Set => value,
                    Operation::Add => old?.checked_add(value?),
                    Operation::Subtract => old?.checked_sub(value?),
                    Operation::Multiply => old?.checked_mul(value?),
                    Operation::Divide | Operation::Remainder => None,
                });
            }
            Action::AskNumber { variable, .. }
            | Action::AskItem { variable }
            | Action::AskKey { variable, .. } => {
                path.known.remove(&Fact::Variable(*variable));
            }
            Action::RememberPlace(variables) => {
                variables.iter().for_each(|&variable| _ = path.known.remove(&Fact::Variable(variable)));
            }
            Action::Code { .. } | Action::Other { .. } => self.forget(path),
            Action::Transfer { to, .. } => {
                self.arrive(to, path);
                path.has_left = true;
            }
            _ => {}
        }
    }

    fn value(&mut self, operand: &Operand, path: &Path) -> Option<i64> {
        self.asked_about_caller |=
            !path.has_left && matches!(operand, Operand::MapNumber | Operand::X(_) | Operand::Y(_));
        let is_at_cell = |who: Who| {
            !path.has_left && (who == Who::This || (who == Who::Player && self.start.is_stepped_on))
        };
        match *operand {
            Operand::Number(number) => Some(number),
            Operand::Variable(variable) => path.variable(variable),
            Operand::MapNumber if !path.has_left => Some(self.caller.map.number.into()),
            Operand::X(who) if is_at_cell(who) => Some(self.start.cell.x.into()),
            Operand::Y(who) if is_at_cell(who) => Some(self.start.cell.y.into()),
            _ => None,
        }
    }

    fn arrive(&mut self, to: &Destination, path: &Path) {
        let (map, cell) = match to {
            Destination::Cell(map, cell) => (Place::Link(map.clone()), *cell),
            Destination::Variables(variables) => {
                let known = variables.map(|it| i16::try_from(path.variable(it)?).ok().map(i32::from));
                let [Some(map @ 1..), Some(x), Some(y)] = known else { return };
                (Place::Number(map), Point::new(x, y))
            }
        };
        let talk = (path.has_talked && !path.has_chosen()).then(talking);
        self.add_way(map, cell, path.guards.iter().cloned().chain(talk).collect());
    }

    fn add_way(&mut self, map: Place, cell: Point, mut way: Vec<Guard>) {
        let Some(Reached { ways, .. }) = self.reached.iter_mut().find(|it| it.map == map && it.cell == cell)
        else {
            return self.reached.push(Reached { map, cell, ways: vec![way] });
        };
        // A condition guards nothing if both of its branches lead to the same place.
        while let Some(twin) = ways.iter().position(|other| are_opposite(other, &way)) {
            ways.remove(twin);
            way.pop();
        }
        ways.retain(|other| !other.starts_with(&way));
        if ways.len() < MOST_WAYS && !ways.iter().any(|other| way.starts_with(other)) {
            ways.push(way);
        }
    }
}

fn are_opposite(one: &[Guard], other: &[Guard]) -> bool {
    matches!((one, other), ([first @ .., Guard::Holds(a)], [second @ .., Guard::Fails(b)]) if a == b && first == second)
}
