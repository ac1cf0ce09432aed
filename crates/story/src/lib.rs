//! What follows from a game's scripts: their words, search, where things are used, and doors.

mod state;
pub mod text;
pub mod words;

pub use state::{EventId, State};
