//! Where the tiles of RPG Maker XP lie in a tileset's sheet and its seven autotiles.

use super::blocks::{self, SHAPES, quarter_in_block};
use super::cutter::Cutter;
use crate::maker::sets::art_of;
use retile_model::{Art, Bitmap, Image, ImageId, Point, Rect, Size, Wait};

pub(crate) const SIDE: u32 = 32;
pub(crate) const FIRST_PLAIN: u16 = 384;
pub(crate) const COLUMNS: u16 = 8;
const FRAME_WAIT: Wait = Wait::fixed(400);
/// A picture could otherwise make thousands of copies of every shape.
const MOST_FRAMES: u32 = 64;

/// The index of the sheet that has a tile: 0 is the tall sheet, and the autotiles follow.
pub(super) fn sheet_of(number: u16) -> usize {
    if number >= FIRST_PLAIN { 0 } else { usize::from(number / SHAPES) }
}

/// Where a tile lies whole in the tall sheet. A shape of an autotile has no such place.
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

/// Moves a place, in half tiles, on to a frame. Each frame is `columns` tiles wide.
fn in_frame(place: Point, columns: u32, frame: u32) -> Point {
    place.offset((2 * columns * frame) as i32, 0)
}

/// Where a quarter of an autotile's shape lies in a picture of this size, in half tiles.
pub(super) fn source_of(number: u16, size: Size, frame: u32, quarter: Point) -> Option<Point> {
    let (columns, place) =
        if size.height == SIDE { (1, quarter) } else { (3, quarter_in_block(number % SHAPES, quarter)) };
    let is_there = number < FIRST_PLAIN && frame < (size.width / (columns * SIDE)).max(1);
    is_there.then(|| in_frame(place, columns, frame))
}

pub(super) fn art(cutter: &mut Cutter, image: ImageId, number: u16) -> Art {
    if number >= FIRST_PLAIN {
        return art_of(image, whole_frames(number), FRAME_WAIT);
    }
    let size = cutter.document.image(image).and_then(Image::size).unwrap_or_default();
    if size.height == SIDE {
        let frames = (0..(size.width / SIDE).clamp(1, MOST_FRAMES))
            .map(|frame| Rect::new((frame * SIDE) as i32, 0, SIDE, SIDE));
        return art_of(image, frames.collect(), FRAME_WAIT);
    }
    let frames = (size.width / (3 * SIDE)).clamp(1, MOST_FRAMES);
    let source = |shape, frame, quarter| in_frame(quarter_in_block(shape, quarter), 3, frame);
    let image = cutter.assembled(image, 0, SIDE, frames, source);
    art_of(image, (0..frames).map(|frame| blocks::place(SIDE, number % SHAPES, frame)).collect(), FRAME_WAIT)
}

/// Whether a picture is an autotile. Its tiles join without seams, so the guess of a grid has little to go by. But the
/// tile with the inner corners shows the same floor in its middle as the tile in the middle of the block does.
pub(crate) fn is_autotile(picture: &Bitmap) -> bool {
    /// The greatest mean difference, in levels of a channel. The autotiles of XP's stock art differ by up to 11.
    const MEAN_DIFFERENCE: u64 = 16;
    let size = picture.size();
    if size.height != 4 * SIDE || !size.width.is_multiple_of(3 * SIDE) {
        return false;
    }
    let middle = |tile: Point| picture.crop(Rect::new(32 * tile.x + 8, 32 * tile.y + 8, 16, 16));
    let (inner, floor) = (middle(Point::new(2, 0)), middle(Point::new(1, 2)));
    let difference = |(one, other): (&[u8; 4], &[u8; 4])| {
        u64::from((0..4).map(|at| one[at].abs_diff(other[at])).max().unwrap_or(0).min(64))
    };
    let sum: u64 = inner.pixels().iter().zip(floor.pixels()).map(difference).sum();
    !floor.is_blank() && sum < MEAN_DIFFERENCE * floor.size().area()
}
