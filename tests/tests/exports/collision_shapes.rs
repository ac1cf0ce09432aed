//! Tiles' collision shapes, as Tiled and Godot read them. The shapes are traced from the art, so on every cell they
//! must cover the pixels that are drawn there.

use crate::godot::cells_after;
use crate::godot_runner::Godot;
use retile_editor::Editor;
use retile_model::outlines::encloses;
use retile_model::pace::finish;
use retile_model::{
    Bitmap, Cell, Document, Drawing, Layer, Object, ObjectId, Orientation, Point, Position, Rect, Shape,
    Size, SourceFormat,
};
use retile_render::MapShapes;
use retile_tests::*;
use serde_json::Value;
use std::sync::Arc;

/// A map of 32 px cells, with a tile whose art is an L that no flip or turn leaves as it is. `cells` are Tiled's numbers.
fn level(tile: Size, size: Size, cells: &[u32]) -> Document {
    let bars = [Rect::new(2, 0, 6, tile.height), Rect::new(2, tile.height as i32 - 8, tile.width - 6, 8)];
    let art = Bitmap::from_fn(tile, |at| {
        if bars.iter().any(|bar| bar.contains(at)) { [200, 90, 9, 255] } else { [0; 4] }
    });
    let ((width, height), (across, down)) = ((size.width, size.height), (tile.width, tile.height));
    let cells = Vec::from_iter(cells.iter().map(u32::to_string)).join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="t" tilewidth="{across}" tileheight="{down}" tilecount="1" columns="1">
        <image source="t.png" width="{across}" height="{down}"/></tileset>
        <layer name="ground" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer></map>"#
    );
    let mut editor = Editor::new(document_of(vec![text_file("m.tmx", &map), png("t.png", &art)]));
    let tiles = [editor.document().tilesets[0].tiles[0].id];
    finish(editor.trace_shapes(&tiles)).unwrap();
    editor.document().clone()
}

/// The tile in all eight orientations: filling its cell, oblong and smaller, and stretched as on a Toolkit board.
fn levels() -> [Document; 3] {
    let cells = Vec::from_iter((0..8).map(|flips| flips << 29 | 1));
    let mut all =
        [Size::square(32), Size::new(16, 24), Size::square(16)].map(|it| level(it, Size::new(8, 1), &cells));
    let board = Arc::make_mut(&mut all[2].maps[0]);
    (board.drawing, board.format) = (Drawing::Stretched, SourceFormat::None);
    all
}

fn with_tile_object(mut document: Document) -> Document {
    let (tile, layer) = (document.tilesets[0].tiles[0].id, document.new_id());
    let shape = Shape::Tile { tile, shape: 0, orientation: Orientation::new(0, true, false) };
    let mut object = Object::new(ObjectId::new(1), shape, Position::new(32.0, 0.0));
    (object.size, object.rotation) = (Position::new(32.0, 64.0), 90.0.into());
    let map = Arc::make_mut(&mut document.maps[0]);
    (1..3).for_each(|x| map.cells_mut(0).set(Point::new(x, 0), Cell::default()));
    map.layers.push(Layer::of_objects(layer, "things", vec![object]));
    map.last_object = 1;
    document
}

fn rows(size: Size, is_solid: &dyn Fn(Point) -> bool) -> String {
    let row = |y| {
        String::from_iter((0..size.width as i32).map(|x| if is_solid(Point::new(x, y)) { '#' } else { '.' }))
    };
    Vec::from_iter((0..size.height as i32).map(row)).join("\n")
}

fn opaque(picture: &Bitmap) -> String {
    rows(picture.size(), &|at| picture.get(at)[3] > 0)
}

fn covered(size: Size, polygons: &[Vec<Position>]) -> String {
    rows(size, &|at| polygons.iter().any(|it| encloses(it, Position::from(at) + Position::HALF)))
}

#[track_caller]
fn assert_same(shapes: &str, art: &str) {
    assert!(shapes == art && art.contains('#'), "the shapes cover\n{shapes}\nbut the art is\n{art}");
}

#[test]
fn a_picture_with_collision_marks_the_shapes() {
    use retile_formats::export::{PNG, Request, picture_settings::COLLISION};
    for document in levels() {
        let [plain, marked] = [false, true].map(|on| {
            let scope = retile_formats::Scope { tilesets: Vec::new(), maps: vec![document.maps[0].id] };
            let mut request = Request::new(PNG, scope);
            request.settings.switch(&COLLISION, on);
            decode_png(&request.run(&document, &mut |_| {}).unwrap().files[0].bytes)
        });
        assert_same(&rows(plain.size(), &|at| marked.get(at) != plain.get(at)), &opaque(&plain));
    }
}

#[test]
fn the_shapes_that_play_meets_follow_their_art() {
    for document in levels().into_iter().chain([with_tile_object(levels()[0].clone())]) {
        let (map, size) = (&document.maps[0], document.maps[0].pixel_size());
        let shapes = MapShapes::new(&document, map).within(&document, map, [Position::ZERO, size.into()], 99);
        let polygons = Vec::from_iter(shapes.into_iter().map(|shape| shape.corners));
        assert_same(&covered(size, &polygons), &opaque(&picture(&document, map, 0).crop(size.rect())));
    }
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn godots_physics_finds_the_shapes_under_their_art_on_flipped_and_turned_cells_and_objects() {
    for document in levels().into_iter().chain([with_tile_object(levels()[0].clone())]) {
        let godot = Godot::import(&convert(&document, "godot"));
        let solid = godot.script(&["--headless"], "solid", &["res://maps/m.tscn"]).join("\n");
        assert_same(&solid, &opaque(&picture(&document, &document.maps[0], 0)));
    }
}

/// The polygons on each cell of Tiled's own JSON, placed by the rules of its flip bits.
fn polygons_in_tiled(map: &Value) -> Vec<Vec<Position>> {
    let (list, number) = (|it: &Value| it.as_array().unwrap().clone(), |it: &Value| it.as_f64().unwrap());
    let place = |it: &Value| Position::new(number(&it["x"]), number(&it["y"]));
    let mut polygons = Vec::new();
    for (cell, column) in list(&map["layers"][0]["data"]).iter().zip(0..) {
        let (flips, id) = (number(cell) as u32 >> 29, f64::from(number(cell) as u32 & 0xffff));
        let set = list(&map["tilesets"]).into_iter().rfind(|set| number(&set["firstgid"]) <= id).unwrap();
        let is_it = |tile: &Value| number(&tile["id"]) == id - number(&set["firstgid"]);
        let transposed = |at: Position| if flips & 1 == 1 { Position::new(at.y(), at.x()) } else { at };
        let size = transposed(Position::new(number(&set["tilewidth"]), number(&set["tileheight"])));
        let offset = set.get("tileoffset").map_or(Position::ZERO, place);
        for shape in list(&list(&set["tiles"]).into_iter().find(is_it).unwrap()["objectgroup"]["objects"]) {
            let corner = |corner: &Value| {
                let at = transposed(place(&shape) + place(corner));
                let x = if flips & 4 == 4 { size.x() - at.x() } else { at.x() };
                let y = if flips & 2 == 2 { size.y() - at.y() } else { at.y() };
                Position::new(x + f64::from(32 * column), y + 32.0 - size.y()) + offset
            };
            polygons.push(list(&shape["polygon"]).iter().map(corner).collect());
        }
    }
    polygons
}

#[test]
fn tiled_reads_the_shapes_under_the_art_that_it_draws() {
    for document in levels() {
        let folder = written(&convert(&document, "tiled"));
        let (map, art) = (reexported(folder.path(), "m.tmx"), rasterized(folder.path(), "m.tmx", 0));
        assert_same(&covered(art.size(), &polygons_in_tiled(&map)), &opaque(&art));
    }
}

/// A column of cells with a one-way platform in the middle, which is upside down. The game starts below it.
fn shaft() -> Document {
    let mut editor = Editor::new(level(Size::square(32), Size::new(1, 4), &[0, 0, 2 << 29 | 1, 0]));
    let tiles = [editor.document().tilesets[0].tiles[0].id];
    finish(editor.set_tiles_one_way(&tiles, true)).unwrap();
    let mut document = editor.document().clone();
    Arc::make_mut(&mut document.maps[0]).start = Some(Point::new(0, 3));
    document
}

#[test]
fn a_one_way_platform_is_a_property_in_tiled_and_comes_back() {
    let output = convert(&shaft(), "tiled");
    let map = reexported(written(&output).path(), "m.tmx");
    let properties = &map["tilesets"][0]["tiles"][0]["objectgroup"]["objects"][0]["properties"];
    assert_eq!(*properties, serde_json::json!([{"name": "one_way", "type": "bool", "value": true}]));
    assert!(document_of(inputs(&output)).tilesets[0].tiles[0].free_shapes()[0].is_one_way());
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn godots_walker_goes_up_through_a_one_way_platform_and_is_held_by_it_on_the_way_down() {
    assert_eq!(cells_after(&shaft(), &["ui_up", "ui_down"]), [(0, 0), (0, 1)]);
}

const ISOMETRIC: &str = r#"<tileset name="t" tilewidth="64" tileheight="64"><grid orientation="isometric" width="64" height="32"/>
    <image source="t.png" width="64" height="64"/><tile id="0"><objectgroup draworder="index">
    <object id="1" x="0" y="0" width="32" height="32"/><object id="2" x="8" y="8" width="8" height="8"><ellipse/></object>
    </objectgroup></tile></tileset>"#;

#[test]
fn shapes_on_an_isometric_grid_lie_where_tiled_shows_them_and_go_back_along_its_axes() {
    let mut project = document_of(vec![text_file("t.tsx", ISOMETRIC), png("t.png", &art(64, 64, 1))]);
    let tile = project.tilesets[0].tiles[0].clone();
    let outline =
        |shape: &Object| Vec::from_iter(shape.flat_outline().into_iter().map(|at| (at.x(), at.y())));
    // Tiled's collision editor shows the first as the diamond of the ground.
    assert_eq!(outline(&tile.drawn_shapes()[0]), [(32.0, 32.0), (64.0, 48.0), (32.0, 64.0), (0.0, 48.0)]);

    let (at, size) = (Position::new(22.0, 42.0), Position::new(20.0, 12.0));
    let drawn = Object { size, ..Object::new(ObjectId::new(3), Shape::Rectangle, at) };
    let shapes = [tile.drawn_shapes(), std::slice::from_ref(&drawn)].concat();
    project.tilesets.tile_mut(tile.id).unwrap().set_shapes(shapes);
    let output = convert(&document_of(inputs(&convert(&project, "retile"))), "tiled");
    let file = std::str::from_utf8(bytes(&output, "t.tsx")).unwrap();
    assert!(
        file.contains(r#"x="0" y="0" width="32" height="32"/>"#) && file.contains("<ellipse/>"),
        "{file}"
    );
    assert!(file.contains(r#"<object id="3" x="5" y="15">"#), "{file}");
    assert_eq!(
        outline(&document_of(inputs(&output)).tilesets[0].tiles[0].drawn_shapes()[2]),
        outline(&drawn)
    );
}

#[test]
fn isometric_shapes_that_an_earlier_release_stored_as_they_came_are_moved_once() {
    let open = |tileset: &str| document_of(vec![text_file("t.tsx", tileset), png("t.png", &art(64, 64, 1))]);
    let mut earlier = open(&ISOMETRIC.replace("isometric", "orthogonal"));
    let markup = &mut Arc::make_mut(&mut earlier.tilesets.edit()[0]).remainder.markup;
    *markup = markup.replace("orthogonal", "isometric");
    for _ in 0..2 {
        earlier = document_of(inputs(&convert(&earlier, "retile")));
        assert_eq!(
            earlier.tilesets[0].tiles[0].drawn_shapes(),
            open(ISOMETRIC).tilesets[0].tiles[0].drawn_shapes()
        );
    }
}
