//! Picture files, decoded to their stored values.

use super::allowance::{DropLimit, GREATEST_RATIO, Spend};
use super::cut_png;
use super::image_kinds::{format_of, unread_kind};
use crate::{aseprite, counted};
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use retile_model::{Bitmap, Blob, Image, Pixels, Size, limits};
use std::io::{Cursor, ErrorKind};

pub const IMAGE_EXTENSIONS: &[&str] = &[
    "png", "bmp", "gif", "jpg", "jpeg", "webp", "tga", "tif", "tiff", "ico", "pbm", "pgm", "ppm", "aseprite",
    "ase",
];

/// A picture up to this many pixels is decoded whatever the size of its file.
const SMALL_PICTURE: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ImageFault {
    #[error("it is not a PNG, BMP, GIF, JPEG, WebP, TGA, TIFF, ICO or PNM image.")]
    NoImage,
    #[error("this is {0}, which Retile does not read. Save it as a PNG.")]
    OtherKind(&'static str),
    #[error("the header says {claimed} px, which does not fit a file of {bytes} bytes.")]
    TooLargeForFile { claimed: Size, bytes: usize },
    #[error("the image's size is inconsistent.")]
    InconsistentSize,
    #[error("the file ends before the image does.")]
    EndsEarly,
    #[error("the image is over the limit of 128 megapixels.")]
    TooMuchMemory,
    #[error("the image is damaged: its data does not match its checksum.")]
    WrongChecksum,
    #[error("the image cannot be read: {}.", .0.to_string().trim_end_matches(['.', '\n']))]
    Damaged(ImageError),
    #[error(transparent)]
    Limit(#[from] limits::Exceeded),
    #[error(transparent)]
    Drop(#[from] DropLimit),
}

pub(crate) fn is_image(bytes: &[u8]) -> bool {
    aseprite::is_aseprite(bytes) || format_of(bytes).is_some()
}

/// Reads the header alone.
fn decoder(bytes: &[u8]) -> Result<Box<dyn ImageDecoder + '_>, ImageFault> {
    if aseprite::is_aseprite(bytes) {
        return Ok(Box::new(aseprite::Decoder::new(bytes).map_err(unreadable)?));
    }
    let format = format_of(bytes)
        .ok_or_else(|| unread_kind(bytes).map_or(ImageFault::NoImage, ImageFault::OtherKind))?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut room = image::Limits::default();
    room.max_alloc = Some(limits::IMAGE_PIXELS * 8);
    reader.limits(room);
    Ok(Box::new(reader.into_decoder().map_err(unreadable)?))
}

/// The size that an image's header states.
pub(crate) fn claimed_size(bytes: &[u8]) -> Option<Size> {
    Some(size_of_picture(&*decoder(bytes).ok()?))
}

fn size_of_picture(decoder: &dyn ImageDecoder) -> Size {
    let (width, height) = decoder.dimensions();
    Size::new(width, height)
}

/// Decodes a picture to its stored values: gamma and colour profiles are not applied.
pub fn decode_image(path: &str, bytes: &Blob) -> Result<Image, ImageFault> {
    Ok(from_file(path, bytes, decode_bitmap(bytes)?))
}

pub(crate) fn decode_bitmap(bytes: &[u8]) -> Result<Bitmap, ImageFault> {
    decode(checked_decoder(bytes)?)
}

pub(super) fn from_file(path: &str, bytes: &Blob, bitmap: Bitmap) -> Image {
    Image { path: path.to_owned(), pixels: Pixels::Decoded { bitmap, file: Some(bytes.clone()) } }
}

/// The pixels of a file whose header is sound, which are decoded only if they are drawn.
pub(crate) fn deferred(file: &Blob) -> Option<Bitmap> {
    let kept = file.clone();
    Some(Bitmap::deferred(size_of_picture(&*checked_decoder(file).ok()?), move || decode_bitmap(&kept).ok()))
}

/// Decodes a dropped image, and warns of anything left out. A PNG that is cut short gives the rows that it has.
pub(super) fn open_image(
    path: &str,
    bytes: &Blob,
    spend: Spend,
) -> Result<(Image, Option<String>), ImageFault> {
    let decoder = checked_decoder(bytes)?;
    spend(size_of_picture(&*decoder).area() * 4)?;
    let cause = match decode(decoder) {
        Ok(bitmap) => return Ok((from_file(path, bytes, bitmap), caveat(bytes).map(str::to_owned))),
        Err(cause) => cause,
    };
    let Some((bitmap, rows)) = cut_png::first_rows(bytes) else { return Err(cause) };
    let warning = match rows == bitmap.size().height as usize {
        true => format!("{cause} Opened it all the same."),
        false => format!("{cause} Opened its first {}; the rest is transparent.", counted(rows, "row")),
    };
    Ok((Image { path: path.to_owned(), ..Image::new(bitmap) }, Some(warning)))
}

/// A decoder for an image whose size is within the limits, and could fit its file.
fn checked_decoder(bytes: &[u8]) -> Result<Box<dyn ImageDecoder + '_>, ImageFault> {
    let decoder = decoder(bytes)?;
    let size = size_of_picture(&*decoder);
    limits::check_image(size)?;
    // A GIF's frame is decoded whole, even where it is larger than the picture.
    let frame = gif_frames(bytes).next().unwrap_or_default();
    limits::check_image(frame)?;
    let claimed = if frame.area() > size.area() { frame } else { size };
    // The densest file has one bit a pixel, deflated. Only WebP needs no bits at all for one flat colour.
    let is_too_dense = claimed.area() > SMALL_PICTURE + bytes.len() as u64 * GREATEST_RATIO * 8;
    if size.area() == 0 || (is_too_dense && format_of(bytes) != Some(ImageFormat::WebP)) {
        return Err(ImageFault::TooLargeForFile { claimed, bytes: bytes.len() });
    }
    Ok(decoder)
}

fn decode(decoder: Box<dyn ImageDecoder + '_>) -> Result<Bitmap, ImageFault> {
    let size = size_of_picture(&*decoder);
    if decoder.color_type() == ColorType::Rgba8 {
        let mut bitmap = Bitmap::new(size);
        decoder.read_image(bitmap.pixels_mut().as_flattened_mut()).map_err(unreadable)?;
        Ok(bitmap)
    } else {
        let decoded = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        let pixels = match &decoded {
            DynamicImage::ImageRgb8(rgb) => {
                rgb.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect()
            }
            _ => decoded.into_rgba8().as_chunks().0.to_vec(),
        };
        Bitmap::from_pixels(size, pixels).ok_or(ImageFault::InconsistentSize)
    }
}

fn unreadable(cause: ImageError) -> ImageFault {
    match cause {
        ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => ImageFault::EndsEarly,
        ImageError::Limits(_) => ImageFault::TooMuchMemory,
        // The library's own words for this end in a dump of the chunk's type.
        _ if cause.to_string().contains("CRC error") => ImageFault::WrongChecksum,
        _ => ImageFault::Damaged(cause),
    }
}

/// A warning for an image that decoded without an error, but not in full.
fn caveat(bytes: &[u8]) -> Option<&'static str> {
    const ANIMATED: &str = "the image is animated; opened its first frame.";
    if aseprite::is_animated(bytes) {
        return Some(ANIMATED);
    }
    match image::guess_format(bytes).ok()? {
        ImageFormat::Png => {
            let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
            (reader.info().animation_control?.num_frames > 1).then_some(ANIMATED)
        }
        ImageFormat::WebP => image::codecs::webp::WebPDecoder::new(Cursor::new(bytes))
            .ok()?
            .has_animation()
            .then_some(ANIMATED),
        ImageFormat::Gif => gif_frames(bytes).nth(1).map(|_| ANIMATED),
        _ => is_unfinished_jpeg(bytes)
            .then_some("the file ends before the image does, so its last rows are only filler."),
    }
}

/// The decoder fills in what is missing without a word. The last scan must have an end marker.
fn is_unfinished_jpeg(bytes: &[u8]) -> bool {
    let last_marker = || bytes.windows(2).rfind(|pair| matches!(pair, [0xff, 0xd9 | 0xda]));
    matches!(image::guess_format(bytes), Ok(ImageFormat::Jpeg)) && last_marker() == Some(&[0xff, 0xda][..])
}

/// Whether an image that [`open_image`] warned of lacks its last rows.
pub(crate) fn is_cut_short(image: &Image) -> bool {
    matches!(&image.pixels, Pixels::Decoded { file, .. } if file.as_ref().is_none_or(|it| is_unfinished_jpeg(it)))
}

/// The frames' sizes, without decoding them. A file of another format has none.
fn gif_frames(bytes: &[u8]) -> impl Iterator<Item = Size> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = bytes.starts_with(b"GIF").then(|| options.read_info(bytes).ok()).flatten();
    std::iter::from_fn(move || {
        let frame = decoder.as_mut()?.next_frame_info().ok()??;
        Some(Size::new(frame.width.into(), frame.height.into()))
    })
}
