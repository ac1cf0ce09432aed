//! Writes a picture as a PNG, a few strips at a time, on every core where there are threads.

use crate::palette::Colours;
use crate::{Painter, Raster};
use flate2::{Compress, Compression, FlushCompress};
use retile_model::{Rect, Size, limits};
use std::io::Write;

/// Told the share done so far, from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(f32);

const STRIP_PIXELS: u32 = 1 << 18;
/// Past this, a strip stops holding whole rows of tiles.
const LARGEST_STRIP: u32 = 1 << 22;
const THREADS: usize = 8;
const LEVEL: u32 = 4;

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
    let mut painters: Vec<Painter> =
        (0..threads().min(strips.len()).max(1)).map(|_| picture.painter()).collect();
    let batches = || strips.chunks(threads());

    let mut colours = Colours::new();
    for batch in batches() {
        let survey = |painter: &mut Painter, strip: Rect| {
            let mut found = colours.clone();
            found.add(painter(strip).pixels());
            found
        };
        in_parallel(&mut painters, batch, survey).iter().for_each(|found| colours.merge(found));
        progress(0.2 * batch[0].y as f32 / size.height as f32);
        if colours.is_settled() {
            break;
        }
    }

    let mut writer = header(sink, size, &colours)?;
    let mut checksum = 1;
    for batch in batches() {
        let compress = |painter: &mut Painter, strip: Rect| {
            let lines = colours.scanlines(&painter(strip));
            let data = deflate(&lines, strip.y == 0, strip.bottom() as u32 == size.height);
            (data, simd_adler32::adler32(&lines.as_slice()), lines.len())
        };
        for ((data, adler, length), strip) in
            in_parallel(&mut painters, batch, compress).into_iter().zip(batch)
        {
            let mut data = data?;
            checksum = join_adler(checksum, adler, length);
            if strip.bottom() as u32 == size.height {
                data.extend(checksum.to_be_bytes());
            }
            writer.write_chunk(png::chunk::IDAT, &data)?;
            progress(0.2 + 0.8 * strip.bottom() as f32 / size.height as f32);
        }
    }
    Ok(writer.finish()?)
}

fn strips(size: Size, step: u32) -> Vec<Rect> {
    let rows = |pixels: u32| (pixels / size.width.max(1)).max(1);
    let rows = rows(STRIP_PIXELS).next_multiple_of(step.max(1)).min(rows(LARGEST_STRIP));
    let strip = |y: u32| Rect::new(0, y as i32, size.width, rows.min(size.height - y));
    (0..size.height).step_by(rows as usize).map(strip).collect()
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

/// One strip's share of the zlib stream. Each ends on a byte, so strips made apart can simply be joined.
fn deflate(lines: &[u8], first: bool, last: bool) -> Result<Vec<u8>, flate2::CompressError> {
    let mut data = Vec::with_capacity(lines.len() + lines.len() / 8 + 64);
    if first {
        data.extend([0x78, 0x9c]);
    }
    let flush = if last { FlushCompress::Finish } else { FlushCompress::Sync };
    Compress::new(Compression::new(LEVEL), false).compress_vec(lines, &mut data, flush)?;
    Ok(data)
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

fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(THREADS)
}

fn in_parallel<'a, T: Send>(
    painters: &mut [Painter<'a>],
    strips: &[Rect],
    work: impl Fn(&mut Painter<'a>, Rect) -> T + Sync,
) -> Vec<T> {
    #[cfg(not(target_arch = "wasm32"))]
    let painters = {
        use rayon::iter::IntoParallelRefMutIterator;
        painters.par_iter_mut()
    };
    #[cfg(not(target_arch = "wasm32"))]
    use rayon::iter::{IndexedParallelIterator, ParallelIterator};
    #[cfg(target_arch = "wasm32")]
    let painters = painters.iter_mut();
    painters.zip(strips).map(|(painter, &strip)| work(painter, strip)).collect()
}
