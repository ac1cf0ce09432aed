//! One strip's share of a PNG's zlib stream.

use super::colours::Colours;
use super::matches::{self, WINDOW, are_equal};
use flate2::{Compress, CompressError, Compression, FlushCompress};
use retile_model::{Bitmap, Rect, Rgba};
use simd_adler32::Adler32;
use std::cell::RefCell;

const INDEXED_LEVEL: u32 = 4;
/// Filters are tried on this many rows.
const SAMPLE_ROWS: usize = 2;
/// Below this many bits a pixel, the repeats of pixel art carry a strip, and a filter would break them up.
const WELL_PACKED: usize = 5;

thread_local! {
    /// A new compressor for each of thousands of small pictures leaves holes in the heap that add up to gigabytes.
    static COMPRESSOR: RefCell<Compress> = RefCell::new(Compress::new(Compression::new(INDEXED_LEVEL), false));
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filter {
    None = 0,
    Left = 1,
    Up = 2,
    Paeth = 4,
}

pub(super) struct Packed {
    pub data: Vec<u8>,
    /// The checksum and length of the scanlines.
    pub adler: u32,
    pub length: usize,
}

/// `add_row` appends the palette indices of a row of the picture.
pub(super) fn pack_indexed(
    strip: Rect,
    add_row: impl Fn(u32, &mut Vec<u8>),
    last: bool,
) -> Result<Packed, CompressError> {
    let mut lines = Vec::with_capacity((1 + strip.width as usize) * strip.height as usize);
    for y in strip.y..strip.bottom() {
        lines.push(Filter::None as u8);
        add_row(y as u32, &mut lines);
    }
    let mut data = Vec::with_capacity(lines.len() + lines.len() / 8 + 64);
    // A sync flush ends on a byte, so strips made apart can simply be joined.
    let flush = if last { FlushCompress::Finish } else { FlushCompress::Sync };
    COMPRESSOR.with_borrow_mut(|compressor| {
        let packed = compressor.compress_vec(&lines, &mut data, flush);
        compressor.reset();
        // A reset leaves the old bytes in the window, where they would sway the last match of the next strip. Zeroes
        // wipe them, so that a picture's file does not depend on what was packed before it.
        let zeroes = vec![0; lines.len().min(2 * WINDOW)];
        let wiped = compressor.compress_vec(&zeroes, &mut Vec::with_capacity(1024), FlushCompress::None);
        compressor.reset();
        packed.and(wiped)
    })?;
    data.shrink_to_fit();
    Ok(Packed { data, adler: simd_adler32::adler32(&lines.as_slice()), length: lines.len() })
}

pub(super) fn pack(mut strip: Bitmap, colours: &Colours, last: bool) -> Result<Packed, CompressError> {
    if colours.palette().is_some() {
        return pack_indexed(strip.size().rect(), |y, lines| colours.add_indices(strip.row(y), lines), last);
    }
    let (width, depth) = (strip.size().width as usize, if colours.opaque { 3 } else { 4 });
    let filter = best_filter(&strip, depth);
    let filters = apply(filter, strip.pixels_mut(), width, depth);
    let (adler, mut data) = (checksum(&strip, depth, &filters), Vec::new());
    matches::find(strip.into_pixels(), width, depth, &filters).write(last, &mut data);
    Ok(Packed { data, adler, length: filters.len() * (1 + width * depth) })
}

fn best_filter(strip: &Bitmap, depth: usize) -> Filter {
    // Repeated rows cost nothing under any filter, so they would tell nothing.
    let mut rows: Vec<&[Rgba]> = (0..strip.size().height).map(|y| strip.row(y)).collect();
    rows.dedup_by(|a, b| are_equal(a, b));
    // The sample has one more row, since a filter refers to the row above.
    let count = (SAMPLE_ROWS + 1).min(rows.len());
    let sample = rows[(rows.len() - count) / 2..][..count].concat();
    let (width, skipped) = (strip.size().width as usize, usize::from(count > 1));
    let bits = |filter: Filter| {
        let mut sample = sample.clone();
        let filters = apply(filter, &mut sample, width, depth);
        matches::find(sample.split_off(skipped * width), width, depth, &filters[skipped..]).bits()
    };
    let plain = bits(Filter::None);
    let well_packed = plain < WELL_PACKED * width * (count - skipped);
    if well_packed || plain <= bits(Filter::Paeth) { Filter::None } else { Filter::Paeth }
}

/// Filters the pixels in place, and returns each row's filter type.
fn apply(filter: Filter, pixels: &mut [Rgba], width: usize, depth: usize) -> Vec<u8> {
    let height = pixels.len() / width;
    let mut filters = vec![0; height];
    let mut original = Vec::new();
    // Rows are filtered from the bottom up, so that the row above is still as it was.
    for y in (0..height).rev() {
        let (before, rest) = pixels.split_at_mut(y * width);
        let (above, row) = (&before[before.len().saturating_sub(width)..], &mut rest[..width]);
        let filter = match filter {
            // Scaled pictures repeat rows that are too long for deflate to see the one before.
            _ if width * depth > WINDOW / 2 && are_equal(above, row) => Filter::Up,
            // The row above belongs to another strip.
            Filter::Paeth if y == 0 => Filter::Left,
            filter => filter,
        };
        filters[y] = filter as u8;
        match filter {
            Filter::None => {}
            Filter::Up => row.fill([0; 4]),
            Filter::Left | Filter::Paeth => {
                original.clear();
                original.extend([0; 4]);
                original.extend(row.as_flattened());
                subtract(filter, row, &original, above);
            }
        }
    }
    filters
}

/// `lefts` is the row's bytes after one clear pixel.
fn subtract(filter: Filter, row: &mut [Rgba], lefts: &[u8], above: &[Rgba]) {
    let (row, above) = (row.as_flattened_mut(), above.as_flattened());
    if filter == Filter::Left {
        return row.iter_mut().zip(lefts).for_each(|(byte, left)| *byte = byte.wrapping_sub(*left));
    }
    row.iter_mut().zip(&above[..4]).for_each(|(byte, up)| *byte = byte.wrapping_sub(*up));
    for (((byte, &left), &up), &corner) in row[4..].iter_mut().zip(&lefts[4..]).zip(&above[4..]).zip(above) {
        let (across, down) = (i16::from(up) - i16::from(corner), i16::from(left) - i16::from(corner));
        let (left_error, up_error, corner_error) = (across.abs(), down.abs(), (across + down).abs());
        let other = if up_error <= corner_error { up } else { corner };
        *byte = byte.wrapping_sub(if left_error <= up_error.min(corner_error) { left } else { other });
    }
}

fn checksum(strip: &Bitmap, depth: usize, filters: &[u8]) -> u32 {
    let mut adler = Adler32::new();
    let mut line = vec![0; if depth == 3 { 3 * strip.size().width as usize + 1 } else { 0 }];
    for (y, filter) in (0..).zip(filters) {
        adler.write(&[*filter]);
        let row = strip.row(y);
        if depth == 4 {
            adler.write(row.as_flattened());
            continue;
        }
        // Whole pixels are quicker to move than three bytes; each overwrites the alpha of the one before.
        row.iter().enumerate().for_each(|(x, pixel)| line[3 * x..3 * x + 4].copy_from_slice(pixel));
        adler.write(&line[..3 * row.len()]);
    }
    adler.finish()
}
