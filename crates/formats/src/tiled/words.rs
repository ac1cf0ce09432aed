//! How Tiled spells things, and the names that Retile's exports give to what Tiled has no place for.

use super::error::Read;
pub(super) use crate::baking::{NUMBER as GID, orientation};
use crate::xml::Element;
use retile_model::terrain::TerrainKind;
use retile_model::{
    Align, Alignment, Blend, Layout, Number, ObjectKind, Point, Position, Projection, RenderOrder, Rgb, Rgba,
    VectorType,
};
use std::collections::BTreeSet;
use std::str::FromStr;

/// The id of the format.
pub(super) const ID: &str = "tiled";

/// These properties mark an object layer as the data of cells, and name the tile layer of those cells.
pub(super) const CELL_DATA: &str = "retile_cell_data";
pub(super) const OF_LAYER: &str = "retile_layer";
pub(super) const COLLISION: &str = "collision";
pub(super) const CODE: &str = "code";
pub(super) const TILE_TYPE: &str = "tile type";
pub(super) const REGION: &str = "region";
/// This property marks a terrain set whose last terrain only stands for "outside".
pub(super) const BY_CELL: &str = "retile_by_cell";
/// Phaser needs another tile offset than Tiled, so an export for it keeps Tiled's in these properties.
pub(super) const TILED_OFFSET: [&str; 2] = ["retile_offset_x", "retile_offset_y"];

/// The property that holds a field of an object's first, second or later exit.
pub(super) fn exit_field(number: usize, field: &str) -> String {
    if number == 1 { format!("exit_{field}") } else { format!("exit_{number}_{field}") }
}

/// The pairs of attributes that many elements have.
pub(super) const PLACE: [&str; 2] = ["x", "y"];
pub(super) const SIZE: [&str; 2] = ["width", "height"];
pub(super) const TILE_SIZE: [&str; 2] = ["tilewidth", "tileheight"];

/// The side of the chunks in which Tiled keeps an infinite map.
pub(super) const CHUNK: i32 = 16;

pub(super) const RENDER_ORDERS: [(RenderOrder, &str); 4] = [
    (RenderOrder::RightDown, "right-down"),
    (RenderOrder::RightUp, "right-up"),
    (RenderOrder::LeftDown, "left-down"),
    (RenderOrder::LeftUp, "left-up"),
];
pub(super) const ALIGNMENTS: [(Option<Alignment>, &str); 10] = [
    (None, "unspecified"),
    (Some(Alignment::TopLeft), "topleft"),
    (Some(Alignment::Top), "top"),
    (Some(Alignment::TopRight), "topright"),
    (Some(Alignment::Left), "left"),
    (Some(Alignment::Centre), "center"),
    (Some(Alignment::Right), "right"),
    (Some(Alignment::BottomLeft), "bottomleft"),
    (Some(Alignment::Bottom), "bottom"),
    (Some(Alignment::BottomRight), "bottomright"),
];
pub(super) const ACROSS: [(Align, &str); 4] =
    [(Align::Start, "left"), (Align::Centre, "center"), (Align::End, "right"), (Align::Justify, "justify")];
pub(super) const DOWN: [(Align, &str); 3] =
    [(Align::Start, "top"), (Align::Centre, "center"), (Align::End, "bottom")];
/// The classes that say what an object was in its game. A plain shape has none.
pub(super) const OBJECT_KINDS: [(ObjectKind, &str); 6] = [
    (ObjectKind::Vector(VectorType(0)), "vector"),
    (ObjectKind::Program, "program"),
    (ObjectKind::Sprite, "sprite"),
    (ObjectKind::Light, "light"),
    (ObjectKind::Image, "image"),
    (ObjectKind::Event, "event"),
];
pub(super) const TERRAIN_KINDS: [(TerrainKind, &str); 3] =
    [(TerrainKind::Mixed, "mixed"), (TerrainKind::Corners, "corner"), (TerrainKind::Edges, "edge")];

pub(super) const BLENDS: [(Blend, &str); 13] = [
    (Blend::Normal, "normal"),
    (Blend::Add, "add"),
    (Blend::Multiply, "multiply"),
    (Blend::Screen, "screen"),
    (Blend::Overlay, "overlay"),
    (Blend::Darken, "darken"),
    (Blend::Lighten, "lighten"),
    (Blend::ColourDodge, "color-dodge"),
    (Blend::ColourBurn, "color-burn"),
    (Blend::HardLight, "hard-light"),
    (Blend::SoftLight, "soft-light"),
    (Blend::Difference, "difference"),
    (Blend::Exclusion, "exclusion"),
];

/// A mode that Tiled 1.12 does not know stays in the layer, to be written back.
pub(super) fn take_blend(layer: &mut Element) -> Option<Blend> {
    layer.take_if("mode", |text| BLENDS.iter().find(|known| known.1 == text).map(|known| known.0))
}

pub(super) fn take_opacity(element: &mut Element) -> Read<Option<Number>> {
    Ok(element.take_number::<f64>("opacity")?.map(|opacity| opacity.clamp(0.0, 1.0).into()))
}

/// Tiled ignores a colour without its `#`, or that it cannot read. Such a one stays in the element.
pub(super) fn take_colour(element: &mut Element, name: &str) -> Option<Rgba> {
    element.take_if(name, |text| match text.trim().strip_prefix('#')? {
        short if short.len() == 3 => colour(&String::from_iter(short.chars().flat_map(|digit| [digit; 2]))),
        digits => colour(digits),
    })
}

/// Parses a number. Programs that know only one kind of number write a whole one as `16.0`.
pub(super) fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok().or_else(|| text.parse::<f64>().ok()?.to_string().parse().ok())
}

/// Parses `#rrggbb` or `#aarrggbb`, with or without the `#`.
pub(super) fn colour(text: &str) -> Option<Rgba> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    [(6, 255), (8, alpha)]
        .into_iter()
        .find(|form| form.0 == digits.len())
        .map(|form| [red, green, blue, form.1])
}

pub(super) fn colour_text(colour: Rgba) -> String {
    let digits = &Rgb::of(colour).to_string()[1..];
    if colour[3] == 255 { format!("#{digits}") } else { format!("#{:02x}{digits}", colour[3]) }
}

/// Adds a number to `name` if it is taken, and marks the result as taken.
pub(super) fn distinct(name: &str, taken: &mut BTreeSet<String>) -> String {
    let numbered = (2..).map(|copy| format!("{name} {copy}"));
    std::iter::once(name.to_owned())
        .chain(numbered)
        .find(|name| taken.insert(name.clone()))
        .unwrap_or_default()
}

/// How far the model's objects lie from the file's, where the file calls the top left cell `origin`.
pub(super) fn object_shift(layout: Layout, origin: Point) -> Position {
    layout.to_map(layout.cell_step(origin)) - layout.to_map(Position::ZERO)
}

pub(super) fn is_hexagonal(projection: Projection) -> bool {
    matches!(projection, Projection::Hexagonal(..))
}
