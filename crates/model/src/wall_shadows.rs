//! RPG Maker VX stores no shadows. Its engine works them out from the walls, by the rule that the URGE engine has.

use crate::maker::Slot;
use crate::{Document, Map, Point, SourceFormat};

/// The shadow bits of a cell's two left quarters.
const LEFT_HALF: u8 = 0b0101;

impl Map {
    /// Whether a change to a cell can change the shadows to its right and below that.
    pub fn has_wall_shadows(&self) -> bool {
        self.format == SourceFormat::MakerVx
    }

    /// A cell's shadow bits: those that were painted and, in the game, those that walls cast.
    pub fn shadow_at(&self, document: &Document, at: Point, in_game: bool) -> u8 {
        let is_cast = in_game && self.has_wall_shadows() && self.lies_beside_wall(document, at);
        self.shadows.get(at) & 15 | if is_cast { LEFT_HALF } else { 0 }
    }

    /// A floor of the first layer is shaded where a wall or roof to its left goes on upwards.
    fn lies_beside_wall(&self, document: &Document, at: Point) -> bool {
        let Some(layer) = self.tile_layers().next().filter(|_| at.x > 0 && at.y > 0) else { return false };
        let slot = |at: Point| {
            document.tilesets.tile(layer.cells().get(at).tile?)?.attributes.maker.as_ref()?.slot()
        };
        let is_wall = |at: Point| matches!(slot(at), Some(Slot::A3 | Slot::A4));
        is_wall(at.offset(-1, 0))
            && is_wall(at.offset(-1, -1))
            && matches!(slot(at), Some(Slot::A2 | Slot::A5))
    }
}
