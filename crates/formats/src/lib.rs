//! Reads files into the model and writes them from it. Nothing here touches a disk or a browser.
//!
//! Reading gives a project and its warnings; writing gives files and a list of what they could not hold.

mod animations;
mod binary;
mod converting;
pub mod described;
mod diagnostic;
mod game_map_editor;
mod m3;
pub mod maker;
pub mod missing;
mod opening;
pub mod paths;
pub mod project_file;
mod reading;
mod references;
mod saving;
mod sheets;
mod table;
mod tat;
mod text;
mod tiled;
mod toolkit;
mod xml;

pub use diagnostic::{Diagnostic, Severity, counted};
pub use opening::{Opened, OpenedDocument, open, open_document, unread_notes, worth_reading};
pub use reading::{InputFile, check_drop, decode_image};
pub use saving::{ConvertOptions, Export, Output, OutputFile, Scope, Target};
pub use sheets::recut;
