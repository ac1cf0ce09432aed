//! What goes back to Tiled keeps its name, its packing and its shape.

use retile_editor::Editor;
use retile_formats::{InputFile, Output, open_document};
use retile_model::{Alignment, Bitmap, Document, Point, Rect, Size, TileId, pace};
use retile_tests::*;
use serde_json::{Value, json};

const TILESET: &str = r#"<tileset firstgid="1" name="ground" tilewidth="16" tileheight="8" tilecount="4" columns="4">
    <image source="ground.png" width="64" height="8"/></tileset>"#;

fn map(attributes: &str, layers: &str) -> String {
    format!(r#"<map {attributes} width="2" height="2" tilewidth="16" tileheight="8">{TILESET}{layers}</map>"#)
}

fn layer(data: &str) -> String {
    format!(r#"<layer name="Ground" width="2" height="2">{data}</layer>"#)
}

fn plain_map(cells: &str) -> String {
    map(r#"orientation="orthogonal""#, &layer(&format!(r#"<data encoding="csv">{cells}</data>"#)))
}

fn with_sheet(files: impl IntoIterator<Item = InputFile>) -> Document {
    document_of(files.into_iter().chain([png("ground.png", &art(64, 8, 1))]).collect())
}

fn json_of(output: &Output, path: &str) -> Value {
    serde_json::from_slice(bytes(output, path)).unwrap()
}

#[test]
fn a_source_keeps_its_name_beside_a_stale_export_in_any_order() {
    let old = convert_with(
        &with_sheet([text_file("level.tmx", &plain_map("4,4,4,4"))]),
        "tiled",
        &[("json", "on")],
    );
    let stale = InputFile::new("level.json", bytes(&old, "level.tmj").to_vec());
    let source = text_file("level.tmx", &plain_map("1,2,3,4"));
    let later = open_document(&with_sheet([stale.clone()]), vec![source.clone()]).document;
    for document in [with_sheet([stale, source]), later] {
        let output = convert(&document, "tiled");
        let cells = |path| reexported(written(&output).path(), path)["layers"][0]["data"].take();
        assert_eq!([cells("level.tmx"), cells("level-2.tmx")], [json!([1, 2, 3, 4]), json!([4, 4, 4, 4])]);
        assert_loses(&output, "it is written as level-2.tmx");
        for (format, settings, path) in
            [("tiled", &[("json", "on")][..], "level.tmj"), ("phaser", &[], "level.json")]
        {
            assert_eq!(
                json_of(&convert_with(&document, format, settings), path)["layers"][0]["data"],
                json!([1, 2, 3, 4])
            );
        }
    }
}

#[test]
fn a_tileset_keeps_its_name_beside_its_json() {
    let tileset =
        |name: &str| text_file("ground.tsx", &TILESET.replace(r#"name="ground""#, &format!("name={name:?}")));
    let old = convert_with(&with_sheet([tileset("Stale")]), "tiled", &[("json", "on")]);
    let stale = InputFile::new("ground.tsj", bytes(&old, "ground.tsj").to_vec());
    let document = with_sheet([stale, tileset("Fresh")]);
    assert!(String::from_utf8_lossy(bytes(&convert(&document, "tiled"), "ground.tsx")).contains("Fresh"));
}

#[test]
fn each_layer_keeps_its_encoding_and_tiled_reads_the_same_cells() {
    let packed =
        |compression: &str, text: &str| format!(r#"<data encoding="base64"{compression}>{text}</data>"#);
    let all = [
        r#"<data><tile gid="1"/><tile gid="2"/><tile/><tile gid="4"/></data>"#.to_owned(),
        r#"<data encoding="csv">1,2,0,4</data>"#.to_owned(),
        packed("", "AQAAAAIAAAAAAAAABAAAAA=="),
        packed(r#" compression="zlib""#, "eJxjZGBgYGKAABYgBgAASAAI"),
        packed(r#" compression="gzip""#, "H4sIAAAAAAACA2NkYGBgYoAAFiAGAAzTiiEQAAAA"),
        packed(r#" compression="zstd""#, "KLUv/SAQgQAAAQAAAAIAAAAAAAAABAAAAA=="),
    ];
    let source = map(r#"orientation="orthogonal""#, &all.map(|data| layer(&data)).concat());
    let document = with_sheet([text_file("level.tmx", &source)]);
    let openings = |text: &str| {
        Vec::from_iter(text.split("<data").skip(1).map(|rest| rest.split('>').next().unwrap().to_owned()))
    };
    let (xml, as_json) = (convert(&document, "tiled"), convert_with(&document, "tiled", &[("json", "on")]));
    assert_eq!(openings(&String::from_utf8_lossy(bytes(&xml, "level.tmx"))), openings(&source));
    let field =
        |map: &Value, name: &str| Value::from_iter((0..6).map(|layer| map["layers"][layer][name].clone()));
    assert_eq!(
        field(&json_of(&as_json, "level.tmj"), "compression"),
        json!([null, null, "", "zlib", "gzip", "zstd"])
    );
    let for_phaser = json_of(&convert(&document, "phaser"), "level.json");
    assert_eq!(field(&for_phaser, "data"), json!(vec![[1, 2, 0, 4]; 6]));
    for (output, path) in [(&xml, "level.tmx"), (&as_json, "level.tmj")] {
        // Tiled refuses the whole map if it cannot unpack one layer.
        assert_eq!(rasterized(written(output).path(), path, 0), picture(&document, &document.maps[0], 0));
        let again = convert(&document_of(inputs(output)), "phaser");
        assert_eq!(field(&json_of(&again, "level.json"), "data"), field(&for_phaser, "data"));
    }
}

#[test]
fn the_project_file_comes_along_in_its_place() {
    let project =
        r#"{"folders": ["maps"], "propertyTypes": [{"name": "Chest", "type": "class", "members": []}]}"#;
    let files = [
        text_file("game/quest.tiled-project", project),
        text_file("game/maps/level.tmx", &plain_map("1,2,3,4")),
        png("game/maps/ground.png", &art(64, 8, 1)),
    ];
    assert_eq!(retile_formats::worth_reading(&["game/quest.tiled-project"]), [true]);
    let document = document_of(files.to_vec());
    let output = convert(&document, "tiled");
    assert_eq!(bytes(&output, "quest.tiled-project"), project.as_bytes());
    assert!(!bytes(&output, "maps/level.tmx").is_empty());
    let alone = open_document(&Document::default(), files[..1].to_vec());
    assert!(alone.diagnostics[0].message.contains("holds no maps"), "{:?}", alone.diagnostics);
}

/// An infinite map with a few cells, a tile object and an image layer, all well inside the chunk at (-16, -16).
fn infinite(projection: &str) -> Document {
    let cell = |at: Point| if Rect::new(4, 4, 5, 5).contains(at) { 1 + (at.x + at.y) % 4 } else { 0 };
    let cells = Vec::from_iter(Size::square(16).rect().points().map(|at| cell(at).to_string())).join(",");
    let data = format!(
        r#"<data encoding="csv"><chunk x="-16" y="-16" width="16" height="16">{cells}</chunk></data>"#
    );
    let others = r#"<objectgroup name="Things"><object id="1" gid="2" x="-100" y="-30" width="16" height="8"/></objectgroup>
        <imagelayer name="Sign" offsetx="-120" offsety="-20"><image source="ground.png"/></imagelayer>"#;
    with_sheet([text_file(
        "level.tmx",
        &map(&format!(r#"infinite="1" {projection}"#), &(layer(&data) + others)),
    )])
}

/// A picture without its transparent border.
fn trimmed(picture: &Bitmap) -> Bitmap {
    let drawn = picture.size().rect().points().filter(|&at| picture.get(at)[3] > 0);
    picture.crop(drawn.map(|at| Rect::spanning(at, at)).reduce(Rect::union).unwrap())
}

#[test]
fn a_resized_infinite_map_is_the_same_map_in_tiled_and_for_phaser() {
    for projection in [
        r#"orientation="orthogonal""#,
        r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#,
        r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
        r#"orientation="hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="even""#,
    ] {
        let before = infinite(projection);
        let mut editor = Editor::new(before.clone());
        pace::finish(editor.resize_map(before.maps[0].id, Size::square(17), Alignment::BottomRight)).unwrap();
        let [old, new] = [&before, editor.document()].map(|it| convert(it, "tiled"));
        let text = |output| String::from_utf8_lossy(bytes(output, "level.tmx")).into_owned();
        assert_eq!(text(&new), text(&old), "{projection}");
        let drawn = |output: &Output, path| trimmed(&rasterized(written(output).path(), path, 0));
        let finite = convert(editor.document(), "phaser");
        assert_eq!(json_of(&finite, "level.json")["infinite"], false);
        let ours = trimmed(&picture(&before, &before.maps[0], 0));
        assert!(trimmed(&picture(editor.document(), &editor.document().maps[0], 0)) == ours);
        assert!(drawn(&finite, "level.json") == ours, "{projection}");
    }
}

#[test]
fn an_infinite_layer_in_json_states_the_bounds_of_its_chunks() {
    let output = convert_with(&infinite(r#"orientation="orthogonal""#), "tiled", &[("json", "on")]);
    let layer = &json_of(&output, "level.tmj")["layers"][0];
    assert_eq!(
        ["startx", "starty", "width", "height"].map(|name| layer[name].as_i64().unwrap()),
        [-16, -16, 16, 16]
    );
}

#[test]
fn a_world_follows_its_maps_when_they_are_resized_or_deleted() {
    let entry = |name: &str, x: i32, width: u32| json!({ "fileName": name, "x": x, "y": 0, "width": width, "height": 16 });
    let world = json!({ "type": "world", "maps": [entry("a.tmx", 0, 32), entry("b.tmx", 32, 32), entry("shut.tmx", 64, 32)] });
    let maps = ["a.tmx", "b.tmx"].map(|name| text_file(name, &plain_map("1,2,3,4")));
    let mut editor =
        Editor::new(with_sheet(maps.into_iter().chain([text_file("all.world", &world.to_string())])));
    let [a, b] = [0, 1].map(|position| editor.document().maps[position].id);
    pace::finish(editor.resize_map(a, Size::new(3, 2), Alignment::Right)).unwrap();
    assert_eq!(
        retile_editor::maps::deletion_cost(editor.document(), b),
        ["It will be taken out of all.world."]
    );
    editor.delete_map(b).unwrap();
    let entries = |editor: &Editor| json_of(&convert(editor.document(), "tiled"), "all.world")["maps"].take();
    assert_eq!(entries(&editor), json!([entry("a.tmx", -16, 48), entry("shut.tmx", 64, 32)]));
    while editor.undo() {}
    assert_eq!(entries(&editor), world["maps"]);
}

#[test]
fn a_copied_tile_goes_back_with_its_class_and_its_collision_shape() {
    let wall = r#"<tile id="1" type="Wall"><objectgroup><object id="1" x="1" y="2" width="3" height="4"/></objectgroup></tile>"#;
    let level = plain_map("1,2,3,4").replace("</tileset>", &format!("{wall}</tileset>"));
    let mut editor = Editor::new(with_sheet([text_file("level.tmx", &level)]));
    let wall = editor.document().tilesets[0].tiles[1].id;
    editor.duplicate_tiles(&[wall]).unwrap();
    let again = document_of(inputs(&convert(editor.document(), "tiled")));
    let attributes = again.tilesets.iter().flat_map(|set| &set.tiles).map(|tile| &tile.attributes);
    let walls = attributes.filter(|tile| tile.class == "Wall").map(|tile| tile.shapes.len());
    assert_eq!(Vec::from_iter(walls), [1, 1]);
}

#[test]
fn a_door_into_an_infinite_map_names_the_cell_as_that_maps_file_does() {
    let door = r#"<objectgroup><object id="1" width="16" height="8"><properties>
        <property name="exit_file" type="file" value="level.tmx"/>
        <property name="exit_x" type="int" value="-11"/><property name="exit_y" type="int" value="-10"/>
        </properties></object></objectgroup>"#;
    let inn = text_file("inn.tmx", &map(r#"orientation="orthogonal""#, door));
    let document = open_document(&infinite(r#"orientation="orthogonal""#), vec![inn]).document;
    let arrival = |document: &Document| document.doors_into(map_of(document, "level").id)[0].1;
    assert_eq!(arrival(&document), Point::new(5, 6));
    let mut editor = Editor::new(document);
    pace::finish(editor.resize_map(editor.document().maps[0].id, Size::square(17), Alignment::BottomRight))
        .unwrap();
    let again = |format| arrival(&document_of(inputs(&convert(editor.document(), format))));
    assert_eq!([again("tiled"), again("phaser")], [Point::new(5, 6), Point::new(6, 7)]);
}

/// A map with one named object, whose template shows the second of two tiles.
fn with_template() -> (Editor, [TileId; 2]) {
    let tileset = r#"<tileset name="props" tilewidth="8" tileheight="8" tilecount="2" columns="2">
        <image source="props.png" width="16" height="8"/></tileset>"#;
    let named = r#"<tileset firstgid="1" source="props.tsx"/>"#;
    let template =
        format!(r#"<template>{named}<object name="Chest" gid="2" width="8" height="8"/></template>"#);
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">{named}
        <objectgroup name="Things"><object id="1" template="chest.tx" x="0" y="8"/></objectgroup></map>"#
    );
    let files =
        [text_file("props.tsx", tileset), text_file("chest.tx", &template), text_file("yard.tmx", &map)];
    let document = document_of(files.into_iter().chain([png("props.png", &art(16, 8, 1))]).collect());
    let tiles = [0, 1].map(|position| document.tilesets[0].tiles[position].id);
    (Editor::new(document), tiles)
}

fn written_object(document: &Document) -> String {
    let output = convert(document, "tiled");
    let map = String::from_utf8_lossy(bytes(&output, "yard.tmx"));
    map.lines().find(|line| line.contains("<object ")).unwrap().to_owned()
}

#[test]
fn an_instance_whose_tile_was_merged_names_the_tile_that_is_left() {
    let (mut editor, tiles) = with_template();
    assert!(!written_object(editor.document()).contains("gid"));
    pace::finish(editor.merge_tiles(&[tiles.into()])).unwrap();
    let object = written_object(editor.document());
    assert!(object.contains(r#"gid="1""#) && object.contains("chest.tx"), "{object}");
}

#[test]
fn an_instance_whose_tile_was_deleted_leaves_its_template() {
    let (mut editor, [_, chest]) = with_template();
    pace::finish(editor.delete_tiles(&[chest])).unwrap();
    let object = written_object(editor.document());
    assert!(
        object.contains(r#"name="Chest""#) && !object.contains("template") && !object.contains("gid"),
        "{object}"
    );
}

#[test]
fn a_resized_infinite_map_keeps_its_place_in_its_world() {
    let world = text_file("land.world", r#"{"maps": [{"fileName": "level.tmx", "x": 320, "y": 80}]}"#);
    let document = open_document(&infinite(r#"orientation="orthogonal""#), vec![world]).document;
    let mut editor = Editor::new(document);
    pace::finish(editor.resize_map(editor.document().maps[0].id, Size::square(17), Alignment::BottomRight))
        .unwrap();
    let entry = &json_of(&convert(editor.document(), "tiled"), "land.world")["maps"][0];
    assert_eq!([&entry["x"], &entry["y"]], [320, 80]);
}
