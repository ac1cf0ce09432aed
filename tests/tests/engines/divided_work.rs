//! What makes whole games quick gives the same result as the plain way: pieces, shares and a worker's parts.

use crate::support::*;
use retile_formats::dropping::{first_map_files, may_be_quick, open_drop, open_first_map, open_quick_drop};
use retile_formats::export::picture_settings::{
    AREA, DROP_DUPLICATES, GRID, MAPS_ONLY, MARGIN, PIXELS_A_TILE, TIME,
};
use retile_formats::export::{ON, PNG, Request, Setting};
use retile_formats::project_file::{own_document, own_parts};
use retile_formats::{InputFile, OutputFile, Scope, open_document, paths};
use retile_model::{Bitmap, Document, Size, pace};
use retile_render::{MapOptions, MapPicture, Raster, SceneOptions, Time, png_bytes};
use retile_tests::{assert_same_picture, corpus, decode_png, dropped};
use std::sync::Arc;

#[test]
fn a_map_that_is_encoded_from_its_distinct_cells_has_the_pixels_of_its_drawing() {
    for name in ["mv", "vx-ace", "xp", "2003"] {
        let Some(document) = game(&format!("real/{name}")) else { return };
        let mut pieced = 0;
        for (map, in_game) in document.maps.iter().take(8).zip([true, false].into_iter().cycle()) {
            let options = SceneOptions::new(MapOptions::default()).in_game(in_game);
            let picture = MapPicture::of_scene(&document, map, &options, Time::at(700));
            if picture.mosaic().is_some() {
                pieced += 1;
                let encoded = decode_png(&png_bytes(&picture, &mut |_| {}).unwrap());
                assert_same_picture(&encoded, &picture.bitmap(), 0, &map.path);
            }
        }
        assert!(pieced > 0, "no map of {name} repeats");
    }
}

#[test]
fn each_picture_is_drawn_by_one_share_as_the_whole_export_draws_it() {
    let sheets = (0..9).map(|seed| png(&format!("{seed}.png"), &art(32 + 32 * u32::from(seed), 64, seed)));
    let document = document_of(sheets.collect());
    let request = Request::new(PNG, Scope::all(&document));
    let drawn = |share: usize| {
        let files = request.run_share(&document, (share, 3), &mut |_| {}).unwrap().files;
        Vec::from_iter(files.into_iter().filter(|file| !file.bytes.is_empty()))
    };
    let shares = [0, 1, 2].map(drawn);
    assert!(shares.iter().all(|files| files.len() == 3));
    let mut joined: Vec<OutputFile> = shares.concat();
    joined.sort_by(|one, other| one.path.cmp(&other.path));
    assert!(joined == request.run(&document, &mut |_| {}).unwrap().files);
}

#[test]
fn one_picture_that_is_made_with_pauses_is_that_of_the_plain_export() {
    let Some(document) = game("real/vx-ace") else { return };
    let all = Scope::all(&document);
    let set = Scope { tilesets: all.tilesets[..1].to_vec(), maps: Vec::new() };
    let map = Scope { tilesets: Vec::new(), maps: all.maps[1..2].to_vec() };
    let with = |format: &str, scope: &Scope, settings: &[(&Setting, &str)]| {
        let mut request = Request::new(format, scope.clone());
        settings.iter().for_each(|&(setting, value)| request.settings.put(setting, value));
        request
    };
    let (mut of_tiles, mut of_layer) = (with(PNG, &all, &[]), with(PNG, &map, &[]));
    of_tiles.tiles = Some(vec![None, Some(document.tilesets[0].tiles[3].id)]);
    of_layer.layers = Some(vec![document.maps[1].layers[1].id]);
    let requests = [
        with(PNG, &set, &[(&MARGIN, "3"), (&DROP_DUPLICATES, ON)]),
        with(PNG, &map, &[(&GRID, ON), (&TIME, "700"), (&AREA, "1,2,5,4")]),
        with(PNG, &Scope { tilesets: all.tilesets.clone(), ..map.clone() }, &[(&MAPS_ONLY, ON)]),
        with("minimap", &set, &[]),
        with("minimap", &map, &[(&PIXELS_A_TILE, "2")]),
        of_tiles,
        of_layer,
    ];
    for request in requests {
        assert!(request.is_one_picture());
        let paused = pace::finish(request.run_one_picture(&document)).unwrap();
        let plain = request.run(&document, &mut |_| {}).unwrap();
        assert!((paused.files, paused.losses) == (plain.files, plain.losses), "{request:?}");
    }
}

#[test]
fn a_worker_gets_a_games_files_only_where_the_export_depends_on_them() {
    let Some(document) = game("real/vx-ace") else { return };
    for (format, has_files) in [(PNG, false), ("rpg-maker", true)] {
        let request = Request::new(format, Scope::all(&document));
        let needed = request.needed_of(&document);
        assert_eq!(!needed.sources().is_empty(), has_files);
        let [ours, whole] = [&needed, &document].map(|it| request.run(it, &mut |_| {}).unwrap());
        assert!((ours.files, ours.losses) == (whole.files, whole.losses), "{format}");
    }
}

#[test]
fn a_large_picture_that_comes_last_has_a_share_to_itself() {
    let heights = [32, 32, 32, 32, 128];
    let sheets = (0..).zip(heights).map(|(seed, height)| png(&format!("{seed}.png"), &art(64, height, seed)));
    let document = document_of(sheets.collect());
    let files =
        Request::new(PNG, Scope::all(&document)).run_share(&document, (0, 2), &mut |_| {}).unwrap().files;
    assert_eq!(
        Vec::from_iter(files.iter().map(|file| file.bytes.is_empty())),
        [true, true, true, true, false]
    );
}

#[test]
fn all_shares_list_the_same_files_and_losses_where_a_picture_is_too_large() {
    let map = |name: &str, side: u32| {
        let text = format!(
            r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="64" tileheight="64"/>"#
        );
        InputFile::new(name, text.into_bytes())
    };
    let document = document_of(vec![map("a.tmx", 2), map("b.tmx", 1024), map("c.tmx", 3), map("d.tmx", 4)]);
    let request = Request::new(PNG, Scope::all(&document));
    let whole = request.run(&document, &mut |_| {}).unwrap();
    assert!(whole.losses.iter().any(|loss| loss.to_string().contains("over the limit")));
    for share in 0..2 {
        let output = request.run_share(&document, (share, 2), &mut |_| {}).unwrap();
        assert_eq!(Vec::from_iter(output.files.iter().map(|file| &file.path)), ["a.png", "c.png", "d.png"]);
        assert_eq!(output.losses, whole.losses);
    }
}

#[test]
fn the_first_map_opened_by_itself_looks_as_it_does_in_the_whole_game() {
    let picture = |document: &Document| {
        let options = SceneOptions::default().in_game(true);
        MapPicture::of_scene(document, &document.maps[0], &options, Time::at(0)).bitmap()
    };
    for name in ["mz", "mv", "mv-deployed", "vx-ace", "vx", "xp", "2003", "2000"] {
        let Some(path) = corpus(&format!("real/{name}")) else { return };
        let files = dropped(&path);
        let whole = document_of(files.clone());
        // Only listed, so that a game of few maps counts as one of many.
        let first = &whole.maps[0].path;
        let (folder, extension) = (paths::folder(first), paths::extension(first));
        let more = Vec::from_iter((900..999).map(|number| format!("{folder}/MAP{number}.{extension}")));
        let listing = Vec::from_iter(files.iter().map(|file| &file.path).chain(&more).map(String::as_str));
        let wanted = first_map_files(&listing).unwrap();
        let part = files.iter().zip(wanted).filter(|(_, wanted)| *wanted).map(|(file, _)| file.clone());
        let alone = open_first_map(part.collect(), None).opened.document;
        assert_eq!((alone.maps.len(), alone.tilesets.len()), (1, 1), "{name}");
        assert_eq!((&alone.maps[0].path, &alone.maps[0].name), (first, &whole.maps[0].name));
        assert_same_picture(&picture(&alone), &picture(&whole), 0, name);
    }
}

#[test]
fn no_map_is_opened_ahead_in_a_small_game_or_among_maps_of_other_programs() {
    let listing = |folder: &str, count: u32, other: &str| {
        let maps = (1..=count).map(|number| format!("{folder}/Map{number:03}.json"));
        let paths = Vec::from_iter(maps.chain([other.to_owned()]));
        first_map_files(&Vec::from_iter(paths.iter().map(String::as_str)))
    };
    assert!(listing("game/data", 200, "game/data/Tilesets.json").is_some());
    assert_eq!(listing("game/data", 5, "game/data/Tilesets.json"), None);
    assert_eq!(listing("tiled", 200, "tiled/tiles.tsx"), None);
}

#[test]
fn what_a_worker_opens_arrives_whole_and_shares_what_was_open() {
    let mut document = Document::default();
    for path in ["real/mv", "real/tiled", "real/2003", "generated/tat/sample.zip"] {
        let Some(path) = corpus(path) else { return };
        let send = |base: &Document, now: &Document, to: &Document| {
            pace::finish(async { own_document(to, own_parts(base, now).await).await }).unwrap()
        };
        let nothing = Document::default();
        let in_worker = send(&nothing, &document, &nothing);
        let opened = open_document(&in_worker, dropped(&path)).document;
        let arrived = send(&in_worker, &opened, &document);
        assert!(arrived == open_document(&document, dropped(&path)).document, "{}", path.display());
        assert!(document.maps.iter().zip(&arrived.maps).all(|(old, new)| Arc::ptr_eq(old, new)));
        document = arrived;
    }
}

#[test]
fn only_tilesets_that_need_no_parsing_are_a_quick_first_drop() {
    let nothing = Document::default();
    let open = open_document(&nothing, vec![png("small.png", &art(64, 64, 1))]).document;
    let quick = |file| [&nothing, &open].map(|before| may_be_quick(before, &[file]));
    assert_eq!(quick(("huge.TST", 1 << 28)), [true, true]);
    assert_eq!(quick(("small.tmx", 1000)), [false, true]);
    assert_eq!(quick(("large.tmx", 1 << 20)), [false, false]);
}

#[test]
fn a_quick_drop_is_the_usual_one_and_gives_up_on_a_small_file_that_holds_much() {
    let quick = |file: &InputFile| open_quick_drop(&Document::default(), vec![file.clone()], &[], None);
    let small = png("small.png", &art(64, 64, 1));
    let usual = open_drop(&Document::default(), vec![small.clone()], Vec::new(), None);
    assert!(quick(&small).unwrap().opened.document == usual.opened.document);
    assert!(quick(&png("blank.png", &Bitmap::new(Size::square(2048)))).is_none());
}
