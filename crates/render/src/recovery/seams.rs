//! Measures what happens along each line between two columns, or two rows, of a sheet.

use crate::sprite::without_hidden_colour;
use retile_model::{Bitmap, Rgba};
use rustc_hash::FxHashMap;

/// A large picture is looked at in bands of so many rows, until about [`MOST_PIXELS`] are seen.
const BAND: usize = 16;
const MOST_PIXELS: usize = 1 << 19;
/// An edge is straight once it has run on for so many pixels.
const STRAIGHT: u8 = 5;
/// Cuts are looked for in stretches as long as the smallest tile.
const STRETCH: usize = 8;
/// A smaller change of colour is shading.
const JUMP: u8 = 16;

/// What is measured along a line.
#[derive(Clone, Copy)]
pub enum Sign {
    /// How much the colours differ across it.
    Change,
    /// How much of it is a straight edge.
    Edge,
    /// How much is the straight outline of something against the background.
    Outline,
    /// How much runs through something drawn.
    Crossing,
    /// How much is a stretch that differs far more than the lines beside it, as where unrelated tiles meet.
    Cut,
}

/// Each list has a number for the line before each column.
pub struct Seams {
    signs: [Vec<f32>; 5],
    spreads: [f32; 5],
    /// The share of the column that is of one colour, or that repeats a neighbour as an extruded edge does.
    pub plainness: Vec<f32>,
    /// The logarithm of how often the colour jumps where it is not plain, against pixel art's usual rate.
    pub detail: f32,
}

/// Transparency, where the picture has it, or else its commonest colour.
pub fn background(picture: &Bitmap) -> Rgba {
    let mut counts = FxHashMap::<Rgba, usize>::default();
    for &pixel in picture.pixels().iter().step_by((picture.pixels().len() / 4096) | 1) {
        *counts.entry(without_hidden_colour(pixel)).or_default() += if pixel[3] == 0 { 16 } else { 1 };
    }
    counts.into_iter().max_by_key(|&(colour, count)| (count, colour)).unwrap_or_default().0
}

impl Seams {
    /// The seams between columns, and those between rows.
    pub fn of(picture: &Bitmap, background: Rgba) -> [Self; 2] {
        let (width, height) = (picture.size().width as usize, picture.size().height as usize);
        let pixels = picture.pixels();
        [
            Self::along(pixels, (width, 1), (height, width), background),
            Self::along(pixels, (height, width), (width, 1), background),
        ]
    }

    /// A sign's strength on each line. The mean is 1, unless all are 0.
    pub fn of_sign(&self, sign: Sign) -> &[f32] {
        &self.signs[sign as usize]
    }

    /// The standard deviation of a sign's strength.
    pub fn spread(&self, sign: Sign) -> f32 {
        self.spreads[sign as usize]
    }

    /// Each pair is a count of pixels and the step from one to the next.
    fn along(
        pixels: &[Rgba],
        (length, step): (usize, usize),
        (breadth, stride): (usize, usize),
        background: Rgba,
    ) -> Self {
        let [
            mut colours,
            mut edges,
            mut outlines,
            mut crossings,
            mut cuts,
            mut stretch,
            mut even,
            mut copied,
        ] = [(); 8].map(|()| vec![0.0; length]);
        let (mut runs, mut changes, mut previous) =
            (vec![[0u8; 2]; length], vec![0u8; length + 1], Vec::new());
        let (every, mut seen) = ((length * breadth).div_ceil(MOST_PIXELS).max(1), 0.0);
        let (mut jumps, mut busy) = (1, 4);
        for across in (0..breadth).filter(|across| (across / BAND).is_multiple_of(every)) {
            let line = Vec::from_iter(
                (0..length).map(|at| without_hidden_colour(pixels[across * stride + at * step])),
            );
            for (change, pair) in changes[1..].iter_mut().zip(line.windows(2)) {
                *change =
                    (0..4).map(|channel| pair[0][channel].abs_diff(pair[1][channel])).max().unwrap_or(0);
            }
            for part in changes.chunks(STRETCH).filter(|part| part.iter().any(|&change| change > 0)) {
                jumps += part.iter().filter(|&&change| change > JUMP).count();
                busy += part.len();
            }
            for at in 1..length {
                let (change, drawn) = (changes[at], [line[at - 1] != background, line[at] != background]);
                let goes_on = [change > changes[at - 1].min(changes[at + 1]), drawn[0] != drawn[1]];
                runs[at] =
                    [0, 1].map(|kind| if goes_on[kind] { runs[at][kind].saturating_add(1) } else { 0 });
                colours[at] += f32::from(change.min(64)) / 64.0;
                stretch[at] += f32::from(change.min(128));
                edges[at] += f32::from(runs[at][0] >= STRAIGHT);
                outlines[at] += f32::from(runs[at][1] >= STRAIGHT);
                crossings[at] += f32::from(drawn[0] && drawn[1]);
                even[at] += f32::from(previous.get(at).is_none_or(|above| *above == line[at]));
                copied[at] += f32::from(change == 0 || (at + 1 < length && changes[at + 1] == 0));
            }
            if (across + 1).is_multiple_of(STRETCH) {
                for (cut, near) in cuts.iter_mut().skip(2).zip(stretch.windows(5)) {
                    *cut += f32::from(near[2] > 64.0 + 1.5 * near[0].max(near[1]).max(near[3]).max(near[4]));
                }
                stretch.fill(0.0);
            }
            (previous, seen) = (line, seen + 1.0);
        }
        let plainness = even.iter().zip(copied).map(|(even, copied)| even.max(copied) / seen).collect();
        let signs = [colours, edges, outlines, crossings, cuts].map(relative);
        let spreads = signs
            .each_ref()
            .map(|sign| (sign.iter().map(|it| (it - 1.0).powi(2)).sum::<f32>() / length as f32).sqrt());
        Self { signs, spreads, plainness, detail: (0.05 + 4.0 * jumps as f32 / busy as f32).ln() }
    }
}

/// Scales the numbers to a mean of 1, unless all are 0.
fn relative(mut numbers: Vec<f32>) -> Vec<f32> {
    let mean = numbers.iter().sum::<f32>() / numbers.len() as f32;
    numbers.iter_mut().for_each(|number| *number /= mean + f32::EPSILON);
    numbers
}
