//! Rates how well the edges of a row of tiles join.

use super::breaks::{Colours, against_neighbours, breaks};
use super::matching::difference;
use retile_model::pace::Pacer;
use retile_model::{Bitmap, Point, Run};

/// The greatest width that is tried. A very large set gets a smaller one, to keep to [`MOST_JOINS`].
const WIDEST: usize = 256;
const MOST_JOINS: usize = 1 << 23;
/// The most pixels of an edge that are compared.
const EDGE: usize = 32;
/// Joins are rated in these parts of a natural logarithm.
const UNIT: f32 = 32.0;
/// A gain in the joins that is more than chance.
pub(super) const CLEAR_GAIN: i32 = 96;
/// One more run costs so much amid plain tiles, so much less for each unit of a break in the colours, and at least so much.
const RUN_COST: f32 = 800.0;
const BREAK_GAIN: f32 = 120.0;
const LEAST_RUN_COST: f32 = 20.0;

/// A tile's outermost pixels, as they are seen.
pub struct Edges {
    top: Edge,
    bottom: Edge,
    left: Edge,
    right: Edge,
}

type Edge = [[u8; 4]; EDGE];

impl Edges {
    pub fn of(tile: &Bitmap) -> Self {
        let (width, height) = (tile.size().width as i32, tile.size().height as i32);
        let edge = |length: i32, at: &dyn Fn(i32) -> Point| -> Edge {
            std::array::from_fn(|step| tile.get(at(step as i32 * length / EDGE as i32)))
        };
        Self {
            top: edge(width, &|x| Point::new(x, 0)),
            bottom: edge(width, &|x| Point::new(x, height - 1)),
            left: edge(height, &|y| Point::new(0, y)),
            right: edge(height, &|y| Point::new(width - 1, y)),
        }
    }

    fn colours(&self) -> Colours {
        [&self.top, &self.bottom, &self.left, &self.right].map(|edge| {
            [0, 1, 2, 3].map(|channel| {
                (edge.iter().map(|pixel| usize::from(pixel[channel])).sum::<usize>() / EDGE) as u8
            })
        })
    }
}

/// The logarithm of how much two edges differ.
fn distance(a: &Edge, b: &Edge) -> f32 {
    (difference(a, b) as f32 + EDGE as f32).ln()
}

/// Rates each of an edge's possible partners against the others. A plain edge fits many, and so says little.
fn ratings(distances: &[f32]) -> impl Iterator<Item = i8> {
    let mut sorted = distances.to_vec();
    sorted.sort_unstable_by(f32::total_cmp);
    let rivals = &sorted[1.min(sorted.len() - 1)..sorted.len().min(6)];
    let close = rivals.iter().sum::<f32>() / rivals.len() as f32;
    let usual = close + 0.6 * (sorted[sorted.len() / 2] - close).clamp(0.0, 1.0);
    distances.iter().map(move |distance| ((usual - distance).clamp(-0.25, 2.0) * UNIT) as i8)
}

/// What the joins must gain for a run that starts at a tile to be believed. Plain tiles join up by chance, so it is
/// most amid those. `steps` has each tile's distance from its left neighbour.
fn run_cost(at: usize, steps: &[f32], colour_break: f32) -> i32 {
    let near = &steps[at.saturating_sub(8)..steps.len().min(at + 8)];
    let detail = near.iter().sum::<f32>() / near.len() as f32 - (EDGE as f32).ln();
    let cost = (RUN_COST - BREAK_GAIN * colour_break) / (1.0 + 0.25 * detail.max(0.0));
    if at == 0 { 0 } else { cost.max(LEAST_RUN_COST) as i32 }
}

/// How well each tile joins the tiles before it. Above 0 is better than chance.
pub struct Joins {
    pub(super) count: usize,
    pub(super) widest: usize,
    /// For each tile and each width, the rating of the tile that would lie above it.
    above: Vec<i8>,
    /// What it costs to start a row at each tile. That is a gain where it fits its left neighbour worse than most do.
    pub(super) partings: Vec<i32>,
    /// What it costs to start a run at each tile.
    pub(super) run_costs: Vec<i32>,
    /// How much the colours change for good before each tile.
    pub(super) breaks: Vec<f32>,
}

impl Joins {
    pub async fn of(tiles: &[Edges]) -> Self {
        let count = tiles.len();
        let widest = (MOST_JOINS / count.max(1)).clamp(32, WIDEST).min(count.saturating_sub(1));
        let (mut above, mut beside, mut steps) = (vec![0; count * widest], vec![0; count], vec![0.0; count]);
        let (mut pacer, mut distances) = (Pacer::new((count * widest) as u64), Vec::new());
        let mut colours = Vec::from_iter(tiles.first().map(Edges::colours));
        for (at, tile) in tiles.iter().enumerate().skip(1) {
            colours.push(tile.colours());
            // Later tiles are rivals too, since the first rows have few tiles before them.
            let others = || tiles[..at].iter().rev().take(widest).chain(tiles[at + 1..].iter().take(16));
            distances.clear();
            distances.extend(others().map(|other| distance(&other.bottom, &tile.top)));
            let row = &mut above[at * widest..][..widest.min(at)];
            row.iter_mut().zip(ratings(&distances)).for_each(|(join, rating)| *join = rating);
            distances.clear();
            distances.extend(others().take(32).map(|other| distance(&other.right, &tile.left)));
            (beside[at], steps[at]) = (ratings(&distances).next().unwrap_or(0), distances[0]);
            pacer.count(widest as u64).await;
        }
        // The first tile has no left neighbour, and must not make the next ones look rough.
        if let [first, second, ..] = &mut steps[..] {
            *first = *second;
        }
        let parting =
            |(rating, step): (i8, f32)| i32::from(rating.max(0)) / 4 - (8.0 * step.clamp(-1.0, 1.0)) as i32;
        let partings = beside.into_iter().zip(against_neighbours(&steps, 3, 1.0)).map(parting).collect();
        let breaks = breaks(&colours).await;
        let run_costs = (0..count).map(|at| run_cost(at, &steps, breaks[at])).collect();
        Self { count, widest, above, partings, run_costs, breaks }
    }

    pub(super) fn above(&self, at: usize, width: usize) -> i32 {
        if (1..=self.widest.min(at)).contains(&width) {
            self.above[at * self.widest + width - 1].into()
        } else {
            0
        }
    }

    /// Whether one layout joins the tiles so much better than another that it is worth suggesting.
    pub fn is_clearly_better(&self, ours: &[Run], theirs: &[Run]) -> bool {
        let (mut gain, mut changed) = (0, 0);
        for (at, (ours, theirs)) in self.rows_above(ours).zip(self.rows_above(theirs)).enumerate() {
            if ours != theirs && ours > 0 {
                gain += self.above(at, ours) - self.above(at, theirs).max(0);
                changed += 1;
            }
        }
        gain > 2 * CLEAR_GAIN && gain > changed * UNIT as i32 / 8
    }

    /// For each tile, how many positions earlier the tile above it is. 0 in the first row of a run.
    fn rows_above(&self, runs: &[Run]) -> impl Iterator<Item = usize> {
        (0..self.count as u32).map(move |at| {
            let run = runs[..runs.partition_point(|run| run.start <= at)].last();
            run.filter(|run| at - run.start >= run.columns).map_or(0, |run| run.columns as usize)
        })
    }
}
