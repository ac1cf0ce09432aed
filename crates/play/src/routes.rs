//! How people move: by the routes that scripts give them, and by their own pages.

use crate::game::Game;
use crate::log::EntryKind;
use crate::people::{PLAYER, Person, Stride, facing_towards};
use crate::walk::Direction;
use retile_model::script::{Facing, Heading, Step, Turn, Wander};
use retile_model::{Document, Point, Priority};
use retile_story::{Engine, ticks};

/// The engines wait for ever at a blocked step. Here the way may be blocked only because a script was skipped, so
/// the step is left out after this many ticks.
const PATIENCE: u32 = 180;
/// From VX on, events stand still that are more cells than this from the player.
const WANDERING_REACH: Point = Point::new(20, 16);
/// An event heads for the player, or away, from no further than this.
const SIGHT: u32 = 20;

fn clockwise(facing: Facing) -> Facing {
    [Facing::Left, Facing::Up, Facing::Down, Facing::Right][facing as usize]
}

/// What came of one step of a route.
#[derive(PartialEq, Eq)]
enum Taken {
    /// It took no time, so the next follows at once.
    AtOnce,
    Begun,
    Blocked,
}

impl Game {
    pub(crate) fn move_person(&mut self, document: &Document, index: usize) {
        // The player's step may have led to a map with fewer events.
        let Some(person) = self.people.get_mut(index) else { return };
        if person.stride.is_none() {
            if person.pause > 0 {
                person.pause -= 1;
            } else if person.errand.is_some() {
                self.run_errand(document, index);
            } else if index != PLAYER {
                self.wander(document, index);
            }
        }
        if self.people[index].animate() {
            match index {
                PLAYER => self.touch(document, self.walk.at, false),
                _ if self.people[index].at == self.walk.at => self.be_touched(index, false),
                _ => {}
            }
        }
    }

    fn run_errand(&mut self, document: &Document, index: usize) {
        let Some(mut errand) = self.people[index].errand.take() else { return };
        // Each step is looked at once at most, or a route of settings that repeats would never hand back.
        for _ in 0..=errand.route.steps.len() {
            if errand.next >= errand.route.steps.len() && errand.route.repeats {
                errand.next = 0;
            }
            let Some(step) = errand.route.steps.get(errand.next) else { return };
            let taken = self.take_step(document, index, step);
            if taken == Taken::Blocked && !errand.route.skips_blocked {
                errand.blocked += 1;
                if errand.blocked < PATIENCE || errand.route.repeats {
                    break;
                }
                let name = &self.people[index].object.name;
                let who = if index == PLAYER { "the player".to_owned() } else { format!("“{name}”") };
                self.tell_once(
                    EntryKind::Refused,
                    format!("Left out a step of {who}, whose way is blocked."),
                    None,
                );
            } else {
                errand.blocked = 0;
            }
            errand.next += 1;
            if taken != Taken::AtOnce {
                break;
            }
        }
        self.people[index].errand = Some(errand);
    }

    fn wander(&mut self, document: &Document, index: usize) {
        let (person, way) = (&self.people[index], self.way_to_player(index));
        let movement = &person.page.movement;
        let is_far = way.x.saturating_abs() > WANDERING_REACH.x || way.y.saturating_abs() > WANDERING_REACH.y;
        if movement.wander == Wander::Stays
            || person.is_locked
            || person.rested < self.engine.rest_ticks(movement.frequency)
            || (is_far && self.engine >= Engine::Vx)
            || (self.engine == Engine::TwoThousand && self.main_thread().is_some())
        {
            return;
        }
        let sees_player = way.x.unsigned_abs().saturating_add(way.y.unsigned_abs()) < SIGHT;
        let heading = match (&movement.wander, self.chance.u8(..6)) {
            (Wander::Route(_), _) => return self.follow_own_route(document, index),
            (&Wander::Paces(first), _) => {
                let way = if person.heading == first.opposite() { person.heading } else { first };
                let _ = self.go(document, index, way) || self.go(document, index, way.opposite());
                return;
            }
            (Wander::Random, 5) => return self.people[index].rested = 0,
            (Wander::Random, 2..) | (_, 5) => Heading::Forwards,
            (Wander::Approaches, ..=3) if sees_player => Heading::TowardsPlayer,
            (Wander::Flees, ..=3) if sees_player => Heading::AwayFromPlayer,
            _ => Heading::Random,
        };
        self.head(document, index, heading);
    }

    fn follow_own_route(&mut self, document: &Document, index: usize) {
        for tried in 0.. {
            let person = &mut self.people[index];
            let Wander::Route(route) = &person.page.movement.wander else { return };
            if person.next_step >= route.steps.len() && route.repeats {
                person.next_step = 0;
            }
            let Some(step) = route.steps.get(person.next_step).filter(|_| tried < route.steps.len()) else {
                return;
            };
            let (step, skips) = (step.clone(), route.skips_blocked);
            let taken = self.take_step(document, index, &step);
            self.people[index].next_step += usize::from(taken != Taken::Blocked || skips);
            if taken != Taken::AtOnce {
                return;
            }
        }
    }

    fn take_step(&mut self, document: &Document, index: usize, step: &Step) -> Taken {
        let Person { page, pause, is_hidden, .. } = &mut self.people[index];
        let movement = &mut page.movement;
        match *step {
            Step::Walk(heading) => {
                return if self.head(document, index, heading) { Taken::Begun } else { Taken::Blocked };
            }
            Step::Jump(by) => return self.jump(document, index, by),
            Step::Turn(turn) => return self.turn(index, turn),
            Step::Wait { milliseconds } => {
                *pause = ticks(milliseconds).saturating_sub(1);
                return Taken::Begun;
            }
            Step::SetSwitch { switch, on } => self.state.set_switch(switch, on),
            Step::Speed(speed) => movement.speed = speed,
            Step::Frequency(frequency) => movement.frequency = frequency,
            Step::SpeedBy(change) => {
                movement.speed = movement.speed.saturating_add_signed(change).clamp(1, 6)
            }
            Step::FrequencyBy(change) => {
                movement.frequency = movement.frequency.saturating_add_signed(change).clamp(1, 8)
            }
            Step::AnimateWalking(on) => movement.animates_walking = on,
            Step::AnimateStanding(on) => movement.animates_standing = on,
            Step::KeepFacing(on) => movement.keeps_facing = on,
            Step::Through(on) => page.through = on,
            Step::Hidden(on) => *is_hidden = on,
            Step::OnTop(on) => page.priority = if on { Priority::Above } else { Priority::Level },
            Step::Dress(look) => page.look = look,
            Step::Opacity(opacity) => page.look.iter_mut().for_each(|look| look.opacity = opacity),
            Step::Play(_) | Step::Code(_) | Step::Other(_) => {}
        }
        Taken::AtOnce
    }

    /// The offset from someone to the player, the short way round a looping map.
    pub(crate) fn way_to_player(&self, index: usize) -> Point {
        let (from, to, size) = (self.people[index].at, self.walk.at, self.map.size);
        let along = |from: i32, to: i32, side: u32, loops: bool| match to.saturating_sub(from) {
            way if loops && way.unsigned_abs() > side / 2 => way - way.signum() * side as i32,
            way => way,
        };
        Point::new(
            along(from.x, to.x, size.width, self.map.loops[0]),
            along(from.y, to.y, size.height, self.map.loops[1]),
        )
    }

    fn turn(&mut self, index: usize, turn: Turn) -> Taken {
        let (now, towards) = (self.forwards(index), facing_towards(self.way_to_player(index)).next());
        let facing = match turn {
            Turn::To(facing) => facing,
            Turn::Right => clockwise(now),
            Turn::RightOrLeft if self.chance.bool() => clockwise(now),
            Turn::Left | Turn::RightOrLeft => clockwise(now).opposite(),
            Turn::Around => now.opposite(),
            Turn::Random => Facing::ALL[self.chance.u8(..4) as usize],
            Turn::TowardsPlayer => towards.unwrap_or(now),
            Turn::AwayFromPlayer => towards.map_or(now, Facing::opposite),
        };
        self.people[index].turn(facing);
        if self.engine == Engine::TwoThousand {
            // In 2000 a fixed facing holds against steps, but not against turns.
            self.people[index].facing = facing;
        }
        Taken::Begun
    }

    fn forwards(&self, index: usize) -> Facing {
        if self.engine == Engine::TwoThousand {
            self.people[index].heading
        } else {
            self.people[index].facing
        }
    }

    /// Returns false where the way is blocked.
    fn head(&mut self, document: &Document, index: usize, heading: Heading) -> bool {
        let (forwards, mut towards) =
            (self.forwards(index), facing_towards(self.way_to_player(index)).peekable());
        match heading {
            Heading::Straight(facing) => self.go(document, index, facing),
            Heading::Forwards => self.go(document, index, forwards),
            Heading::Backwards => self.stride(document, index, forwards.opposite().into()),
            Heading::Diagonal(across, down) => {
                let way = across.offset() + down.offset();
                Direction::of(way.x, way.y).is_some_and(|way| {
                    self.people[index].turn_for(way);
                    self.stride(document, index, way)
                })
            }
            Heading::Random => {
                let facing = Facing::ALL[self.chance.u8(..4) as usize];
                if self.stride(document, index, facing.into()) {
                    self.people[index].turn(facing);
                }
                true
            }
            _ if towards.peek().is_none() => true,
            Heading::TowardsPlayer => towards.any(|facing| self.go(document, index, facing)),
            Heading::AwayFromPlayer => towards.any(|facing| self.go(document, index, facing.opposite())),
        }
    }

    fn jump(&mut self, document: &Document, index: usize, by: Point) -> Taken {
        let from = self.people[index].at;
        // The oldest engines do not jump where they could not stand, and the later ones look at nothing.
        let to = from.offset(by.x, by.y);
        let ground = self.walk.ground_near(document, self.events(), to);
        let lands = from == to
            || self.people[index].page.through
            || ground.is_some_and(|it| it.check_cell(to).is_ok());
        facing_towards(by).take(1).for_each(|facing| self.people[index].turn(facing));
        if self.engine <= Engine::Xp && !lands {
            return if self.engine == Engine::Xp { Taken::Begun } else { Taken::Blocked };
        }
        self.put(document, index, to);
        let person = &mut self.people[index];
        let rise = (10.0 + f64::from(by.x).hypot(by.y.into()).round()
            - f64::from(person.page.movement.speed))
        .clamp(2.0, 60.0);
        person.stride = Some(Stride { from, done: 0, ticks: 2 * rise as u32, height: rise * rise / 80.0 });
        Taken::Begun
    }
}
