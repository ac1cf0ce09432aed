//! Plays a game's story. Time, keys and chance are passed in, and the project is never changed.
//!
//! A [`Game`] has the people of one map, the scripts that are running, and a [`Walk`], which knows what every format's
//! ground lets the player do.

mod commands;
mod cursor;
mod game;
mod log;
mod offers;
mod outcome;
mod paths;
mod people;
mod player;
mod prompts;
mod routes;
mod scene;
mod skipped;
mod steps;
mod threads;
mod triggers;
mod values;
mod walk;

pub use game::{Game, Start};
pub use log::{Entry, EntryKind};
pub use offers::Offer;
pub use outcome::{NotOffered, Outcome, Transfer, run_page};
pub use people::Person;
pub use player::Keys;
pub use prompts::{Answer, Prompt, Question};
pub use scene::Scene;
pub use walk::{Direction, HeldArrows, Walk, closed_sides, game_start, link_name, main_exit};
