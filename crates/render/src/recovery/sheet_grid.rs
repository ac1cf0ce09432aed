//! Guesses how a sheet is cut from its picture.
//!
//! Each possible grid is scored by a weighted sum of clues. `docs/cut-up-art.md` says how the weights were fitted.

use super::grid_lines::{Axis, evidence, pooled};
use super::period::Period;
use super::seams::Seams;
use retile_model::{Bitmap, Size, pace};

const SIDES: std::ops::RangeInclusive<u32> = 8..=128;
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
const EVIDENCE_WEIGHTS: [[f32; 8]; 5] = [
    [0.89, 0.20, 0.30, -0.78, 0.63, 2.02, -1.34, -0.19],
    [0.63, -0.01, 0.94, 1.01, -0.32, 1.27, -1.24, 0.07],
    [0.01, -0.02, -0.46, 0.54, 0.09, 0.72, -0.12, -0.12],
    [0.02, -0.50, -1.12, -0.93, -0.01, -0.03, -1.37, -1.28],
    [0.81, 0.49, -0.09, 0.37, -1.14, 0.35, -0.11, -0.07],
];
const HABIT_WEIGHTS: [f32; 19] = [
    0.12, 1.24, 2.10, 1.61, 1.45, -3.35, -1.13, -2.70, -4.53, -1.53, 0.71, 0.95, -0.49, -1.81, 0.42, 0.19,
    0.64, -0.08, 1.78,
];
const SHAPE_WEIGHTS: [f32; 10] = [2.67, 0.75, 1.41, -1.07, 1.18, -0.48, -1.11, -0.94, 0.11, 0.79];
const REPEAT_WEIGHTS: [f32; 2] = [1.98, -1.72];
/// What a grid gains if the file's name states its tile size. Clear seams outweigh it, since “8x8” may count tiles.
const NAMED: f32 = 3.4;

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

/// How usual the proportions of a grid are, and how much plainer its gaps are than its tiles' edges.
fn shapes(axes: [Axis; 2]) -> [f32; 10] {
    let [across @ Axis { side, spacing, .. }, down] = axes;
    let plainness = |back| pooled(axes, |axis| axis.starts().map(move |at| axis.seams.plainness[at - back]));
    let gap = (1..=spacing).map(plainness).reduce(f32::min);
    let scale = (side as f32 / 24.0).ln();
    // XP's sheets are 8 tiles across and of any height. Those of later versions have a few sizes.
    let is_stock =
        matches!((side, across.tiles(), down.tiles()), (32, 8, _) | (_, 8, 16) | (_, 16, 8 | 12 | 15 | 16));
    [
        f32::from(is_makers(axes) && is_stock),
        f32::from(side == 32 && down.side != side),
        f32::from(side.is_multiple_of(8)),
        f32::from(!side.is_multiple_of(2)),
        scale,
        scale * scale,
        (across.tiles() as f32 / 16.0).ln().abs(),
        f32::from(across.leaves_an_edge() && down.leaves_an_edge()),
        f32::from(across.tiles().is_power_of_two()),
        gap.map_or(0.0, |gap| ((1.01 - plainness(spacing + 1).min(plainness(0))) / (1.01 - gap)).ln()),
    ]
}

/// How well the picture's parts repeat at the grid's step, and at twice that.
fn repeats([across, down]: [Axis; 2], periods: &[Period; 2]) -> [f32; 2] {
    let patches = (periods[0].patches + periods[1].patches) as f32 + 15.0;
    [1, 2].map(|steps| {
        let step = |axis: Axis| (axis.side + axis.spacing) * steps;
        3.0 * (periods[0].support(step(across)) + periods[1].support(step(down))) / patches
    })
}

/// A tile size, a margin and a spacing.
type Grid = (Size, u32, u32);

/// The tile size in a name such as `cave_16x16` or `cave-32px`.
fn named_tile(name: &str) -> Option<Size> {
    let side = |digits: &str| digits.parse().ok().filter(|side| SIDES.contains(side));
    let (name, is_other) = (name.to_lowercase(), |letter: char| !letter.is_ascii_digit());
    name.match_indices(['x', '×']).find_map(|(at, sign)| {
        let (before, after) = (&name[..at], &name[at + sign.len()..]);
        match before.strip_suffix('p') {
            Some(before) => side(before.rsplit(is_other).next()?).map(Size::square),
            None => {
                Some(Size::new(side(before.rsplit(is_other).next()?)?, side(after.split(is_other).next()?)?))
            }
        }
    })
}

/// How likely a grid is. `None` unless it gives several tiles, and the picture or its name suggests it.
fn score(
    seams: &[Seams; 2],
    periods: &[Period; 2],
    (tile, margin, spacing): Grid,
    is_named: bool,
) -> Option<f32> {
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
    let evidence = [0, 1, 2, 3, 4].map(|sign| evidence(axes, sign));
    // A line between tiles has more seams than those near it, and crosses fewer things.
    let sharpest = evidence[..3].iter().map(|clues| clues[0]).fold(-evidence[3][0], f32::max);
    let fits = margin + spacing == 0 && axes.iter().all(|axis| axis.rest() == 0);
    let least = if fits && tile.width.is_multiple_of(8) { FAINT } else { CLEAR };
    if !(sharpest > least || is_makers(axes) || (is_named && fits)) {
        return None;
    }
    let clues = evidence
        .as_flattened()
        .iter()
        .copied()
        .chain(habits(axes))
        .chain(shapes(axes))
        .chain(repeats(axes, periods));
    let weights = EVIDENCE_WEIGHTS
        .as_flattened()
        .iter()
        .chain(&HABIT_WEIGHTS)
        .chain(&SHAPE_WEIGHTS)
        .chain(&REPEAT_WEIGHTS);
    Some(clues.zip(weights).map(|(clue, weight)| clue * weight).sum::<f32>() + NAMED * f32::from(is_named))
}

/// Up to four tile sizes, each with its margin and spacing, the likeliest first. `name` is the file's, without
/// its folder.
pub async fn grid_guesses(picture: &Bitmap, name: &str) -> Vec<Grid> {
    let (seams, periods) = (Seams::of(picture), Period::of(picture, 0).await);
    pace::pause(0, 1).await;
    let named = named_tile(name);
    let tiles = SIDES.map(Size::square).chain(named.filter(|tile| tile.width != tile.height));
    let tall =
        TALL.into_iter().map(|(width, height)| Size::new(width, height)).filter(|&tile| Some(tile) != named);
    let grids = tiles
        .flat_map(|tile| GAPS.map(|(margin, spacing)| (tile, margin, spacing)))
        .chain(tall.map(|tile| (tile, 0, 0)));
    let mut scored = Vec::from_iter(
        grids.filter_map(|grid| Some((score(&seams, &periods, grid, named == Some(grid.0))?, grid))),
    );
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(4).map(|(_, grid)| grid).collect()
}
