//! Tiled's maps, tilesets and worlds as XML and as JSON, and the form of that JSON which Phaser loads.

mod attributes;
mod element;
mod error;
mod export;
mod import;
mod isometric_shapes;
mod json;
mod kept;
mod kind;
mod packing;
mod project;
mod properties;
mod speech;
mod templates;
mod turned;
mod upgrade;
mod words;
mod worlds;

pub(crate) use attributes::to_properties;
pub(crate) use export::{JSON, carry_redrawn, draw_into_sheet, file_ids, is_json_path, is_map_file};
pub(crate) use isometric_shapes::flatten_shapes;
pub(crate) use kept::template_of;
pub(crate) use upgrade::upgrade;
pub use worlds::update_worlds;

use crate::descriptor::{Format, Purpose, Reader, WelcomeLine, Writer};
use crate::losses::{Feature::*, Holds};
use crate::saving::settings::{EXTRUDE, IN_GAME, LARGEST_TEXTURE, USED_TILES_ONLY};
use export::Form;

const HOLDS: Holds = Holds::Only(&[
    TilesetNote,
    TilesetProperties,
    TilePlacement,
    Terrains,
    Animations,
    Autotiles,
    OwnArt,
    TileNames,
    KeysAndBehaviours,
    M3Attributes,
    MakerFlags,
    Priorities,
    TileCollision,
    CollisionShapes,
    Probabilities,
    TileProperties,
    Classes,
    ObjectTypes,
    Remainders,
    Maps,
    Projections,
    ObliqueMaps,
    RenderOrder,
    InfiniteMaps,
    Background,
    MapNumbers,
    WorldPlaces,
    MapProperties,
    CellCollision,
    Codes,
    TileTypes,
    Regions,
    Locks,
    Groups,
    ImageLayers,
    LayerOffsets,
    LayerTints,
    AddedLight,
    BlendModes,
    ParallaxFactors,
    Objects,
    Exits,
    Speech,
    CodeGroups,
    ParallaxPresets,
]);

pub(crate) const DESCRIPTOR: Format = Format {
    id: words::ID,
    reader: Some(Reader {
        extensions: &["tmx", "tsx", "tx", "tmj", "tsj", "tj", "world", "tiled-project"],
        promises: &[(&["tmx", "tsx"], "a Tiled file")],
        folder: None,
        welcome: Some(WelcomeLine { order: 6, name: "Tiled", files: ".tmx .tmj .world" }),
        read: import::read,
    }),
    writer: Some(Writer {
        name: "Tiled (.tmx, .tsx)",
        about: "Sheets, tilesets and maps, with objects, animations, collision, properties and terrains.",
        purpose: Purpose::Game,
        settings: &[&EXTRUDE, &LARGEST_TEXTURE, &USED_TILES_ONLY, &IN_GAME, &JSON],
        one_file: None,
        holds: HOLDS,
        write: |writing| {
            export::write(if writing.settings.flag(&JSON) { Form::Json } else { Form::Xml }, writing)
        },
    }),
};

pub(crate) const PHASER: Format = Format {
    id: "phaser",
    reader: None,
    writer: Some(Writer {
        name: "Phaser (JSON)",
        about: "Maps with embedded tilesets and uncompressed layers.",
        purpose: Purpose::Parts,
        settings: &[&EXTRUDE, &LARGEST_TEXTURE, &USED_TILES_ONLY, &IN_GAME],
        one_file: None,
        holds: HOLDS,
        write: |writing| writing.with_defaults(|writing| export::write(Form::Phaser, writing)),
    }),
};
