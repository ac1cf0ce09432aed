//! Games that lack their stock art or their database, and what fills them in.

use crate::support::*;
use retile_formats::{InputFile, missing};
use retile_model::{Bitmap, Size};
use retile_tests::*;

const CASE: &str = "rm2k-stock-art-in-another-language";

fn split(files: Vec<InputFile>, word: &str) -> (Vec<InputFile>, Vec<InputFile>) {
    files.into_iter().partition(|file| !file.path.contains(word))
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn stock_art_of_another_edition_fills_in_whenever_it_is_dropped() {
    let (game, stock) = split(reported(CASE), "RTP");
    let loose = InputFile::new("基本.png", stock[0].bytes.to_vec());
    for result in [
        opened(reported(CASE)),
        drop_on(&document_of(game.clone()), stock.clone()),
        drop_on(&document_of(game.clone()), [loose]),
        drop_on(&document_of(stock), game),
    ] {
        assert_says_once(&result.diagnostics, " for Basis.");
        let document = clean(result);
        assert_shows_as_reported(&document, CASE);
        // An edit of the picture is written under the name that it has here.
        let sheet = document.tilesets.find(document.maps[0].tilesets[0]).unwrap().sheets[0].unwrap();
        assert!(document.image(sheet).unwrap().path.ends_with("Basis.png"));
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_picture_of_the_game_itself_is_not_taken_for_stock_art() {
    let moved = |file: InputFile| InputFile { path: file.path.replace("/RTP/", "/Game/"), ..file };
    assert_says(&opened(reported(CASE).into_iter().map(moved)), "missing 1 sheet: Basis.png");
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_wave_dash_is_found_however_it_was_unpacked() {
    assert_shows_as_reported(&clean(opened(reported("rm2k-wave-dash"))), "rm2k-wave-dash");
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_folder_of_stock_art_gives_one_message() {
    let (data, _) = split(dropped(&corpus("real/xp")), "Graphics");
    let game = document_of(data);
    let picture = encode_png(&Bitmap::new(Size::new(96, 128)));
    let names = missing::paths(&game).into_iter().chain(["Graphics/Characters/Unused.png"]);
    let stock: Vec<_> =
        names.map(|path| InputFile::found(&format!("Standard/{path}"), picture.clone())).collect();
    let (count, result) = (stock.len() - 1, drop_on(&game, stock));
    assert!(count > 5 && result.diagnostics.len() == 1, "{}", messages(&result));
    assert_says(
        &result,
        &format!("filled in {count} pictures that the project was waiting for. Also left out 1 picture"),
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn maps_without_their_database_have_placeholders_until_it_is_opened() {
    let result = opened(reported("rm2k-without-its-database"));
    assert_says_once(&result.diagnostics, "missing");
    assert_says(&result, "RPG_RT.ldb: it is missing");
    for (case, database) in
        [("rm2k-event-in-a-bush", "RPG_RT.ldb"), ("xp-blocking-tile-on-a-raised-one", "Tilesets.rx")]
    {
        let (others, later) = split(reported(case), database);
        let bare = document_of(others.clone());
        assert!(
            bare.maps.len() == 1 && bare.tilesets.find(bare.maps[0].tilesets[0]).unwrap().missing,
            "{case}"
        );
        let map = others.iter().find(|file| file.path.contains("Map00")).unwrap();
        assert!(inputs(&convert(&bare, "rpg-maker")).iter().any(|file| file.bytes == map.bytes), "{case}");
        let filled = drop_on(&document_of(inputs(&convert(&bare, "retile"))), later).document;
        assert_eq!(missing::paths(&filled), [""; 0]);
        assert_eq!(filled.tilesets.len(), 1, "{case}");
        assert_shows_as_reported(&filled, case);
    }
}

#[test]
fn stock_art_that_nothing_waits_for_opens_only_what_a_map_can_show() {
    let picture =
        |path: String, size| InputFile::found(&format!("RTP/{path}.png"), encode_png(&Bitmap::new(size)));
    let monsters = (0..20).map(|number| picture(format!("Monster/{number}"), Size::new(1100 + number, 7)));
    let art = [
        picture("ChipSet/World".into(), Size::new(480, 256)),
        picture("CharSet/Actor1".into(), Size::new(288, 256)),
    ];
    let result = opened(monsters.chain(art));
    assert_says(&result, "left out 20 pictures");
    assert_eq!((result.diagnostics.len(), result.document.images.len()), (1, 2), "{}", messages(&result));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_map_of_xp_opens_although_the_database_lacks_its_tileset() {
    let (mut files, map) = split(reported("xp-essentials-connections"), "Map002");
    let mut bytes = map[0].bytes.to_vec();
    let field = bytes.windows(12).position(|it| it == b"@tileset_idi").unwrap();
    bytes[field + 12] += 50;
    files.push(InputFile::found(&map[0].path, bytes));
    let result = opened(files);
    assert_says(&result, "its tileset, number 51, is not in");
    assert_eq!((result.maps.len(), missing::summary(&result.document)), (2, None));
    assert_loses(&convert(&result.document, "png"), "Tilesets.rxdata lacks a tileset");
}

#[test]
fn without_a_game_a_panorama_opens_whole_and_gets_no_warning_about_its_grid() {
    let (size, picture) = (Size::new(1283, 487), encode_png(&art(1283, 487, 3)));
    let found = |path: &str| opened([InputFile::found(path, picture.clone())]);
    assert_says(&found("RTP/Art/Sky.png"), "does not divide");
    for folder in ["Panorama", "Graphics/Panoramas", "img/parallaxes", "img/battlebacks1", "Title"] {
        let document = clean(found(&format!("RTP/{folder}/Sky.png")));
        assert_eq!(document.tilesets[0].tile_size.height, size.height, "{folder}");
    }
}
