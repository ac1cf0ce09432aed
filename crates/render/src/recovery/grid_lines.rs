//! What a sheet's seams say of the lines of one grid.

use super::seams::Seams;

/// A grid along one axis of a picture.
#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub seams: &'a Seams,
    pub side: usize,
    pub margin: usize,
    pub spacing: usize,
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

    pub fn tiles(self) -> usize {
        self.room() / (self.side + self.spacing)
    }

    /// The pixels after the last tile, or after its gap if it has a whole one.
    pub fn rest(self) -> usize {
        self.room() % (self.side + self.spacing)
    }

    pub fn leaves_an_edge(self) -> bool {
        ![0, self.margin, self.spacing].contains(&self.rest())
    }

    /// Where each tile but the first starts.
    pub fn starts(self) -> impl Iterator<Item = usize> {
        (1..self.tiles()).map(move |tile| self.margin + tile * (self.side + self.spacing))
    }

    /// Whether each gap repeats the edges of its two tiles.
    pub fn is_extruded(self) -> bool {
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
pub fn pooled<'a, I: Iterator<Item = f32>>(axes: [Axis<'a>; 2], of: impl Fn(Axis<'a>) -> I) -> f32 {
    mean(axes.into_iter().flat_map(of)).unwrap_or(0.0)
}

/// What one sign says of a grid: whether its lines are sharp and strong, whether they are stronger than those of a
/// finer grid, and whether a coarser grid would have only the strong ones.
pub fn evidence(axes: [Axis; 2], sign: usize) -> [f32; 8] {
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
