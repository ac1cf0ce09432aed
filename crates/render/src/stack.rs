//! What one cell of a map shows, bottom to top.

use crate::{Part, Sprite};
use retile_model::maker::{Flags, MakerTile, Slot};
use retile_model::{Bitmap, Cell, Drawing, Map, Point, Project, Size, TRANSPARENT};

/// When a sprite is drawn. Only RPG Maker's maps use more than the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pass {
    /// Under the cell's shadow.
    Ground,
    Legs,
    Upper,
    Starred,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stacked {
    pub pass: Pass,
    /// The layer's position in the map.
    pub layer: usize,
    /// At frame 0.
    pub sprite: Sprite,
}

/// RPG Maker draws this many layers under the shadows.
const GROUND_LAYERS: usize = 2;

impl Pass {
    /// The pass of the layer at a position, for all its tiles but starred ones and table legs.
    pub fn of_layer(map: &Map, position: usize) -> Self {
        if map.drawing == Drawing::Maker && position >= GROUND_LAYERS { Self::Upper } else { Self::Ground }
    }
}

/// Fills `sprites` with those of a cell, from every layer whether shown or not, in drawing order.
pub fn stack(project: &Project, map: &Map, at: Point, sprites: &mut Vec<Stacked>) {
    sprites.clear();
    let maker =
        |cell: Cell| -> Option<&MakerTile> { project.tilesets.tile(cell.tile?)?.attributes.maker.as_ref() };
    for (position, layer) in map.layers.iter().enumerate() {
        let cell = layer.cells.get(at);
        let Some(tile) = cell.tile else { continue };
        let tint = layer.tints.get(at);
        let sprite = Sprite { shape: cell.shape, orientation: cell.orientation, tint, ..Sprite::of(tile) };
        let pass = match map.drawing {
            Drawing::Maker if maker(cell).is_some_and(|m| m.flags_of(cell.shape).has(Flags::STAR)) => {
                Pass::Starred
            }
            _ => Pass::of_layer(map, position),
        };
        sprites.push(Stacked { pass, layer: position, sprite });
    }
    if let (Drawing::Maker, [ground, second, ..]) = (map.drawing, &map.layers[..]) {
        let is_table = |cell: Cell| maker(cell).is_some_and(|maker| maker.is_table(cell.shape));
        let above = second.cells.get(at.offset(0, -1));
        if let Some(tile) = above.tile
            && is_table(above)
            && !is_table(second.cells.get(at))
            && !matches!(maker(ground.cells.get(at)).and_then(MakerTile::slot), Some(Slot::A3 | Slot::A4))
        {
            let sprite = Sprite { shape: above.shape, part: Part::Legs, ..Sprite::of(tile) };
            sprites.push(Stacked { pass: Pass::Legs, layer: 1, sprite });
        }
        sprites.sort_by_key(|stacked| stacked.pass);
    }
}

/// The shadow of a cell with these bits, drawn after [`Pass::Ground`].
pub fn shadow(bits: u8, size: Size) -> Bitmap {
    Bitmap::from_fn(size, |at| {
        let quarter = u8::from(at.x as u32 >= size.width / 2) + 2 * u8::from(at.y as u32 >= size.height / 2);
        if bits >> quarter & 1 == 1 { [0, 0, 0, 128] } else { TRANSPARENT }
    })
}
