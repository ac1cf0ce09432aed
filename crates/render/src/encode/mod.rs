//! Writes a picture as a PNG, a few strips at a time, on every core where there are threads.

mod colours;
mod file;
mod huffman;
mod matches;
mod plan;
mod strip;
mod threads;

use crate::{Painter, Raster};
use file::File;
use plan::{COLOURS_SHARE, Plan};
use retile_model::{Rect, Size, pace};
use std::io::Write;
use strip::Unpacked;
use threads::{TURNS, in_parallel};

/// Told the share done so far, from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(f32);

#[derive(Debug, thiserror::Error)]
pub enum EncodeError {
    #[error("a picture of {0} px is over the limit of 1,024 megapixels; choose a smaller scale")]
    TooLarge(Size),
    #[error("{0}")]
    Png(#[from] png::EncodingError),
    #[error("{0}")]
    Deflate(#[from] flate2::CompressError),
}

pub fn png_bytes(picture: &dyn Raster, progress: Progress) -> Result<Vec<u8>, EncodeError> {
    let mut bytes = Vec::new();
    write_png(picture, &mut bytes, progress)?;
    Ok(bytes)
}

/// The file is indexed where 256 colours suffice, and has no alpha where it needs none.
pub fn write_png(picture: &dyn Raster, sink: &mut dyn Write, progress: Progress) -> Result<(), EncodeError> {
    let (plan, mut painters) = Plan::new(picture, progress)?;
    let mut file = File::start(sink, plan.size, &plan.colours)?;
    let batch = if painters.len() == 1 { 1 } else { TURNS * painters.len() };
    for runs in plan.runs().chunks(batch) {
        let pack =
            |painter: &mut Painter, run: &&[Rect]| plan.draw(painter, run[0]).pack(plan.is_last(run[0]));
        for (packed, &run) in in_parallel(&mut painters, runs, pack).into_iter().zip(runs) {
            let packed = packed?;
            for &strip in run {
                file.add(strip, &packed)?;
                progress(
                    COLOURS_SHARE + (1.0 - COLOURS_SHARE) * (strip.bottom() as f32 / plan.size.height as f32),
                );
            }
        }
    }
    Ok(file.finish()?)
}

/// A picture with all its strips in memory, which needs its [`Raster`] no more.
#[doc(hidden)]
pub struct Drawn {
    plan: Plan,
    /// One for each of the plan's runs.
    strips: Vec<Unpacked>,
}

impl Drawn {
    pub fn of(picture: &dyn Raster) -> Result<Self, EncodeError> {
        let (plan, mut painters) = Plan::new(picture, &mut |_| {})?;
        let strips = plan.runs().iter().map(|run| plan.draw(&mut painters[0], run[0])).collect();
        Ok(Self { plan, strips })
    }

    /// As [`png_bytes`], with pauses.
    pub async fn png_bytes(self) -> Result<Vec<u8>, EncodeError> {
        let (Self { plan, strips }, mut bytes) = (self, Vec::new());
        let mut file = File::start(&mut bytes, plan.size, &plan.colours)?;
        for (run, strip) in plan.runs().into_iter().zip(strips) {
            pace::pause(run[0].y as usize, plan.size.height as usize).await;
            let packed = strip.pack(plan.is_last(run[0]))?;
            run.iter().try_for_each(|&strip| file.add(strip, &packed))?;
        }
        file.finish()?;
        Ok(bytes)
    }
}
