//! RPG Toolkit's tile types, which a cell stores as a number.

use crate::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TileType {
    Normal,
    Solid,
    Under,
    NorthSouth,
    EastWest,
    /// Stairs lead to this layer, counted from 1.
    Stairs(u8),
    Unknown(u8),
}

impl TileType {
    pub fn of(cell: Cell) -> Self {
        match cell.tile_type {
            0 => Self::Normal,
            1 => Self::Solid,
            2 => Self::Under,
            3 => Self::NorthSouth,
            4 => Self::EastWest,
            stairs @ 11..=18 => Self::Stairs(stairs - 10),
            other => Self::Unknown(other),
        }
    }

    /// The name that the inspector shows. A normal tile has none.
    pub fn name(self) -> Option<String> {
        Some(match self {
            Self::Normal => return None,
            Self::Solid => "Solid".to_owned(),
            Self::Under => "Under".to_owned(),
            Self::NorthSouth => "North–south only".to_owned(),
            Self::EastWest => "East–west only".to_owned(),
            Self::Stairs(layer) => format!("Stairs to layer {layer}"),
            Self::Unknown(number) => number.to_string(),
        })
    }

    /// A label that is short enough to write on a cell. A solid tile has none, because it is shown as collision.
    pub fn label(self) -> Option<String> {
        Some(match self {
            Self::Normal | Self::Solid => return None,
            Self::Under => "under".to_owned(),
            Self::NorthSouth => "N–S".to_owned(),
            Self::EastWest => "E–W".to_owned(),
            Self::Stairs(layer) => format!("→{layer}"),
            Self::Unknown(number) => number.to_string(),
        })
    }
}
