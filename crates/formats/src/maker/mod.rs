//! RPG Maker VX Ace, MV and MZ: whole games, loose sheets, and the changes that a user makes to a sheet's slot.

mod correcting;
mod data;
mod error;
mod folders;
mod game;
mod loose;
mod maps;
mod marshal;
mod sets;

pub use correcting::{correct_sheet, put_sheet, remove_sheet};
pub(crate) use loose::{FORMAT as LOOSE_FORMAT, open_loose};
pub(crate) use sets::{arrange, cut_slot, set_tile_size};

use crate::descriptor::{Format, Reader};
use crate::reading::Reading;

pub(crate) const DESCRIPTOR: Format = Format {
    id: "rpg-maker",
    reader: Some(Reader { extensions: &["rvdata2", "json", "rpgmvp", "png_"], read }),
    writer: None,
};

fn read(reading: &mut Reading) {
    sets::fit_filled_in(reading);
    folders::read(reading);
}
