//! Tiled's maps and tilesets, and the JSON form of them that Phaser loads.

mod attributes;
mod export;
mod import;

use crate::descriptor::{Format, Purpose, Reader, Writer};
use crate::losses::{Feature, Holds};
use crate::saving::settings::{EXTRUDE, LARGEST_TEXTURE, Setting, USED_TILES_ONLY};
use retile_model::Orientation;

const SETTINGS: &[&Setting] = &[&EXTRUDE, &LARGEST_TEXTURE, &USED_TILES_ONLY];
const HOLDS: Holds = Holds::Only(&[
    Feature::TilesetNote,
    Feature::TilesetProperties,
    Feature::Animations,
    Feature::Autotiles,
    Feature::TileNames,
    Feature::KeysAndBehaviours,
    Feature::M3Attributes,
    Feature::MakerFlags,
    Feature::TileCollision,
    Feature::TileProperties,
    Feature::Maps,
    Feature::Background,
    Feature::MapNumbers,
    Feature::MapProperties,
    Feature::CellCollision,
    Feature::Codes,
    Feature::TileTypes,
    Feature::Regions,
    Feature::Locks,
    Feature::Objects,
    Feature::CodeGroups,
    Feature::ParallaxPresets,
]);

pub(crate) const DESCRIPTOR: Format = Format {
    id: "tiled",
    reader: Some(Reader { extensions: &["tmx", "tsx", "tx"], read: import::read }),
    writer: Some(Writer {
        name: "Tiled (.tmx, .tsx)",
        about: "Sheets, tilesets and maps, with animations, collision, properties and terrains.",
        purpose: Purpose::Game,
        settings: SETTINGS,
        one_file: None,
        holds: HOLDS,
        write: export::write,
    }),
};

pub(crate) const PHASER: Format = Format {
    id: "phaser",
    reader: None,
    writer: Some(Writer {
        name: "Phaser (JSON)",
        about: "Maps with embedded tilesets and uncompressed layers.",
        purpose: Purpose::Parts,
        settings: SETTINGS,
        one_file: None,
        holds: HOLDS,
        write: export::write_phaser,
    }),
};

/// The property of an object layer that stands for data of cells, and that which names their tile layer.
const CELL_DATA: &str = "retile_cell_data";
const OF_LAYER: &str = "retile_layer";
const COLLISION: &str = "collision";
const CODE: &str = "code";
const TILE_TYPE: &str = "tile type";
const REGION: &str = "region";

/// Holds a tileset's vertical offset, which decides how a map that uses it hangs tall tiles.
const OFFSET: &str = "tiled_offset_y";

const FLIP_SHIFT: u32 = 28;
/// The part of a cell that is no flip bit.
const GID: u32 = (1 << FLIP_SHIFT) - 1;
/// A cell's top hex digit for each clockwise quarter turn, before any flip.
const TURNS: [u32; 4] = [0x0, 0xa, 0xc, 0x6];

fn flip_bits(orientation: Orientation) -> u32 {
    let flips =
        u32::from(orientation.flips_horizontally()) * 8 + u32::from(orientation.flips_vertically()) * 4;
    (TURNS[usize::from(orientation.quarter_turns())] ^ flips) << FLIP_SHIFT
}

/// The plainest of the orientations that look as a cell's top bits say.
fn orientation(gid: u32) -> Orientation {
    match gid >> FLIP_SHIFT & 0xe {
        0x0 => Orientation::UPRIGHT,
        0x8 => Orientation::new(0, true, false),
        0x4 => Orientation::new(0, false, true),
        0xa => Orientation::new(1, false, false),
        0xc => Orientation::new(2, false, false),
        0x6 => Orientation::new(3, false, false),
        0x2 => Orientation::new(1, true, false),
        _ => Orientation::new(1, false, true),
    }
}
