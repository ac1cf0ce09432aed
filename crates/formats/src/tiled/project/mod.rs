//! The custom types of a `.tiled-project`.
//!
//! The file is kept as it came, and writing changes only the entries of the types that were edited. Tiled drops
//! unknown fields of a type when it saves, but keeps a project's properties. So what Tiled has no place for (a
//! type's picture, shape, size and limits) goes into one of those.

mod extras;
mod read;
mod write;

pub(super) use read::{add_types, restore_member_types};
pub(super) use write::{NEW_PROJECT, with_types};

use retile_model::types::Uses;

const TYPES: &str = "propertyTypes";

const USES: [(Uses, &str); 8] = [
    (Uses::PROPERTY, "property"),
    (Uses::MAP, "map"),
    (Uses::LAYER, "layer"),
    (Uses::OBJECT, "object"),
    (Uses::TILE, "tile"),
    (Uses::TILESET, "tileset"),
    (Uses::TERRAIN, "wangcolor"),
    (Uses::TERRAIN_SET, "wangset"),
];

/// The items of a JSON list. Anything else has none.
fn items(list: &serde_json::Value) -> &[serde_json::Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &serde_json::Value) -> &str {
    value.as_str().unwrap_or_default()
}
