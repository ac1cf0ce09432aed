//! What keys and taps have the player do.

use crate::game::Game;
use crate::paths::Goal;
use crate::people::PLAYER;
use crate::prompts::Answer;
use crate::walk::Direction;
use retile_model::script::Facing;
use retile_model::{Document, Point};
use std::collections::VecDeque;

/// Presses beyond these are dropped, or the player would walk on long after the last.
const MOST_QUEUED: usize = 4;
/// The positions of two keys among the codes of a key input, after those of the four directions.
const ACTION: usize = 4;
const CANCEL: usize = 5;

/// The keys that are held down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    pub direction: Option<Direction>,
    pub runs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Press {
    Step(Direction),
    Action,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Controls {
    pub keys: Keys,
    /// What was pressed while the player was still in a step.
    queue: VecDeque<Press>,
    /// The key that was last pressed, until the scripts have had a tick to see it.
    pressed: Option<usize>,
    pub goal: Option<Goal>,
}

fn position_of(direction: Direction) -> Option<usize> {
    Facing::ALL.iter().position(|&facing| Direction::from(facing) == direction)
}

impl Controls {
    pub fn forget_steps(&mut self) {
        self.queue.clear();
        self.goal = None;
    }

    /// The code of the key that was just pressed or, if wanted, is held. It is 0 where there is none.
    pub fn code(&self, codes: [u8; 6], takes_held: bool) -> u8 {
        let held = self.keys.direction.filter(|_| takes_held).and_then(position_of);
        self.pressed.or(held).map_or(0, |key| codes[key])
    }

    fn press(&mut self, key: Option<usize>, press: Press) {
        (self.pressed, self.goal) = (key, None);
        self.queue.extend((self.queue.len() < MOST_QUEUED).then_some(press));
    }
}

impl Game {
    /// An arrow key has gone down. Its step is taken even if the key is up again by the next tick.
    pub fn press_direction(&mut self, direction: Direction) {
        self.controls.press(position_of(direction), Press::Step(direction));
    }

    /// The action key has gone down while nothing is asked.
    pub fn press_action(&mut self) {
        self.controls.press(Some(ACTION), Press::Action);
    }

    pub fn press_cancel(&mut self, document: &Document) {
        match self.prompt() {
            Some(_) => self.answer(document, &Answer::Cancel),
            None => self.controls.pressed = Some(CANCEL),
        }
    }

    /// Puts the player on any cell of the map.
    pub fn jump_to(&mut self, document: &Document, cell: Point) {
        self.put(document, PLAYER, cell);
    }

    /// Leaves the vehicle, or with a position in [`retile_model::VEHICLES`] boards one.
    pub fn travel_by(&mut self, document: &Document, vehicle: Option<usize>) {
        match vehicle {
            Some(vehicle) => self.walk.board(document, vehicle),
            None => _ = self.walk.park(document, &self.people[1..]),
        }
        self.follow_walker(document);
    }

    /// Whether the player stands, and has nothing more to do.
    pub fn is_player_idle(&self) -> bool {
        let (player, controls) = (self.player(), &self.controls);
        !player.is_moving()
            && player.errand.is_none()
            && controls.queue.is_empty()
            && controls.goal.is_none()
            && controls.keys.direction.is_none()
    }

    pub(crate) fn steer_player(&mut self, document: &Document) {
        self.controls.pressed = None;
        if self.is_busy() {
            return self.controls.forget_steps();
        }
        if self.player().is_moving() {
            return;
        }
        match self.controls.queue.pop_front().or(self.controls.keys.direction.map(Press::Step)) {
            Some(Press::Step(direction)) => _ = self.walk_player(document, direction),
            Some(Press::Action) => self.talk(document),
            None => self.pursue_goal(document),
        }
    }

    /// A step of the player's own, which also goes through doors and over edges. Returns false where it is refused.
    pub(crate) fn walk_player(&mut self, document: &Document, direction: Direction) -> bool {
        let (from, map) = (self.walk.at, self.walk.map);
        let Some(ground) = self.walk.ground(document, &[]) else { return false };
        let (start, to) = (ground.step_start(from, direction), ground.next(from, direction));
        self.people[PLAYER].turn_for(direction);
        // A script may have let the player through walls, as the key does.
        let by_key = self.walk.through_walls;
        self.walk.through_walls |= self.player().page.through;
        let has_moved = self.walk.travel(document, &self.people[1..], direction, self.animation_time);
        self.walk.through_walls = by_key;
        if !has_moved {
            self.touch(document, to, true);
            if !self.due.is_empty() {
                self.walk.forget_refusal();
            }
        } else if (self.walk.map, self.walk.at) == (map, to) {
            self.begin_stride(PLAYER, start, to, self.walk.on_ladder);
        } else {
            self.follow_walker(document);
        }
        has_moved
    }
}
