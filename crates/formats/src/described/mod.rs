//! Self-describing sheets: a PNG whose extra bottom rows carry its metadata and flags.
//! The layout is in `docs/self-describing-sheets.md`.

mod error;
mod restore;
mod rows;
mod update;
mod write;

#[doc(hidden)]
pub use update::{Versions, counterparts, has_same_flags};
pub use update::{older_version, replace_art, replace_art_paced, safe_link};

use crate::descriptor::{Format, Purpose, Reader, Writer};
use crate::losses::{Feature, Holds};
use crate::reading::{Reading, is_image};
use crate::{maker, sheets};
use retile_model::Pixels;
pub(crate) use rows::FORMAT;

pub(crate) const DESCRIPTOR: Format = Format {
    id: "self-describing",
    reader: Some(Reader { extensions: &["png"], read }),
    writer: Some(Writer {
        name: "Self-describing sheet",
        about: "A PNG whose bottom rows carry the tile size, name and flags. Dropping it here restores them.",
        purpose: Purpose::Parts,
        settings: &[],
        one_file: None,
        holds: Holds::Only(&[
            Feature::Animations,
            Feature::Autotiles,
            Feature::MakerFlags,
            Feature::TilesetNote,
        ]),
        write: write::write,
    }),
};

/// Only its pixels tell such a sheet from another, so this decodes every image that is left, and hands on
/// those without the mark.
fn read(reading: &mut Reading) {
    let mut plain = Vec::new();
    let mut unmarked = Vec::new();
    for (index, file) in reading.claim(|file| is_image(&file.bytes)) {
        let Some(id) = reading.decode(index) else { continue };
        let Some(image) = reading.document.images.get(&id).cloned() else { continue };
        match &image.pixels {
            Pixels::Decoded { bitmap, .. } if rows::is_marked(bitmap) => {
                let restored = rows::Description::read(bitmap, &mut |bytes| reading.spend(bytes)).and_then(
                    |description| restore::add(&mut reading.document, &file.path, id, bitmap, description),
                );
                if let Err(cause) = restored {
                    let cause = cause.to_string();
                    let cause = cause.trim_end_matches('.');
                    let message =
                        format!("it is a self-describing sheet, but {cause}. Opened it as a plain sheet.");
                    reading.warn(&file.path, message);
                    plain.push((file.path, id));
                }
            }
            _ => unmarked.push((file.path, id)),
        }
    }
    plain.extend(maker::open_loose(reading, unmarked));
    for (path, image) in plain {
        reading.attempt(&path, |reading| sheets::open_sheet(reading, &path, image));
    }
}
