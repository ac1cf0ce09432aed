//! Guesses how a sheet is cut from its picture.
//!
//! Each possible grid is scored by a weighted sum of clues. `docs/cut-up-art.md` says how the weights were fitted.

use super::period::Period;
use super::seams::Seams;
use retile_model::{Bitmap, Size, pace};

/// The pairs of margin and spacing that are tried.
const GAPS: [(u32, u32); 9] = [(0, 0), (0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (1, 0), (2, 4), (0, 4)];
/// The tiles that are tried besides squares.
const TALL: [(u32, u32); 8] =
    [(8, 16), (16, 24), (16, 32), (24, 32), (32, 48), (32, 64), (32, 96), (32, 128)];

/// Lines that stand out less than this are chance.
const FAINT: f32 = 0.01;
/// A grid that is unusual, or leaves an edge over, needs lines that stand out by this much.
const CLEAR: f32 = 0.08;
/// The weights of [`evidence`], for each of the seams' signs.
const EVIDENCE_WEIGHTS: [[f32; 8]; 4] = [
    [0.82, 0.58, 0.40, -0.87, 0.45, 1.98, -1.10, -0.20],
    [0.65, 0.37, 0.54, 1.53, -1.02, 1.46, -1.09, -0.01],
    [0.11, 0.47, -0.44, 0.46, -0.18, 0.99, -0.52, -0.12],
    [0.03, -0.33, -1.22, -1.33, 0.41, 0.06, -1.41, -1.42],
];
const HABIT_WEIGHTS: [f32; 19] = [
    1.02, 2.48, 3.34, 2.69, 2.09, -3.28, -1.48, -3.37, -4.92, -1.87, 0.89, 1.54, -0.76, 1.04, 0.41, -0.83,
    0.44, -0.19, 1.56,
];
const REPEAT_WEIGHTS: [f32; 3] = [1.79, -1.78, 0.15];

/// A grid along one axis of a picture.
#[derive(Clone, Copy)]
struct Axis<'a> {
    seams: &'a Seams,
    side: usize,
    margin: usize,
    spacing: usize,
}

fn mean(numbers: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), number| (sum + number, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The logarithm of a ratio of two strengths, which faint ones do not sway.
fn contrast(ours: f32, theirs: f32) -> f32 {
    ((ours + 0.3) / (theirs + 0.3)).ln()
}

impl Axis<'_> {
    fn room(self) -> usize {
        (self.seams.plainness.len() + self.spacing).saturating_sub(self.margin)
    }

    fn tiles(self) -> usize {
        self.room() / (self.side + self.spacing)
    }

    /// The pixels after the last tile, or after its gap if it has a whole one.
    fn rest(self) -> usize {
        self.room() % (self.side + self.spacing)
    }

    fn leaves_an_edge(self) -> bool {
        ![0, self.margin, self.spacing].contains(&self.rest())
    }

    /// Where each tile but the first starts.
    fn starts(self) -> impl Iterator<Item = usize> {
        (1..self.tiles()).map(move |tile| self.margin + tile * (self.side + self.spacing))
    }

    /// Whether each gap repeats the edges of its two tiles.
    fn is_extruded(self) -> bool {
        let changes = &self.seams.signs[0];
        self.starts().all(|at| changes[at] + changes[at - self.spacing] == 0.0)
            && self.starts().any(|at| changes[at - self.spacing / 2] > 0.0)
    }

    /// A sign's strength on each of the grid's lines. An extruded gap has its seam in the middle.
    fn lines(self, sign: usize) -> impl Iterator<Item = f32> {
        let (sign, gap) = (&self.seams.signs[sign], self.spacing);
        self.starts().map(move |at| sign[at].midpoint(sign[at - gap]).max(sign[at - gap / 2]))
    }

    /// A sign's strength on the lines that cut each tile into `parts`.
    fn within(self, sign: usize, parts: usize) -> impl Iterator<Item = f32> {
        let inner = move |start| (1..parts).map(move |part| start + self.side * part / parts);
        [self.margin]
            .into_iter()
            .chain(self.starts())
            .flat_map(inner)
            .map(move |at| self.seams.signs[sign][at])
    }

    /// How far each of the grid's lines stands out from the lines near it, from −1 to 1.
    fn sharpness(self, sign: usize) -> impl Iterator<Item = f32> {
        self.starts().zip(self.lines(sign)).map(move |(at, own)| {
            let (sign, before) = (&self.seams.signs[sign], at - self.spacing);
            let near = (sign[before - 3] + sign[before - 2] + sign[at + 2] + sign[at + 3]) / 4.0;
            (own - near) / (own + near + 0.3)
        })
    }
}

/// The mean of something over both axes, or 0.
fn pooled<'a, I: Iterator<Item = f32>>(axes: [Axis<'a>; 2], of: impl Fn(Axis<'a>) -> I) -> f32 {
    mean(axes.into_iter().flat_map(of)).unwrap_or(0.0)
}

/// What one sign says of a grid: whether its lines are sharp and strong, whether they are stronger than those of a
/// finer grid, and whether a coarser grid would have only the strong ones.
fn evidence(axes: [Axis; 2], sign: usize) -> [f32; 8] {
    let count = (axes[0].tiles() + axes[1].tiles() - 2) as f32;
    let (own, trust) = (pooled(axes, |axis| axis.lines(sign)), count / (count + 4.0));
    let sharpness = pooled(axes, |axis| axis.sharpness(sign));
    let within = |parts| pooled(axes, |axis| axis.within(sign, parts));
    let between = |every: usize| {
        pooled(axes, |axis| axis.lines(sign).zip(1usize..).filter(move |it| it.1 % every > 0).map(|it| it.0))
    };
    let (finer, needed) = (within(2).max(within(3)), between(2).min(between(3)));
    let squares = mean(axes[1].within(sign, axes[1].side.div_ceil(axes[0].side)));
    [
        sharpness * trust,
        (sharpness * count.sqrt()).asinh(),
        contrast(own, 1.0) * trust,
        contrast(own, finer) * trust,
        contrast(finer, 1.0).max(0.0),
        contrast(needed, own) * trust,
        contrast(needed, 1.0).min(0.5) * trust,
        squares.map_or(0.0, |squares| contrast(mean(axes[1].lines(sign)).unwrap_or(squares), squares)),
    ]
}

/// RPG Maker's sheets have 8 or 16 tiles of 32 or 48 pixels across.
fn is_makers([across, down]: [Axis; 2]) -> bool {
    across.margin + across.spacing + across.rest() + down.rest() == 0
        && across.side == down.side
        && [32, 48].contains(&across.side)
        && [8, 16].contains(&across.tiles())
}

/// What a grid's numbers and its gaps say.
fn habits(axes: [Axis; 2]) -> [f32; 19] {
    let [across @ Axis { side, margin, spacing, .. }, down] = axes;
    let (tiles, has_gaps) = ((across.tiles() * down.tiles()) as f32, margin + spacing > 0);
    let plainness = |back| pooled(axes, |axis| axis.starts().map(move |at| axis.seams.plainness[at - back]));
    [
        f32::from(side == 8),
        f32::from(side == 16),
        f32::from(side == 32),
        f32::from(side == 24 || side == 48),
        f32::from(side == 64 || side == 128),
        f32::from(side != down.side),
        f32::from(across.leaves_an_edge()),
        f32::from(down.leaves_an_edge()),
        f32::from(has_gaps),
        f32::from(spacing > 2),
        f32::from(has_gaps && across.rest() == margin && down.rest() == margin),
        f32::from(spacing > 0 && (1..=spacing).all(|back| plainness(back) > 0.995)),
        // Where every tile ends in a plain line, that line is likelier a part of the gap.
        f32::from(plainness(spacing + 1) > 0.99),
        f32::from(is_makers(axes)),
        (16.0 / tiles).ln().max(0.0),
        (tiles / 512.0).ln().max(0.0),
        tiles.ln(),
        f32::from(margin > spacing),
        f32::from(margin > 0 && spacing == 2 * margin && axes.iter().all(|axis| axis.is_extruded())),
    ]
}

/// How well the picture's parts repeat at the grid's step, at twice that, and at half of it.
fn repeats([across, down]: [Axis; 2], periods: &[Period; 2]) -> [f32; 3] {
    let patches = (periods[0].patches + periods[1].patches) as f32 + 15.0;
    [2, 4, 1].map(|halves| {
        let step = |axis: Axis| (axis.side + axis.spacing) * halves / 2;
        3.0 * (periods[0].support(step(across)) + periods[1].support(step(down))) / patches
    })
}

/// A tile size, a margin and a spacing.
type Grid = (Size, u32, u32);

/// How likely a grid is. `None` unless it gives several tiles and something in the picture suggests it.
fn score(seams: &[Seams; 2], periods: &[Period; 2], (tile, margin, spacing): Grid) -> Option<f32> {
    let axis = |seams, side: u32| Axis {
        seams,
        side: side as usize,
        margin: margin as usize,
        spacing: spacing as usize,
    };
    let axes = [axis(&seams[0], tile.width), axis(&seams[1], tile.height)];
    if axes[0].tiles() * axes[1].tiles() < 2 {
        return None;
    }
    let evidence = [0, 1, 2, 3].map(|sign| evidence(axes, sign));
    // A line between tiles has more seams than those near it, and crosses fewer things.
    let sharpest = evidence[..3].iter().map(|clues| clues[0]).fold(-evidence[3][0], f32::max);
    let is_plain =
        margin + spacing == 0 && tile.width.is_multiple_of(8) && axes.iter().all(|axis| axis.rest() == 0);
    let clues = evidence.as_flattened().iter().copied().chain(habits(axes)).chain(repeats(axes, periods));
    let weights = EVIDENCE_WEIGHTS.as_flattened().iter().chain(&HABIT_WEIGHTS).chain(&REPEAT_WEIGHTS);
    (is_makers(axes) || sharpest > if is_plain { FAINT } else { CLEAR })
        .then(|| clues.zip(weights).map(|(clue, weight)| clue * weight).sum())
}

/// Up to four tile sizes, each with its margin and spacing, the likeliest first.
pub async fn grid_guesses(picture: &Bitmap) -> Vec<Grid> {
    let (seams, periods) = (Seams::of(picture), Period::of(picture, 0).await);
    pace::pause(0, 1).await;
    let squares =
        (8..=128).flat_map(|side| GAPS.map(|(margin, spacing)| (Size::square(side), margin, spacing)));
    let grids = squares.chain(TALL.map(|(width, height)| (Size::new(width, height), 0, 0)));
    let mut scored = Vec::from_iter(grids.filter_map(|grid| Some((score(&seams, &periods, grid)?, grid))));
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(4).map(|(_, grid)| grid).collect()
}
