//! Where the tiles of RPG Maker XP lie in a tileset's sheet and its seven autotiles.

use super::blocks::{self, SHAPES, quarter_in_block};
use super::{Cutter, animated};
use retile_model::{Art, Image, ImageId, Rect, Wait};

pub(crate) const SIDE: u32 = 32;
pub(crate) const FIRST_PLAIN: u16 = 384;
pub(crate) const COLUMNS: u16 = 8;
const FRAME_WAIT: Wait = Wait::fixed(400);
/// A picture could otherwise make thousands of copies of every shape.
const MOST_FRAMES: u32 = 64;

/// The position among a tileset's sheets of the one that has a tile: 0 for the tall one, then the autotiles.
pub(super) fn sheet_of(number: u16) -> usize {
    if number >= FIRST_PLAIN { 0 } else { usize::from(number / SHAPES) }
}

/// Where a tile lies whole in the tall sheet. Empty for a shape of an autotile.
pub(super) fn whole_frames(number: u16) -> Vec<Rect> {
    let place = |index: u16| {
        Rect::new(
            i32::from(index % COLUMNS) * SIDE as i32,
            i32::from(index / COLUMNS) * SIDE as i32,
            SIDE,
            SIDE,
        )
    };
    Vec::from_iter(number.checked_sub(FIRST_PLAIN).map(place))
}

pub(super) fn art(cutter: &mut Cutter, image: ImageId, number: u16) -> Art {
    if number >= FIRST_PLAIN {
        return animated(image, whole_frames(number), FRAME_WAIT);
    }
    let size = cutter.project.image(image).and_then(Image::size).unwrap_or_default();
    if size.height == SIDE {
        let frames = (0..(size.width / SIDE).clamp(1, MOST_FRAMES))
            .map(|frame| Rect::new((frame * SIDE) as i32, 0, SIDE, SIDE));
        return animated(image, frames.collect(), FRAME_WAIT);
    }
    let frames = (size.width / (3 * SIDE)).clamp(1, MOST_FRAMES);
    let source = |shape, frame, quarter| quarter_in_block(shape, quarter).offset(6 * frame as i32, 0);
    let image = cutter.assembled(image, 0, |sheet| blocks::assemble(sheet, SIDE, frames, source));
    animated(
        image,
        (0..frames).map(|frame| blocks::place(SIDE, number % SHAPES, frame)).collect(),
        FRAME_WAIT,
    )
}
