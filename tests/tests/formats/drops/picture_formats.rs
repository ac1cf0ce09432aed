//! Pictures are read by their content, and one that cannot be read is not called missing.

use crate::handwritten::*;
use crate::support::*;
use image::ImageFormat;
use retile_formats::{InputFile, missing};
use retile_model::{Bitmap, Size};
use retile_tests::*;
use std::io::Cursor;

#[test]
fn a_picture_that_a_folder_skips_for_its_kind_is_not_called_missing() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
<imagelayer id="1" name="Sky"><image source="art/Sky.SVG" width="16" height="16"/></imagelayer></map>"#;
    assert_eq!(retile_formats::worth_reading(&["g/level.tmx", "g/art/Sky.SVG"]), [true, false]);
    let result = opened(vec![text_file("g/level.tmx", map)]);
    let told = messages(&result) + &missing::summary(&result.document).unwrap().message;
    assert!(told.contains("does not read .svg pictures") && !told.contains("missing"), "{told}");
}

#[test]
fn every_format_opens_under_any_name_and_survives_saving() {
    let sheet = noise(&mut fastrand::Rng::with_seed(1), Size::square(32));
    let image = image::RgbaImage::from_raw(32, 32, sheet.pixels().as_flattened().to_vec()).unwrap();
    for format in [ImageFormat::WebP, ImageFormat::Tga, ImageFormat::Tiff, ImageFormat::Ico, ImageFormat::Pnm]
    {
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, format).unwrap();
        let document = clean(opened(&[file("sheet.png", bytes.into_inner())]));
        for document in [&document, &document_of(inputs(&convert(&document, "retile")))] {
            assert!(document.images.values().any(|it| it.bitmap() == Some(&sheet)), "{format:?}");
        }
        let exported = saved(&document, "phaser");
        let mut pictures = exported
            .iter()
            .filter(|(_, bytes)| !bytes.starts_with(b"{") && image::guess_format(bytes).is_ok());
        assert!(pictures.all(|(_, bytes)| bytes.starts_with(b"\x89PNG")), "{format:?}");
    }
}

/// A BMP of 8×1 pixels, whose palette has the same red twice.
fn bmp(header: i32, bits: i32, compression: i32, rows: &[u8]) -> Vec<u8> {
    let info = match header {
        12 => [longs(&[12]), shorts(&[8, 1, 1, bits])].concat(),
        _ => [longs(&[40, 8, 1]), shorts(&[1, bits]), longs(&[compression, 0, 0, 0, 0, 0])].concat(),
    };
    let palette = [0, 0, 200, 0][..if header == 12 { 3 } else { 4 }].repeat(1 << bits);
    let start = 14 + header + palette.len() as i32;
    [&b"BM"[..], &longs(&[start + rows.len() as i32, 0, start]), &info, &palette, rows].concat()
}

#[test]
fn entry_0_of_every_kind_of_bmp_is_transparent_in_a_chipset() {
    let expected = Bitmap::from_fn(Size::new(8, 1), |at| [200, 0, 0, if at.x < 4 { 0 } else { 255 }]);
    for (kind, bytes) in [
        ("2 colours", bmp(40, 1, 0, &[0x0f, 0, 0, 0])),
        ("4 colours", bmp(40, 2, 0, &[0, 0x55, 0, 0])),
        ("16 colours", bmp(40, 4, 0, &[0, 0, 0x11, 0xff])),
        ("256 colours", bmp(40, 8, 0, &[0, 0, 0, 0, 1, 1, 1, 255])),
        ("runs of 16 colours", bmp(40, 4, 2, &[4, 0, 4, 0x11, 0, 1])),
        ("runs of 256 colours", bmp(40, 8, 1, &[4, 0, 4, 1, 0, 1])),
        ("the header of OS/2", bmp(12, 4, 0, &[0, 0, 0x11, 0x11])),
    ] {
        let document = opened(&[file("ChipSet/a.bmp", bytes)]).document;
        assert_same_picture(document.images.values().next().unwrap().bitmap().unwrap(), &expected, 0, kind);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_reported_pictures_are_drawn() {
    for case in ["rm2k-bmp-of-16-colours", "mv-webp-named-png", "tiled-tga-image"] {
        assert_shows_as_reported(&clean(opened(reported(case))), case);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn an_xyz_with_a_wrong_checksum_opens_with_a_warning() {
    let result = opened(reported("xyz-with-a-wrong-checksum"));
    assert_says_once(&result.diagnostics, "the picture is damaged");
    assert_eq!(result.tilesets.len(), 1);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_file_that_cannot_be_read_is_never_called_missing() {
    for (case, name, damaged) in [
        ("rm2k-bmp-of-16-colours", "Meadow", &b"\0\0\0\x1cftypavif"[..]),
        ("rm2k-bmp-of-16-colours", "Meadow", b"XYZ1\x01\0\x01\0"),
        ("rm2k-bmp-of-16-colours", "RPG_RT.ldb", b"?"),
        ("mv-webp-named-png", "Town_B", b"RIFF....WEBP"),
        ("mv-webp-named-png", "Tilesets", b"[null, {"),
        ("tiled-tga-image", "ground", b"?"),
        ("xp-essentials-connections", "Map002", b"\x04\x08["),
        ("xp-essentials-connections", "Tilesets", b"\x04\x08["),
    ] {
        let (mut files, whole) = (reported(case), reported(case));
        let broken: &mut InputFile = files.iter_mut().find(|file| file.path.contains(name)).unwrap();
        broken.bytes = damaged.to_vec().into();
        let result = opened(files);
        let reloaded = document_of(inputs(&convert(&result.document, "retile")));
        let summary = missing::summary(&reloaded).map(|it| it.message).unwrap_or_default();
        let formats = ["png", "tat", "self-describing", "tiled"];
        let is_picture = ["Meadow", "ground"].contains(&name);
        let losses = formats
            .iter()
            .take(if is_picture { 4 } else { 1 })
            .map(|to| convert(&result.document, to).losses);
        let labels = missing::paths(&reloaded).into_iter().map(|path| missing::label(&reloaded, path));
        let told =
            format!("{}{summary}{:?}{:?}", messages(&result), Vec::from_iter(losses), Vec::from_iter(labels));
        assert!(told.contains(name) && !told.contains("missing"), "{case}: {told}");
        if name != "Map002" {
            let mended =
                drop_on(&reloaded, whole.into_iter().filter(|file| file.path.contains(name))).document;
            assert_eq!(missing::summary(&mended), None, "{case}, {name}");
            assert!(mended.losses.iter().all(|loss| !loss.message.contains("could not be read")));
        }
    }
}
