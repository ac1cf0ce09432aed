//! Finds by how much a picture was enlarged, and takes that back.

use crate::sprite::without_hidden_colour;
use retile_model::pace::Pacer;
use retile_model::{Bitmap, Point, Size};

/// Larger blocks of one colour are taken for plain tiles.
const GREATEST_GUESS: u32 = 12;
/// About so many rows are enough to see through noise.
const NOISY_ROWS: u32 = 256;

/// How much the pixels differ across the line before each column, and before each row.
async fn changes(picture: &Bitmap, is_noisy: bool) -> [Vec<u64>; 2] {
    let Size { width, height } = picture.size();
    let differ = |a: &[u8; 4], b: &[u8; 4]| {
        let (a, b) = (without_hidden_colour(*a), without_hidden_colour(*b));
        // Squaring lets edges outweigh noise.
        if is_noisy { u64::from(a[1].abs_diff(b[1])).pow(2) } else { u64::from(a != b) }
    };
    let (mut across, mut down) = (vec![0; width as usize], vec![0; height as usize]);
    let mut pacer = Pacer::new(picture.size().area() / 16);
    for y in 0..height {
        let (row, above) = (picture.row(y), picture.row(y.saturating_sub(1)));
        down[y as usize] = row.iter().zip(above).map(|(a, b)| differ(a, b)).sum();
        if y == 0 || down[y as usize] > 0 && (!is_noisy || y % height.div_ceil(NOISY_ROWS) == 0) {
            across[1..]
                .iter_mut()
                .zip(row.iter().zip(&row[1..]))
                .for_each(|(sum, (a, b))| *sum += differ(a, b));
        }
        pacer.count((width / 16 + 1).into()).await;
        // Two changes side by side rule out every enlargement.
        if !is_noisy && y % 64 == 63 && across.windows(2).any(|pair| pair[0] > 0 && pair[1] > 0) {
            break;
        }
    }
    [across, down]
}

/// The place within a block at which the pixels change most, and the most change at any other place as a share of it.
fn phase(changes: &[u64], factor: u32) -> (u32, f64) {
    let at = |phase: u32| changes.iter().skip(phase as usize).step_by(factor as usize).sum();
    let mut sums: Vec<(u64, u32)> = (0..factor).map(|phase| (at(phase), phase)).collect();
    sums.sort_by_key(|&(sum, _)| std::cmp::Reverse(sum));
    (sums[0].1, sums.get(1).map_or(0, |second| second.0) as f64 / sums[0].0.max(1) as f64)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enlargement {
    pub factor: u32,
    /// How much of the first column and row of blocks was cropped away.
    cropped: Point,
    /// Whether each block is of exactly one colour.
    is_exact: bool,
}

impl Enlargement {
    /// Measures a picture for the `stated` factor, or else for the greatest that fits it.
    pub async fn of(picture: &Bitmap, stated: Option<u32>, is_noisy: bool) -> Self {
        if stated == Some(1) {
            return Self { factor: 1, cropped: Point::default(), is_exact: true };
        }
        let changes = changes(picture, is_noisy).await;
        let phases = |factor| changes.each_ref().map(|changes| phase(changes, factor));
        let fits = |factor| phases(factor).iter().all(|&(_, rest)| rest <= if is_noisy { 0.2 } else { 0.0 });
        let guess =
            || (2..=4 * GREATEST_GUESS).rfind(|&factor| fits(factor)).filter(|&it| it <= GREATEST_GUESS);
        let factor = stated.or_else(guess).unwrap_or(1).max(1);
        let [x, y] = phases(factor).map(|(phase, _)| ((factor - phase) % factor) as i32);
        Self { factor, cropped: Point::new(x, y), is_exact: factor == 1 || !is_noisy && fits(factor) }
    }

    /// The picture with one pixel for each block, the cropped ones included.
    pub async fn undo(self, picture: &Bitmap) -> Bitmap {
        let (Size { width, height }, factor) = (picture.size(), self.factor);
        let (left, top) = (self.cropped.x as u32, self.cropped.y as u32);
        let mut small =
            Bitmap::new(Size::new((width + left).div_ceil(factor), (height + top).div_ceil(factor)));
        let span = |at: u32, cropped: u32, length: u32| {
            (at * factor).saturating_sub(cropped)..((at + 1) * factor - cropped).min(length)
        };
        let mut pacer = Pacer::new(picture.size().area() / 16);
        for y in 0..small.size().height {
            let rows = span(y, top, height);
            for (pixel, x) in small.row_mut(y).iter_mut().zip(0..) {
                let columns = span(x, left, width);
                let block =
                    rows.clone().flat_map(|y| &picture.row(y)[columns.start as usize..columns.end as usize]);
                *pixel = if self.is_exact {
                    picture.row(rows.start)[columns.start as usize]
                } else {
                    average(block)
                };
            }
            pacer.count((width * factor / 16 + 1).into()).await;
        }
        small
    }
}

/// Colours count as far as they are opaque.
fn average<'a>(pixels: impl Iterator<Item = &'a [u8; 4]>) -> [u8; 4] {
    let (mut sums, mut count) = ([0u32; 4], 0);
    for pixel in pixels {
        (0..3).for_each(|channel| sums[channel] += u32::from(pixel[channel]) * u32::from(pixel[3]));
        (sums[3], count) = (sums[3] + u32::from(pixel[3]), count + 1);
    }
    let weights = [sums[3], sums[3], sums[3], count];
    std::array::from_fn(|channel| ((sums[channel] + weights[channel] / 2) / weights[channel].max(1)) as u8)
}
