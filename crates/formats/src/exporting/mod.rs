//! From a document to files. The page's worker and the command line both run a [`Request`].

mod menu;
mod ranges;
mod record;
mod request;
mod shares;

pub use menu::{FormatGroup, format_menu};
pub use ranges::{TileListError, parse_tiles};
pub use record::{Conflict, Record};
pub use request::{Misuse, Request};
