//! What a structure of several layers holds besides its cells.

use crate::{Point, Tint};

/// One layer of a structure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StructureLayer {
    /// The name and position of the layer that it was taken from, by which its like is found in a map.
    pub name: String,
    pub position: usize,
    pub tints: Vec<(Point, Tint)>,
}

/// Marks a [`crate::Structure`] as having several layers. Its stamp then holds them one below the other, bottom
/// layer first, so whatever swaps or counts the tiles of structures reaches them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StructureLayers {
    /// The position of its palette, and its own position in that.
    pub place: (usize, usize),
    pub layers: Vec<StructureLayer>,
    pub shadows: Vec<(Point, u8)>,
    pub regions: Vec<(Point, u8)>,
}
