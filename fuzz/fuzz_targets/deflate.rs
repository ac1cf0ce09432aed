//! Our own PNG encoder, against the `png` crate's inflater.

#![no_main]

use retile_model::{Bitmap, Rgba, Size};

const MOST_PIXELS: usize = 1 << 17;

/// Each four bytes are a new pixel or, where the first is odd, a repeat of earlier ones.
fn pixels(steps: &[[u8; 4]], least_alpha: u8) -> Vec<Rgba> {
    let mut pixels = Vec::new();
    for &[kind, first, second, third] in steps {
        if kind % 2 == 0 || pixels.is_empty() {
            pixels.push([first, second, third, kind.max(least_alpha)]);
        } else if pixels.len() < MOST_PIXELS {
            let back = 1 + usize::from(u16::from_le_bytes([first, second])) % pixels.len();
            (0..=2 * usize::from(third)).for_each(|_| pixels.push(pixels[pixels.len() - back]));
        }
    }
    pixels
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[low, high, least_alpha, _], steps)) = data.as_chunks().0.split_first() else { return };
    let (width, mut pixels) = (1 + usize::from(u16::from_le_bytes([low, high])), pixels(steps, least_alpha));
    pixels.resize(pixels.len().max(1).next_multiple_of(width), [0, 0, 0, 255]);
    let picture =
        Bitmap::from_pixels(Size::new(width as u32, (pixels.len() / width) as u32), pixels).unwrap();

    let file = retile_render::png_bytes(&picture, &mut |_| {}).unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut decoded = vec![0; picture.bytes().len()];
    decoder.read_info().unwrap().next_frame(&mut decoded).unwrap();
    assert!(decoded == picture.bytes());
});
