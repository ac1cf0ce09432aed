//! Scores a sheet's grid by a weighted sum of clues. `docs/cut-up-art.md` says how the weights were fitted.

use super::grid_lines::{Axis, Lines};
use super::period::Period;
use super::seams::{Seams, Sign, background};
use super::things::Things;
use retile_model::{Bitmap, pace};

/// A weight, and what it is given for.
type Clue = (f32, f32);

/// What is measured once for all the grids of a picture.
pub struct Sheet {
    pub seams: [Seams; 2],
    periods: [Period; 2],
    pub things: Things,
}

/// RPG Maker's sheets have 8 or 16 tiles of 32 or 48 pixels across.
pub fn is_makers([across, down]: [Axis; 2]) -> bool {
    across.margin + across.spacing + across.rest() + down.rest() == 0
        && across.side == down.side
        && [32, 48].contains(&across.side)
        && [8, 16].contains(&across.tiles())
}

/// How usual a grid's numbers are.
fn habits(axes: [Axis; 2]) -> [Clue; 13] {
    let [across @ Axis { side, .. }, down] = axes;
    let (tiles, scale) = ((across.tiles() * down.tiles()) as f32, (side as f32 / 24.0).ln());
    // XP's sheets are 8 tiles across and of any height. Those of later versions have a few sizes.
    let is_stock =
        matches!((side, across.tiles(), down.tiles()), (32, 8, _) | (_, 8, 16) | (_, 16, 8 | 12 | 15 | 16));
    [
        (1.04, f32::from(side == 16)),
        (0.91, f32::from(side == 32)),
        (2.04, f32::from(side.is_multiple_of(8))),
        (-1.03, f32::from(!side.is_multiple_of(2))),
        (-4.31, f32::from(side != down.side)),
        (1.34, scale),
        (-0.95, scale * scale),
        (-0.70, (16.0 / tiles).ln().max(0.0)),
        (-1.11, (across.tiles() as f32 / 16.0).ln().abs()),
        (1.16, f32::from(across.rest() + down.rest() == 0)),
        (-0.64, f32::from(across.leaves_an_edge())),
        (-1.04, f32::from(down.leaves_an_edge())),
        (2.21, f32::from(is_makers(axes) && is_stock)),
    ]
}

/// Whether a grid's margin and spacing look like gaps.
fn gaps(lines: Lines) -> [Clue; 8] {
    let [across @ Axis { margin, spacing, .. }, down] = lines.0;
    let has_gaps = margin + spacing > 0;
    let gap = (1..=spacing).map(|back| lines.plainness(back)).reduce(f32::min);
    let edge = lines.plainness(spacing + 1).min(lines.plainness(0));
    [
        (-4.13, f32::from(has_gaps)),
        (-1.43, f32::from(spacing > 2)),
        (1.53, f32::from(has_gaps && across.rest() == margin && down.rest() == margin)),
        // Tiles of a usual size often have a border of their own.
        (-1.49, f32::from(has_gaps && across.step().is_multiple_of(8))),
        (1.38, f32::from(gap.is_some_and(|gap| gap > 0.995))),
        (-0.61, f32::from(gap.is_some_and(|gap| gap < 0.9))),
        (0.31, gap.map_or(0.0, |gap| ((1.01 - edge) / (1.01 - gap)).ln())),
        (4.73, f32::from(margin > 0 && spacing == 2 * margin && across.is_extruded() && down.is_extruded())),
    ]
}

/// Whether the seams are on a grid's lines, on all of them, and nowhere else.
fn seams(lines: Lines) -> [Clue; 10] {
    [
        (-0.51, lines.significance(Sign::Change).asinh()),
        (0.78, lines.significance(Sign::Cut).asinh()),
        (2.28, lines.least_sharpness(Sign::Outline)),
        (-1.14, lines.against_all(Sign::Crossing)),
        (0.84, lines.against_finer(Sign::Edge)),
        (-1.03, lines.against_finer(Sign::Crossing)),
        (-1.07, lines.inside_tiles(Sign::Cut)),
        (1.76, lines.evenness(Sign::Change)),
        (0.63, lines.evenness(Sign::Outline)),
        (0.40, lines.evenness(Sign::Cut)),
    ]
}

impl Sheet {
    pub async fn of(picture: &Bitmap) -> Self {
        let background = background(picture);
        let (seams, periods) = (Seams::of(picture, background), Period::of(picture, 0).await);
        pace::pause(0, 1).await;
        Self { seams, periods, things: Things::of(picture, background) }
    }

    /// How the things that are drawn sit in a grid, and in that of half its size.
    fn seating(&self, axes: [Axis; 2]) -> [Clue; 7] {
        let grids = [axes, axes.map(Axis::halved)];
        let [own, halved] = grids.map(|axes| self.things.seating(axes));
        let [corners, finer] = grids.map(|axes| self.things.corners_on(axes));
        [
            (3.35, own.snug),
            (6.49, own.centred),
            (2.99, own.in_one_cell),
            (-2.90, own.sharing),
            (-2.30, halved.in_one_cell),
            (0.72, (corners + 2.0).ln()),
            (-0.71, (finer - corners).clamp(0.0, 19.0).ln_1p()),
        ]
    }

    /// Whether the art repeats at a grid's step, and not just at twice that, and how fine it is for such tiles.
    fn art(&self, [across, down]: [Axis; 2]) -> [Clue; 3] {
        let [rows, columns] = &self.periods;
        let repeats = |steps: usize| {
            (rows.support(steps * across.step()) + columns.support(steps * down.step()))
                / (rows.patches + columns.patches + 15) as f32
        };
        let scale = (across.side as f32 / 24.0).ln().clamp(-1.2, 1.2);
        [(7.71, repeats(1)), (-6.40, repeats(2)), (-0.82, scale * (across.seams.detail + down.seams.detail))]
    }

    fn clues(&self, lines: Lines) -> Vec<Clue> {
        [&habits(lines.0)[..], &gaps(lines), &seams(lines), &self.seating(lines.0), &self.art(lines.0)]
            .concat()
    }

    /// The logarithm of a grid's odds, but for a constant.
    pub fn score(&self, lines: Lines) -> f32 {
        self.clues(lines).iter().map(|(weight, clue)| weight * clue).sum()
    }
}
