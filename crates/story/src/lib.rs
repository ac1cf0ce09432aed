//! What follows from a game's scripts: their words, search, where things are used, and doors.

pub mod calls;
mod doors;
mod engine;
mod homes;
pub mod markers;
mod moments;
pub mod offers;
mod paths;
mod reach;
pub mod search;
mod state;
pub mod text;
pub mod words;

pub use doors::{refresh_doors, refresh_doors_since};
pub use engine::{Engine, TICK_MILLISECONDS, ticks};
pub use homes::{Address, Home, Whereabouts};
pub use moments::{back_to_new_game, looked_at, set_fact};
pub use state::{EventId, State};
