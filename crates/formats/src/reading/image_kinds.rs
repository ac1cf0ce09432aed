//! Tells a picture's format by its content, whatever its name.

use crate::json::mentions;
use image::ImageFormat;

/// The format, if Retile decodes it.
pub(super) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let is_likely = |format: &ImageFormat| match format {
        // These two signatures are so short that other files start with them too.
        ImageFormat::Pnm => bytes.get(2).is_some_and(u8::is_ascii_whitespace),
        ImageFormat::Ico => matches!(bytes, [_, _, _, _, 1..=255, 0, _, _, _, 0 | 255, 0 | 1, 0, ..]),
        _ => format.reading_enabled(),
    };
    image::guess_format(bytes).ok().filter(is_likely).or_else(|| is_tga(bytes).then_some(ImageFormat::Tga))
}

/// TGA has no signature, so every field of its header has to make sense.
fn is_tga(bytes: &[u8]) -> bool {
    let Some(header) = bytes.first_chunk::<18>() else { return false };
    let [_, has_palette, kind, _, _, _, _, entry_bits, _, _, _, _, w0, w1, h0, h1, bits, layout] = *header;
    let palette_fits = match has_palette {
        0 => true,
        1 => [15, 16, 24, 32].contains(&entry_bits),
        _ => false,
    };
    // Adding 8 to a kind means that its rows are packed in runs.
    let pixels_fit = match kind & !8 {
        1 => has_palette == 1 && [8, 16].contains(&bits),
        2 => [15, 16, 24, 32].contains(&bits),
        3 => [8, 16].contains(&bits),
        _ => false,
    };
    palette_fits
        && pixels_fit
        && [w0, w1] != [0; 2]
        && [h0, h1] != [0; 2]
        && layout < 0x40
        && layout & 15 <= 8
}

/// Whether a path is named as a picture that Tiled may show, but that Retile cannot decode.
pub(super) fn has_unread_name(path: &str) -> bool {
    const EXTENSIONS: &str =
        "avif dds exr heic heif icns jp2 jxl kra ora pcx psd qoi svg svgz wbmp xbm xcf xpm";
    let extension = crate::paths::extension(path);
    EXTENSIONS.split(' ').any(|unread| unread == extension)
}

/// Names a kind of picture that Retile cannot decode.
pub(crate) fn unread_kind(bytes: &[u8]) -> Option<&'static str> {
    let has = |at: usize, signature: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
    let head = &bytes[..bytes.len().min(512)];
    let kinds = [
        (has(0, b"8BPS"), "a Photoshop picture"),
        (has(0, b"gimp xcf"), "a GIMP picture"),
        (has(0, b"DDS "), "a DDS texture"),
        (has(0, b"/* XPM */"), "an XPM picture"),
        (has(4, b"ftypavi"), "an AVIF picture"),
        (has(4, b"ftyphei"), "a HEIC picture"),
        (has(0, b"\xff\x0a") || has(4, b"JXL "), "a JPEG XL picture"),
        (head.trim_ascii_start().starts_with(b"<") && mentions(head, "<svg"), "an SVG drawing"),
    ];
    kinds.into_iter().find(|(is_it, _)| *is_it).map(|(_, name)| name)
}
