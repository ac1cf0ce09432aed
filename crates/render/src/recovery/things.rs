//! Finds the things that are drawn on a sheet's background, and tells how they sit in the cells of a grid.

use super::grid_lines::Axis;
use crate::sprite::without_hidden_colour;
use retile_model::{Bitmap, Rgba, Size};
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;

/// The side of the part of a large sheet that is looked at.
const WINDOW: u32 = 768;
const MOST_THINGS: usize = 400;
const MOST_CORNERS: usize = 4000;
/// Anything narrower is a speck, and a shorter side of a thing is a step in a curve.
const SMALLEST: usize = 4;
/// As many as one walking character has. Fewer things fit some grid by chance.
const FEWEST_FIGURES: usize = 12;

pub struct Things {
    /// Where each thing starts and ends, across and down.
    boxes: Vec<[[usize; 2]; 2]>,
    /// The ends of the straight parts of their outlines.
    corners: Vec<[usize; 2]>,
}

/// Shares of all things.
#[derive(Default)]
pub struct Seating {
    /// They take no more cells than their size needs, beyond chance.
    pub snug: f32,
    /// They lie in the middle of their cells, beyond chance.
    pub centred: f32,
    pub in_one_cell: f32,
    /// Their middle is in the same cell as that of another.
    pub sharing: f32,
}

/// The box of the pixels that hang together with the one at `first`. They are taken out of `drawn`.
fn take_thing(drawn: &mut [bool], width: usize, first: usize) -> [[usize; 2]; 2] {
    let (height, mut open, mut bounds) = (drawn.len() / width, vec![first], [[usize::MAX, 0]; 2]);
    while let Some(at) = open.pop() {
        if !drawn[at] {
            continue;
        }
        let (x, y) = (at % width, at / width);
        let row = &mut drawn[y * width..][..width];
        let left = row[..x].iter().rposition(|&it| !it).map_or(0, |gap| gap + 1);
        let right = row[x..].iter().position(|&it| !it).map_or(width, |gap| x + gap);
        row[left..right].fill(false);
        let [across, down] = bounds;
        bounds = [[across[0].min(left), across[1].max(right)], [down[0].min(y), down[1].max(y + 1)]];
        for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < height) {
            let touching = y * width + left.saturating_sub(1)..y * width + width.min(right + 1);
            open.extend(touching.clone().filter(|&at| drawn[at] && (at == touching.start || !drawn[at - 1])));
        }
    }
    bounds
}

fn corners(drawn: &[bool], width: usize) -> Vec<[usize; 2]> {
    let (mut corners, mut upright) = (Vec::new(), vec![0; width]);
    for y in 1..drawn.len() / width {
        let mut level = 0;
        for (x, upright) in upright.iter_mut().enumerate().skip(1) {
            let at = y * width + x;
            if drawn[at] != drawn[at - width] {
                level += 1;
            } else if let length @ SMALLEST.. = std::mem::take(&mut level) {
                corners.extend([[x - length, y], [x, y]]);
            }
            if drawn[at] != drawn[at - 1] {
                *upright += 1;
            } else if let length @ SMALLEST.. = std::mem::take(upright) {
                corners.extend([[x, y - length], [x, y]]);
            }
        }
    }
    corners.truncate(MOST_CORNERS);
    corners
}

impl Things {
    pub fn of(picture: &Bitmap, background: Rgba) -> Self {
        let (width, height) = (picture.size().width.min(WINDOW) as usize, picture.size().height.min(WINDOW));
        let pixels = (0..height).flat_map(|y| &picture.row(y)[..width]);
        let mut drawn = Vec::from_iter(pixels.map(|&pixel| without_hidden_colour(pixel) != background));
        let corners = corners(&drawn, width.max(1));
        let boxes = (0..drawn.len())
            .filter_map(|at| if drawn[at] { Some(take_thing(&mut drawn, width, at)) } else { None })
            .filter(|sides| sides.iter().all(|[start, end]| end - start >= SMALLEST));
        Self { boxes: boxes.take(MOST_THINGS).collect(), corners }
    }

    /// How many more corners lie on the corners of the grid's tiles than chance would put there.
    pub fn corners_on(&self, axes: [Axis; 2]) -> f32 {
        let is_on = |axis: Axis, at: usize| [0, axis.side].contains(&(axis.shifted(at) % axis.step()));
        let found = self.corners.iter().filter(|&&[x, y]| is_on(axes[0], x) && is_on(axes[1], y)).count();
        let chance = axes.map(|axis| (1 + axis.spacing.min(1)) as f32 / axis.step() as f32);
        (found as f32 - self.corners.len() as f32 * chance[0] * chance[1]).max(0.0)
    }

    /// The smallest cell that divides the sheet and cuts next to nothing, if nearly every thing has one to itself.
    pub fn figure_cell(&self, sheet: Size, sides: RangeInclusive<u32>) -> Option<Size> {
        let side = |way: usize, length: u32| {
            let mut dividing =
                sides.clone().filter(|&side| length.is_multiple_of(side)).map(|side| side as usize);
            dividing.find(|side| {
                let cut = self.boxes.iter().filter(|it| it[way][0] / side != (it[way][1] - 1) / side);
                cut.count() * 20 <= self.boxes.len()
            })
        };
        let (width, height) = (side(0, sheet.width)?, side(1, sheet.height)?);
        let cells = FxHashSet::from_iter(self.boxes.iter().map(|[x, y]| (x[0] / width, y[0] / height))).len();
        (cells >= FEWEST_FIGURES && cells * 20 >= self.boxes.len() * 17)
            .then(|| Size::new(width as u32, height as u32))
    }

    /// Whether at least half of the things lie within one tile of a grid.
    pub fn are_mostly_whole(&self, axes: [Axis; 2]) -> bool {
        let fits = |axis: Axis, [start, end]: [usize; 2]| {
            axis.shifted(start) % axis.step() + end - start <= axis.side
        };
        self.boxes.iter().filter(|[x, y]| fits(axes[0], *x) && fits(axes[1], *y)).count() * 2
            >= self.boxes.len()
    }

    pub fn seating(&self, axes: [Axis; 2]) -> Seating {
        // A few things more than there are keep a single one from deciding.
        let share = 1.0 / (self.boxes.len() + 3) as f32;
        let (mut seating, mut cells) = (Seating::default(), FxHashSet::default());
        for sides in &self.boxes {
            let [(x, columns), (y, rows)] = [0, 1].map(|way| {
                let ([start, end], step) = (sides[way].map(|at| axes[way].shifted(at)), axes[way].step());
                let (taken, needed) = (end.div_ceil(step) - start / step, (end - start).div_ceil(step));
                let chance = (needed * step - (end - start) + 1) as f32 / step as f32;
                seating.snug += (f32::from(taken == needed) - chance) * share / 2.0;
                let after = (end.next_multiple_of(step) - end).abs_diff(axes[way].spacing);
                let is_centred = after.abs_diff(start % step) <= 1;
                seating.centred += (f32::from(is_centred) - 3.0 / step as f32) * share / 2.0;
                (start.midpoint(end) / step, taken)
            });
            seating.in_one_cell += f32::from(columns * rows == 1) * share;
            seating.sharing += f32::from(!cells.insert((x, y))) * share;
        }
        seating
    }
}
