//! Finds the grid of a picture of a map: the one that needs the fewest distinct tiles.

use super::matching::Matcher;
use super::period::periods;
use super::seams::{Seams, Sign, background};
use crate::sprite::without_hidden_colour;
use retile_model::pace::{self, Pacer};
use retile_model::{Bitmap, Point, Rect, Size};
use rustc_hash::FxHashSet;

/// The side of the part of a large picture in which grids are compared. Tiles that may differ take longer to count.
const WINDOW: u32 = 1280;
const NOISY_WINDOW: u32 = 448;
/// In more pixels than this, a map can be expected to repeat along some of its rows or columns.
const SMALL_PICTURE: u64 = 1 << 18;
const ACROSS: u64 = 0x9e37_79b9_7f4a_7c15;
const DOWN: u64 = 0xc2b2_ae3d_27d4_eb4f;

/// The part of a picture that has the most detail.
pub fn busiest(picture: &Bitmap, side: u32) -> Rect {
    let Size { width, height } = picture.size();
    let size = Size::new(width.min(side), height.min(side));
    let window = |at: Point| {
        Rect::at(
            Point::new(at.x * (width - size.width) as i32 / 4, at.y * (height - size.height) as i32 / 4),
            size,
        )
    };
    let detail = |window: &Rect| {
        let spot =
            |at: Point| window.origin().offset(at.x * size.width as i32 / 37, at.y * size.height as i32 / 37);
        let is_busy = |&at: &Point| picture.get(at)[1].abs_diff(picture.get(at.offset(2, 1))[1]) > 8;
        Size::square(37).rect().points().map(spot).filter(is_busy).count()
    };
    Size::square(5).rect().points().map(window).max_by_key(detail).unwrap_or_default()
}

/// Counts the distinct tiles that grids give in a window of a picture.
struct Counter {
    window: Bitmap,
    origin: Point,
    tolerance: u8,
    /// A hash of all that is above and left of each corner, from which four look-ups give any rectangle's.
    hashes: Vec<u64>,
    seams: [Seams; 2],
}

impl Counter {
    async fn new(picture: &Bitmap, tolerance: u8) -> Self {
        let area = busiest(picture, if tolerance == 0 { WINDOW } else { NOISY_WINDOW });
        let (mut window, width) = (picture.crop(area), area.width as usize);
        window.pixels_mut().iter_mut().for_each(|pixel| *pixel = without_hidden_colour(*pixel));
        let mut hashes = vec![0u64; (width + 1) * (area.height as usize + 1)];
        let mut pacer = Pacer::new(area.size().area() / 16);
        for y in 0..area.height as usize {
            let mut left = 0u64;
            for (x, pixel) in window.row(y as u32).iter().enumerate() {
                let mixed = u64::from(u32::from_le_bytes(*pixel)).wrapping_mul(DOWN);
                left = left.wrapping_mul(ACROSS).wrapping_add(mixed ^ (mixed >> 29));
                hashes[(y + 1) * (width + 1) + x + 1] =
                    hashes[y * (width + 1) + x + 1].wrapping_mul(DOWN).wrapping_add(left);
            }
            pacer.count(width as u64 / 16 + 1).await;
        }
        let seams = Seams::of(&window, background(&window));
        Self { window, origin: area.origin(), tolerance, hashes, seams }
    }

    /// The distinct tiles among the whole cells of a grid, and those cells. `offset` counts from the picture's corner.
    fn count(&self, tile: Size, offset: Point) -> (usize, usize) {
        let (size, start) = (self.window.size(), self.start(tile, offset));
        let along = |start: i32, side: u32, length: u32| {
            (start as u32..(length + 1).saturating_sub(side)).step_by(side as usize)
        };
        let (columns, rows) =
            (along(start.x, tile.width, size.width), along(start.y, tile.height, size.height));
        let cells = columns.len() * rows.len();
        let corners = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        if self.tolerance > 0 {
            let mut matcher = Matcher::new(self.tolerance, false);
            for cell in corners.map(|(x, y)| self.window.crop(Rect::at(Point::new(x as i32, y as i32), tile)))
            {
                if matcher.find(&cell).is_none() {
                    matcher.add(cell);
                }
            }
            return (matcher.tiles.len(), cells);
        }
        let (wide, high) = (ACROSS.wrapping_pow(tile.width), DOWN.wrapping_pow(tile.height));
        let at = |x: u32, y: u32| self.hashes[y as usize * (size.width as usize + 1) + x as usize];
        let strip = |x: u32, y: u32| at(x + tile.width, y).wrapping_sub(at(x, y).wrapping_mul(wide));
        let hashes =
            corners.map(|(x, y)| strip(x, y + tile.height).wrapping_sub(strip(x, y).wrapping_mul(high)));
        (FxHashSet::from_iter(hashes).len(), cells)
    }

    /// The corner of the first whole cell in the window.
    fn start(&self, tile: Size, offset: Point) -> Point {
        let from = offset - self.origin;
        Point::new(from.x.rem_euclid(tile.width as i32), from.y.rem_euclid(tile.height as i32))
    }

    /// How strong the seams are on a grid's lines, against all lines. It is small, and settles near ties.
    fn seam_strength(&self, tile: Size, offset: Point) -> f32 {
        let start = self.start(tile, offset);
        let strength = |seams: &Seams, start: i32, side: u32| {
            let first = if start == 0 { side as usize } else { start as usize };
            let mean = |sign| {
                let lines = seams.of_sign(sign).iter().skip(first).step_by(side as usize);
                lines.clone().sum::<f32>() / lines.len().max(1) as f32
            };
            0.035 * (mean(Sign::Cut) + 0.3).ln() + 0.01 * (mean(Sign::Change) + 0.3).ln()
        };
        strength(&self.seams[0], start.x, tile.width) + strength(&self.seams[1], start.y, tile.height)
    }

    /// The best offset for a tile size, with the logarithm of the share of cells that need a tile of their own.
    async fn settle(&self, tile: Size, picture: Size) -> (Point, f32) {
        // Of offsets that do about equally well, one is preferred that has seams, or that the picture ends on.
        let cost = |offset: Point| {
            let (distinct, cells) = self.count(tile, offset);
            let flush = |offset: i32, side: u32, length: u32| {
                f32::from(offset == 0) * if length.is_multiple_of(side) { 0.25 } else { 0.01 }
            };
            let flush =
                flush(offset.x, tile.width, picture.width) + flush(offset.y, tile.height, picture.height);
            ((distinct + 1) as f32 / (cells + 1) as f32).ln() - self.seam_strength(tile, offset) - flush
        };
        let mut best = (Point::default(), cost(Point::default()));
        for pass in 0..4 {
            let (from, is_across) = (best.0, pass % 2 == 0);
            for step in 0..if is_across { tile.width } else { tile.height } as i32 {
                let offset = if is_across { Point { x: step, ..from } } else { Point { y: step, ..from } };
                best = Some((offset, cost(offset))).filter(|tried| tried.1 < best.1).unwrap_or(best);
                pace::pause(0, 1).await;
            }
            if pass > 0 && best.0 == from {
                break;
            }
        }
        let (distinct, cells) = self.count(tile, best.0);
        (best.0, ((distinct + 1) as f32 / (cells + 1) as f32).ln())
    }
}

/// The tile size, unless that is `stated`, and the corner of the first whole cell. `None` where nothing repeats.
pub async fn map_grid(picture: &Bitmap, stated: Option<Size>, tolerance: u8) -> Option<(Size, Point)> {
    let sizes = match stated {
        Some(size) => vec![(size, 1.0)],
        None => periods(picture, tolerance).await,
    };
    // A small picture may have no repeats along its rows and columns, but some elsewhere.
    let is_blind = sizes.is_empty();
    if is_blind && picture.size().area() > SMALL_PICTURE {
        return None;
    }
    let sizes = if is_blind { [16, 32, 48].map(|side| (Size::square(side), 1.0)).to_vec() } else { sizes };
    let (counter, mut best) = (Counter::new(picture, tolerance).await, None);
    for (tile, support) in sizes {
        let (offset, share) = counter.settle(tile, picture.size()).await;
        // A tile's parts repeat at least as well as it does, so a larger tile wins unless it repeats much less.
        // `docs/cut-up-art.md` says how the weights were fitted.
        let side = (tile.area() as f32).sqrt();
        let Size { width, height } = picture.size();
        let fills = offset == Point::default()
            && width.is_multiple_of(tile.width)
            && height.is_multiple_of(tile.height);
        let habit = 0.7 * f32::from([16, 32].map(Size::square).contains(&tile))
            + f32::from(tile.width.is_multiple_of(8))
            - 0.7 * (side / 24.0).ln().powi(2);
        let score =
            6.0 * (support + 0.05).ln() + 5.1 * side.ln() - 2.9 * share + habit + 3.0 * f32::from(fills);
        if best.is_none_or(|(known, _)| score > known) && !(is_blind && share > 0.8f32.ln()) {
            best = Some((score, (tile, offset)));
        }
    }
    best.map(|(_, grid)| grid)
}
