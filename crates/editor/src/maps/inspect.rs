//! The inspector's description of a cell.

use super::codes::code_label;
use super::layer_tree::tile_layers_downwards;
use retile_model::{
    Cell, Document, Footprint, Map, Object, ObjectKind, Point, TileType, TilesetId, Tint, VectorType,
    collision_name, tile_name,
};

fn describe_tile(document: &Document, cell: Cell) -> String {
    let mut parts = vec![tile_name(document, cell)];
    let tile = cell.tile.and_then(|tile| document.tilesets.tile(tile));
    let turns = u32::from(cell.orientation.quarter_turns());
    parts.extend(tile.and_then(|tile| tile.autotile).map(|_| format!("shape {}", cell.shape)));
    parts.extend((turns > 0).then(|| format!("rotated {}°", turns * 90)));
    parts.extend(cell.orientation.flips_horizontally().then(|| "flipped horizontally".to_owned()));
    parts.extend(cell.orientation.flips_vertically().then(|| "flipped vertically".to_owned()));
    parts.join(", ")
}

/// The tileset to offer for painting a map: the first that its file names, else that of its first tile.
pub fn main_tileset(document: &Document, map: &Map) -> Option<TilesetId> {
    let first_tile =
        || map.tile_layers().find_map(|layer| layer.cells().filled().find_map(|(_, cell)| cell.tile));
    map.tilesets.first().copied().or_else(|| Some(document.tilesets.locate(first_tile()?)?.0.id))
}

/// The names of the bits that are set, lowest first.
fn named_bits(bits: u16, names: &[&str]) -> String {
    let set = names.iter().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1);
    set.map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

/// Labels and values for all that is in a cell, top layer first. A label that starts with two spaces is a
/// detail of the layer or object above it. Empty outside the map.
///
/// `near` are the objects that may be in the cell.
pub fn describe_cell<'a>(
    document: &Document,
    map: &Map,
    near: impl Iterator<Item = &'a Object>,
    at: Point,
) -> Vec<(String, String)> {
    let mut rows = Vec::new();
    if !map.size.rect().contains(at) {
        return rows;
    }
    let mut row = |label: &str, value: String| rows.push((label.to_owned(), value));
    row("Cell", format!("{}, {}", at.x, at.y));
    for layer in tile_layers_downwards(map) {
        let (cell, tint) = (layer.cells().get(at), layer.tints().get(at));
        row(&layer.name, describe_tile(document, cell));
        if !cell.collision.is_none() {
            row("  Collision", collision_name(cell.collision).to_owned());
        }
        for code in cell.codes.into_iter().flatten().filter_map(|id| document.code(id)) {
            row("  Code", code_label(code));
        }
        if let Some(name) = TileType::of(cell).name() {
            row("  Type", name);
        }
        if tint != Tint::default() {
            row("  Tint", format!("{:+}, {:+}, {:+}", tint.0[0], tint.0[1], tint.0[2]));
        }
    }
    if let shadow @ 1.. = map.shadows.get(at) {
        row("Shadow", named_bits(shadow.into(), &["top left", "top right", "bottom left", "bottom right"]));
    }
    if let region @ 1.. = map.regions.get(at) {
        row("Region", region.to_string());
    }
    for object in near.filter(|object| Footprint::of(map, object).touches(map, at)) {
        let kind = object.kind.name();
        row(&(kind[..1].to_uppercase() + &kind[1..]), object.name.clone());
        if let ObjectKind::Vector(VectorType(bits)) = object.kind {
            row("  Type", named_bits(bits as u16, &["solid", "under", "one-way", "stairs", "waypoint"]));
        }
        if let Some(layer) = object.storey.and_then(|id| map.layer(id)) {
            row("  Layer", layer.name.clone());
        }
        for property in &object.properties {
            let value = property.value.to_string();
            if !value.is_empty() {
                row(&format!("  {}", property.name), value);
            }
        }
    }
    rows
}
