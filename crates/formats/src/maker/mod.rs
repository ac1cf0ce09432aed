//! Every RPG Maker from 2000 to MZ: whole games, loose sheets, and the changes that a user makes to a sheet's slot.

mod art;
mod connections;
mod data;
mod error;
mod events;
mod figures;
mod folders;
mod game;
mod game_folder;
mod ini;
mod layout;
mod lcf;
mod loose;
mod map_file;
mod map_tree;
mod maps;
mod marshal;
mod moving;
mod numbered;
mod numbers;
mod older_projects;
mod packed;
mod paletted;
mod passage;
mod picture_formats;
mod plugins;
mod scripts;
mod sets;
mod sheet_blocks;
pub(crate) mod sheet_change;
mod sheet_pages;
mod sheet_places;
mod slots;
mod sources;
mod stock;
mod story;
mod unused_art;
mod version;
mod write_back;
mod xp_sets;

pub use error::SheetError;
pub(crate) use game_folder::is_needed;
pub(crate) use layout::{SCALING, SHEETS, TILE_SIDE, smoothed};
pub(crate) use lcf::renamed::{has_data_name, restore_endings};
pub(crate) use lcf::restore_terrain_types;
pub(crate) use loose::open_loose;
pub(crate) use moving::MOVE;
pub use moving::ProjectFolder;
pub use numbered::reassemble;
pub(crate) use numbered::xp::is_autotile;
pub(crate) use older_projects::restore_scripts;
pub(crate) use packed::is_archive;
pub(crate) use picture_formats::{CHIPSET, OWNERS_ART, decode_pictures};
pub(crate) use sets::{arrange, cut_slot, set_tile_size};
pub use sheet_change::{SheetChange, Trial};
pub use sheet_places::place_in_sheet;
pub(crate) use sources::has_game;
pub(crate) use sources::mark_replaced;
pub(crate) use version::is_backdrop;
pub(crate) use write_back::{OpenGame, open_games, without_counter};
pub use write_back::{has_fixed_number, last_map_number};

use crate::descriptor::{Format, Reader, WelcomeLine};
use crate::reading::Reading;
use game_folder::GAME_FOLDER;

pub(crate) const DESCRIPTOR: Format = Format {
    id: sources::ID,
    reader: Some(Reader {
        extensions: &["rvdata2", "rvdata", "rxdata", "json", "ldb", "lmt", "lmu", "rpgmvp", "png_", "xyz"],
        promises: &[
            (&["rgssad", "rgss2a", "rgss3a"], "an encrypted RPG Maker game"),
            (&["xyz", "rpgmvp", "png_"], "an RPG Maker picture"),
        ],
        folder: Some(&GAME_FOLDER),
        welcome: Some(WelcomeLine { order: 2, name: "RPG Maker", files: "2000 to MZ" }),
        read,
    }),
    writer: Some(write_back::WRITER),
};

fn read(reading: &mut Reading) {
    let archives = reading.claim(is_archive);
    stock::fill_in(reading);
    sources::note_filled_in(reading);
    sets::fit_filled_in(reading);
    numbered::cut_filled_in(reading);
    folders::read(reading);
    connections::read(reading);
    lcf::read(reading);
    unused_art::leave_out_stock(reading);
    packed::keep(reading, archives);
}
