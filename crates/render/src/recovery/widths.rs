//! Finds the widths of the pictures that a row of tiles was cut from, by how well the tiles' edges join.

use super::matching::difference;
use retile_model::pace::Pacer;
use retile_model::{Arrangement, Bitmap, Point, Run};

/// The greatest width that is tried. A very large set gets a smaller one, to keep to [`MOST_JOINS`].
const WIDEST: usize = 256;
const MOST_JOINS: usize = 1 << 23;
/// The most pixels of an edge that are compared.
const EDGE: usize = 32;
/// Joins are rated in these parts of a natural logarithm.
const UNIT: f32 = 32.0;
/// What the joins must gain for one more run to be believed.
const RUN_COST: i32 = 96;
/// What a tile that belongs to no picture costs, so that a plain sky stays with its picture.
const LOOSE_COST: i32 = 2;
/// The width of tiles that belong to no picture, unless a picture is wider.
const LOOSE_COLUMNS: usize = 8;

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

/// How well each tile joins the tiles before it. Above 0 is better than chance.
pub struct Joins {
    count: usize,
    widest: usize,
    /// For each tile and each width, the rating of the tile that would lie above it.
    above: Vec<i8>,
    /// For each tile, the rating of the one before it as its left neighbour.
    beside: Vec<i8>,
}

impl Joins {
    pub async fn of(tiles: &[Edges]) -> Self {
        let count = tiles.len();
        let widest = (MOST_JOINS / count.max(1)).clamp(32, WIDEST).min(count.saturating_sub(1));
        let mut joins = Self { count, widest, above: vec![0; count * widest], beside: vec![0; count] };
        let (mut pacer, mut distances) = (Pacer::new((count * widest) as u64), Vec::new());
        for (at, tile) in tiles.iter().enumerate().skip(1) {
            // Later tiles are rivals too, since the first rows have few tiles before them.
            let others = || tiles[..at].iter().rev().take(widest).chain(tiles[at + 1..].iter().take(16));
            distances.clear();
            distances.extend(others().map(|other| distance(&other.bottom, &tile.top)));
            let row = &mut joins.above[at * widest..][..widest.min(at)];
            row.iter_mut().zip(ratings(&distances)).for_each(|(join, rating)| *join = rating);
            distances.clear();
            distances.extend(others().take(32).map(|other| distance(&other.right, &tile.left)));
            joins.beside[at] = ratings(&distances).next().unwrap_or(0);
            pacer.count(widest as u64).await;
        }
        joins
    }

    fn above(&self, at: usize, width: usize) -> i32 {
        if (1..=self.widest.min(at)).contains(&width) {
            self.above[at * self.widest + width - 1].into()
        } else {
            0
        }
    }

    /// What it costs to start a row at a tile: nothing, unless that parts it from its left neighbour.
    fn parting(&self, at: usize) -> i32 {
        i32::from(self.beside[at].max(0)) / 2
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
        gain > 2 * RUN_COST && gain > changed * UNIT as i32 / 8
    }

    /// For each tile, how many positions earlier the tile above it is. 0 in the first row of a run.
    fn rows_above(&self, runs: &[Run]) -> impl Iterator<Item = usize> {
        (0..self.count as u32).map(move |at| {
            let run = runs[..runs.partition_point(|run| run.start <= at)].last();
            run.filter(|run| at - run.start >= run.columns).map_or(0, |run| run.columns as usize)
        })
    }

    /// The runs that explain the joins best. Empty where no tiles join up.
    pub async fn runs(&self) -> Vec<Run> {
        let pictures = self.pictures().await;
        if let Some(width) = self.one_width(&pictures).await {
            return vec![Run::new(0, width as u32)];
        }
        let Some(widest) = pictures.iter().map(|picture| picture.width).max() else { return Vec::new() };
        let loose =
            |start: usize, count: usize| Run::new(start as u32, widest.max(LOOSE_COLUMNS).min(count) as u32);
        let (mut runs, mut end) = (Vec::new(), 0);
        for (index, picture) in pictures.iter().enumerate() {
            let Picture { mut start, width, .. } = *picture;
            let joins = |below: std::ops::Range<usize>| below.map(|at| self.above(at, width)).sum::<i32>();
            // Fewer tiles than a row, before or after the whole rows, may be the rest of a row.
            let before = start - end;
            let is_indented = (1..width).contains(&before) && joins(end + width..start + width) > 0;
            if is_indented {
                start = end;
            } else if before > 0 {
                runs.push(loose(end, before));
            }
            let indent = if is_indented { width - before } else { 0 };
            runs.push(Run { start: start as u32, columns: width as u32, indent: indent as u32 });
            let next = pictures.get(index + 1).map_or(self.count, |next| next.start);
            let is_continued =
                next - picture.end < width && (next == self.count || joins(picture.end..next) > 0);
            end = if is_continued { next } else { picture.end };
        }
        runs.extend((end < self.count).then(|| loose(end, self.count - end)));
        // A run that only goes on with the rows of the one before it is no run of its own.
        runs.dedup_by(|next, run| {
            next.columns == run.columns
                && next.indent == 0
                && (next.start - run.start + run.indent).is_multiple_of(run.columns)
        });
        let fits = Arrangement::new(&runs, self.count).places() <= retile_model::limits::SHEET_PLACES;
        if fits { runs } else { Vec::new() }
    }

    /// The score of a picture's tiles if the rows of this width start at `origin`.
    fn score(&self, picture: Picture, origin: usize, width: usize) -> i32 {
        let above = (picture.start + picture.width.min(width)..picture.end).map(|at| self.above(at, width));
        let first = origin + (picture.start - origin).next_multiple_of(width);
        above.sum::<i32>() - (first..picture.end).step_by(width).map(|at| self.parting(at)).sum::<i32>()
    }

    /// The width of the whole set, where that does nearly as well for each picture as its own.
    async fn one_width(&self, pictures: &[Picture]) -> Option<usize> {
        let (mut best, mut pacer) = ((i32::MIN, 0), Pacer::new((self.count * self.widest / 8) as u64));
        for width in 1..=self.widest.min(self.count / 2) {
            let score = self.score(Picture { start: 0, end: self.count, width }, 0, width);
            // Tiles whose rows are all whole are likelier to be one picture.
            best = best.max((
                score + if self.count.is_multiple_of(width) { RUN_COST + 3 * self.count as i32 } else { 0 },
                width,
            ));
            pacer.count(self.count as u64 / 8).await;
        }
        let serves = |&picture: &Picture| {
            let (own, shared) =
                (self.score(picture, picture.start, picture.width), self.score(picture, 0, best.1));
            own - shared < RUN_COST + 4 * (picture.end - picture.start) as i32
        };
        (best.1 > 0 && (best.0 > 0 || !pictures.is_empty()) && pictures.iter().all(serves)).then_some(best.1)
    }

    /// Divides the tiles into pictures of at least two whole rows, and loose tiles, for the best sum of joins.
    async fn pictures(&self) -> Vec<Picture> {
        let (count, widest) = (self.count, self.widest.min(self.count / 2));
        // The best score of the tiles before each position, with the picture that ends there.
        let mut best: Vec<(i32, Picture)> = vec![(0, Picture { start: 0, end: 0, width: 0 })];
        // For each width and each column at which its rows may end, the best picture that is still open.
        let mut open: Vec<Vec<Option<(i32, usize)>>> = (0..=widest).map(|width| vec![None; width]).collect();
        let (mut last_row, mut loose) = (vec![0; widest + 1], (i32::MIN, 0));
        let mut pacer = Pacer::new((count * widest) as u64);
        for end in 1..=count {
            loose = loose.max((best[end - 1].0 - RUN_COST, end - 1));
            loose.0 -= LOOSE_COST;
            let mut chosen = (loose.0, Picture { start: loose.1, end, width: 0 });
            for width in 2..=widest.min(end) {
                let row = end - width;
                last_row[width] += self.above(end - 1, width);
                last_row[width] -= row.checked_sub(1).map_or(0, |at| self.above(at, width));
                let Some(first) = row.checked_sub(width) else { continue };
                let fresh = (best[first].0 - RUN_COST - 2 * width as i32 - self.parting(first), first);
                let state = &mut open[width][end % width];
                let (score, start) = state.filter(|(score, _)| *score >= fresh.0).unwrap_or(fresh);
                let score = score + last_row[width] - self.parting(row);
                *state = Some((score, start));
                if score > chosen.0 {
                    chosen = (score, Picture { start, end, width });
                }
            }
            best.push(chosen);
            pacer.count(widest as u64).await;
        }
        let (mut pictures, mut end) = (Vec::new(), count);
        while end > 0 {
            pictures.extend(Some(best[end].1).filter(|picture| picture.width > 0));
            end = best[end].1.start;
        }
        pictures.reverse();
        pictures
    }
}

#[derive(Clone, Copy)]
struct Picture {
    start: usize,
    end: usize,
    /// 0 for loose tiles.
    width: usize,
}
