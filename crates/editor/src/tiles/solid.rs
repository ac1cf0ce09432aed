//! Whether a tile stops a walker, whichever format says so.

use retile_model::maker::Flags;
use retile_model::{Collision, Tile};

/// The part of a tile, or of one shape of an autotile, that cannot be entered on foot.
pub fn solid_part(tile: &Tile, shape: Option<u8>) -> Collision {
    let (own, flags) = (&tile.attributes, super::flags::shown_flags(tile, shape));
    let blocked = flags.has(Flags::SIDES) && !flags.has(Flags::STAR);
    if blocked || own.is_no_go() || own.m3.as_ref().is_some_and(|m3| !m3.walkable) {
        Collision::Full
    } else {
        own.collision
    }
}
