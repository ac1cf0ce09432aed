//! TaT Tile Map Editor's projects: a zip or folder of XML files and images.

mod assumed;
mod error;
mod extras;
mod parallax;
mod read;
mod write;
mod xml;

use crate::descriptor::{Format, Purpose, Reader, Writer};
use crate::losses::{Feature, Holds};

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

pub(crate) const FORMAT: &str = "TaT";
const PROJECT_FILE: &str = "project.xml";
const TILESET_FILE: &str = crate::missing::TAT_DEFINITIONS;
const TILESET_ROOT: &str = "tilesetFile";
const MAP_ROOT: &str = "TilemapFile";
