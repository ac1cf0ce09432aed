//! What every reader needs: the files of a drop, its limits, and the document that they are read into.

mod ahead;
mod allowance;
mod codes;
mod cut_png;
mod failures;
mod files;
mod filling_in;
mod image_kinds;
mod images;
mod listing;
mod named;
mod named_images;
mod programs;
pub(crate) mod rgss;
mod state;
mod whole_png;
pub(crate) mod zip_names;

pub(crate) use ahead::work_ahead;
pub use allowance::{DropLimit, check_drop};
pub(crate) use allowance::{Spend, grid_bytes};
pub(crate) use codes::Codes;
pub use files::InputFile;
pub(crate) use files::{by_name, common_folder, shared_folder};
pub(crate) use filling_in::FILLED_IN;
pub(crate) use image_kinds::unread_kind;
pub use images::{IMAGE_EXTENSIONS, ImageFault, decode_image};
pub(crate) use images::{claimed_size, decode_bitmap, deferred, is_cut_short, is_image};
pub(crate) use listing::{FolderKind, Listing, PACKED_GAME_EXTENSIONS, above, is_archive_extension};
pub(crate) use named::{new_map, new_tileset};
pub(crate) use programs::zip_in_program;
pub(crate) use state::{Reading, Unpacked};
