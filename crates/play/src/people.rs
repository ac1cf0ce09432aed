//! The player and the events of a map, as they stand and move now.

use crate::walk::Direction;
use retile_model::script::{Facing, Route};
use retile_model::{Layout, Object, ObjectId, Page, Point, Position, Priority, Shape, world};

/// The player's position among a game's people.
pub(crate) const PLAYER: usize = 0;

/// The ways that lead along an offset, that of its longer side first.
pub(crate) fn facing_towards(Point { x, y }: Point) -> impl Iterator<Item = Facing> {
    let across = (x != 0).then_some(if x < 0 { Facing::Left } else { Facing::Right });
    let down = (y != 0).then_some(if y < 0 { Facing::Up } else { Facing::Down });
    if x.unsigned_abs() > y.unsigned_abs() { [across, down] } else { [down, across] }.into_iter().flatten()
}

/// A step or a jump that is under way. The person's cell is already the one that it leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub from: Point,
    pub done: u32,
    pub ticks: u32,
    /// The height of a jump, in cells.
    pub height: f64,
}

/// A route that a script has given.
#[derive(Clone, Debug)]
pub(crate) struct Errand {
    pub route: Route,
    pub next: usize,
    /// How many ticks the next step has been blocked.
    pub blocked: u32,
}

#[derive(Clone, Debug)]
pub struct Person {
    pub at: Point,
    pub facing: Facing,
    /// The player's is blank.
    pub object: Object,
    /// The position of the page that the event has now.
    pub shown: Option<usize>,
    /// A copy of that page, which routes change.
    pub(crate) page: Page,
    /// The way that it last went or turned, even while it keeps its facing.
    pub(crate) heading: Facing,
    pub(crate) is_hidden: bool,
    pub(crate) is_erased: bool,
    /// Whether it stands still because its script is running.
    pub(crate) is_locked: bool,
    /// Where it faced before it turned to the player.
    pub(crate) turned_from: Option<Facing>,
    pub(crate) stride: Option<Stride>,
    pub(crate) errand: Option<Errand>,
    /// The next step of its page's own route.
    pub(crate) next_step: usize,
    /// The ticks since it last moved, and those that a route still has it wait.
    pub(crate) rested: u32,
    pub(crate) pause: u32,
    /// The frames of its walk that have been shown. `None` while it stands.
    pub(crate) frames: Option<f64>,
}

impl Person {
    pub(crate) fn event(layout: Layout, object: &Object) -> Self {
        Self {
            at: world::cell_of(layout, object),
            facing: Facing::Down,
            object: object.clone(),
            shown: None,
            page: Page { through: true, ..Page::default() },
            heading: Facing::Down,
            is_hidden: false,
            is_erased: false,
            is_locked: false,
            turned_from: None,
            stride: None,
            errand: None,
            next_step: 0,
            rested: 0,
            pause: 0,
            frames: None,
        }
    }

    pub(crate) fn player(layout: Layout, speed: u8) -> Self {
        let mut player = Self::event(layout, &Object::new(ObjectId::new(0), Shape::Point, Position::ZERO));
        (player.page.priority, player.page.through, player.page.movement.speed) =
            (Priority::Level, false, speed);
        player
    }

    /// The page that the event has now, as routes have changed it.
    pub fn page(&self) -> Option<&Page> {
        self.shown.map(|_| &self.page)
    }

    pub(crate) fn turn_to_page(&mut self, shown: Option<usize>) {
        let page = shown.and_then(|shown| self.object.event.as_ref()?.pages.get(shown)).cloned();
        let old =
            std::mem::replace(&mut self.page, page.unwrap_or(Page { through: true, ..Page::default() }));
        // An event keeps facing as it was turned, unless the new page has it face another way than the old one.
        if shown.is_some() && (self.shown.is_none() || old.movement.facing != self.page.movement.facing) {
            (self.facing, self.heading) = (self.page.movement.facing, self.page.movement.facing);
            self.turned_from = None;
        }
        (self.shown, self.next_step) = (shown, 0);
    }

    pub(crate) fn turn(&mut self, facing: Facing) {
        (self.heading, self.rested) = (facing, 0);
        if !self.page.movement.keeps_facing {
            self.facing = facing;
        }
    }

    /// For a diagonal, a person turns only so as not to walk backwards.
    pub(crate) fn turn_for(&mut self, way: Direction) {
        let ways = || facing_towards(way.offset());
        let along = ways().find(|&facing| facing == self.facing || facing == self.facing.opposite());
        self.turn(along.or(ways().next()).unwrap_or(self.facing));
    }

    /// Stops it, and turns it to whoever speaks to it.
    pub(crate) fn lock(&mut self, towards: Option<Facing>) {
        if !std::mem::replace(&mut self.is_locked, true) {
            self.turned_from = Some(self.facing);
            towards.into_iter().for_each(|facing| self.turn(facing));
        }
    }

    pub(crate) fn unlock(&mut self) {
        self.is_locked = false;
        self.turned_from.take().into_iter().for_each(|facing| self.turn(facing));
    }

    pub(crate) fn start_errand(&mut self, route: &Route) {
        self.errand = Some(Errand { route: route.clone(), next: 0, blocked: 0 });
        (self.turned_from, self.pause) = (None, 0);
    }

    pub(crate) fn end_errand(&mut self) {
        (self.errand, self.pause) = (None, 0);
    }

    /// Whether it follows a script's route that will end. Nothing waits for one that repeats.
    pub(crate) fn is_on_errand(&self) -> bool {
        self.errand.as_ref().is_some_and(|errand| !errand.route.repeats)
    }

    pub fn is_moving(&self) -> bool {
        self.stride.is_some()
    }

    /// Moves a stride and the legs on by a tick. Returns whether that ended a stride.
    pub(crate) fn animate(&mut self) -> bool {
        let movement = &self.page.movement;
        let walks = self.stride.is_some_and(|stride| stride.height == 0.0) && movement.animates_walking;
        let ticks_a_frame = 3.0 * f64::from(9 - movement.speed.clamp(1, 6));
        if walks || movement.animates_standing {
            // The first frame of a walk is the one nearest to standing, which a short step should soon leave.
            *self.frames.get_or_insert(0.6) += if walks { 1.5 } else { 1.0 } / ticks_a_frame;
        } else if self.rested > 2 {
            self.frames = None;
        }
        let Some(stride) = &mut self.stride else {
            self.rested = self.rested.saturating_add(1);
            return false;
        };
        (stride.done, self.rested) = (stride.done + 1, 0);
        self.stride.take_if(|stride| stride.done >= stride.ticks).is_some()
    }

    /// The middle of the place where it stands, in the map's picture, and how many cells it is above the ground.
    pub fn place(&self, layout: Layout) -> (Position, f64) {
        let to = layout.cell_centre(self.at);
        let Some(Stride { from, done, ticks, height }) = self.stride else { return (to, 0.0) };
        let left = 1.0 - f64::from(done) / f64::from(ticks.max(1));
        (
            to + (layout.cell_centre(from) - to).times(Position::new(left, left)),
            4.0 * height * left * (1.0 - left),
        )
    }
}
