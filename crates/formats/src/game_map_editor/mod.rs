//! Game Map Editor's `.tls` tilesets and `.map` maps.

mod error;
mod flatten;
mod input;
mod map;
mod mask;
mod new_set;
mod read;
mod tileset;
mod write;

use crate::descriptor::{Format, Purpose, Reader, WelcomeLine, Writer};
use crate::losses::{Feature, Holds};

const EXTENSIONS: &[&str] = &["tls", "map"];

pub(crate) const DESCRIPTOR: Format = Format {
    id: "game-map-editor",
    reader: Some(Reader {
        extensions: EXTENSIONS,
        promises: &[(&["tls"], "a Game Map Editor tileset")],
        folder: None,
        welcome: Some(WelcomeLine { order: 4, name: "Game Map Editor", files: ".tls .map" }),
        read: read::read,
    }),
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
