//! Maps beside the pictures that their own engines, or independent renderers, drew of them.

use retile_tests::*;

/// Turned and scaled objects may differ in this share of the pixels.
pub const FOR_TURNED_OBJECTS: f64 = 0.002;

fn assert_all_match(source: &str, pictures: &str, in_game: bool, count: usize) {
    let (document, pictures) = (game(source), corpus(pictures));
    let mut misses = Vec::new();
    assert_eq!(pictures.read_dir().unwrap().count(), count);
    for path in pictures.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let map = map_of(&document, stem);
        let expected = decode_png(&std::fs::read(&path).unwrap());
        let ours = if in_game { in_game_picture(&document, map) } else { picture(&document, map, 0) };
        let share = difference(&ours, &expected);
        misses.extend(
            (share
                > if stem.starts_with("sandbox") || stem.starts_with("test_hex") {
                    FOR_TURNED_OBJECTS
                } else {
                    0.0
                })
            .then(|| format!("{stem}: {share}")),
        );
    }
    assert!(misses.is_empty(), "{misses:?}");
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn mv_and_mz_look_as_in_their_runtimes() {
    assert_all_match("real/mv", "expected/mv-in-game", true, 5);
    assert_all_match("real/mv-deployed", "expected/mv-deployed-in-game", true, 2);
    assert_all_match("real/mz", "expected/mz-in-game", true, 7);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_maps_of_2000_and_2003_match() {
    assert_all_match("real/2000", "expected/2000", false, 5);
    assert_all_match("real/2003", "expected/2003", false, 2);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_maps_of_xp_and_vx_match() {
    assert_all_match("real/xp", "expected/xp", false, 4);
    assert_all_match("real/vx", "expected/vx", false, 4);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn tileds_examples_match() {
    assert_all_match("real/tiled", "expected/tiled", false, 12);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_case_gives_its_picture() {
    let cases = Vec::from_iter(
        corpus("cases")
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|case| case.join("expected.png").exists()),
    );
    assert!(!cases.is_empty());
    for case in cases {
        let document = document_of(dropped(&case.join("in")));
        let share = difference(
            &picture(&document, &document.maps[0], 0),
            &decode_png(&std::fs::read(case.join("expected.png")).unwrap()),
        );
        assert!(
            share <= if case.ends_with("tiled-tile-objects") { FOR_TURNED_OBJECTS } else { 0.0 },
            "{case:?}: {share}"
        );
    }
}
