//! Finds the widths of the pictures that a row of tiles was cut from, by how well the tiles' edges join.

use super::joins::{CLEAR_GAIN, Joins};
use retile_model::pace::Pacer;
use retile_model::{Arrangement, Run};

/// What a tile that belongs to no picture costs, so that a plain sky stays with its picture.
const LOOSE_COST: i32 = 6;
/// The width of tiles that belong to no picture, unless a picture is wider.
const LOOSE_COLUMNS: usize = 8;
/// The colours change this much within a picture too.
const SLIGHT_BREAK: f32 = 2.0;

impl Joins {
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
        above.sum::<i32>() - (first..picture.end).step_by(width).map(|at| self.partings[at]).sum::<i32>()
    }

    /// The width of the whole set, where that does nearly as well for each picture as its own.
    async fn one_width(&self, pictures: &[Picture]) -> Option<usize> {
        let (mut best, mut pacer) = ((i32::MIN, 0), Pacer::new((self.count * self.widest / 8) as u64));
        for width in 1..=self.widest.min(self.count / 2) {
            let score = self.score(Picture { start: 0, end: self.count, width }, 0, width);
            // Tiles whose rows are all whole are likelier to be one picture.
            best = best.max((
                score + if self.count.is_multiple_of(width) { CLEAR_GAIN + 3 * self.count as i32 } else { 0 },
                width,
            ));
            pacer.count(self.count as u64 / 8).await;
        }
        let serves = |&picture: &Picture| {
            let (own, shared) =
                (self.score(picture, picture.start, picture.width), self.score(picture, 0, best.1));
            own - shared < CLEAR_GAIN / 2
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
            loose = loose.max((best[end - 1].0 - self.run_costs[end - 1] - CLEAR_GAIN, end - 1));
            loose.0 -= LOOSE_COST;
            let mut chosen = (loose.0, Picture { start: loose.1, end, width: 0 });
            for width in 2..=widest.min(end) {
                let row = end - width;
                last_row[width] += self.above(end - 1, width);
                last_row[width] -= row.checked_sub(1).map_or(0, |at| self.above(at, width));
                let Some(first) = row.checked_sub(width) else { continue };
                let fresh =
                    (best[first].0 - self.run_costs[first] - 2 * width as i32 - self.partings[first], first);
                let state = &mut open[width][end % width];
                let (score, start) = state.filter(|(score, _)| *score >= fresh.0).unwrap_or(fresh);
                let score = score + last_row[width] - self.partings[row];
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
        pictures.dedup_by(|next, picture| self.as_one(*picture, *next).map(|both| *picture = both).is_some());
        pictures
    }

    /// Two pictures as one, if the narrower is whole rows of the other in the same colours. A plain sky or ground joins
    /// up at any width, and best at a small one, whose first row is short.
    fn as_one(&self, first: Picture, second: Picture) -> Option<Picture> {
        let [narrow, wide] = if first.width < second.width { [first, second] } else { [second, first] };
        let is_one = first.end == second.start
            && self.breaks[second.start] < SLIGHT_BREAK
            && (narrow.end - narrow.start).is_multiple_of(wide.width);
        is_one.then_some(Picture { start: first.start, end: second.end, width: wide.width })
    }
}

#[derive(Clone, Copy)]
struct Picture {
    start: usize,
    end: usize,
    /// 0 for loose tiles.
    width: usize,
}
