//! Writes a picture as a PNG, a few strips at a time, on every core where there are threads.

mod colours;
mod huffman;
mod matches;
mod strip;

use crate::{Painter, Raster};
use colours::Colours;
use retile_model::{Rect, Size, limits};
use std::io::Write;

/// Told the share done so far, from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(f32);

const STRIP_PIXELS: u32 = 1 << 18;
/// Past this, a strip stops holding whole rows of tiles.
const LARGEST_STRIP: u32 = 1 << 22;
/// Strips for each thread between two writes. The more there are, the less a thread waits for the others.
const TURNS: usize = 8;
const COLOURS_SHARE: f32 = 0.2;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];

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
    let size = picture.size();
    if size.area() > limits::EXPORT_PIXELS {
        return Err(EncodeError::TooLarge(size));
    }
    let strips = strips(size, picture.row_step());
    let mosaic = picture.mosaic();
    let painter = |_| -> Painter {
        match &mosaic {
            Some(mosaic) => Box::new(|strip| mosaic.draw(strip)),
            None => picture.painter(),
        }
    };
    let mut painters: Vec<Painter> = (0..threads().min(strips.len()).max(1)).map(painter).collect();
    let colours = match &mosaic {
        Some(mosaic) => Colours::of(&mosaic.pieces),
        None => find_colours(&mut painters, &strips, progress),
    };
    let indexed = mosaic.as_ref().filter(|_| colours.palette().is_some());
    let indexed =
        indexed.map(|mosaic| (mosaic, Vec::from_iter(mosaic.pieces.iter().map(|it| colours.indices(it)))));

    let mut writer = header(sink, size, &colours)?;
    let mut checksum = 1;
    let is_last = |strip: Rect| strip.bottom() as u32 == size.height;
    let batch = if painters.len() == 1 { 1 } else { TURNS * painters.len() };
    for batch in strips.chunks(batch) {
        let pack = |painter: &mut Painter, strip: Rect| match &indexed {
            Some((mosaic, pieces)) => {
                strip::pack_indexed(strip, |y, lines| mosaic.add_row(y, pieces, lines), is_last(strip))
            }
            None => strip::pack(painter(strip), &colours, is_last(strip)),
        };
        for (packed, &strip) in in_parallel(&mut painters, batch, pack).into_iter().zip(batch) {
            let strip::Packed { mut data, adler, length } = packed?;
            checksum = join_adler(checksum, adler, length);
            if strip.y == 0 {
                data.splice(..0, ZLIB_HEADER);
            }
            if is_last(strip) {
                data.extend(checksum.to_be_bytes());
            }
            writer.write_chunk(png::chunk::IDAT, &data)?;
            progress(COLOURS_SHARE + (1.0 - COLOURS_SHARE) * (strip.bottom() as f32 / size.height as f32));
        }
    }
    Ok(writer.finish()?)
}

/// Draws the picture a first time, as far as it takes to choose a colour type.
fn find_colours(painters: &mut [Painter], strips: &[Rect], progress: Progress) -> Colours {
    let (mut colours, mut done) = (Colours::new(), 0);
    while done < strips.len() && !colours.is_settled() {
        // Most pictures are settled by their first strips, so batches start small.
        let count = done.clamp(painters.len(), TURNS * painters.len()).min(strips.len() - done);
        let look = |painter: &mut Painter, strip: Rect| {
            let mut found = colours.clone();
            found.add(painter(strip).pixels());
            found
        };
        in_parallel(painters, &strips[done..][..count], look).iter().for_each(|found| colours.merge(found));
        done += count;
        progress(COLOURS_SHARE * (done as f32 / strips.len() as f32));
    }
    colours
}

fn strips(size: Size, step: u32) -> Vec<Rect> {
    let rows = |pixels: u32| (pixels / size.width.max(1)).max(1);
    let rows = rows(STRIP_PIXELS).next_multiple_of(step.max(1)).min(rows(LARGEST_STRIP));
    let strip = |y: u32| Rect::new(0, y as i32, size.width, rows.min(size.height - y));
    (0..size.height).step_by(rows as usize).map(strip).filter(|strip| strip.width > 0).collect()
}

fn header<'a>(
    sink: &'a mut dyn Write,
    size: Size,
    colours: &Colours,
) -> Result<png::Writer<&'a mut dyn Write>, EncodeError> {
    let mut encoder = png::Encoder::new(sink, size.width, size.height);
    encoder.set_color(if colours.opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
    if let Some(palette) = colours.palette() {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<_>>());
        if !colours.opaque {
            encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
        }
    }
    Ok(encoder.write_header()?)
}

/// The Adler-32 of two pieces of data in a row, from theirs and the second's length.
fn join_adler(first: u32, second: u32, length: usize) -> u32 {
    const MODULUS: u64 = 65_521;
    let halves = |sum: u32| (u64::from(sum & 0xffff), u64::from(sum >> 16));
    let ((low, high), (next_low, next_high)) = (halves(first), halves(second));
    let carried = low + MODULUS - 1;
    let high = (high + next_high + carried * (length as u64 % MODULUS)) % MODULUS;
    (high << 16 | ((carried + next_low) % MODULUS)) as u32
}

#[cfg(not(target_arch = "wasm32"))]
fn threads() -> usize {
    // Each holds a strip and its own sprites, so their number bounds the memory.
    rayon::current_num_threads().min(8)
}

#[cfg(target_arch = "wasm32")]
fn threads() -> usize {
    1
}

/// The results come in the strips' order. Each painter takes the next strip as soon as it is free.
fn in_parallel<'a, T: Send>(
    painters: &mut [Painter<'a>],
    strips: &[Rect],
    work: impl Fn(&mut Painter<'a>, Rect) -> T + Sync,
) -> Vec<T> {
    #[cfg(not(target_arch = "wasm32"))]
    if painters.len() > 1 {
        use rayon::iter::{IntoParallelRefMutIterator, ParallelIterator};
        use std::sync::atomic::{AtomicUsize, Ordering};
        let next = AtomicUsize::new(0);
        let take = || strips.get(next.fetch_add(1, Ordering::Relaxed));
        let turns = |painter: &mut Painter<'a>| -> Vec<_> {
            std::iter::from_fn(take).map(|&strip| (strip.y, work(painter, strip))).collect()
        };
        let mut done: Vec<_> = painters.par_iter_mut().flat_map_iter(turns).collect();
        done.sort_by_key(|(y, _)| *y);
        return done.into_iter().map(|(_, result)| result).collect();
    }
    strips.iter().map(|&strip| work(&mut painters[0], strip)).collect()
}
