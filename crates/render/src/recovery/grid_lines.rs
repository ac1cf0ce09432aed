//! What a sheet's seams say of the lines of one grid.

use super::seams::{Seams, Sign};

/// A grid along one axis of a picture.
#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub seams: &'a Seams,
    pub side: usize,
    pub margin: usize,
    pub spacing: usize,
}

fn mean(numbers: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), number| (sum + number, count + 1.0));
    sum / f32::max(count, 1.0)
}

/// The logarithm of a ratio of two strengths, which faint ones do not sway.
fn contrast(ours: f32, theirs: f32) -> f32 {
    ((ours + 0.3) / (theirs + 0.3)).ln()
}

impl Axis<'_> {
    pub fn step(self) -> usize {
        self.side + self.spacing
    }

    /// A place in the picture, moved so that tiles start at multiples of the step.
    pub fn shifted(self, at: usize) -> usize {
        at + self.margin.next_multiple_of(self.step()) - self.margin
    }

    /// The grid whose tiles are halves of these, where there is one.
    pub fn halved(self) -> Self {
        if self.spacing == 0 && self.side.is_multiple_of(2) {
            Self { side: self.side / 2, ..self }
        } else {
            self
        }
    }

    fn room(self) -> usize {
        (self.seams.plainness.len() + self.spacing).saturating_sub(self.margin)
    }

    pub fn tiles(self) -> usize {
        self.room() / self.step()
    }

    /// The pixels after the last tile, or after its gap if it has a whole one.
    pub fn rest(self) -> usize {
        self.room() % self.step()
    }

    pub fn leaves_an_edge(self) -> bool {
        ![0, self.margin, self.spacing].contains(&self.rest())
    }

    /// Where each tile but the first starts.
    fn starts(self) -> impl Iterator<Item = usize> {
        (1..self.tiles()).map(move |tile| self.margin + tile * self.step())
    }

    /// Whether each gap repeats the edges of its two tiles.
    pub fn is_extruded(self) -> bool {
        let changes = self.seams.of_sign(Sign::Change);
        self.starts().all(|at| changes[at] + changes[at - self.spacing] == 0.0)
            && self.starts().any(|at| changes[at - self.spacing / 2] > 0.0)
    }

    /// A sign's strength on each of the grid's lines. An extruded gap has its seam in the middle.
    fn lines(self, sign: Sign) -> impl Iterator<Item = f32> {
        let (sign, gap) = (self.seams.of_sign(sign), self.spacing);
        self.starts().map(move |at| sign[at].midpoint(sign[at - gap]).max(sign[at - gap / 2]))
    }

    /// A sign's strength on the lines that cut each tile into `parts`.
    fn within(self, sign: Sign, parts: usize) -> impl Iterator<Item = f32> {
        let inner = move |start| (1..parts).map(move |part| start + self.side * part / parts);
        let starts = [self.margin].into_iter().chain(self.starts());
        starts.flat_map(inner).map(move |at| self.seams.of_sign(sign)[at])
    }

    /// How far the grid's lines stand out from the lines near them, from −1 to 1.
    fn sharpness(self, sign: Sign) -> impl Iterator<Item = f32> {
        self.starts().zip(self.lines(sign)).map(move |(at, own)| {
            let (sign, before) = (self.seams.of_sign(sign), at - self.spacing);
            let near = (sign[before - 3] + sign[before - 2] + sign[at + 2] + sign[at + 3]) / 4.0;
            (own - near) / (own + near + 0.3)
        })
    }
}

/// The lines of a grid, across and down. Most measures shrink towards 0 where there are few lines.
#[derive(Clone, Copy)]
pub struct Lines<'a>(pub [Axis<'a>; 2]);

impl<'a> Lines<'a> {
    fn pooled<I: Iterator<Item = f32>>(self, of: impl Fn(Axis<'a>) -> I) -> f32 {
        mean(self.0.into_iter().flat_map(of))
    }

    fn count(self) -> f32 {
        (self.0[0].tiles() + self.0[1].tiles() - 2) as f32
    }

    fn trust(self) -> f32 {
        self.count() / (self.count() + 4.0)
    }

    fn strength(self, sign: Sign) -> f32 {
        self.pooled(|axis| axis.lines(sign))
    }

    /// The strength of the lines that would cut the tiles into halves or thirds.
    fn finer(self, sign: Sign) -> f32 {
        let within = |parts| self.pooled(|axis| axis.within(sign, parts));
        within(2).max(within(3))
    }

    /// The strength of the lines that a grid of two or three times the size would lack.
    fn needed(self, sign: Sign) -> f32 {
        let between = |every: usize| {
            self.pooled(|axis| {
                axis.lines(sign).zip(1usize..).filter(move |it| it.1 % every > 0).map(|it| it.0)
            })
        };
        between(2).min(between(3))
    }

    /// Whether the gaps copy the edges of busy tiles of a usual size, but for a few retouched pixels. Enlarged art
    /// does not count, though it repeats lines too.
    pub fn shows_extrusion(self) -> bool {
        let Axis { side, margin, spacing, .. } = self.0[0];
        let fits = side.is_multiple_of(8) && self.0.iter().all(|axis| axis.rest() == margin);
        if margin == 0 || spacing != 2 * margin || !fits || self.count() < 4.0 {
            return false;
        }
        let change = |from_seam: usize| {
            self.pooled(|axis| {
                let (changes, seams) =
                    (axis.seams.of_sign(Sign::Change), axis.starts().map(|at| at - margin));
                seams.map(move |at| changes[at - from_seam].midpoint(changes[at + from_seam]))
            })
        };
        let busy = change(0).min(change(margin + 1)).min(change(margin + 2));
        busy > 0.4 && (1..=margin).all(|from_seam| change(from_seam) < 0.15 * busy)
    }

    /// How plain the columns and rows are that lie `back` pixels before the tiles.
    pub fn plainness(self, back: usize) -> f32 {
        self.pooled(|axis| axis.starts().map(move |at| axis.seams.plainness[at - back]))
    }

    pub fn sharpness(self, sign: Sign) -> f32 {
        self.pooled(|axis| axis.sharpness(sign)) * self.trust()
    }

    /// The sharpness along the axis that has less of it.
    pub fn least_sharpness(self, sign: Sign) -> f32 {
        let [across, down] = self.0.map(|axis| axis.sharpness(sign).sum::<f32>() / (axis.tiles() + 1) as f32);
        across.min(down)
    }

    /// By how many standard errors the grid's lines have more of a sign than lines picked at random.
    pub fn significance(self, sign: Sign) -> f32 {
        let excess = self
            .pooled(|axis| axis.lines(sign).map(move |own| (own - 1.0) / (axis.seams.spread(sign) + 0.01)));
        excess * self.count().sqrt()
    }

    pub fn against_all(self, sign: Sign) -> f32 {
        contrast(self.strength(sign), 1.0) * self.trust()
    }

    pub fn against_finer(self, sign: Sign) -> f32 {
        contrast(self.strength(sign), self.finer(sign)) * self.trust()
    }

    /// How far the lines of a finer grid stand out, if they do.
    pub fn inside_tiles(self, sign: Sign) -> f32 {
        contrast(self.finer(sign), 1.0).max(0.0)
    }

    /// Below 0 where a coarser grid would have all the strong lines.
    pub fn evenness(self, sign: Sign) -> f32 {
        contrast(self.needed(sign), self.strength(sign)) * self.trust()
    }
}
