//! Draws an item at its place: turned, stretched and repeated, each pixel taking the nearest of the source's.

use crate::blend::Mix;
use crate::list::Item;
use crate::prepared::Prepared;
use retile_model::{Bitmap, Point, Position, Rect, Size};

/// Smaller pictures than this are repeated quicker pixel by pixel than copy by copy.
const SMALLEST_REPEATED: u64 = 64;

/// The bitmap being drawn, and its area in the scaled picture.
pub(crate) struct Target {
    pub bitmap: Bitmap,
    pub area: Rect,
}

impl Target {
    /// Converts a point of the scaled picture to a point of the bitmap.
    #[inline]
    pub fn local(&self, at: Point) -> Point {
        Point::new(at.x.saturating_sub(self.area.x), at.y.saturating_sub(self.area.y))
    }

    /// `part` is the item's scaled bounds, as far as they lie in the target.
    pub fn draw_item(&mut self, item: &Item, source: &Prepared, scale: Position, part: Rect) {
        let own = source.bitmap.size();
        let is_copy = item.degrees == 0.0
            && item.size.times(scale) == Position::from(own)
            && (item.repeats == [false; 2] || own.area() >= SMALLEST_REPEATED);
        if own.area() == 0 {
            return;
        }
        if !is_copy {
            return self.put(&sampled(item, &source.bitmap, scale, part), part.origin(), item.mix, None);
        }
        // Halves go up on both sides of zero, so that a picture does not jump as it crosses zero.
        let corner = (item.pivot + item.corner).times(scale);
        let starts = |start: f64, side: u32, repeats: bool, from: i32, to: i32| {
            let start = (start + 0.5).floor() as i32;
            let first = if repeats { from - from.wrapping_sub(start).rem_euclid(side as i32) } else { start };
            (first..if repeats { to } else { first.saturating_add(1) }).step_by(side as usize)
        };
        for y in starts(corner.y(), own.height, item.repeats[1], part.y, part.bottom()) {
            for x in starts(corner.x(), own.width, item.repeats[0], part.x, part.right()) {
                self.put(&source.bitmap, Point::new(x, y), item.mix, Some(source));
            }
        }
    }

    fn put(&mut self, bitmap: &Bitmap, at: Point, mix: Mix, prepared: Option<&Prepared>) {
        let at = self.local(at);
        match prepared {
            Some(prepared) => prepared.put(&mut self.bitmap, bitmap, at, mix),
            None => mix.draw(&mut self.bitmap, bitmap, at),
        }
    }
}

/// Draws the item alone into `part` of the scaled picture.
fn sampled(item: &Item, source: &Bitmap, scale: Position, part: Rect) -> Bitmap {
    let Size { width, height } = source.size();
    let (sine, cosine) = item.degrees.to_radians().sin_cos();
    let (across, down) = (f64::from(width) / item.size.x(), f64::from(height) / item.size.y());
    let index = |at: f64, side: u32, repeats: bool| {
        // A centre that falls between two pixels of the source takes the first, whatever rounding says.
        let at = (at - 1e-6).floor() as i32;
        if repeats { at.rem_euclid(side as i32) } else { at }
    };
    Bitmap::from_fn(part.size(), |at| {
        let x = (f64::from(part.x + at.x) + 0.5) / scale.x() - item.pivot.x();
        let y = (f64::from(part.y + at.y) + 0.5) / scale.y() - item.pivot.y();
        let (x, y) = (x * cosine + y * sine - item.corner.x(), y * cosine - x * sine - item.corner.y());
        source.get(Point::new(
            index(x * across, width, item.repeats[0]),
            index(y * down, height, item.repeats[1]),
        ))
    })
}
