//! Games of VX Ace, MV and MZ.

use retile_formats::{InputFile, Severity, paths};
use retile_model::maker::{Flags, Slot};
use retile_model::*;
use retile_render::{Raster, Sheet, SheetOptions};
use retile_tests::*;
use serde_json::json;

fn expected(path: &str) -> Bitmap {
    corpus_png(&format!("expected/{path}.png"))
}

fn assert_matches_the_six_maps(project: &Document) {
    assert_eq!(project.maps.len(), 6);
    for map in &project.maps {
        let expected = expected(&format!("vx-ace/{}", paths::stem(&map.path)));
        assert_same_picture(&picture(project, map, 0), &expected, 2, &map.path);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_six_real_vx_ace_maps_match() {
    let game = corpus("real/vx-ace");
    let opened = open_path(&game);
    assert_matches_the_six_maps(&opened.document);
    assert!(
        opened.document.maps.iter().all(|map| map.name != paths::stem(&map.path)),
        "maps have their real names"
    );
    assert_eq!(opened.document.tilesets[0].name, "LD33");
    assert!(opened.document.maps[0].objects().any(|event| event.name == "EV003"));
    assert_says(&opened, "Warning vx-ace/Data/MapInfos.rvdata2: missing");
    assert!(opened.diagnostics.iter().all(|diagnostic| diagnostic.severity < Severity::Error));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_tile_matches_at_both_times() {
    let project = game("generated/rpg-maker-every-tile");
    for (time, name) in [(0, "Map001"), (600, "Map001 at 600 ms")] {
        let expected = expected(&format!("rpg-maker-every-tile/{name}"));
        assert_same_picture(&picture(&project, &project.maps[0], time), &expected, 2, name);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn games_without_sheets_list_every_one() {
    for (game, map_name) in
        [("real/vx-ace-without-sheets", None), ("real/mv-without-sheets", Some("OdabirLika"))]
    {
        let game = corpus(game);
        let opened = open_path(&game);
        assert_eq!(opened.document.maps.len(), 2, "{}", messages(&opened));
        assert!(map_name.is_none_or(|name| opened.document.maps[0].name == name));
        assert!(opened.document.images.len() > 10);
        for (&id, image) in opened.document.images.iter() {
            assert!(image.is_missing());
            // Nobody is asked for a picture that only a script names.
            if !opened.document.is_story_picture(id) {
                assert_says(&opened, paths::file_name(&image.path));
            }
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_parts_of_a_game_may_be_dropped_in_any_order() {
    let game = corpus("real/vx-ace");
    let files = dropped(&game);
    let (maps, tilesets, sheets) = ("/Map", "/Tilesets.", ".png");
    for order in [
        [maps, tilesets, sheets],
        [tilesets, maps, sheets],
        [tilesets, sheets, maps],
        [maps, sheets, tilesets],
    ] {
        let mut project = Document::default();
        for part in order {
            let part = files.iter().filter(|file| file.path.contains(part));
            project =
                drop_on(&project, part.map(|f| InputFile::new(paths::file_name(&f.path), f.bytes.to_vec())))
                    .document;
        }
        assert_matches_the_six_maps(&project);
        assert!(project.tilesets.iter().all(|set| !set.missing));
    }
}

/// An MV game of one 2×1 map: a table beside a starred B tile, with a shadow, a region and an event.
pub fn small_game() -> Vec<InputFile> {
    let mut flags = vec![0; 2816 + 48];
    flags[1] = 0x3010;
    flags[2816..].fill(0x80);
    let sheets = ["", "Inn_A2", "", "", "", "Inn_B", "", "", ""];
    let tilesets = json!([null, {"id": 1, "name": "Inn", "mode": 0, "note": "<cosy>", "tilesetNames": sheets, "flags": flags}]);
    let map = json!({
        "width": 2, "height": 1, "tilesetId": 1, "displayName": "The Inn",
        "data": [2816 + 46, 0, 0, 0, 0, 1, 0, 0, 5, 0, 0, 9],
        "events": [null, {"id": 1, "name": "Door", "x": 1, "y": 0}],
    });
    let infos = json!([null, {"id": 1, "name": "Hall", "scrollX": 0}, {"id": 2, "name": "Cellar"}]);
    let files = [("Tilesets", tilesets), ("Map001", map), ("MapInfos", infos)];
    files
        .map(|(name, value)| InputFile::found(&format!("inn/data/{name}.json"), value.to_string().into()))
        .to_vec()
}

#[test]
fn a_missing_parallax_is_not_blamed_on_the_tilesets() {
    let mut files = small_game();
    let mut map: serde_json::Value = serde_json::from_slice(&files[1].bytes).unwrap();
    map["parallaxName"] = json!("Sky");
    files[1].bytes = map.to_string().into_bytes().into();
    let opened = opened(files);
    let warning = opened.diagnostics.iter().find(|it| it.message.contains("Sky.png")).unwrap();
    assert!(warning.message.ends_with("Open it to fill in the pictures."), "{warning:?}");
    assert!(!warning.file.contains("Tilesets") && retile_formats::missing::asks_for_files(warning));
}

#[test]
fn a_game_opens_with_its_names_flags_shadows_regions_and_events() {
    let opened = opened(small_game());
    assert_says(&opened, "missing 2 sheets: Inn_A2.png, Inn_B.png.");
    assert_eq!(
        opened.diagnostics.iter().filter(|each| retile_formats::missing::asks_for_files(each)).count(),
        1
    );
    assert_says(&opened, "missing 1 map: Map002 “Cellar”.");
    let (set, map) = (&opened.document.tilesets[0], &opened.document.maps[0]);
    let maker = set.maker.as_ref().unwrap();
    assert_eq!((&*set.name, maker.mode, &*maker.note, set.tile_size), ("Inn", 0, "<cosy>", Size::square(48)));
    assert_eq!(
        (&*map.name, map.shadows.get(Point::new(0, 0)), map.regions.get(Point::new(1, 0))),
        ("Hall", 5, 9)
    );
    let event = map.objects().next().unwrap();
    assert_eq!((event.kind, outline(map, event)[0]), (ObjectKind::Event, Point::new(48, 0)));
    let starred = opened.document.tilesets.tile(map.cells(2).get(Point::new(1, 0)).tile.unwrap()).unwrap();
    let flags = starred.attributes.maker.as_ref().unwrap().flags;
    assert_eq!((flags.has(Flags::STAR), flags.terrain_tag()), (true, 3));
    assert_eq!(map.cells(0).get(Point::new(0, 0)).shape, 46);
}

#[test]
fn sheets_of_another_tile_size_heal_as_if_they_had_come_with_the_game() {
    let sheets = [png("Inn_A2.png", &art(512, 384, 1)), png("INN_B.PNG", &art(512, 512, 2))];
    let together = opened(small_game().into_iter().chain(sheets.clone())).document;
    let healed = sheets
        .into_iter()
        .fold(opened(small_game()).document, |project, sheet| drop_on(&project, vec![sheet]).document);
    assert_eq!((healed.tilesets.len(), healed.maps[0].tile_size), (1, Size::square(32)));
    assert_eq!(Vec::from_iter(healed.maps[0].objects()), Vec::from_iter(together.maps[0].objects()));
    assert_eq!(picture(&healed, &healed.maps[0], 0), picture(&together, &together.maps[0], 0));
}

#[test]
fn a_list_of_tilesets_is_asked_for_only_until_it_is_open() {
    let asks = |project: &Document| {
        retile_formats::missing::summary(project).is_some_and(|it| it.message.contains("Tilesets.json"))
    };
    let map = json!({"width": 1, "height": 1, "tilesetId": 7, "data": [1, 0, 0, 0, 0, 0]});
    let map = InputFile::found("inn/data/Map002.json", map.to_string().into());
    assert!(asks(&opened([map.clone()]).document));
    let whole = opened(small_game().into_iter().chain([map]));
    assert_says(&whole, "number 7, is not in data/Tilesets.json");
    assert!(!asks(&whole.document));
}

#[test]
fn a_stated_tile_size_makes_a_small_sheet_a_short_one() {
    let system = text_file("inn/data/System.json", r#"{"gameTitle": "Night", "tileSize": 48}"#);
    let project =
        opened(small_game().into_iter().chain([system, png("Inn_B.png", &art(384, 384, 2))])).document;
    assert_eq!((&*project.name, project.maps[0].tile_size), ("Night", Size::square(48)));
}

#[test]
fn sheets_that_disagree_on_the_tile_size_are_reported() {
    let opened = opened(
        small_game()
            .into_iter()
            .chain([png("Inn_A2.png", &art(768, 576, 1)), png("Inn_B.png", &art(512, 512, 2))]),
    );
    assert_says(&opened, "sheet B of “Inn” has tiles of 32 px, and the others of 48 px");
    assert!(opened.document.tilesets[0].maker.as_ref().unwrap().sheets[Slot::B as usize].is_some());
}

#[test]
fn a_scrambled_sheet_that_is_cut_short_is_named_and_the_rest_opens() {
    let image =
        InputFile::found("inn/img/tilesets/Inn_B.rpgmvp", b"RPGMV\0\0\0\0\x03\x01\0\0\0\0\0rest".to_vec());
    let opened = opened(small_game().into_iter().chain([image]));
    assert_says(&opened, "Inn_B.rpgmvp: the file ends early");
    assert_eq!(opened.maps.len(), 1);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn an_expanded_sheet_has_each_frame_of_each_kind_in_rows_of_sixteen_shapes() {
    let project = game("generated/rpg-maker-every-tile");
    let (map, kinds) = (&project.maps[0], &project.tilesets[0].tiles[..16]);
    let tiles: Vec<_> = kinds.iter().map(|tile| Some(tile.id)).collect();
    let sheet = Sheet::of_tiles(&project, &tiles, &SheetOptions::default()).bitmap();
    let later = expected("rpg-maker-every-tile/Map001 at 600 ms");
    // A kind, and the place where its second frame starts: waves take 9 rows, still floors 3, waterfalls 1.
    for (kind, start) in [(0, 48), (1, 9 * 16 + 48), (5, 33 * 16 + 4), (6, 34 * 16 + 48)] {
        // With nothing on it: no other tile, no shadow, and no legs of a table in the row above.
        let is_bare = |at: Point| {
            let covers = |layer: &Layer| {
                layer.cells().get(at).tile.or(layer.cells().get(at.offset(0, -1)).tile).is_some()
            };
            map.shadows.get(at) == 0 && !map.tile_layers().skip(1).any(covers)
        };
        let cells = map.cells(0).filled().filter(|(at, cell)| cell.tile == tiles[kind] && is_bare(*at));
        let cells: Vec<_> =
            cells.filter(|(_, cell)| cell.shape < kinds[kind].autotile.unwrap().shapes()).collect();
        assert!(cells.len() >= 2);
        for (at, cell) in cells {
            let (place, tile) = (start + i32::from(cell.shape), |x, y| Rect::new(32 * x, 32 * y, 32, 32));
            assert_same_picture(
                &sheet.crop(tile(place % 16, place / 16)),
                &later.crop(tile(at.x, at.y)),
                0,
                "a shape",
            );
        }
    }
}

#[test]
fn warnings_about_missing_art_name_what_the_maps_show() {
    let set = |sheet: &str| json!({"name": sheet, "tilesetNames": ["", "", "", "", "", sheet, "Spare"], "flags": []});
    let page = |name: &str| json!({"image": {"characterName": name, "direction": 2}, "list": []});
    let map = json!({
        "width": 1, "height": 1, "tilesetId": 1, "data": [1, 0, 0, 0, 0, 0], "parallaxName": "Sky",
        "events": [null, {"id": 1, "x": 0, "y": 0, "pages": [page("Earlier"), page("Cook")]}],
    });
    let files = [("Tilesets", json!([null, set("Inn"), set("Cave")])), ("Map001", map)];
    let files = files
        .map(|(name, value)| InputFile::found(&format!("inn/data/{name}.json"), value.to_string().into()));
    let opened = retile_formats::open_document(&Default::default(), files.into());
    let named = |said: &[retile_formats::Diagnostic]| {
        let warnings = || said.iter().filter(|it| it.severity > retile_formats::Severity::Note);
        let names = ["Inn.png", "Spare.png", "Cave.png", "Sky.png", "Cook.png", "Earlier.png"].into_iter();
        Vec::from_iter(names.filter(|name| warnings().any(|it| it.to_string().contains(name))))
    };
    let (document, needed) = (&opened.document, ["Inn.png", "Sky.png", "Cook.png", "Earlier.png"]);
    assert_eq!(named(&opened.diagnostics), needed);
    assert_eq!(named(&[retile_formats::missing::summary(document).unwrap()]), needed);

    let (all, in_game) = (retile_formats::Scope::all(document), [("in-game", retile_formats::export::ON)]);
    let maps = retile_formats::Scope { tilesets: Vec::new(), ..all.clone() };
    assert_eq!(named(&export(document, "png", maps.clone(), &[]).losses), needed[..1]);
    assert_eq!(named(&export(document, "png", maps, &in_game).losses), needed[..3]);
    assert_eq!(named(&export(document, "tiled", all.clone(), &in_game).losses), needed[..3]);
    for format in ["world", "godot"] {
        assert_eq!(named(&export(document, format, all.clone(), &[]).losses), needed[..3], "{format}");
    }
}

#[test]
fn of_many_missing_maps_a_few_are_named_and_nothing_has_to_be_done() {
    let mut files = small_game();
    let tree = files.iter_mut().find(|file| file.path.contains("MapInfos")).unwrap();
    let entries = (1..=317).map(|id| json!({"id": id, "name": "Room", "order": id, "parentId": 0}));
    tree.bytes =
        json!(Vec::from_iter([json!(null)].into_iter().chain(entries))).to_string().into_bytes().into();
    let opened = opened(files);
    let about = |words: &str| opened.diagnostics.iter().find(|it| it.message.contains(words)).unwrap();
    let maps = about("missing 316 maps");
    assert!(maps.message.ends_with("Map006 “Room”, and 311 more."), "{maps}");
    assert!(!maps.needs_action() && about("missing 2 sheets").needs_action());
}
