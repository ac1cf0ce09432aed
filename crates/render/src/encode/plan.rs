//! What is settled about a picture before any of it is packed: its strips and its colours.

use super::colours::Colours;
use super::strip::Unpacked;
use super::threads::{TURNS, in_parallel, threads};
use super::{EncodeError, Progress};
use crate::{Mosaic, Painter, Raster};
use retile_model::{Bitmap, Rect, Size, limits};

const STRIP_PIXELS: u32 = 1 << 18;
/// Past this, a strip stops holding whole rows of tiles.
const LARGEST_STRIP: u32 = 1 << 22;
/// The pieces of a mosaic whose colours a thread looks at in one turn.
const PIECES: usize = 16;
/// Of the progress, what goes to finding the colours.
pub(super) const COLOURS_SHARE: f32 = 0.2;

pub(super) struct Plan {
    pub size: Size,
    pub colours: Colours,
    strips: Vec<Rect>,
    mosaic: Option<Mosaic>,
    /// The mosaic's, drawn.
    pieces: Vec<Bitmap>,
    /// The same, where there is a palette.
    indices: Option<Vec<Vec<u8>>>,
}

impl Plan {
    /// With a painter for each thread.
    pub fn new<'a>(
        picture: &'a dyn Raster,
        progress: Progress,
    ) -> Result<(Self, Vec<Painter<'a>>), EncodeError> {
        let size = picture.size();
        if size.area() > limits::EXPORT_PIXELS {
            return Err(EncodeError::TooLarge(size));
        }
        let strips = strips(size, picture.row_step());
        let mosaic = picture.mosaic();
        let mut painters = Vec::from_iter((0..threads().min(strips.len()).max(1)).map(|_| picture.painter()));
        let areas = mosaic.as_ref().map_or(&[][..], |mosaic| &mosaic.pieces);
        let pieces = in_parallel(&mut painters, areas, |painter, &area| painter(area));
        let colours = match &mosaic {
            Some(_) => {
                let add = |_: &mut Painter, pieces: &&[Bitmap], found: &mut Colours| {
                    pieces.iter().for_each(|piece| found.add(piece.pixels()))
                };
                find_colours(&mut painters, &Vec::from_iter(pieces.chunks(PIECES)), &mut |_| {}, add)
            }
            None => find_colours(&mut painters, &strips, progress, |painter, &strip, found| {
                found.add(painter(strip).pixels())
            }),
        };
        let indices =
            colours.palette().map(|_| in_parallel(&mut painters, &pieces, |_, piece| colours.indices(piece)));
        Ok((Self { size, colours, strips, mosaic, pieces, indices }, painters))
    }

    pub fn is_last(&self, strip: Rect) -> bool {
        strip.bottom() as u32 == self.size.height
    }

    /// The strips, with those in a row that are alike together, so that they are packed once.
    pub fn runs(&self) -> Vec<&[Rect]> {
        let is_repeat = |&one: &Rect, &next: &Rect| {
            !self.is_last(next) && self.mosaic.as_ref().is_some_and(|it| it.are_alike(one, next))
        };
        self.strips.chunk_by(is_repeat).collect()
    }

    pub fn draw(&self, painter: &mut Painter, strip: Rect) -> Unpacked {
        match (&self.mosaic, &self.indices) {
            (Some(mosaic), Some(indices)) => {
                Unpacked::indexed(strip, |y, lines| mosaic.add_row(y, indices, lines))
            }
            (Some(mosaic), None) => Unpacked::new(mosaic.draw(strip, &self.pieces), &self.colours),
            (None, _) => Unpacked::new(painter(strip), &self.colours),
        }
    }
}

/// Looks at the parts of a picture, as far as it takes to choose a colour type.
fn find_colours<Part: Sync>(
    painters: &mut [Painter],
    parts: &[Part],
    progress: Progress,
    add: impl Fn(&mut Painter, &Part, &mut Colours) + Sync,
) -> Colours {
    let (mut colours, mut done) = (Colours::new(), 0);
    while done < parts.len() && !colours.is_settled() {
        // Most pictures are settled by their first parts, so batches start small.
        let count = done.clamp(painters.len(), TURNS * painters.len()).min(parts.len() - done);
        let look = |painter: &mut Painter, part: &Part| {
            let mut found = colours.clone();
            add(painter, part, &mut found);
            found
        };
        in_parallel(painters, &parts[done..][..count], look).iter().for_each(|found| colours.merge(found));
        done += count;
        progress(COLOURS_SHARE * (done as f32 / parts.len() as f32));
    }
    colours
}

fn strips(size: Size, step: u32) -> Vec<Rect> {
    let rows = |pixels: u32| (pixels / size.width.max(1)).max(1);
    let rows = rows(STRIP_PIXELS).next_multiple_of(step.max(1)).min(rows(LARGEST_STRIP));
    let strip = |y: u32| Rect::new(0, y as i32, size.width, rows.min(size.height - y));
    (0..size.height).step_by(rows as usize).map(strip).filter(|strip| strip.width > 0).collect()
}
