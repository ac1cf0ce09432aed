//! One step of one person, and what stands in its way.

use crate::game::Game;
use crate::people::{PLAYER, Person, Stride};
use crate::walk::Direction;
use retile_model::script::Facing;
use retile_model::{Document, Point, Priority};
use retile_story::Engine;

impl Game {
    /// Turns, and steps that way. Returns false where the way is blocked.
    pub(crate) fn go(&mut self, document: &Document, index: usize, facing: Facing) -> bool {
        self.people[index].turn(facing);
        self.stride(document, index, facing.into())
    }

    /// Steps without turning.
    pub(crate) fn stride(&mut self, document: &Document, index: usize, way: Direction) -> bool {
        let (person, from) = (&self.people[index], self.people[index].at);
        let Some(ground) = self.walk.ground_near(document, self.events(), from) else { return false };
        let ground = if index == PLAYER { ground } else { ground.for_event() };
        let to = ground.next(from, way);
        let is_open = match index {
            _ if person.page.through => self.map.size.rect().contains(to),
            PLAYER => ground.check_step(from, way).is_ok(),
            _ => ground.check_step(from, way).is_ok() && !self.is_crowded(index, to),
        };
        let (start, climbs) = (ground.step_start(from, way), ground.is_ladder(to));
        match (is_open, index) {
            (true, PLAYER) => self.walk.place(document, to),
            (false, PLAYER) => self.touch(document, to, true),
            (false, _) if to == self.walk.at => self.be_touched(index, true),
            _ => {}
        }
        if is_open {
            self.begin_stride(index, start, to, climbs);
        }
        is_open
    }

    pub(crate) fn begin_stride(&mut self, index: usize, from: Point, to: Point, climbs: bool) {
        let person = &mut self.people[index];
        let runs =
            index == PLAYER && self.controls.keys.runs && !self.threads.iter().any(|it| !it.is_parallel);
        let ticks = self.engine.step_ticks(person.page.movement.speed.saturating_add(runs.into()));
        (person.at, person.stride) = (to, Some(Stride { from, done: 0, ticks, height: 0.0 }));
        if climbs {
            person.turn(Facing::Up);
        }
    }

    /// Whether someone on a cell keeps an event out of it.
    fn is_crowded(&self, index: usize, at: Point) -> bool {
        let own = &self.people[index].page;
        let is_in_the_way = |(other, person): (usize, &Person)| {
            other != index
                && person.at == at
                && !person.page.through
                && match self.engine {
                    Engine::TwoThousand => person.page.priority == own.priority,
                    _ if other != PLAYER => true,
                    Engine::Xp => own.look.is_some(),
                    _ => own.priority == Priority::Level,
                }
        };
        self.people.iter().enumerate().any(is_in_the_way)
    }
}
