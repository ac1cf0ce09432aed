//! The indices and palettes of RPG Maker 2000's XYZ and BMP files, in which entry 0 may be transparent.

use crate::binary::{EndsEarly, Fields};
use crate::reading::{DropLimit, Spend, claimed_size, decode_bitmap};
use flate2::read::{DeflateDecoder, ZlibDecoder};
use image::codecs::bmp::BmpDecoder;
use retile_model::{Size, limits};
use std::io::{Cursor, Read};

const PALETTE_BYTES: usize = 768;

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    EndsEarly(#[from] EndsEarly),
    #[error("its pixels are damaged or cut short.")]
    Damaged,
    #[error("{0}.")]
    Limit(#[from] limits::Exceeded),
    #[error(transparent)]
    Drop(#[from] DropLimit),
}

/// Returns a PNG, and whether the file's checksum is right.
pub(super) fn from_xyz(bytes: &[u8], is_keyed: bool, spend: Spend) -> Result<(Vec<u8>, bool), Fault> {
    let mut fields = Fields::new(bytes);
    fields.take(4)?;
    let size = Size::new((fields.short()? as u16).into(), (fields.short()? as u16).into());
    limits::check_image(size)?;
    spend(size.area())?;
    let (packed, length, mut plain) = (fields.rest(), PALETTE_BYTES as u64 + size.area(), Vec::new());
    let mut unpacker = ZlibDecoder::new(packed);
    // The checksum is only compared at the stream's end. Some writers leave a little padding before that.
    let is_sound = unpacker.by_ref().take(length).read_to_end(&mut plain).is_ok()
        && std::io::copy(&mut unpacker.take(length), &mut std::io::sink()).is_ok();
    if !is_sound {
        plain.clear();
        let mut unchecked = DeflateDecoder::new(packed.get(2..).unwrap_or_default()).take(length);
        unchecked.read_to_end(&mut plain).or(Err(Fault::Damaged))?;
    }
    let (palette, indices) = plain.split_at_checked(PALETTE_BYTES).ok_or(Fault::Damaged)?;
    Ok((indexed_png(size, palette, indices, is_keyed).ok_or(Fault::Damaged)?, is_sound))
}

/// Returns a PNG with entry 0 transparent. `None` for a file without a palette, or one that the decoder will report.
pub(super) fn from_bmp(bytes: &[u8], spend: Spend) -> Option<Vec<u8>> {
    const FILE_HEADER: usize = 14;
    const OLDEST_HEADER: usize = 12;
    let palette = BmpDecoder::new(Cursor::new(bytes)).ok()?.get_palette()?.as_flattened().to_vec();
    spend(claimed_size(bytes)?.area()).ok()?;
    let long = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (pixels_start, header) = (long(10)?, long(FILE_HEADER)?);
    // The decoder gives indices only for plain rows of 8 bits. With a palette of rising greys, any kind gives them.
    let mut grey = bytes.to_vec();
    let entries = grey.get_mut(header.checked_add(FILE_HEADER)?..pixels_start)?;
    for (entry, index) in entries.chunks_mut(if header == OLDEST_HEADER { 3 } else { 4 }).zip(0..=u8::MAX) {
        entry.fill(index);
    }
    let decoded = decode_bitmap(&grey).ok()?;
    let indices: Vec<u8> = decoded.pixels().iter().map(|pixel| pixel[0]).collect();
    indexed_png(decoded.size(), &palette, &indices, true)
}

/// Returns `None` unless there is one index for each pixel.
pub(super) fn indexed_png(size: Size, palette: &[u8], indices: &[u8], is_keyed: bool) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.width, size.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.set_compression(png::Compression::Fast);
    if is_keyed {
        encoder.set_trns(&[0][..]);
    }
    let mut writer = encoder.write_header().ok()?;
    writer.write_image_data(indices).and_then(|()| writer.finish()).ok()?;
    Some(bytes)
}
