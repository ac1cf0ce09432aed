//! Turning the arrow keys that are held into steps.

use super::direction::Direction;

/// The arrow keys that are down. Two fingers never land at the same moment, so where diagonal steps are wanted, a key's
/// first step waits briefly for a second key: the page calls [`HeldArrows::stop_waiting`] after [`HeldArrows::WAIT`].
#[derive(Debug, Default)]
pub struct HeldArrows {
    /// The keys are listed in the order in which they were pressed.
    held: Vec<Direction>,
    is_waiting: bool,
    /// Without diagonals the key that was pressed last counts, as in RPG Maker.
    has_diagonals: bool,
}

impl HeldArrows {
    /// How long a key waits for a second one, in milliseconds.
    pub const WAIT: i32 = 60;

    pub fn new(has_diagonals: bool) -> Self {
        Self { has_diagonals, ..Self::default() }
    }

    /// The way to go on in when a step has ended.
    pub fn direction(&self) -> Option<Direction> {
        let counted = if self.has_diagonals { self.held.len() } else { 1 };
        let offsets = || self.held.iter().rev().take(counted).map(|arrow| arrow.offset());
        // Of two opposite keys, the later one counts.
        let (x, y) = (offsets().map(|it| it.x).find(|&x| x != 0), offsets().map(|it| it.y).find(|&y| y != 0));
        Direction::of(x.unwrap_or(0), y.unwrap_or(0)).filter(|_| !self.is_waiting)
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// A key has gone down, or repeats. Returns the step that sets the walker off.
    pub fn press(&mut self, arrow: Direction) -> Option<Direction> {
        if self.held.contains(&arrow) {
            return None;
        }
        let sets_off = self.held.is_empty() || self.is_waiting;
        self.is_waiting = self.has_diagonals && self.held.is_empty();
        self.held.push(arrow);
        self.direction().filter(|_| sets_off)
    }

    /// Returns the step of a key that was tapped for less than the wait.
    pub fn release(&mut self, arrow: Direction) -> Option<Direction> {
        let step = self.held.contains(&arrow).then(|| self.stop_waiting()).flatten();
        self.held.retain(|held| *held != arrow);
        step
    }

    pub fn release_all(&mut self) {
        *self = Self::new(self.has_diagonals);
    }

    /// Returns the step that was waiting for a second key.
    pub fn stop_waiting(&mut self) -> Option<Direction> {
        std::mem::take(&mut self.is_waiting).then(|| self.direction()).flatten()
    }
}
