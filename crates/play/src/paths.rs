//! Walking to a cell that was tapped, and speaking to whoever is there.

use crate::game::Game;
use crate::people::{PLAYER, Person, facing_towards};
use crate::walk::Direction;
use retile_model::script::{Facing, Who};
use retile_model::{Document, ObjectId, Point, Priority};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// A search looks at no more cells than this, and then settles for the nearest that it has found.
const MOST_SEARCHED: usize = 2500;
/// The way is sought again at most so often, where people move or get in it.
const MOST_SEARCHES: u32 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub cell: Point,
    /// The event that stood there, which is followed if it walks off.
    event: Option<ObjectId>,
    /// The steps to take, the last first. `None` where the way has to be sought.
    steps: Option<Vec<Direction>>,
    searches: u32,
}

fn distance(from: Point, to: Point) -> u32 {
    from.x.abs_diff(to.x).saturating_add(from.y.abs_diff(to.y))
}

impl Game {
    /// Walks to a cell, or as near as there is a way, and uses what is there.
    pub fn walk_to(&mut self, cell: Point) {
        let stands_there = |person: &&Person| person.at == cell && person.page.priority == Priority::Level;
        let event = self.events().iter().find(stands_there).map(|person| person.object.id);
        self.controls.forget_steps();
        self.controls.goal = Some(Goal { cell, event, steps: None, searches: 0 });
    }

    pub(crate) fn pursue_goal(&mut self, document: &Document) {
        let Some(mut goal) = self.controls.goal.take() else { return };
        let followed = goal.event.and_then(|id| self.find(Who::Event(id.get()), None));
        if let Some(cell) = followed.map(|index| self.people[index].at).filter(|&cell| cell != goal.cell) {
            (goal.cell, goal.steps) = (cell, None);
        }
        goal.searches += u32::from(goal.steps.is_none());
        let (cell, map) = (goal.cell, self.walk.map);
        let Some(step) = goal.steps.get_or_insert_with(|| self.way_to(document, cell)).pop() else {
            return self.use_cell(document, cell);
        };
        if !self.walk_player(document, step) {
            goal.steps = None;
            if self.due.is_empty() {
                self.walk.forget_refusal();
            }
        }
        let goes_on = goal.searches < MOST_SEARCHES && self.due.is_empty() && self.walk.map == map;
        self.controls.goal = goes_on.then_some(goal);
    }

    /// The player has come as near as there is a way.
    fn use_cell(&mut self, document: &Document, cell: Point) {
        let (from, map) = (self.walk.at, self.walk.map);
        if let Some(facing) = facing_towards(cell - from).next() {
            self.people[PLAYER].turn(facing);
        }
        if self.within_reach(document).is_some_and(|(at, _)| at == cell) {
            return self.talk(document);
        }
        // A door in a wall opens to one who walks into it, and so does the edge of the map.
        let is_edge = |facing: &Facing| !self.map.size.rect().contains(from + facing.offset());
        let onwards = match distance(from, cell) {
            0 => Facing::ALL.into_iter().filter(|_| !self.map.neighbours.is_empty()).find(is_edge),
            1 => facing_towards(cell - from).next(),
            _ => None,
        };
        if onwards.is_some_and(|facing| !self.walk_player(document, facing.into())) && self.walk.map == map {
            self.walk.forget_refusal();
        }
    }

    /// The steps to a cell or to the nearest that can be reached, the last first. They set off nothing on the way,
    /// unless there is no other.
    fn way_to(&self, document: &Document, goal: Point) -> Vec<Direction> {
        /// A step that starts a script counts as this many.
        const TRAP: u32 = 200;
        let (Some(ground), start) = (self.walk.ground(document, self.events()), self.walk.at) else {
            return Vec::new();
        };
        let is_ghost = self.walk.through_walls || self.player().page.through;
        let near_enough = u32::from(!is_ghost && ground.check_cell(goal).is_err());
        let mut reached = HashMap::from([(start, (0, None))]);
        let (mut open, mut nearest) = (BinaryHeap::from([Reverse((0, 0, start.x, start.y))]), start);
        for _ in 0..MOST_SEARCHED {
            let Some(Reverse((.., x, y))) = open.pop() else { break };
            let at = Point::new(x, y);
            if distance(at, goal) < distance(nearest, goal) {
                nearest = at;
            }
            if distance(at, goal) <= near_enough {
                break;
            }
            for way in Facing::ALL.map(Direction::from) {
                let (to, so_far) = (ground.next(at, way), reached[&at].0);
                let is_shorter = |cost: u32| reached.get(&to).is_none_or(|&(old, _)| cost < old);
                let is_open = || {
                    if is_ghost {
                        self.map.size.rect().contains(to)
                    } else {
                        ground.check_step(at, way).is_ok()
                    }
                };
                if !is_shorter(so_far + 1) || !is_open() {
                    continue;
                }
                let cost = so_far + if to != goal && self.is_trap(&ground, to) { TRAP } else { 1 };
                if is_shorter(cost) {
                    reached.insert(to, (cost, Some((at, way))));
                    open.push(Reverse((
                        cost.saturating_add(distance(to, goal)),
                        distance(to, goal),
                        to.x,
                        to.y,
                    )));
                }
            }
        }
        let back = std::iter::successors(reached[&nearest].1, |(from, _)| reached[from].1);
        back.map(|(_, way)| way).collect()
    }
}
