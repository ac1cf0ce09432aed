//! Tells whether a cell of a picture shows a tile that is known already.

use crate::sprite::without_hidden_colour;
use retile_model::{Bitmap, Orientation, Rect, Rgba};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// Tiles are compared in parts of this side, so that a small thing on plain ground is not averaged away.
const PART: usize = 4;
/// The most known tiles that a cell is compared with, which keeps a picture without repeats quick.
const MOST_TRIES: usize = 1024;
/// Each way to flip or turn a tile, with the one that takes it back. The first four keep any tile's shape.
const WAYS: [[Orientation; 2]; 8] = {
    const fn mirror(turns: u8, horizontal: bool, vertical: bool) -> [Orientation; 2] {
        [Orientation::new(turns, horizontal, vertical); 2]
    }
    let (right, left) = (Orientation::new(1, false, false), Orientation::new(3, false, false));
    [
        mirror(0, false, false),
        mirror(0, true, false),
        mirror(0, false, true),
        mirror(0, true, true),
        [right, left],
        [left, right],
        mirror(1, true, false),
        mirror(1, false, true),
    ]
};

pub(super) fn difference(a: &[Rgba], b: &[Rgba]) -> u32 {
    a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
}

/// A cell of a picture as it is seen. It is transparent past the picture's edges.
pub fn cell_of(picture: &Bitmap, rect: Rect) -> Bitmap {
    let mut cell = picture.crop(rect);
    cell.pixels_mut().iter_mut().for_each(|pixel| *pixel = without_hidden_colour(*pixel));
    cell
}

/// Whether a tile has too little contrast for a match to say much.
pub fn is_plain(tile: &Bitmap, tolerance: u8) -> bool {
    let first = tile.pixels().first().copied().unwrap_or_default();
    tile.pixels().iter().all(|pixel| difference(&[*pixel], &[first]) <= 12 * u32::from(tolerance))
}

/// Whether no part of two tiles differs by more than `tolerance` levels a colour on average.
fn is_near(a: &Bitmap, b: &Bitmap, tolerance: u8) -> bool {
    let width = a.size().width as usize;
    a.pixels().chunks(PART * width).zip(b.pixels().chunks(PART * width)).all(|(a, b)| {
        (0..width).step_by(PART).all(|x| {
            let (starts, length) = ((x..a.len()).step_by(width), PART.min(width - x));
            let allowed = 3 * u32::from(tolerance) * (starts.len() * length) as u32;
            starts.map(|at| difference(&a[at..][..length], &b[at..][..length])).sum::<u32>() <= allowed
        })
    })
}

/// The mean brightness of 4×4 parts of a tile. Tiles that are near each other have near sketches.
fn sketch(tile: &Bitmap) -> [u8; 16] {
    let (width, height) = (tile.size().width as usize, tile.size().height as usize);
    let (mut sums, mut counts) = ([0u32; 16], [0u32; 16]);
    for (y, row) in tile.pixels().chunks(width).enumerate() {
        for column in 0..4 {
            let (pixels, at) =
                (&row[column * width / 4..(column + 1) * width / 4], y * 4 / height * 4 + column);
            sums[at] +=
                pixels.iter().map(|it| u32::from(it[0]) + u32::from(it[1]) + u32::from(it[2])).sum::<u32>();
            counts[at] += 3 * pixels.len() as u32;
        }
    }
    std::array::from_fn(|at| (sums[at] / counts[at].max(1)) as u8)
}

fn brightness(sketch: &[u8; 16]) -> usize {
    sketch.iter().map(|&part| usize::from(part)).sum::<usize>() / 16
}

/// Distinct tiles of one size, numbered from 0 in the order in which they came.
pub struct Matcher {
    pub tiles: Vec<Bitmap>,
    tolerance: u8,
    matches_flips: bool,
    by_hash: FxHashMap<u64, Vec<usize>>,
    /// Filled only where there is a tolerance.
    by_brightness: Vec<Vec<([u8; 16], usize)>>,
}

impl Matcher {
    pub fn new(tolerance: u8, matches_flips: bool) -> Self {
        Self {
            tiles: Vec::new(),
            tolerance,
            matches_flips,
            by_hash: FxHashMap::default(),
            by_brightness: vec![Vec::new(); 256],
        }
    }

    pub fn add(&mut self, tile: Bitmap) -> usize {
        let number = self.tiles.len();
        self.by_hash.entry(FxBuildHasher.hash_one(tile.bytes())).or_default().push(number);
        if self.tolerance > 0 {
            let sketch = sketch(&tile);
            self.by_brightness[brightness(&sketch)].push((sketch, number));
        }
        self.tiles.push(tile);
        number
    }

    /// The tile that a cell shows, and how it is turned there.
    pub fn find(&self, cell: &Bitmap) -> Option<(usize, Orientation)> {
        let upright = self.find_upright(cell).map(|tile| (tile, Orientation::UPRIGHT));
        let ways = if cell.size().width == cell.size().height { &WAYS[1..] } else { &WAYS[1..4] };
        let mut ways = ways.iter().filter(|_| self.matches_flips);
        upright
            .or_else(|| ways.find_map(|&[way, back]| Some((self.find_upright(&cell.oriented(back))?, way))))
    }

    /// The first of the `whole` first tiles that shows what a cell does in the part of it that is `seen`.
    pub fn complete(&self, cell: &Bitmap, seen: Rect, whole: usize) -> Option<usize> {
        let (columns, allowed) =
            (seen.x as usize..seen.right() as usize, 3 * u32::from(self.tolerance) * seen.width);
        self.tiles[..whole].iter().position(|tile| {
            (seen.y as u32..seen.bottom() as u32)
                .all(|y| difference(&tile.row(y)[columns.clone()], &cell.row(y)[columns.clone()]) <= allowed)
        })
    }

    fn find_upright(&self, cell: &Bitmap) -> Option<usize> {
        let alike = self.by_hash.get(&FxBuildHasher.hash_one(cell.bytes()));
        let same =
            alike.into_iter().flatten().copied().find(|&tile| self.tiles[tile].bytes() == cell.bytes());
        if same.is_some() || self.tolerance == 0 {
            return same;
        }
        let ours = sketch(cell);
        let (middle, reach) = (brightness(&ours), usize::from(self.tolerance));
        let levels = (1..=2 * reach + 1)
            .map(|step| if step % 2 == 0 { middle + step / 2 } else { middle.wrapping_sub(step / 2) });
        let known = levels.filter_map(|level| self.by_brightness.get(level)).flatten().take(MOST_TRIES);
        let apart =
            |theirs: &[u8; 16]| ours.iter().zip(theirs).map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0);
        let near = known.map(|(theirs, tile)| (apart(theirs), *tile));
        let mut near = Vec::from_iter(near.filter(|&(apart, _)| apart <= self.tolerance.saturating_add(1)));
        near.sort_unstable();
        near.into_iter()
            .take(32)
            .map(|(_, tile)| tile)
            .find(|&tile| is_near(&self.tiles[tile], cell, self.tolerance))
    }
}
