//! What happened in a game, for the player to read.

use retile_model::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EntryKind {
    Refused,
    Damage,
    Battle,
    Note,
    /// Something that Retile does not play was passed over.
    Skipped,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    pub kind: EntryKind,
    /// Where the walker was.
    pub at: Point,
    pub text: String,
    /// A condition that counted as false because Retile cannot test it. [`crate::Game::assume`] takes it as true.
    pub condition: Option<String>,
}
