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

#[cfg(test)]
mod tests {
    use crate::decode_image;
    use crate::reading::{decode_paced, deferred};
    use png::{BitDepth, ColorType};
    use retile_model::{Blob, Document, Image, pace};

    /// Of more than a megapixel, with a transparent colour where its type has no alpha.
    fn large(colour: ColorType, depth: BitDepth) -> Blob {
        let (width, height, mut bytes) = (1032, 1024, Vec::new());
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        encoder.set_compression(png::Compression::Fastest);
        match colour {
            ColorType::Indexed => {
                encoder.set_palette(Vec::from_iter(0..48));
                encoder.set_trns(vec![0, 90]);
            }
            ColorType::Grayscale => encoder.set_trns(vec![0, 1]),
            ColorType::Rgb => encoder.set_trns(vec![0, 0, 0, 1, 0, 2]),
            _ => {}
        }
        let length = (width * height) as usize * colour.samples() * depth as usize / 8;
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&Vec::from_iter((0..length).map(|at| (at % 251) as u8)))
            .unwrap();
        bytes.into()
    }

    #[test]
    fn a_large_png_of_any_type_decodes_in_steps_to_the_same_pixels() {
        use {BitDepth::*, ColorType::*};
        for (colour, depth) in [
            (Indexed, Four),
            (Grayscale, Two),
            (GrayscaleAlpha, Eight),
            (Rgb, Eight),
            (Rgba, Eight),
            (Rgb, Sixteen),
        ] {
            let (file, mut document) = (large(colour, depth), Document::default());
            let id = document.add_image(Image { path: String::new(), pixels: deferred(&file).unwrap() });
            let steps = (0..).take_while(|_| document.decode_some(&mut [id].into_iter())).count();
            assert_eq!(steps > 1, depth != Sixteen, "{colour:?}, {depth:?}");
            assert!(document.image(id) == decode_image("", &file).ok().as_ref(), "{colour:?}, {depth:?}");
        }
    }

    #[test]
    fn a_large_png_that_is_cut_short_or_damaged_is_refused_for_the_same_cause() {
        let whole = large(ColorType::Rgba, BitDepth::Eight);
        let mut damaged = whole.to_vec();
        damaged[whole.len() / 2] ^= 0xff;
        for file in [whole[..whole.len() / 2].to_vec(), damaged].map(Blob::new) {
            assert_eq!(
                pace::finish(decode_paced(&file)).unwrap_err().to_string(),
                decode_image("", &file).unwrap_err()
            );
        }
    }
}
