//! Tells whether a PNG would decode, in a third of the time that decoding takes and without the memory.

use flate2::read::ZlibDecoder;
use std::io::{BufReader, Cursor, Read};

const LAST_FILTER: u8 = 4;

/// Also `false` for a PNG that is interlaced or animated. The size in the header must have passed the limits.
pub(super) fn is_whole(bytes: &[u8]) -> bool {
    let Ok(mut reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else { return false };
    let info = reader.info();
    let lacks_palette = info.color_type == png::ColorType::Indexed && info.palette.is_none();
    let (mut row, rows) = (vec![0; info.raw_row_length()], info.height);
    // Finishing reads every chunk and its checksum, but unpacks nothing.
    if info.interlaced || info.is_animated() || lacks_palette || reader.finish().is_err() {
        return false;
    }
    let packed =
        Vec::from_iter(chunks(bytes).filter(|chunk| chunk.0 == b"IDAT").map(|chunk| chunk.1)).concat();
    let mut lines = BufReader::with_capacity(1 << 17, ZlibDecoder::new(&packed[..]));
    (0..rows).all(|_| lines.read_exact(&mut row).is_ok() && row[0] <= LAST_FILTER)
}

/// The type and the data of each chunk.
fn chunks(file: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    let mut rest = file.get(8..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (kind, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = after.get(4..)?;
        Some((kind, data))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reading::decode_bitmap;

    /// A PNG of 2×2 grey pixels with sound checksums, whatever its lines are.
    fn png_of(lines: &[u8]) -> Vec<u8> {
        let (mut file, mut packed) = (Vec::new(), Vec::new());
        flate2::read::ZlibEncoder::new(lines, Default::default()).read_to_end(&mut packed).unwrap();
        let mut writer = png::Encoder::new(&mut file, 2, 2).write_header().unwrap();
        packed.chunks(5).for_each(|part| writer.write_chunk(png::chunk::IDAT, part).unwrap());
        writer.finish().unwrap();
        file
    }

    #[test]
    fn only_a_png_that_decodes_is_whole() {
        let sound = png_of(&[0, 1, 2, 4, 3, 4]);
        assert!(is_whole(&sound));
        let flipped = (0..sound.len()).map(|at| [&sound[..at], &[sound[at] ^ 1], &sound[at + 1..]].concat());
        let cut = (0..sound.len()).map(|length| sound[..length].to_vec());
        for file in flipped.chain(cut).chain([png_of(&[0, 1, 2, 0, 3]), png_of(&[0, 1, 2, 5, 3, 4])]) {
            assert!(!is_whole(&file) || decode_bitmap(&file).is_ok(), "{file:?}");
        }
    }
}
