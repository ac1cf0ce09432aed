//! TaT Tile Map Editor's projects: a zip or folder of XML files and images.

mod assumed;
mod error;
mod extras;
mod names;
mod parallax;
mod read;
mod write;
mod xml;

use crate::descriptor::{Format, Purpose, Reader, Writer};
use crate::losses::{Feature, Holds};
pub(crate) use names::FORMAT;
use names::{MAP_ROOT, PROJECT_FILE, TILESET_FILE, TILESET_ROOT};

pub(crate) const DESCRIPTOR: Format = Format {
    id: "tat",
    reader: Some(Reader { extensions: &["xml"], read: read::read }),
    writer: Some(Writer {
        name: "TaT project (.zip)",
        about: "Maps, tiles, codes and parallax presets, for game loaders.",
        purpose: Purpose::Game,
        settings: &[],
        one_file: Some("zip"),
        holds: Holds::Only(&[
            Feature::Maps,
            Feature::Animations,
            Feature::Background,
            Feature::TileCollision,
            Feature::CellCollision,
            Feature::Codes,
            Feature::Structures,
            Feature::CodeGroups,
            Feature::ParallaxPresets,
            Feature::KeptFiles,
            Feature::Credits,
            Feature::TileNames,
        ]),
        write: write::write,
    }),
};
