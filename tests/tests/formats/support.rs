//! Helpers for the tests that take files apart byte by byte.

use retile_formats::Output;
use retile_model::{Bitmap, Document, Point, Tileset};
use retile_render::{Raster, Sheet, SheetOptions, Sprite};
use retile_tests::{convert, picture};

pub type Files = Vec<(String, Vec<u8>)>;

pub fn file(path: &str, bytes: impl Into<Vec<u8>>) -> (String, Vec<u8>) {
    (path.to_owned(), bytes.into())
}

pub fn files_of(output: &Output) -> Files {
    output.files.iter().map(|written| file(&written.path, written.bytes.clone())).collect()
}

pub fn saved(project: &Document, format: &str) -> Files {
    files_of(&convert(project, format))
}

#[track_caller]
pub fn bytes_of<'a>(files: &'a [(String, Vec<u8>)], path: &str) -> &'a [u8] {
    let names = || files.iter().map(|(name, _)| name).collect::<Vec<_>>();
    &files.iter().find(|(name, _)| name == path).unwrap_or_else(|| panic!("no {path} in {:?}", names())).1
}

pub fn sheet(project: &Document, set: &Tileset) -> Bitmap {
    let tiles: Vec<_> = set.tiles.iter().map(|tile| Some(tile.id)).collect();
    Sheet::of_tiles(project, &tiles, &SheetOptions::default()).bitmap()
}

pub fn tiles(project: &Document, set: &Tileset) -> Vec<Bitmap> {
    set.tiles.iter().map(|tile| Sprite::of(tile.id).draw(project)).collect()
}

pub fn pixel(bitmap: &Bitmap, x: i32, y: i32) -> [u8; 4] {
    bitmap.get(Point::new(x, y))
}

/// Runs a test with the same few seeds every time, and names the one that fails.
pub fn for_seeds(count: u64, test: impl Fn(&mut fastrand::Rng)) {
    for seed in 0..count {
        let run = std::panic::AssertUnwindSafe(|| test(&mut fastrand::Rng::with_seed(seed)));
        assert!(std::panic::catch_unwind(run).is_ok(), "seed {seed} fails");
    }
}

pub fn first_map(project: &Document) -> Bitmap {
    picture(project, &project.maps[0], 0)
}

/// The files of one of the corpus's reported cases.
pub fn reported(case: &str) -> Vec<retile_formats::InputFile> {
    retile_tests::dropped(&retile_tests::corpus(&format!("reported/{case}/in")))
}

/// Compares a game's first map with the picture that a reported case expects.
#[track_caller]
pub fn assert_shows_as_reported(document: &Document, case: &str) {
    let expected = retile_tests::corpus_png(&format!("reported/{case}/expected.png"));
    retile_tests::assert_same_picture(
        &retile_tests::in_game_picture(document, &document.maps[0]),
        &expected,
        3,
        case,
    );
}
