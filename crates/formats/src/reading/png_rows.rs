//! A PNG read row by row, which can pause, and can stop short. Its size must have passed the limits.

use retile_model::pace::{self, Pacer};
use retile_model::{Bitmap, Rgba, Size, TRANSPARENT};
use std::io::Cursor;

/// So many pixels take about as long as one of a [`Pacer`]'s cells.
const PIXELS_A_CELL: u64 = 64;

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

fn reader(bytes: &[u8]) -> Option<(Reader<'_>, Size)> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let reader = decoder.read_info().ok().filter(|reader| !reader.info().interlaced)?;
    let size = Size::new(reader.info().width, reader.info().height);
    Some((reader, size))
}

async fn read(mut reader: Reader<'_>, size: Size, pixels: &mut Vec<Rgba>) -> Result<(), png::DecodingError> {
    let is_grey = reader.output_color_type().0.samples() == 2;
    let mut pacer = Pacer::new(size.area() / PIXELS_A_CELL);
    pixels.reserve_exact(size.area() as usize);
    while let Some(row) = reader.next_row()? {
        match is_grey {
            true => {
                pixels.extend(row.data().as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]))
            }
            false => pixels.extend_from_slice(row.data().as_chunks().0),
        }
        pacer.count(u64::from(size.width).div_ceil(PIXELS_A_CELL)).await;
    }
    Ok(())
}

/// It pauses. `None` for a file that is damaged or interlaced, or has 16 bits, which are to be rounded.
pub(super) async fn all(bytes: &[u8]) -> Option<Bitmap> {
    let (reader, size) =
        reader(bytes).filter(|(reader, _)| reader.info().bit_depth != png::BitDepth::Sixteen)?;
    let mut pixels = Vec::new();
    read(reader, size, &mut pixels).await.ok()?;
    Bitmap::from_pixels(size, pixels)
}

/// What there is of a file that is cut short, and how many rows that is.
pub(super) fn first(bytes: &[u8]) -> Option<(Bitmap, usize)> {
    let ((reader, size), mut pixels) = (reader(bytes)?, Vec::new());
    let ending = pace::finish(read(reader, size, &mut pixels));
    let rows = pixels.len() / size.width.max(1) as usize;
    // Rows that fail their checksum cannot be trusted.
    let is_sound =
        matches!(ending, Ok(()) | Err(png::DecodingError::IoError(_))) || rows == size.height as usize;
    pixels.resize(size.area() as usize, TRANSPARENT);
    Bitmap::from_pixels(size, pixels).filter(|_| is_sound && rows > 0).map(|bitmap| (bitmap, rows))
}
