use image::{DynamicImage, ImageDecoder, ImageReader};
use retile_model::{Bitmap, Blob, Image, Pixels, Size, limits};
use std::io::Cursor;

pub(crate) fn is_image(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok_and(|format| format.reading_enabled())
}

/// Decodes a PNG, BMP, GIF or JPEG to its stored values: gamma and colour profiles are not applied.
/// The error is the cause, for a [`crate::Diagnostic`].
pub fn decode_image(path: &str, bytes: &Blob) -> Result<Image, String> {
    let unreadable = |cause: &dyn std::fmt::Display| format!("the image cannot be read: {cause}");
    let mut reader =
        ImageReader::new(Cursor::new(bytes.as_slice())).with_guessed_format().map_err(|e| unreadable(&e))?;
    let mut room = image::Limits::default();
    room.max_alloc = Some(limits::IMAGE_PIXELS * 8);
    reader.limits(room);
    let decoder = reader.into_decoder().map_err(|cause| unreadable(&cause))?;
    let size = Size::new(decoder.dimensions().0, decoder.dimensions().1);
    limits::check_image(size)?;
    let decoded = DynamicImage::from_decoder(decoder).map_err(|cause| unreadable(&cause))?.into_rgba8();
    let bitmap = Bitmap::from_pixels(size, decoded.as_chunks().0.to_vec())
        .ok_or("the image's size is inconsistent")?;
    Ok(Image { path: path.to_owned(), pixels: Pixels::Decoded { bitmap, file: Some(bytes.clone()) } })
}
