//! Godot itself judges the scenery of the export, and the walker.

use crate::expected_pictures::FOR_TURNED_OBJECTS;
use crate::godot_runner::Godot;
use retile_formats::{InputFile, Output, Scope};
use retile_model::{Bitmap, Collision, Document, Layout, Passage, Point, Position, Size};
use retile_tests::*;
use serde_json::{Value, json};
use std::sync::Arc;

fn exported(document: &Document, stems: &[&str]) -> Output {
    export(
        document,
        "godot",
        Scope { tilesets: Vec::new(), maps: stems.iter().map(|stem| map_of(document, stem).id).collect() },
        &[],
    )
}

fn assert_draws_as_we_do(source: &str, stems: &[&str]) {
    let document = game(source);
    let godot = Godot::import(&exported(&document, stems));
    let arguments: Vec<String> = stems
        .iter()
        .flat_map(|stem| [format!("res://maps/{stem}.tscn"), format!("res://{stem}.png")])
        .collect();
    godot.script(
        &["--display-driver", "x11", "--audio-driver", "Dummy"],
        "pictures",
        &Vec::from_iter(arguments.iter().map(String::as_str)),
    );
    let miss = |stem: &&str| {
        let mut theirs =
            decode_png(&std::fs::read(godot.project.path().join(format!("{stem}.png"))).unwrap());
        // Godot's picture has its colours multiplied by their alpha.
        theirs.pixels_mut().iter_mut().for_each(|pixel| {
            (0..3).for_each(|at| {
                pixel[at] = (u32::from(pixel[at]) * 255 / u32::from(pixel[3].max(1))).min(255) as u8
            })
        });
        let share = difference(&in_game_picture(&document, map_of(&document, stem)), &theirs);
        (share
            > if stem.starts_with("sandbox") || stem.starts_with("test_hex") {
                FOR_TURNED_OBJECTS
            } else {
                0.0
            })
        .then(|| format!("{stem}: {share}"))
    };
    assert_eq!(stems.iter().filter_map(miss).collect::<Vec<_>>(), [""; 0], "{source}");
    godot.run(&["--headless", "--quit-after", "10"]);
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn godot_draws_the_newer_rpg_makers_as_we_do() {
    assert_draws_as_we_do("real/mz", &["Map009", "Map031"]);
    assert_draws_as_we_do("real/vx-ace", &["Map005"]);
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn godot_draws_the_older_rpg_makers_as_we_do() {
    assert_draws_as_we_do("real/2000", &["Map0030", "Map0072"]);
    assert_draws_as_we_do("real/xp", &["Map002", "Map004"]);
    assert_draws_as_we_do("real/vx", &["Map002"]);
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn godot_draws_a_figure_behind_the_counter_that_it_stands_behind() {
    assert_draws_as_we_do("reported/xp-behind-a-counter-in-godot/in", &["Map001"]);
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn godot_draws_tileds_examples_as_we_do() {
    let flat = [
        "desert",
        "sewers",
        "island",
        "forest",
        "orthogonal-outside",
        "perspective_walls",
        "sandbox",
        "sandbox2",
    ];
    let others = [
        "isometric_grass_and_water",
        "isometric_staggered_grass_and_water",
        "hexagonal-mini",
        "test_hexagonal_tile_60x60x30",
    ];
    assert_draws_as_we_do("real/tiled", &[&flat[..], &others].concat());
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn godot_draws_the_dead_tools_maps_as_we_do() {
    for source in ["generated/tat", "generated/game-map-editor", "real/rpg-toolkit"] {
        let document = game(source);
        assert_draws_as_we_do(source, &[retile_formats::paths::stem(&document.maps[0].path)]);
    }
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn godots_terrain_brush_gives_the_stored_floors() {
    for (source, stems) in [("real/mv", ["Map001", "Map003"]), ("real/xp", ["Map002", "Map003"])] {
        let godot = Godot::import(&exported(&game(source), &stems));
        let printed = godot.script(
            &["--headless"],
            "repaint",
            &stems.map(|stem| format!("res://maps/{stem}.tscn")).each_ref().map(String::as_str),
        );
        let counts: Vec<u32> = printed[0].split(' ').map(|count| count.parse().unwrap()).collect();
        assert!(counts[1] > 100 && counts[0] * 100 >= counts[1] * 99, "{source}: {counts:?}");
    }
}

const AWKWARD: &str = "A \"b\"\n[node name=x] \\ %/:@. 村";

/// A row of floor, water under a bridge, and floor, between walls. The wall on the right has a door.
fn bridge_game() -> Document {
    document_of(bridge_files())
}

fn bridge_files() -> Vec<InputFile> {
    let (floor, wall, bridge) = (1, 2, 3);
    let tilesets = json!([null, {"name": AWKWARD, "tilesetNames": ["", "", "", "", "", "Inn_B"], "flags": [16, 0, 15, 0]}]);
    let door = json!({"id": 1, "name": AWKWARD, "note": AWKWARD, "x": 5, "y": 0, "pages": [{"trigger": 1, "priorityType": 1, "list": [{"code": 201, "parameters": [0, 2, 1, 0]}]}]});
    let first = json!({"width": 6, "height": 1, "tilesetId": 1, "data": [wall, floor, floor, wall, floor, wall, 0, 0, 0, bridge], "events": [null, door]});
    let second = json!({"width": 3, "height": 1, "tilesetId": 1, "data": [wall, floor, wall]});
    let infos = json!([null, {"name": "A", "scrollX": 0}, {"name": AWKWARD}]);
    let system = json!({"gameTitle": AWKWARD, "startMapId": 1, "startX": 2, "startY": 0});
    let files = [
        ("Tilesets", tilesets),
        ("Map001", first),
        ("Map002", second),
        ("MapInfos", infos),
        ("System", system),
    ];
    let files = files
        .map(|(name, value)| InputFile::found(&format!("inn/data/{name}.json"), value.to_string().into()));
    let sheet = png("inn/img/tilesets/Inn_B.png", &Bitmap::filled(Size::square(768), [9, 9, 9, 255]));
    files.into_iter().chain([sheet]).collect()
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn the_walker_stops_at_a_wall_crosses_a_bridge_and_goes_through_a_door_whatever_the_names() {
    let godot = Godot::import(&exported(&bridge_game(), &["Map001", "Map002"]));
    let title: String = AWKWARD.bytes().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(
        godot.script(&["--headless", "--fixed-fps", "60"], "walk", &["ui_left", "ui_right"]),
        ["41 (1, 0)".to_owned(), format!("{title} (1, 0)")]
    );
}

/// Plays a whole document, and gives what `travel.gd` prints after each key.
fn travelled(document: &Document, keys: &[&str]) -> Vec<Value> {
    let godot = Godot::import(&convert(document, "godot"));
    let lines = godot.script(&["--headless", "--fixed-fps", "60"], "travel", keys);
    lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn place(value: &Value) -> Position {
    Position::new(value[0].as_f64().unwrap(), value[1].as_f64().unwrap())
}

/// The walker's cell after each key, on a document's only map.
pub fn cells_after(document: &Document, keys: &[&str]) -> Vec<(i32, i32)> {
    let layout = Layout::new(&document.maps[0]);
    let cells = travelled(document, keys).into_iter().map(|places| layout.cell_at(place(&places["walker"])));
    cells.map(|cell| (cell.x, cell.y)).collect()
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn the_walker_follows_tile_events_and_the_rule_of_xp() {
    let cases = [
        ("tile-event-bridge", true),
        ("tile-event-wall", false),
        ("xp-empty-cell", true),
        ("xp-priority-over-wall", false),
    ];
    for (case, crosses) in cases {
        let cells = cells_after(&game(&format!("reported/{case}/in")), &["ui_right"]);
        assert!(if crosses { cells[0].0 >= 4 } else { cells[0].0 == 1 }, "{case}: {cells:?}");
    }
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn godots_walls_lie_just_where_the_walk_test_is_stopped() {
    for source in ["real/2003", "real/2000", "real/xp", "real/vx", "real/mz"] {
        let document = game(source);
        // The maps with the most events have the most of what no tile says.
        let mut maps: Vec<_> = document.maps.iter().filter(|map| map.size.area() <= 10_000).collect();
        maps.sort_by_key(|map| std::cmp::Reverse(map.objects().count()));
        let stems: Vec<_> = maps.iter().take(4).map(|map| retile_formats::paths::stem(&map.path)).collect();
        let godot = Godot::import(&exported(&document, &stems));
        let scenes: Vec<_> = stems.iter().map(|stem| format!("res://maps/{stem}.tscn")).collect();
        let lines =
            godot.script(&["--headless"], "walls", &Vec::from_iter(scenes.iter().map(String::as_str)));
        assert!(lines.len() == stems.len() && !lines.is_empty());
        for (map, line) in maps.iter().zip(lines) {
            let passage = Passage::of(&document, map);
            assert_eq!(line.len() as u64, map.size.area(), "{}", map.path);
            for (at, digit) in map.size.rect().points().zip(line.chars()) {
                let closed = passage.event_in_the_way(at).map_or(passage.closed_sides(at), |_| 15);
                assert_eq!(digit.to_digit(16), Some(closed), "{} at {at:?}", map.path);
            }
        }
    }
}

/// A map of Tiled's with tiles of 32×16 px. `body` gets `<data>` that fills a layer in place of `FULL`.
fn tiled_map(attributes: &str, size: Size, body: &str) -> Document {
    let data = format!(r#"<data encoding="csv">{}</data>"#, vec!["1"; size.area() as usize].join(","));
    let map = format!(
        r#"<map {attributes} width="{}" height="{}" tilewidth="32" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="32" tileheight="16" tilecount="1" columns="1">
        <image source="t.png" width="32" height="16"/></tileset>{}</map>"#,
        size.width,
        size.height,
        body.replace("<layer ", &format!(r#"<layer width="{}" height="{}" "#, size.width, size.height))
            .replace("FULL", &data),
    );
    document_of(vec![text_file("m.tmx", &map), png("t.png", &art(32, 16, 1))])
}

/// A map whose `walls` are solid, and on which the game starts at `start`.
fn maze(attributes: &str, size: Size, walls: &[(i32, i32)], (x, y): (i32, i32)) -> Document {
    let mut document = tiled_map(attributes, size, r#"<layer name="ground">FULL</layer>"#);
    let map = Arc::make_mut(&mut document.maps[0]);
    let cells = map.cells_mut(0);
    for at in walls.iter().map(|&(x, y)| Point::new(x, y)) {
        cells.set(at, retile_model::Cell { collision: Collision::Full, ..cells.get(at) });
    }
    map.start = Some(Point::new(x, y));
    document
}

const ORTHOGONAL: &str = r#"orientation="orthogonal""#;

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn a_walker_that_arrives_in_a_wall_leaves_it_for_open_ground() {
    let row = |start| maze(ORTHOGONAL, Size::new(6, 1), &[(0, 0), (1, 0), (2, 0), (4, 0)], start);
    let cells = cells_after(&row((2, 0)), &["wait", "ui_left", "ui_right", "ui_left"]);
    assert_eq!(cells, [(2, 0), (2, 0), (3, 0), (3, 0)]);
    assert_eq!(cells_after(&row((1, 0)), &["ui_right"]), [(3, 0)]);
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn a_walker_does_not_wrap_round_into_a_wall() {
    let mut document = maze(ORTHOGONAL, Size::new(6, 1), &[(5, 0)], (0, 0));
    Arc::make_mut(&mut document.maps[0]).loops = [true, false];
    let places = travelled(&document, &["ui_left"]);
    assert_eq!(place(&places[0]["walker"]).x(), 0.0);
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn on_a_staggered_map_a_solid_tile_blocks_only_its_diamond_and_the_walker_keeps_to_the_cells() {
    let mut document =
        maze(r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#, Size::new(3, 5), &[], (1, 2));
    // The walker starts among four solid tiles, each of whose pictures covers a quarter of its cell.
    let mut wall = retile_model::Tile { id: document.new_id(), ..document.tilesets[0].tiles[0].clone() };
    wall.attributes_mut().collision = Collision::Full;
    let (set, cell) = (
        document.tilesets[0].id,
        retile_model::Cell { collision: Collision::Full, ..retile_model::Cell::of(wall.id) },
    );
    document.tilesets.find_mut(set).unwrap().tiles.push(wall);
    let open = cells_after(&document, &["ui_left", "ui_up"]);
    assert!(open.iter().all(|&(x, y)| document.maps[0].size.rect().contains(Point::new(x, y))), "{open:?}");
    let map = Arc::make_mut(&mut document.maps[0]);
    [(0, 1), (1, 1), (0, 3), (1, 3)]
        .into_iter()
        .for_each(|(x, y)| map.cells_mut(0).set(Point::new(x, y), cell));
    assert_eq!(cells_after(&document, &["ui_right", "ui_down", "ui_left", "ui_up"]), [(1, 2); 4]);
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn the_walker_is_not_put_in_a_parallax_layer() {
    let document = game("reported/walker-in-parallax/in");
    let cells = cells_after(&document, &["wait", "ui_right"]);
    assert_eq!(cells, [(100, 0), (105, 0)]);
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn parallax_layers_move_as_in_tiled_from_the_maps_origin_and_inside_groups() {
    let layers = r#"<layer name="far" parallaxx="0.25" parallaxy="0.5">FULL</layer>
        <group parallaxx="0.5"><layer name="nested" parallaxx="0.5" parallaxy="2">FULL</layer></group>
        <layer name="ground">FULL</layer>"#;
    let attributes = r#"orientation="orthogonal" parallaxoriginx="300" parallaxoriginy="40""#;
    let stops = travelled(&tiled_map(attributes, Size::new(60, 60), layers), &["wait", "ui_right"]);
    assert_ne!(stops[0]["view"], stops[1]["view"]);
    for places in stops {
        let way = place(&places["view"]) - Position::new(300.0, 40.0);
        for (name, lag) in [("far", (0.75, 0.5)), ("nested", (0.75, -1.0)), ("ground", (0.0, 0.0))] {
            let miss = place(&places[name]) - way.times(Position::new(lag.0, lag.1));
            assert_eq!(miss.rounded(), Point::default(), "{name}: {places}");
        }
    }
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn scenes_have_no_empty_layers_and_no_warning_signs() {
    let layers = r#"<layer name="ground">FULL</layer><group name="unused"><objectgroup name="unused"/></group>
        <layer name="unused" parallaxx="2"><data encoding="csv">0,0,0,0</data></layer><imagelayer name="unused"/>
        <objectgroup><object id="1" width="8" height="4"/><object id="2" width="8" height="4"><ellipse/></object>
        <object id="3"><polygon points="0,0 9,9 9,0 0,9"/></object><object id="4"><polyline points="0,0 9,9 9,0"/></object>
        <object id="5"><polyline points="0,0 9,9"/></object></objectgroup>"#;
    let mut document =
        tiled_map(r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#, Size::square(2), layers);
    document = drop_on(&document, bridge_files()).document;
    let mut output = convert(&document, "godot");
    let scene = String::from_utf8_lossy(bytes(&output, "maps/m.tscn")).into_owned();
    assert!(!scene.contains("unused") && scene.contains("RectangleShape2D"), "{scene}");
    // An area without a shape shows that a sign is found where there is one.
    let bytes = b"[gd_scene format=3]\n[node name=\"Bare\" type=\"Area2D\"]\n".to_vec();
    output.files.push(retile_formats::OutputFile { path: "bare.tscn".to_owned(), bytes });
    let scenes = output
        .files
        .iter()
        .filter(|file| file.path.ends_with(".tscn"))
        .map(|file| format!("res://{}", file.path));
    let signs = Godot::import(&output)
        .warning_signs(&Vec::from_iter(Vec::from_iter(scenes).iter().map(String::as_str)));
    assert_eq!(signs, ["res://bare.tscn Bare"]);
}

#[test]
fn resources_alone_stay_in_their_folder_and_every_run_gives_the_same_files() {
    let document = bridge_game();
    let run = |folder: &str| convert_with(&document, "godot", &[("res-folder", folder)]).files;
    let files = run("res://../old\\inn/");
    assert!(files.iter().all(|file| file.path.starts_with("old/inn/") && !file.path.ends_with(".gd")));
    assert!(files.iter().map(|file| &file.bytes).eq(run("old/inn").iter().map(|file| &file.bytes)));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn no_atlas_passes_the_largest_texture_and_like_sheets_are_written_once() {
    let document = game("real/vx-ace");
    let output = convert_with(&document, "godot", &[("largest-texture", "512")]);
    let textures: Vec<_> =
        output.files.iter().filter(|file| file.path.ends_with(".png")).map(|file| &file.bytes).collect();
    assert!(
        output.files.iter().filter(|file| file.path.contains(" A")).all(|file| !file.path.ends_with(".png")
            || decode_png(&file.bytes).size().max(Size::square(512)) == Size::square(512))
    );
    assert_eq!(textures.iter().collect::<std::collections::BTreeSet<_>>().len(), textures.len());
}
