use super::*;
use retile_formats::linked::{namesake_maps, replace_files};
use retile_formats::maker::SheetChange;
use retile_model::maker::Slot;
use retile_model::{Art, Layer, Map};

const TOWN: &str = "game/maps/town.tmx";
const CAVE: &str = "game/maps/cave.tmj";
const SET: &str = "game/sets/ground.tsx";
const SHEET: &str = "game/art/ground.png";

fn tmx(tileset: &str, cells: &str) -> String {
    format!(
        r#"<!-- by hand --><map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="32">
        {tileset}<layer id="1" name="Floor" width="2" height="1"><data encoding="csv">{cells}</data></layer></map>"#
    )
}

fn tsx(name: &str) -> String {
    format!(
        r#"<tileset name="{name}" tilewidth="32" tileheight="32"><image source="../art/{name}.png"/></tileset>"#
    )
}

fn game() -> Session {
    let cave = r#"{"type":"map","orientation":"orthogonal","width":2,"height":1,"tilewidth":32,"tileheight":32,
        "tilesets":[{"firstgid":1,"source":"../sets/ground.tsx"}],
        "layers":[{"id":1,"type":"tilelayer","name":"Floor","width":2,"height":1,"encoding":"base64","data":"AwAAAAQAAAA="}]}"#;
    let embedded = tsx("ground").replace("name=\"ground\"", r#"firstgid="1" name="inner""#);
    Session::open([
        text_file(TOWN, &tmx(r#"<tileset firstgid="1" source="../sets/ground.tsx"/>"#, "1,2")),
        text_file(CAVE, cave),
        text_file("game/maps/inn.tmx", &tmx(&embedded, "1,2")),
        text_file("game/maps/shop.tmx", &tmx(&embedded, "2,3")),
        text_file(SET, &tsx("ground")),
        sheet_file(SHEET, 64, 64, 0),
        sheet_file("game/maps/trees.png", 64, 64, 77),
    ])
}

fn ground(session: &Session, number: usize) -> TileId {
    tile(&session.project, "ground", number)
}

fn redraw(session: &mut Session, number: usize) {
    let (tile, picture) = (ground(session, number), session.project.add_picture(Image::new(art(32, 32, 9))));
    session.project.tilesets.tile_mut(tile).unwrap().art = Art::Still(picture);
    let set = set(&session.project, "ground").id;
    session.project.tilesets.find_mut(set).unwrap().leave_cut();
}

#[test]
fn only_the_edited_file_is_written_at_its_own_path_and_in_its_own_form() {
    let mut session = game();
    assert!(session.link.is_writable);
    assert_eq!(session.save(), NONE);
    let opened = session.project.clone();
    session.paint("cave", ground(&session, 1));
    assert_eq!(session.save(), [CAVE]);
    let cave: serde_json::Value = serde_json::from_str(session.text(CAVE)).unwrap();
    assert_eq!(cave["layers"][0]["data"], "AQAAAAQAAAA=");
    assert_eq!(cave["tilesets"][0]["source"], "../sets/ground.tsx");
    assert_eq!(session.save(), NONE);
    assert_eq!(session.folder.0.len(), 7);

    session.project = opened;
    assert_eq!(session.save(), [CAVE]);
}

#[test]
fn a_saved_map_is_indented_as_tiled_does_it() {
    let mut session = game();
    session.paint("town", ground(&session, 4));
    session.save();
    let text = session.text(TOWN);
    assert!(text.contains("\n <layer ") && text.contains("\n  <data "), "{text}");
}

#[test]
fn old_maps_still_share_an_embedded_tileset_after_one_is_saved() {
    let embedded = tsx("ground").replace("name=", r#"firstgid="1" name="#);
    let map = tmx(&embedded.replace(".png\"", r#".png" width="64" height="64""#), "1,2");
    let inn = text_file("game/maps/inn.tmx", &map);
    let mut session = Session::open([text_file(TOWN, &map), inn, sheet_file(SHEET, 64, 64, 0)]);
    session.paint("town", ground(&session, 4));
    assert_eq!(session.save(), [TOWN]);
    assert_eq!(document_of(session.folder.files()).tilesets.iter().count(), 1);
}

/// The game without the maps that embed a tileset of the same sheet.
fn game_of_one_tileset() -> Session {
    Session::open(
        game().folder.files().into_iter().filter(|it| !it.path.contains("inn") && !it.path.contains("shop")),
    )
}

#[test]
fn a_redrawn_tile_goes_into_its_sheet_unless_other_tilesets_show_that() {
    for (mut session, written) in
        [(game_of_one_tileset(), &[SHEET][..]), (game(), &["game/maps/ground.png", SET])]
    {
        redraw(&mut session, 2);
        assert_eq!(session.save(), written);
        session.assert_agrees(&["town", "cave"]);
    }
}

/// Two maps that embed the same tileset.
fn game_of_embedders() -> Session {
    let map = tmx(&tsx("ground").replace("name=", r#"firstgid="1" name="#), "1,2");
    Session::open([text_file(TOWN, &map), text_file("game/maps/inn.tmx", &map), sheet_file(SHEET, 64, 64, 0)])
}

/// Those, and a third map whose own tileset cuts the same sheet.
fn game_of_a_shared_sheet() -> Session {
    let other = tmx(&tsx("ground").replace("name=\"ground\"", r#"firstgid="1" name="other""#), "1,2");
    let embedders = game_of_embedders().folder.files().into_iter();
    Session::open(embedders.chain([text_file("game/maps/shop.tmx", &other)]))
}

#[test]
fn redrawn_and_added_tiles_outlast_a_reload_of_their_tilesets_file() {
    let files =
        [(game_of_embedders(), TOWN, ["inn", "town"]), (game_of_one_tileset(), SET, ["cave", "town"])];
    for (mut session, path, maps) in files {
        let [_, added] = redraw_and_add(&mut session, "town");
        session.save();
        let count = session.project.tilesets.len();
        let (look_before, sheet) = (look(&session.project, added), session.folder.0[SHEET].clone());

        session.change(path, "<tileset", "<!-- by another program --><tileset");
        assert_eq!(session.reload(false).taken, [path]);
        assert_eq!((session.project.tilesets.len(), look(&session.project, added)), (count, look_before));
        session.assert_agrees(&maps);
        assert_eq!(session.save(), NONE);
        assert!(session.folder.0[SHEET] == sheet);
        redraw(&mut session, 1);
        assert_eq!(session.save(), [SHEET]);
        session.assert_agrees(&maps);
    }
}

#[test]
fn a_dropped_map_leaves_the_redrawn_tiles_of_a_tileset_that_it_shares() {
    for is_saved in [false, true] {
        let mut session = game_of_embedders();
        redraw(&mut session, 2);
        let redrawn = look(&session.project, ground(&session, 2));
        assert!(!is_saved || session.save() == [SHEET]);
        let changed = text_file("town.tmx", &session.text(TOWN).replace("1,2", "2,4"));
        session.project = replace_files(&session.project, vec![changed], repaint).0;
        assert_eq!(
            (session.project.tilesets.len(), look(&session.project, ground(&session, 2))),
            (1, redrawn)
        );
        assert_eq!(session.save(), [SHEET, TOWN][usize::from(is_saved)..]);
        session.assert_agrees(&["inn", "town"]);
    }
}

/// Adds a fifth tile to the ground, redraws it and the second, and paints it on a map. Returns both tiles.
fn redraw_and_add(session: &mut Session, map: &str) -> [TileId; 2] {
    let mut editor = retile_editor::Editor::new(session.project.clone());
    let added = editor.insert_tile(set(&session.project, "ground").id, 4).unwrap();
    session.project = editor.document().clone();
    redraw(session, 2);
    redraw(session, 5);
    session.paint(map, added);
    [ground(session, 2), added]
}

#[test]
fn a_copy_of_a_tile_in_another_tileset_stays_as_it_was_when_the_redrawn_original_is_reloaded() {
    let mut session = game_of_one_tileset();
    let original = session.project.tilesets.tile(ground(&session, 2)).unwrap();
    let (art, trees) = (original.art.clone(), tile(&session.project, "trees", 1));
    session.project.tilesets.tile_mut(trees).unwrap().art = art;
    let before = look(&session.project, trees);
    redraw(&mut session, 2);
    session.save();
    session.change(SET, "<tileset", "<!-- by another program --><tileset");
    assert_eq!(session.reload(false).taken, [SET]);
    assert_eq!(look(&session.project, trees), before);
    assert_ne!(look(&session.project, ground(&session, 2)), before);
}

#[test]
fn a_map_whose_tileset_split_off_names_the_sheet_that_its_redrawn_tiles_go_into() {
    let mut session = game_of_a_shared_sheet();
    redraw(&mut session, 2);
    session.save();
    session.change(TOWN, "</tileset>", r#"<tile id="3" type="Wall"/></tileset>"#);
    session.reload(false);
    for (stem, seed) in [("town", 1), ("inn", 2)] {
        let picture = session.project.add_picture(Image::new(art(32, 32, seed)));
        let set = map_of(&session.project, stem).tilesets[0];
        let set = session.project.tilesets.find_mut(set).unwrap();
        set.tiles[0].art = Art::Still(picture);
        set.leave_cut();
        session.save();
        session.assert_agrees(&["town", "inn", "shop"]);
    }
}

#[test]
fn maps_share_an_embedded_tileset_whatever_size_they_remember_of_its_sheet() {
    let map = |height: u32| {
        let sized = format!(r#".png" width="64" height="{height}""#);
        tmx(&tsx("ground").replace("name=", r#"firstgid="1" name="#).replace(".png\"", &sized), "1,2")
    };
    let maps = [text_file(TOWN, &map(32)), text_file("game/maps/inn.tmx", &map(64))];
    assert_eq!(document_of([&maps[..], &[sheet_file(SHEET, 64, 64, 0)]].concat()).tilesets.len(), 1);
    assert_eq!(document_of(maps.to_vec()).tilesets.len(), 2);
}

#[test]
fn a_reloaded_map_finds_its_tileset_though_that_became_an_rpg_maker_sheet() {
    let mut session = game_of_one_tileset();
    let mut editor = retile_editor::Editor::new(session.project.clone());
    let change = SheetChange::Correct { from: None, to: Some(Slot::A5), side: Some(4) };
    pace::finish(editor.change_sheet(set(&session.project, "ground").id, &change)).unwrap();
    session.project = editor.document().clone();
    session.save();
    session.put(TOWN, format!("{}\n", session.text(TOWN)));
    assert_eq!(session.reload(false).diagnostics, []);
    session.assert_agrees(&["town"]);
}

#[test]
fn a_dropped_file_leaves_the_redrawn_tiles_of_a_sheet_that_another_tileset_shows() {
    for (mut session, path, painted) in [(game_of_a_shared_sheet(), TOWN, "inn"), (game(), SET, "cave")] {
        let tiles = redraw_and_add(&mut session, painted);
        let before = session.project.clone();
        let dropped = text_file(path, &format!("{}\n", session.text(path)));
        session.project = replace_files(&before, vec![dropped], repaint).0;
        assert_eq!(session.project.tilesets.len(), before.tilesets.len(), "{path}");
        assert_eq!(tiles.map(|it| look(&session.project, it)), tiles.map(|it| look(&before, it)), "{path}");
        for stem in ["town", painted, "shop"] {
            let [was, is] = [&before, &session.project].map(|it| picture(it, map_of(it, stem), 0));
            assert_same_picture(&is, &was, 0, stem);
        }
        session.save();
        session.assert_agrees(&["town", painted, "shop"]);
    }
}

#[test]
fn a_tile_that_was_redrawn_after_its_sheet_was_copied_outlasts_a_reload() {
    let mut session = game();
    redraw_and_add(&mut session, "town");
    session.save();
    redraw(&mut session, 3);
    let redrawn = look(&session.project, ground(&session, 3));
    session.change(SET, "<tileset", "<!-- by another program --><tileset");
    assert_eq!(session.reload(false).taken, [SET]);
    assert_eq!(look(&session.project, ground(&session, 3)), redrawn);
    assert_eq!(session.save(), ["game/maps/ground.png"]);
    session.assert_agrees(&["town", "cave", "inn"]);
}

#[test]
fn the_folders_version_of_a_tileset_has_no_tiles_that_were_to_go_into_a_copied_sheet() {
    let mut session = game();
    redraw(&mut session, 2);
    session.change(SET, "<tileset", "<!-- by another program --><tileset");
    assert_eq!(session.reload(false).conflicts, [SET]);
    assert_eq!(session.reload(true).taken, [SET]);
    assert_eq!(session.save(), NONE);
    session.assert_agrees(&["town", "cave", "inn"]);
}

#[test]
fn a_sheet_that_has_to_be_copied_and_a_map_that_is_gone_are_told() {
    let mut session = game();
    let gone = session.link.gone_maps(&session.project, &[CAVE.to_owned(), SHEET.to_owned()]);
    assert_eq!(gone.len(), 1);
    assert_says_once(&gone, "cave.tmj: it is no longer in the folder");
    redraw(&mut session, 2);
    assert_says_once(&session.plan().losses, "its redrawn tiles go into game/maps/ground.png");
}

#[test]
fn a_tileset_of_another_width_goes_into_new_files_and_is_not_reloaded_unasked() {
    let mut session = game_of_one_tileset();
    let mut editor = retile_editor::Editor::new(session.project.clone());
    editor.set_width(set(&session.project, "ground").id, 0, 4).unwrap();
    session.project = editor.document().clone();
    assert_says_once(&session.plan().losses, "ground.tsx: its tiles are laid out anew");
    assert!(!session.save().contains(&SET.to_owned()));
    session.assert_agrees(&["town", "cave"]);
    session.change(SET, "<image", r#"<tile id="0" type="Wall"/><image"#);
    assert_eq!(session.reload(false).conflicts, [SET]);
}

#[test]
fn a_types_picture_is_found_again_among_tilesets_of_one_name() {
    let map = |image| {
        tmx(&tsx(image).replace(&format!(r#"name="{image}""#), r#"firstgid="1" name="Tiles""#), "1,2")
    };
    for chosen in 0..2 {
        let mut session = Session::open([
            text_file(TOWN, &map("ground")),
            text_file("game/maps/inn.tmx", &map("walls")),
            sheet_file(SHEET, 64, 64, 0),
            sheet_file("game/art/walls.png", 64, 64, 50),
        ]);
        let (mut editor, tile) = (
            retile_editor::Editor::new(session.project.clone()),
            session.project.tilesets[chosen].tiles[1].id,
        );
        editor.new_type().unwrap();
        editor.edit_type(0, &retile_editor::maps::TypeEdit::Picture(Some(tile))).unwrap();
        session.project = editor.document().clone();
        session.save();
        let fresh = document_of(session.folder.files());
        assert_eq!(look(&fresh, fresh.types.classes[0].tile.unwrap()), look(&session.project, tile));
    }
}

#[test]
fn a_changed_template_reaches_the_maps_that_use_it() {
    let town = tmx("", "0,0")
        .replace("</map>", r#"<objectgroup><object id="1" template="bat.tx"/></objectgroup></map>"#);
    let template = text_file("game/maps/bat.tx", r#"<template><object name="Bat"/></template>"#);
    let mut session = Session::open([text_file(TOWN, &town), template]);
    session.change("game/maps/bat.tx", "Bat", "Owl");
    assert_eq!(session.reload(false).diagnostics, []);
    assert_eq!(session.project.maps[0].objects().next().unwrap().name, "Owl");
    assert_eq!(session.save(), NONE);
}

#[test]
fn object_types_are_saved_in_a_project_file_and_come_back_when_it_changes() {
    let mut session = game();
    let (mut editor, picture) = (retile_editor::Editor::new(session.project.clone()), ground(&session, 2));
    editor.new_type().unwrap();
    editor.edit_type(0, &retile_editor::maps::TypeEdit::Picture(Some(picture))).unwrap();
    editor
        .add_field(0, "health", Some(retile_model::Property::new("", retile_model::Value::Integer(10))))
        .unwrap();
    session.project = editor.document().clone();
    let [path] = <[_; 1]>::try_from(session.save()).unwrap();
    assert_eq!(path, "game/game.tiled-project");
    assert_eq!(session.save(), NONE);

    session.change(&path, r#""value": 10"#, r#""value": 12"#);
    session.change(&path, r#""Type""#, r#""Foe""#);
    session.change(&path, r#"\"Type\""#, r#"\"Foe\""#);
    session.change(SET, "<image", r#"<tile id="0" type="Wall"/><image"#);
    let reloaded = session.reload(false);
    assert_eq!((reloaded.taken.len(), reloaded.diagnostics), (2, vec![]));
    let [class] = &session.project.types.classes[..] else { panic!("{:?}", session.project.types) };
    assert_eq!((class.tile, class.fields[0].default.value.to_string()), (Some(picture), "12".to_owned()));
    assert_eq!(session.save(), NONE);
    std::sync::Arc::make_mut(&mut session.project.types).classes[0].colour = [1, 2, 3, 255];
    assert_eq!(session.save(), [path]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_tiled_project_of_the_corpus_is_left_alone_until_it_is_edited() {
    let mut session = Session::open(dropped(&corpus("real/tiled")));
    assert_eq!(session.save(), NONE);
    let paths = Vec::from_iter(session.project.maps.iter().map(|map| map.path.clone()));
    session.project.maps.iter_mut().for_each(|map| std::sync::Arc::make_mut(map).class = "edited".to_owned());
    assert_eq!(session.save(), Vec::from_iter(std::collections::BTreeSet::from_iter(paths)));
}

#[test]
fn a_new_map_and_a_new_sheet_take_no_other_files_place() {
    let mut session = game();
    let (id, layer, size) = (session.project.new_id(), session.project.new_id(), Size::new(2, 1));
    let layers = vec![Layer::of_cells(layer, "Floor", retile_model::Grid::new(size))];
    session.project.add_map(Map { layers, ..Map::new(id, "Inn", size, Size::square(32)) });
    session.paint("town", tile(&session.project, "trees", 1));
    let before = session.folder.clone();
    let written = session.save();
    assert!(written.iter().all(|path| path == TOWN || !before.0.contains_key(path)), "{written:?}");
    let new = written.iter().find(|path| path.contains("Inn")).unwrap().clone();
    session.assert_agrees(&["town"]);

    session.project.map_mut(id).unwrap().name = "Tavern".to_owned();
    assert_eq!(session.save(), [new.as_str()]);
    session.change(&new, "Floor", "Ground");
    session.change(TOWN, "Floor", "Ground");
    assert_eq!(session.reload(false).diagnostics, []);
    assert_eq!(
        (session.project.maps.len(), &*session.project.map(id).unwrap().layers[0].name),
        (5, "Ground")
    );
    session.assert_agrees(&["town"]);
}

#[test]
fn a_file_that_changed_on_both_sides_is_neither_overwritten_nor_reloaded_unasked() {
    let mut session = game();
    session.save();
    session.paint("town", ground(&session, 4));
    session.change(TOWN, "1,2", "3,3");
    let (mine, save) = (session.project.clone(), session.plan());
    assert!(session.link.must_ask(&save));
    assert_eq!(save.conflicts(), [TOWN]);
    assert_eq!(session.reload(false).conflicts, [TOWN]);
    assert!(session.project == mine);
    assert_eq!(session.plan().conflicts(), [TOWN]);

    assert_eq!(session.reload(true).taken, [TOWN]);
    session.assert_agrees(&["town"]);
    assert_eq!(session.save(), NONE);
}

#[test]
fn a_file_whose_reload_is_undone_is_not_overwritten_unasked() {
    let mut session = game();
    session.save();
    let before = session.project.clone();
    session.change(TOWN, "1,2", "3,3");
    session.reload(false);
    let undo = |session: &mut Session| {
        session.project = before.clone();
        session.link.note_undo(TOWN, true);
        session.paint("town", ground(session, 4));
    };
    undo(&mut session);
    assert_eq!(session.plan().conflicts(), [TOWN]);
    assert_eq!(session.reload(true).taken, [TOWN]);
    session.assert_agrees(&["town"]);

    undo(&mut session);
    let save = session.plan();
    assert_eq!(save.conflicts(), [TOWN]);
    session.carry_out(save);
    session.paint("town", ground(&session, 2));
    assert_eq!(session.save(), [TOWN]);
}

#[test]
fn a_changed_map_keeps_its_ids_and_leaves_the_edits_of_others() {
    let mut session = game();
    session.paint("cave", ground(&session, 1));
    let before = session.project.clone();
    session.change(TOWN, "1,2", "4,4");
    session.change("game/maps/inn.tmx", "1,2", "4,4");
    assert_eq!(session.reload(false).taken.len(), 2);
    let ids = |project: &Document| Vec::from_iter(project.maps.iter().map(|map| (map.id, map.layers[0].id)));
    assert_eq!((ids(&session.project), &session.project.tilesets), (ids(&before), &before.tilesets));
    assert_eq!(session.save(), [CAVE]);
    session.assert_agrees(&["town", "cave", "inn", "shop"]);
}

#[test]
fn a_changed_sheet_and_tileset_come_back_and_are_not_written_again() {
    let mut session = game_of_one_tileset();
    redraw(&mut session, 2);
    session.save();
    session.put(SHEET, sheet_file(SHEET, 64, 96, 40).bytes.to_vec());
    let wall = r#"<tile id="0"><objectgroup><object id="1" x="0" y="0" width="32" height="32"/></objectgroup></tile>"#;
    session.put(SET, tsx("ground").replace("</tileset>", &format!("{wall}</tileset>")));
    let first = ground(&session, 1);
    assert_eq!(session.reload(false).taken, [SHEET, SET]);
    assert_eq!((ground(&session, 1), set(&session.project, "ground").tiles.len()), (first, 6));
    session.assert_agrees(&["town", "cave"]);
    assert_eq!(session.save(), NONE);
    session.paint("town", ground(&session, 6));
    assert_eq!(session.save(), [TOWN]);
    assert!(!session.text(TOWN).contains("collision"), "{}", session.text(TOWN));
}

#[test]
fn new_files_come_with_the_map_that_names_them_and_exports_stay_out() {
    let mut session = game();
    session.put("game/sets/water.tsx", tsx("water"));
    session.put("game/art/water.png", encode_png(&art(32, 32, 3)));
    session.put("game/out/town.png", encode_png(&art(64, 32, 4)));
    session.change(TOWN, "<layer", r#"<tileset firstgid="5" source="../sets/water.tsx"/><layer"#);
    session.change(TOWN, "1,2", "5,2");
    assert_eq!(session.reload(false).taken, ["game/art/water.png", TOWN, "game/sets/water.tsx"]);
    session.assert_agrees(&["town"]);
}

#[test]
fn a_broken_file_is_reported_changes_nothing_and_is_not_overwritten_unasked() {
    let mut session = game();
    let before = session.project.clone();
    session.change(TOWN, "</layer>", "<");
    session.put(SHEET, &session.folder.0[SHEET].clone()[..60]);
    let reloaded = session.reload(false);
    assert_says_once(&reloaded.diagnostics, TOWN);
    assert_says_once(&reloaded.diagnostics, SHEET);
    assert!(reloaded.taken.is_empty() && session.project == before);
    session.paint("town", ground(&session, 4));
    assert_eq!(session.plan().conflicts(), [TOWN]);
}

#[test]
fn what_goes_unsaved_is_told_once_before_the_save() {
    let mut session = game();
    session.save();
    let trees = set(&session.project, "trees").id;
    session.project.tilesets.find_mut(trees).unwrap().tiles.pop();
    let id = map_of(&session.project, "town").id;
    session.project.map_mut(id).unwrap().loops = [true; 2];
    let save = session.plan();
    assert!(session.link.must_ask(&save));
    assert_says_once(&save.losses, "trees.png: Retile does not save this kind of file");
    assert_says_once(&save.losses, "town");
    session.carry_out(save);
    let save = session.plan();
    assert!(!session.link.must_ask(&save));

    session.put("game/maps/trees.png", encode_png(&art(64, 64, 1)));
    assert_eq!(session.reload(false).conflicts, ["game/maps/trees.png"]);
}

#[test]
fn a_dropped_map_can_replace_the_open_one_of_its_name() {
    let session = game();
    let (before, changed) = (&session.project, session.text(TOWN).replace("1,2", "4,4"));
    let town = map_of(before, "town").id;
    for name in ["town.tmx", "town (1).tmx", "maps/town.tmx", TOWN] {
        assert_eq!(namesake_maps(before, &drop_on(before, [text_file(name, &changed)])), [town], "{name}");
        let (after, diagnostics) = replace_files(before, vec![text_file(name, &changed)], repaint);
        assert_eq!((after.maps.len(), diagnostics), (4, vec![]));
        let map = after.map(town).unwrap();
        assert_eq!(
            (&*map.path, map.layers[0].cells().get(Point::default()).tile),
            (TOWN, Some(ground(&session, 4)))
        );
    }
    let faded = session.text(TOWN).replace("<layer ", r#"<layer opacity="0.5" "#);
    assert_eq!(namesake_maps(before, &drop_on(before, [text_file(TOWN, &faded)])), [town]);
    assert_eq!(namesake_maps(before, &drop_on(before, [text_file("other/town.tmx", &changed)])), []);
}
