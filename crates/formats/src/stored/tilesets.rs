//! A tileset, in two parts: `tilesets/ID.json` has what version 1 knew, and `details/ID.json` the rest.

use super::form::{Form, is_default};
use super::properties::{PlainProperty, RichProperties};
use super::tiles::TileDetails;
use super::values::{Id, Point, Remainder, Rgb, Size, SourceFormat, UsuallyTrue};
use retile_model::OrderBy;
use serde::{Deserialize, Serialize};
use serde_with::apply;
use std::collections::BTreeMap;

mod model {
    pub use retile_model::{legacy::*, maker::*, toolkit::*, *};
}

/// A tileset without its tiles, details and terrains.
#[derive(Serialize, Deserialize)]
pub(crate) struct Tileset {
    id: Id,
    name: String,
    path: String,
    format: SourceFormat,
    missing: bool,
    hidden: bool,
    tile_size: Size,
    columns: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    runs: Vec<Run>,
    key: Option<Rgb>,
    cut: Option<Cut>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    former_cut: Option<Cut>,
    maker: Option<MakerSet>,
    update_address: String,
    properties: Vec<PlainProperty>,
    origin: TilesetOrigin,
}

impl Form<model::Tileset> for Tileset {
    fn of(set: &model::Tileset) -> Self {
        Self {
            id: set.id.0,
            name: set.name.clone(),
            path: set.path.clone(),
            format: Form::of(&set.format),
            missing: set.missing,
            hidden: set.hidden,
            tile_size: Form::of(&set.tile_size),
            columns: set.columns,
            runs: Form::of(&set.runs),
            key: Form::of(&set.key),
            cut: Form::of(&set.cut),
            former_cut: Form::of(&set.former_cut),
            maker: Form::of(&set.maker),
            update_address: set.update_address.clone(),
            properties: PlainProperty::all_of(&set.properties),
            origin: Form::of(&set.origin),
        }
    }

    fn restore(self) -> model::Tileset {
        model::Tileset {
            path: self.path,
            format: self.format.restore(),
            missing: self.missing,
            hidden: self.hidden,
            columns: self.columns,
            runs: self.runs.restore(),
            key: self.key.restore(),
            cut: self.cut.restore(),
            former_cut: self.former_cut.restore(),
            maker: self.maker.restore(),
            update_address: self.update_address,
            properties: PlainProperty::restore_all(self.properties),
            origin: self.origin.restore(),
            ..model::Tileset::new(self.id.into(), &self.name, self.tile_size.restore())
        }
    }
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TilesetDetails {
    class: String,
    offset: Point,
    alignment: Option<Alignment>,
    fills_cell: bool,
    keeps_aspect: bool,
    numbering: Option<Numbering>,
    terrain_types: Vec<TerrainType>,
    sheets: Vec<Option<Id>>,
    rich_properties: RichProperties,
    /// In the order of their ids.
    tiles: Vec<(Id, TileDetails)>,
    remainder: Remainder,
}

impl TilesetDetails {
    pub fn is_needed(set: &model::Tileset) -> bool {
        Self::of(set).is_some()
    }

    /// `None` where the tileset needs none.
    pub fn of(set: &model::Tileset) -> Option<Self> {
        let with_attributes = set.tiles.iter().filter(|tile| tile.attributes != model::Attributes::none());
        let tiles = with_attributes.map(|tile| (tile.id.0, TileDetails::of(&tile.attributes)));
        let mut tiles: Vec<_> = tiles.filter(|(_, details)| !is_default(details)).collect();
        tiles.order_by(|(id, _)| *id);
        let details = Self {
            class: set.class.clone(),
            offset: Form::of(&set.offset),
            alignment: Form::of(&set.alignment),
            fills_cell: set.fills_cell,
            keeps_aspect: set.keeps_aspect,
            numbering: Form::of(&set.numbering),
            terrain_types: Form::of(&set.terrain_types),
            sheets: Form::of(&set.sheets),
            rich_properties: RichProperties::of(&set.properties),
            tiles,
            remainder: Form::of(&set.remainder),
        };
        Some(details).filter(|details| !is_default(details))
    }

    pub fn restore_into(self, set: &mut model::Tileset) {
        set.class = self.class;
        set.offset = self.offset.restore();
        set.alignment = self.alignment.restore();
        set.fills_cell = self.fills_cell;
        set.keeps_aspect = self.keeps_aspect;
        set.numbering = self.numbering.restore();
        set.terrain_types = self.terrain_types.restore();
        set.sheets = self.sheets.restore();
        set.remainder = self.remainder.restore();
        self.rich_properties.insert_into(&mut set.properties);
        let mut details = BTreeMap::from_iter(self.tiles);
        for tile in &mut set.tiles {
            if let Some(details) = details.remove(&tile.id.0) {
                details.restore_into(tile.attributes_mut());
            }
        }
    }
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(PartialEq, Serialize, Deserialize)]
struct TerrainType {
    damage: i32,
    boats: bool,
    ships: bool,
    airships: UsuallyTrue,
    landing: UsuallyTrue,
    bush: u8,
}
convert!(TerrainType { damage, boats, ships, airships, landing, bush });

#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    start: u32,
    columns: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    indent: u32,
}
convert!(Run { start, columns, indent });

#[derive(Serialize, Deserialize)]
struct Cut {
    image: Id,
    margin: u32,
    spacing: u32,
}
convert!(Cut { image, margin, spacing });

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Serialize, Deserialize)]
struct MakerSet {
    number: u32,
    mode: u8,
    note: String,
    sheets: [Option<Id>; 9],
    source: String,
    tile_size_stated: bool,
}
convert!(MakerSet { number, mode, note, sheets, source, tile_size_stated });

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TilesetOrigin {
    detail: Option<Detail>,
    size_first: bool,
    role: Option<Role>,
}
convert!(TilesetOrigin { detail, size_first, role });

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Detail {
    Large,
    Small,
    Large256,
    Small256,
    Large16,
    Small16,
    Diamond,
}
convert!(Detail = Large | Small | Large256 | Small256 | Large16 | Small16 | Diamond);

#[derive(PartialEq, Serialize, Deserialize)]
enum Role {
    Floor,
    Overlay,
}
convert!(Role = Floor | Overlay);

#[derive(PartialEq, Serialize, Deserialize)]
enum Numbering {
    Chipset,
    Xp,
}
convert!(Numbering = Chipset | Xp);

#[derive(PartialEq, Serialize, Deserialize)]
enum Alignment {
    TopLeft,
    Top,
    TopRight,
    Left,
    Centre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}
convert!(Alignment = TopLeft | Top | TopRight | Left | Centre | Right | BottomLeft | Bottom | BottomRight);
