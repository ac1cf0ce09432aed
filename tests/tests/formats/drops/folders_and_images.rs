//! Folders, zips, images and strangers.

use crate::handwritten::*;
use crate::support::*;
use image::ImageFormat;
use retile_formats::{Severity, check_drop, unread_notes, worth_reading};
use retile_model::{Bitmap, Document, Size};
use retile_tests::*;
use std::io::Cursor;

const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:00ff\nsize 13457\n";

/// A leading `+` marks the files that are to be read.
#[track_caller]
fn assert_reads(listing: &[&str]) {
    let paths: Vec<&str> = listing.iter().map(|path| path.trim_start_matches('+')).collect();
    let marked = paths
        .iter()
        .zip(worth_reading(&paths))
        .map(|(path, read)| format!("{}{path}", if read { "+" } else { "" }));
    assert_eq!(marked.collect::<Vec<_>>(), listing);
}

#[test]
fn in_an_ordinary_folder_the_extension_decides() {
    assert_reads(&[
        "+a/B.TST",
        "+a/b.Png",
        "+a/more.zip",
        "a/song.mid",
        "a/._b.tst",
        "__MACOSX/a/b.tst",
        "a/.git/x.png",
        "a/x.png/",
    ]);
}

#[test]
fn in_a_game_only_what_its_maps_and_story_show_is_read() {
    assert_reads(&[
        "+g/Boards/a.brd",
        "+g/TILES/sub/a.gph",
        "+g/Tiles/a.tst",
        "+g/Bitmap/title.png",
        "g/Misc/a.xml",
        "+other/a.png",
    ]);
    assert_reads(&[
        "+g/Data/Tilesets.rvdata2",
        "+g/Data/Map001.rvdata2",
        "+g/Data/MapInfos.rvdata2",
        "g/Data/Scripts.rvdata2",
        "+g/Graphics/Tilesets/A1.png",
        "+g/Graphics/Faces/hero.png",
        "g/Graphics/Battlers/slime.png",
    ]);
    let game = [
        "+www/data/Tilesets.json",
        "+www/data/System.json",
        "+www/data/Actors.json",
        "www/data/Skills.json",
        "+www/img/tilesets/A.rpgmvp",
        "+www/img/faces/a.png",
        "www/img/enemies/a.png",
    ];
    assert_reads(&game);
    assert_says_once(
        &unread_notes(&game.map(|path| path.trim_start_matches('+'))),
        "www: skipped 2 other files: Skills.json and a.png.",
    );
    assert_reads(&["g/Game.exe", "+g/Game.rgss3a"]);
}

#[test]
fn in_a_tat_folder_everything_but_clutter_is_read() {
    assert_reads(&[
        "+p/tileset.xml",
        "+p/images/a.png",
        "+p/notes/READ ME",
        "p/images/Thumbs.db",
        "q/READ ME",
    ]);
}

#[test]
fn a_zipped_game_sums_up_what_it_skips() {
    let game = [
        file("Tiles/grey.tst", grey_tst(&[1, 2])),
        file("Boards/a.brd", board(["grey.tst1"; 2], 0)),
        file("Enemy/a.ene", "x"),
        file("Media/a.mid", "x"),
    ];
    let result = opened(&[file("game.zip", zip(&game))]);
    assert_says_once(&result.diagnostics, "game.zip: skipped 2 other files");
    assert_eq!((result.tilesets.len(), result.maps.len(), result.diagnostics.len()), (1, 1, 1));
}

#[test]
fn zip_names_in_an_old_code_page_or_in_unmarked_utf8_answer_references() {
    for (stand_in, raw) in [("caf_.tst", &b"caf\x82.tst"[..]), ("caf___.tst", "cafe\u{301}.tst".as_bytes())] {
        let mut bytes = zip(&[file(stand_in, grey_tst(&[9])), file("a.brd", board(["CAFÉ.TST1"; 2], 0))]);
        while let Some(at) = bytes.windows(raw.len()).position(|name| name == stand_in.as_bytes()) {
            bytes[at..at + raw.len()].copy_from_slice(raw);
        }
        assert_eq!(pixel(&first_map(&clean(opened(&[file("a.zip", bytes)]))), 32, 0), [9, 9, 9, 255]);
    }
}

#[test]
fn a_file_given_directly_is_recognised_by_its_content() {
    let mut files = vec![
        file("x", grey_tst(&[1])),
        file("x", m3_tile(&[])),
        file("x", encode_png(&Bitmap::new(Size::square(8)))),
        file("x", zip(&town())),
    ];
    files.extend(town());
    for (_, bytes) in files {
        let formats = ["a.tst", "a.PNG", "a.map", "a.tls", "a"].map(|name| {
            let project = opened(&[file(name, bytes.clone())]).document;
            (project.tilesets[0].format, project.maps.len())
        });
        assert!(formats.iter().all(|format| *format == formats[0]), "{formats:?}");
    }
}

#[test]
fn strangers_are_named_with_the_cause_and_the_others_still_open() {
    let cases = [
        (file("empty.tst", ""), "empty.tst: the file is empty."),
        (file("a/empty.png", ""), "a/empty.png: the file is empty."),
        (file("notes.txt", "Dear diary"), "notes.txt: this is not a format that Retile opens."),
        (file("table.csv", "1,2,3,4\n5,6,7,8\n"), "table.csv: this is not a format"),
        (file("page.tst", "<html>"), "named as an RPG Toolkit file"),
        (file("odd.tst", shorts(&[20, 1, 9])), "detail level 9"),
        (file("sheet.png", LFS_POINTER), "sheet.png: it is only a Git LFS pointer"),
        (file("game.rar", "Rar!\x1a"), "a RAR archive"),
        (file("art.psd", "8BPS\0\x01"), "Save it as a PNG"),
        (file("Game.rgss3a", "RGSSAD\0\x03"), "encrypted"),
        (file("cut.zip", &zip(&town())[..99]), "cut.zip: the zip is damaged or cut short"),
        (
            file("cut.png", &encode_png(&Bitmap::new(Size::square(8)))[..45]),
            "cut.png: the file ends before the image does",
        ),
    ];
    for (stranger, words) in cases {
        let result = opened(&[stranger, file("good.tst", grey_tst(&[1]))]);
        assert_says_once(&result.diagnostics, words);
        assert_eq!(
            (result.tilesets.len(), result.diagnostics.len(), result.diagnostics[0].severity),
            (1, 1, Severity::Error)
        );
    }
}

#[test]
fn git_lfs_pointers_get_one_message_and_the_real_files_fill_in_later() {
    let set = r#"<tileset name="set" tilewidth="8" tileheight="8" tilecount="1" columns="1">
        <image source="a.png" width="8" height="8"/></tileset>"#;
    let files = [file("game/set.tsx", set), file("game/a.png", LFS_POINTER), file("game/b.png", LFS_POINTER)];
    let first = opened(&[file("game.zip", zip(&files))]);
    let errors: Vec<_> = first.diagnostics.iter().filter(|it| it.severity == Severity::Error).collect();
    assert_eq!(errors.len(), 1);
    assert_says_once(
        &first.diagnostics,
        "2 files are only Git LFS pointers to the real ones: a.png and b.png.",
    );

    let art = Bitmap::from_fn(Size::square(8), |_| [9, 99, 199, 255]);
    let mended = drop_on(&first.document, &[file("a.png", encode_png(&art))]).document;
    assert_eq!(mended.tilesets.iter().map(|set| tiles(&mended, set)).collect::<Vec<_>>(), [[art]]);
}

#[test]
fn a_drop_that_opens_nothing_says_so_and_changes_nothing() {
    let before = clean(opened(&town()));
    for (files, name) in [
        (vec![], "The dropped files"),
        (vec![file("music.zip", zip(&[file("a.mid", "x")]))], "music.zip"),
        (vec![file("a/b/c.json", "{}"), file("a/d.xml", "<d/>")], "a"),
    ] {
        let result = drop_on(&before, &files);
        assert_says_once(&result.diagnostics, &format!("{name}: found no tileset or map to open."));
        assert_eq!(result.document, before);
    }
}

#[test]
fn a_listing_is_checked_before_it_is_read() {
    const MIB: u64 = 1 << 20;
    assert_eq!(check_drop("a", &[("a.tst", 512 * MIB), ("b.ZIP", 900 * MIB)]), Ok(()));
    assert_eq!(check_drop("a", &vec![("a.tst", 1); 50_000]), Ok(()));
    for (files, words) in [
        (vec![("a.tst", 512 * MIB + 1)], "512 MiB"),
        (vec![("a.tst", 0); 50_001], "50,000"),
        (vec![("a.zip", u64::MAX); 2], "1 GiB"),
    ] {
        assert!(check_drop("a", &files).unwrap_err().message.contains(words));
    }
}

fn encoded(image: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn first_pixel(bytes: Vec<u8>) -> [u8; 4] {
    let project = clean(opened(&[file("a", bytes)]));
    pixel(&tiles(&project, &project.tilesets[0])[0], 0, 0)
}

#[test]
fn images_open_with_their_stored_values() {
    const FAINT: [u8; 4] = [200, 100, 50, 25];
    let deep =
        image::ImageBuffer::from_pixel(8, 8, image::Rgba(FAINT.map(|channel| u16::from(channel) * 257)));
    assert_eq!(first_pixel(encoded(deep, ImageFormat::Png)), FAINT);

    let indexed = encode_png(&Bitmap::filled(Size::square(8), FAINT));
    assert!(indexed.windows(4).any(|chunk| chunk == b"PLTE"));
    // A gamma of 1.0, after the header.
    let with_gamma =
        [&indexed[..33], b"\0\0\0\x04gAMA\x00\x01\x86\xa0\x31\xe8\x96\x5f", &indexed[33..]].concat();
    assert_eq!([first_pixel(indexed), first_pixel(with_gamma)], [FAINT; 2]);

    let flat = image::RgbImage::from_pixel(8, 8, image::Rgb([128; 3]));
    for format in [ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Jpeg] {
        assert_eq!(first_pixel(encoded(flat.clone(), format)), [128, 128, 128, 255], "{format:?}");
    }
}

#[test]
fn a_very_tall_sheet_opens() {
    let project: Document =
        clean(opened(&[file("tall.png", encode_png(&Bitmap::filled(Size::new(256, 17_024), [1; 4])))]));
    assert_eq!(project.tilesets[0].tiles.len(), 8 * 532);
}

#[test]
fn what_an_image_decoder_passes_over_is_reported() {
    let busy =
        image::RgbImage::from_fn(64, 64, |x, y| image::Rgb([(x * y) as u8, (x * 37) as u8, (y * 91) as u8]));
    let jpeg = encoded(busy, ImageFormat::Jpeg);
    assert_says_once(
        &opened(&[file("a.jpg", &jpeg[..jpeg.len() - 500])]).diagnostics,
        "the file ends before the image does",
    );

    let mut gif = Vec::new();
    let frames = [1, 2]
        .map(|shade| image::Frame::new(image::RgbaImage::from_pixel(8, 8, image::Rgba([shade, 0, 0, 255]))));
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    assert_says_once(&opened(&[file("a.gif", gif)]).diagnostics, "opened its first frame");
}

#[test]
fn a_cut_png_gives_the_rows_that_it_has() {
    let whole = noise(&mut fastrand::Rng::with_seed(0), Size::new(64, 256));
    let bytes = encode_png(&whole);
    let cut = opened(&[file("a.png", &bytes[..bytes.len() * 3 / 4])]);
    assert_says_once(&cut.diagnostics, "a.png: the file ends before the image does. Opened its first");
    // Noise has no grid to guess, so each tile is checked at the size that it got.
    let set = &cut.document.tilesets[0];
    let (tiles, tile) = (tiles(&cut.document, set), set.tile_size);
    for (drawn, place) in tiles.iter().zip(Size::new(64 / tile.width, 256 / tile.height).rect().points()) {
        let rect = tile.cell(place);
        assert!(rect.bottom() > 128 || *drawn == whole.crop(rect), "{rect:?}");
        assert!(rect.y < 224 || drawn.is_blank(), "{rect:?}");
    }
    assert_eq!(tiles.len() as u64 * tile.area(), whole.size().area());
}

#[test]
fn a_png_that_lacks_only_its_end_opens_whole() {
    let whole = art(32, 32, 1);
    let bytes = encode_png(&whole);
    // The last 12 bytes are the closing chunk, and the 4 before them a checksum.
    let cut = opened(&[file("a.png", &bytes[..bytes.len() - 14])]);
    assert_says_once(&cut.diagnostics, "Opened it all the same.");
    assert_same_picture(cut.document.images.values().next().unwrap().bitmap().unwrap(), &whole, 0, "a.png");
}

#[test]
fn a_jpeg_gives_the_colours_that_another_decoder_gives() {
    let art = image::RgbImage::from_fn(40, 24, |x, y| image::Rgb([(x * 6) as u8, (y * 10) as u8, 90]));
    let grey = image::DynamicImage::from(art.clone()).into_luma8();
    for jpeg in [encoded(art, ImageFormat::Jpeg), encoded(grey, ImageFormat::Jpeg)] {
        let expected = image::load_from_memory(&jpeg).unwrap().into_rgba8();
        let retile_model::Pixels::Decoded { bitmap, .. } =
            retile_formats::decode_image("a.jpg", &jpeg.into()).unwrap().pixels
        else {
            panic!("the image is not decoded");
        };
        assert_eq!(bitmap.size(), Size::new(40, 24));
        assert!(bitmap.bytes().iter().zip(expected.iter()).all(|(ours, theirs)| ours.abs_diff(*theirs) <= 3));
    }
}
