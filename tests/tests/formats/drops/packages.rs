//! Archives of every kind, programs with a game inside, and the known formats that are not read.

use crate::handwritten::*;
use crate::support::*;
use retile_formats::{Opened, Severity, worth_reading};
use retile_model::{Bitmap, Cell, Point, Size};
use retile_tests::*;

const PROGRAM: &[u8] =
    b"MZ code that looks for PK\x05\x06, 7z\xbc\xaf\x27\x1c and -lh5- in its own file, and more";

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/fixtures/packages/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The picture that `make_packages.py` packs.
fn has_the_sheet(opened: &Opened) -> bool {
    let sheet = Bitmap::from_fn(Size::square(32), |at| [8 * at.x as u8, 8 * at.y as u8, 7, 255]);
    opened.document.images.values().any(|image| image.bitmap() == Some(&sheet))
}

#[test]
fn every_method_unpacks_alone_in_a_folder_and_behind_a_program() {
    let zips = ["deflate64", "bzip2", "lzma", "xz", "ppmd", "zstd"].map(|method| format!("{method}.zip"));
    let others = ["lzma.7z", "lzma2.7z", "ppmd.7z", "lh5.lzh", "lh6.lzh", "lh7.lzh"];
    for name in zips.iter().map(String::as_str).chain(others) {
        let program = [PROGRAM, &fixture(name)].concat();
        for dropped in [
            file("misnamed", fixture(name)),
            file(&format!("a/{name}"), fixture(name)),
            file("a/Setup.exe", program),
        ] {
            assert_eq!(worth_reading(&[&dropped.0]), [dropped.0.contains('/')]);
            let result = opened([&dropped]);
            assert!(
                has_the_sheet(&result) && complaints(&result).is_empty(),
                "{name}: {}",
                messages(&result)
            );
        }
    }
}

#[test]
fn a_damaged_archive_gives_the_right_pixels_or_an_error() {
    for name in ["zstd.zip", "lzma2.7z", "lh5.lzh", "lh7.lzh"] {
        let whole = fixture(name);
        for at in (0..whole.len()).step_by(whole.len() / 60) {
            let mut changed = whole.clone();
            changed[at] ^= 0x11;
            for bytes in [changed, whole[..at].to_vec()] {
                let result = opened(&[file(name, bytes)]);
                let has_error = result.diagnostics.iter().any(|it| it.severity == Severity::Error);
                assert!(
                    has_the_sheet(&result) || (has_error && result.document.is_empty()),
                    "{name} at {at}"
                );
            }
        }
    }
}

#[test]
fn the_limits_of_zips_hold_for_other_archives() {
    for name in ["password-on.7z", "password-off.7z"] {
        assert_says(&opened(&[file(name, fixture(name))]), "protected by a password");
    }
    for name in ["lzma2.7z", "lh5.lzh"] {
        let inner = zip(&[file(name, fixture(name))]);
        assert!(has_the_sheet(&opened(&[file("a.zip", inner.clone())])));
        assert_says(&opened(&[file("a.zip", zip(&[file("b.zip", inner)]))]), "limit of 2 deep");
    }
    let header = [&b"-lh5-"[..], &longs(&[0, 600 << 20, 0]), b"\x20\0\x05a.png\0\0"].concat();
    let checksum = header.iter().fold(0u8, |sum, byte| sum.wrapping_add(*byte));
    assert_says(
        &opened(&[file("a.lzh", [&[header.len() as u8, checksum], &header[..]].concat())]),
        "limit of 512 MiB",
    );
}

#[test]
fn a_program_is_read_only_where_it_may_hold_the_game() {
    assert_eq!(worth_reading(&["g/Game.exe", "g/nw.dll", "g/icon.png"]), [true, false, true]);
    assert_eq!(worth_reading(&["g/Game.exe", "g/nw.dll", "g/www/data/Tilesets.json"]), [false, false, true]);
    assert_eq!(worth_reading(&["g/Editor.exe", "g/sheet.png"]), [false, true]);
}

#[test]
fn a_known_format_that_is_not_read_is_named_with_what_to_do() {
    for (stranger, words) in [
        (file("Game.rxproj", "RPGXP 1.02"), "Open the game's folder"),
        (file("game.rmmzproject", "RPGMZ 1.8.0"), "Open the game's folder"),
        (file("RPG_RT.exe", PROGRAM), "Open the game's folder"),
        (file("game.rar", "Rar!\x1a\x07\0"), "RAR archive, which Retile does not read. Unpack it"),
        (
            file("game.7z.001", &b"7z\xbc\xaf\x27\x1c\0\x04 and so on, up to the end of the part"[..]),
            "split archive",
        ),
        (file("GAME.ZIP.002", "the middle"), "split archive"),
        (file("game.z01", "the start"), "split archive"),
        (file("world.ldtk", r#"{"defs": {"entities": [{"tilesetId": 1}]}}"#), "LDtk"),
    ] {
        let result = opened(&[stranger]);
        assert_says(&result, words);
        assert_eq!(result.diagnostics.len(), 1, "{}", messages(&result));
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn games_in_a_form_that_is_not_read_get_one_message() {
    for (case, words) in [("rm2k-easyrpg-xml", "lcf2xml"), ("mv-data-in-lz-string", "packed by a plugin")] {
        let result = opened(reported(case));
        assert_says_once(&result.diagnostics, words);
        assert!(!messages(&result).contains("cannot be read"), "{}", messages(&result));
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_game_disk_and_a_game_inside_its_program_open() {
    for case in ["rm2k-game-disk-lzh", "mv-game-inside-its-exe"] {
        assert_shows_as_reported(&clean(opened(reported(case))), case);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn an_edit_goes_back_into_the_program_that_holds_the_game() {
    let files = reported("mv-game-inside-its-exe");
    let mut document = document_of(files.clone());
    let map = document.map_mut(document.maps[0].id).unwrap();
    map.layers[0].tiles_mut().unwrap().cells.set(Point::new(1, 1), Cell::default());
    let output = convert(&document, "rpg-maker");
    assert_eq!(bytes(&output, "Game.exe")[..5002], files[0].bytes[..5002]);
    assert!(first_map(&document_of(inputs(&output))) == first_map(&document));
    assert!(first_map(&document_of(files)) != first_map(&document));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_game_with_changed_endings_opens_and_a_backup_does_not() {
    let result = opened(reported("rm2k-renamed-extensions"));
    assert_says_once(&result.diagnostics, ".zxw for .lmu");
    assert_shows_as_reported(&result.document, "rm2k-game-disk-lzh");
    assert_eq!(worth_reading(&["g/RPG_RT.ldb", "g/Map0001.lmu", "g/Map0002.bak"]), [true, true, false]);
}
