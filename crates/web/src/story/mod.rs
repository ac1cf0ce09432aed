//! A game's story in the page: scripts to read and mend, search, and where things are used.

mod aiming;
mod editing;
mod finding;
mod hits;
mod pane;
mod reader;
mod rows;
mod script;
mod spans;

pub use aiming::{KEYS as AIMING_KEYS, aim, banner, finish as finish_aiming};
pub use finding::{open_search, select, settle};
pub use pane::{KEYS as SEARCH_KEYS, pane};
pub use reader::{is_looked_at, object_section};
pub use spans::{face, phrase, styled};
