//! How a flag that is set on a whole autotile spreads over its shapes, as RPG Maker's editor does it.

use retile_model::Tile;
use retile_model::autotile::Style;
use retile_model::maker::{Flags, MakerTile, Slot};

/// Sets the bits under `mask` on a tile, or on one shape of an autotile.
pub(super) fn set_flags(tile: &mut Tile, only: Option<u8>, mask: u32, value: u32) {
    let (style, shapes) = (tile.autotile, tile.shapes());
    let maker = tile.attributes_mut().maker.get_or_insert_default();
    let changed = |shape: u8| match only {
        Some(only) if only != shape => maker.flags_of(shape),
        None if style == Some(Style::Floor) => {
            maker.flags_of(shape).with(mask, value & !never_set(maker, shape))
        }
        _ => maker.flags_of(shape).with(mask, value),
    };
    let all: Vec<Flags> = (0..shapes).map(changed).collect();
    maker.flags = all[0];
    maker.shape_flags = if all.iter().all(|&flags| flags == all[0]) { Vec::new() } else { all };
}

/// The bits that a shape of a floor stays without when the whole kind gets them.
fn never_set(maker: &MakerTile, shape: u8) -> u32 {
    let [left, top, right, bottom] = Style::Floor.edges(shape).open;
    let unless = |open: bool, bit: u32| if open { 0 } else { bit };
    match maker.slot() {
        _ if shape == Style::Floor.icon() => 0,
        // A blocked wall top can be walked along, and left only downwards, where a ladder may lead to it.
        Some(Slot::A4) => {
            Flags::DOWN | unless(left, Flags::LEFT) | unless(top, Flags::UP) | unless(right, Flags::RIGHT)
        }
        // The lower corners of a forest show bare ground, which hides no feet.
        Some(Slot::A2) if maker.flags.has(Flags::FOREST) && bottom && (left || right) => Flags::BUSH,
        _ => 0,
    }
}
