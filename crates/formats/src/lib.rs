//! Reads files into the model and writes them from it. Nothing here touches a disk or a browser.
//!
//! Reading gives a document and its warnings; writing gives files and a list of what they could not hold.

mod animations;
mod aseprite;
mod atlas;
mod baking;
mod binary;
pub mod characters;
mod code_page;
mod converting;
mod cutting;
pub mod described;
mod descriptor;
mod diagnostic;
mod exporting;
mod game_map_editor;
mod godot;
mod json;
pub mod linked;
mod listed;
mod losses;
mod m3;
pub mod maker;
pub mod missing;
mod number_list;
mod opening;
pub mod paths;
mod pictures;
pub mod project_file;
mod reading;
mod references;
mod saving;
mod sheets;
mod stored;
mod summary;
mod table;
mod tat;
mod text;
mod tiled;
mod toolkit;
mod transcript;
mod versions;
mod xml;

pub use code_page::CodePage;
pub use cutting::leaves_an_edge;
pub use descriptor::WelcomeLine;
pub use diagnostic::{Diagnostic, Severity, Subject, counted};
pub use opening::{Dropped, Opened, open_document, open_drop, unread_notes, worth_reading};
pub use reading::{DropLimit, IMAGE_EXTENSIONS, ImageFault, InputFile, check_drop, decode_image};
pub use saving::{Output, OutputFile, OutputPicture, Scope};
pub use summary::summed_up;
pub use table::welcome_lines;
pub use tiled::update_worlds;
pub use versions::DroppedPicture;

/// The types that the page and the command build their exports from.
pub mod export {
    pub use crate::descriptor::{Purpose, Writer};
    pub use crate::exporting::{Conflict, Misuse, Record, Request, TileListError, parse_tiles};
    pub use crate::exporting::{FormatGroup, format_menu};
    pub use crate::maker::ProjectFolder;
    pub use crate::pictures::{Preview, settings as picture_settings};
    pub use crate::saving::settings::{AppliesTo, IN_GAME, Kind, ON, Setting};
    pub use crate::saving::{SettingError, Settings};
    pub use crate::table::{all_settings, writer, writers};

    pub const MOVE: &str = crate::maker::MOVE.id;
    pub const PNG: &str = crate::pictures::PNG.id;
    pub const GIF: &str = crate::animations::GIF.id;
    pub const CHARACTERS: &str = crate::characters::DESCRIPTOR.id;
    pub const WORLD: &str = crate::pictures::WORLD.id;
    pub const PROJECT_FILE: &str = crate::project_file::DESCRIPTOR.id;
    pub const SELF_DESCRIBING: &str = crate::described::DESCRIPTOR.id;
}
