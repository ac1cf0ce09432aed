//! What users call the parts of a cell.

use crate::{Cell, Collision, Document};

pub fn collision_name(zone: Collision) -> &'static str {
    match zone {
        Collision::None => "None",
        Collision::Full => "Whole tile",
        Collision::TopLeft => "Top left corner",
        Collision::TopRight => "Top right corner",
        Collision::BottomRight => "Bottom right corner",
        Collision::BottomLeft => "Bottom left corner",
    }
}

/// A tile as users know it, such as `forest 12`.
pub fn tile_name(document: &Document, cell: Cell) -> String {
    match cell.tile.and_then(|tile| document.tilesets.locate(tile)) {
        Some((set, position)) => format!("{} {}", set.name, position + 1),
        None => "No tile".to_owned(),
    }
}
