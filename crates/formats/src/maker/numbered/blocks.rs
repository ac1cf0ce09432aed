//! The autotiles of XP and 2000: blocks of 3×4 tiles, which have more quarters than the model's blocks of 2×3.

use retile_model::autotile::Style;
use retile_model::{Bitmap, Point, Rect, Size};

/// How many shapes a floor has. The last is its icon.
pub(crate) const SHAPES: u16 = 48;
const COLUMNS: u16 = 8;

/// Where a quarter of a shape lies in its block, in half tiles.
pub(crate) fn quarter_in_block(shape: u16, quarter: Point) -> Point {
    let edges = Style::Floor.edges(shape as u8);
    let [left, top, right, bottom] = edges.open;
    let along = |second: i32, near_is_open: bool, far_is_open: bool| match (near_is_open, far_is_open) {
        (true, true) => 5 * second,
        (true, false) => second,
        (false, true) => 4 + second,
        (false, false) => 2 + second,
    };
    match shape {
        47 => quarter,
        _ if edges.corners[corner_of(quarter)] => quarter.offset(4, 0),
        _ => Point::new(along(quarter.x, left, right), along(quarter.y, top, bottom) + 2),
    }
}

/// A quarter's place among the corners, clockwise from the top left.
pub(super) fn corner_of(quarter: Point) -> usize {
    [0, 1, 3, 2][(quarter.x + 2 * quarter.y) as usize]
}

/// Where a frame of a shape lies in the picture that [`assemble`] makes.
pub(super) fn place(side: u32, shape: u16, frame: u32) -> Rect {
    let row = frame * u32::from(SHAPES / COLUMNS) + u32::from(shape / COLUMNS);
    Rect::new((u32::from(shape % COLUMNS) * side) as i32, (row * side) as i32, side, side)
}

/// The size of the picture that [`assemble`] makes.
pub(super) fn size(side: u32, frames: u32) -> Size {
    Size::new(u32::from(COLUMNS) * side, frames * u32::from(SHAPES / COLUMNS) * side)
}

/// Given a shape, a frame and a quarter, it gives that quarter's place in the sheet, in half tiles.
pub(super) trait Source: Fn(u16, u32, Point) -> Point + Send + Sync + 'static {}

impl<T: Fn(u16, u32, Point) -> Point + Send + Sync + 'static> Source for T {}

/// Draws every frame of every shape.
pub(super) fn assemble(sheet: &Bitmap, side: u32, frames: u32, source: &dyn Source) -> Bitmap {
    let mut all = Bitmap::new(size(side, frames));
    let pixels = |halves: Point| Point::new(halves.x * side as i32 / 2, halves.y * side as i32 / 2);
    for (frame, shape) in (0..frames).flat_map(|frame| (0..SHAPES).map(move |shape| (frame, shape))) {
        for quarter in Size::square(2).rect().points() {
            let part = sheet.crop(Rect::at(pixels(source(shape, frame, quarter)), Size::square(side / 2)));
            all.paste(&part, place(side, shape, frame).origin() + pixels(quarter));
        }
    }
    all
}
