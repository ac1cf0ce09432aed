//! The PNG around packed strips.

use super::colours::Colours;
use super::strip::Packed;
use retile_model::{Rect, Size};
use std::io::Write;

const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];

pub(super) struct File<'a> {
    writer: png::Writer<&'a mut dyn Write>,
    height: u32,
    checksum: u32,
}

impl<'a> File<'a> {
    pub fn start(sink: &'a mut dyn Write, size: Size, colours: &Colours) -> Result<Self, png::EncodingError> {
        let mut encoder = png::Encoder::new(sink, size.width, size.height);
        encoder.set_color(if colours.opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        if let Some(palette) = colours.palette() {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<_>>());
            if !colours.opaque {
                encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
            }
        }
        Ok(Self { writer: encoder.write_header()?, height: size.height, checksum: 1 })
    }

    /// Strips come from top to bottom.
    pub fn add(&mut self, strip: Rect, packed: &Packed) -> Result<(), png::EncodingError> {
        self.checksum = join_adler(self.checksum, packed.adler, packed.length);
        let start: &[u8] = if strip.y == 0 { &ZLIB_HEADER } else { &[] };
        let end: &[u8] =
            if strip.bottom() as u32 == self.height { &self.checksum.to_be_bytes() } else { &[] };
        self.writer.write_chunk(png::chunk::IDAT, &[start, &packed.data, end].concat())
    }

    pub fn finish(self) -> Result<(), png::EncodingError> {
        self.writer.finish()
    }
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
