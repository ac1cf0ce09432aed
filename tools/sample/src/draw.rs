//! A few ways to put pixels on a bitmap.

use crate::palette::{Ramp, SHADOW, lit};
use retile_model::{Bitmap, Point, Rgba, Size, TRANSPARENT};
use retile_render::draw_over;
use std::ops::Range;

pub const TILE: i32 = 16;

/// A transparent bitmap of so many tiles.
pub fn blank(columns: i32, rows: i32) -> Bitmap {
    Bitmap::new(Size::new((columns * TILE) as u32, (rows * TILE) as u32))
}

/// A number from 0 to 1 that depends only on the place.
pub fn noise(x: i32, y: i32) -> f32 {
    let place = (u64::from(x as u32) << 32 | u64::from(y as u32)).wrapping_mul(0x2545_f491_4f6c_dd1d);
    fastrand::Rng::with_seed(place).f32()
}

pub trait Draw {
    /// Sets the pixels that `colour` has an answer for.
    fn paint(&mut self, colour: impl Fn(i32, i32) -> Option<Rgba>);

    fn dot(&mut self, x: i32, y: i32, colour: Rgba);

    /// Puts `colour` on every clear pixel beside a painted one.
    fn outline(&mut self, colour: Rgba);

    /// Puts an oval shadow under what is painted.
    fn ground(&mut self, centre: (f32, f32), radii: (f32, f32));

    fn lay(&mut self, top: &Bitmap, x: i32, y: i32);

    fn shade(&mut self, columns: Range<i32>, rows: Range<i32>, colour: impl Fn(i32, i32) -> Rgba) {
        self.paint(|x, y| {
            (columns.contains(&x) && rows.contains(&y)).then(|| colour(x - columns.start, y - rows.start))
        });
    }

    fn bar(&mut self, columns: Range<i32>, rows: Range<i32>, colour: Rgba) {
        self.shade(columns, rows, |_, _| colour);
    }

    /// `colour` is given each pixel's place in the oval, from −1 to 1 each way.
    fn oval(&mut self, centre: (f32, f32), radii: (f32, f32), colour: impl Fn(f32, f32) -> Rgba) {
        self.paint(|x, y| {
            let (u, v) = ((x as f32 + 0.5 - centre.0) / radii.0, (y as f32 + 0.5 - centre.1) / radii.1);
            (u * u + v * v <= 1.0).then(|| colour(u, v))
        });
    }

    /// An oval lit from the top left.
    fn ball(&mut self, centre: (f32, f32), radii: (f32, f32), ramp: Ramp) {
        self.oval(centre, radii, |u, v| lit(ramp, 4.1 - 1.9 * (u + 0.4).hypot(v + 0.55)));
    }
}

impl Draw for Bitmap {
    fn paint(&mut self, colour: impl Fn(i32, i32) -> Option<Rgba>) {
        for at in self.size().rect().points() {
            if let Some(colour) = colour(at.x, at.y) {
                self.set(at, colour);
            }
        }
    }

    fn dot(&mut self, x: i32, y: i32, colour: Rgba) {
        self.set(Point::new(x, y), colour);
    }

    fn outline(&mut self, colour: Rgba) {
        let before = self.clone();
        let solid = |x, y| before.get(Point::new(x, y))[3] == 255;
        self.paint(|x, y| {
            let beside = solid(x - 1, y) || solid(x + 1, y) || solid(x, y - 1) || solid(x, y + 1);
            (beside && !solid(x, y)).then_some(colour)
        });
    }

    fn ground(&mut self, centre: (f32, f32), radii: (f32, f32)) {
        let top = std::mem::replace(self, Self::filled(self.size(), TRANSPARENT));
        self.oval(centre, radii, |_, _| SHADOW);
        self.lay(&top, 0, 0);
    }

    fn lay(&mut self, top: &Bitmap, x: i32, y: i32) {
        draw_over(self, top, Point::new(x, y));
    }
}

/// Rows of pixels, parted by spaces: `0` to `4` are shades of the first ramp, `a` to `e` of the second.
pub fn sketch(rows: &str, first: Ramp, second: Ramp) -> Bitmap {
    let rows: Vec<&[u8]> = rows.split_whitespace().map(str::as_bytes).collect();
    let size = Size::new(rows[0].len() as u32, rows.len() as u32);
    Bitmap::from_fn(size, |at| match rows[at.y as usize][at.x as usize] {
        shade @ b'0'..=b'4' => first[usize::from(shade - b'0')],
        shade @ b'a'..=b'e' => second[usize::from(shade - b'a')],
        _ => TRANSPARENT,
    })
}
