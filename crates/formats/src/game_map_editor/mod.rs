//! Game Map Editor's `.tls` tilesets and `.map` maps.

mod error;
mod flatten;
mod input;
mod map;
mod mask;
mod names;
mod read;
mod tileset;
mod write;

use crate::descriptor::{Format, Purpose, Reader, Writer};
use crate::losses::{Feature, Holds};
use names::{EXTENSIONS, FORMAT};

pub(crate) const DESCRIPTOR: Format = Format {
    id: "game-map-editor",
    reader: Some(Reader { extensions: EXTENSIONS, read: read::read }),
    writer: Some(Writer {
        name: "Game Map Editor (.tls, .map)",
        about: "Tile sets, and maps of one or two layers.",
        purpose: Purpose::Parts,
        settings: &[],
        one_file: None,
        holds: Holds::Only(&[
            Feature::Maps,
            Feature::KeysAndBehaviours,
            Feature::MapNumbers,
            Feature::TileNames,
        ]),
        write: write::write,
    }),
};
