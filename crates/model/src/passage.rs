//! RPG Maker's rule for whether a cell can be walked on. The walk test and the exporters share it.

use crate::maker::Flags;
use crate::{Cell, Drawing, Map, Point, Tilesets};

/// What RPG Maker's flags say about one cell of a map, with all its layers taken together.
///
/// Collision zones and other formats' attributes are no part of it: they block on any layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Passage {
    /// The map is not RPG Maker's, and no tile in the cell has flags that count.
    Unruled,
    /// The topmost tile without a star decides alone, so a bridge over water is open.
    Tile {
        /// The position of the tile's layer, from the bottom.
        layer: usize,
        cell: Cell,
        flags: Flags,
    },
    /// A cell of an RPG Maker map that is empty or has only starred tiles. It blocks everything.
    NoFloor,
}

impl Passage {
    /// Hidden layers count, because hiding one in the editor does not change the game.
    pub fn of(tilesets: &Tilesets, map: &Map, at: Point) -> Self {
        let is_maker_map = map.drawing == Drawing::Maker;
        let deciding = map.layers.iter().enumerate().rev().find_map(|(position, layer)| {
            let cell = layer.cells.get(at);
            let maker = tilesets.tile(cell.tile?)?.attributes.maker.as_ref();
            // On an RPG Maker map, a tile from a plain sheet is an open floor.
            let flags = maker.map(|maker| maker.flags_of(cell.shape)).or(is_maker_map.then_some(Flags(0)))?;
            (!flags.has(Flags::STAR)).then_some(Self::Tile { layer: position, cell, flags })
        });
        deciding.unwrap_or(if is_maker_map { Self::NoFloor } else { Self::Unruled })
    }

    /// Which of [`Flags::DOWN`], [`Flags::LEFT`], [`Flags::RIGHT`] and [`Flags::UP`] are closed to a walker.
    pub fn blocked_sides(self) -> u32 {
        match self {
            Self::Unruled => 0,
            Self::Tile { flags, .. } => flags.0 & Flags::SIDES,
            Self::NoFloor => Flags::SIDES,
        }
    }

    /// Whether all four sides are closed.
    pub fn is_solid(self) -> bool {
        self.blocked_sides() == Flags::SIDES
    }
}
