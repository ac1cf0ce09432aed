//! Godot itself judges the export. `RETILE_GODOT` names the program.

use crate::expected_pictures::FOR_TURNED_OBJECTS;
use crate::support::*;
use retile_formats::{InputFile, Output, Scope};
use retile_model::{Bitmap, Document, Size};
use retile_tests::decode_png;
use serde_json::json;
use std::process::Command;

struct Godot {
    program: std::ffi::OsString,
    project: tempfile::TempDir,
}

impl Godot {
    fn import(output: &Output) -> Option<Self> {
        let Some(program) = std::env::var_os("RETILE_GODOT") else {
            let _ = std::io::Write::write_all(
                &mut std::io::stderr(),
                b"skipped Godot: RETILE_GODOT is not set\n",
            );
            return None;
        };
        Some(Self { program, project: written(output) })
            .inspect(|godot| _ = godot.run(&["--headless", "--import"]))
    }

    /// The last lines that it prints. Godot often goes on after an error, so any complaint is a failure.
    fn run(&self, arguments: &[&str]) -> Vec<String> {
        let mut command = Command::new("timeout");
        command.arg("300").args(["xvfb-run", "-a"].iter().filter(|_| !arguments.contains(&"--headless")));
        let run = command
            .arg(&self.program)
            .arg("--path")
            .arg(self.project.path())
            .args(arguments)
            .env("GODOT_SILENCE_ROOT_WARNING", "1")
            .output()
            .unwrap();
        // The virtual screen has no refresh to wait for, whatever the project.
        let complaints = Vec::from_iter(
            String::from_utf8_lossy(&run.stderr)
                .lines()
                .filter(|line| !line.contains("V-Sync") && !line.contains("set_use_vsync"))
                .map(str::to_owned),
        )
        .join("\n");
        assert!(run.status.success() && complaints.is_empty(), "{arguments:?}: {complaints:.1500}");
        String::from_utf8_lossy(&run.stdout)
            .lines()
            .skip(1)
            .filter(|line| !line.is_empty())
            .map(str::to_owned)
            .collect()
    }

    fn script(&self, options: &[&str], name: &str, arguments: &[&str]) -> Vec<String> {
        self.run(
            &[
                options,
                &["--script", &format!("{}/godot/{name}.gd", env!("CARGO_MANIFEST_DIR")), "--"],
                arguments,
            ]
            .concat(),
        )
    }
}

fn exported(document: &Document, stems: &[&str]) -> Output {
    export(
        document,
        "godot",
        Scope { tilesets: Vec::new(), maps: stems.iter().map(|stem| map_of(document, stem).id).collect() },
        &[],
    )
}

fn assert_draws_as_we_do(source: &str, stems: &[&str]) {
    let Some(document) = game(source) else { return };
    let Some(godot) = Godot::import(&exported(&document, stems)) else { return };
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
        let share = difference(&scene_picture(&document, map_of(&document, stem), true), &theirs);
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
fn godot_draws_the_newer_rpg_makers_as_we_do() {
    assert_draws_as_we_do("real/mz", &["Map009", "Map031"]);
    assert_draws_as_we_do("real/vx-ace", &["Map005"]);
}

#[test]
fn godot_draws_the_older_rpg_makers_as_we_do() {
    assert_draws_as_we_do("real/2000", &["Map0030", "Map0072"]);
    assert_draws_as_we_do("real/xp", &["Map002", "Map004"]);
    assert_draws_as_we_do("real/vx", &["Map002"]);
}

#[test]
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
fn godot_draws_the_dead_tools_maps_as_we_do() {
    for source in ["generated/tat", "generated/game-map-editor", "real/rpg-toolkit"] {
        let Some(document) = game(source) else { return };
        assert_draws_as_we_do(source, &[retile_formats::paths::stem(&document.maps[0].path)]);
    }
}

#[test]
fn godots_terrain_brush_gives_the_stored_floors() {
    for (source, stems) in [("real/mv", ["Map001", "Map003"]), ("real/xp", ["Map002", "Map003"])] {
        let Some(godot) = game(source).and_then(|document| Godot::import(&exported(&document, &stems)))
        else {
            return;
        };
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
    let (floor, wall, bridge) = (1, 2, 3);
    let tilesets = json!([null, {"name": AWKWARD, "tilesetNames": ["", "", "", "", "", "Inn_B"], "flags": [16, 0, 15, 0]}]);
    let door = json!({"id": 1, "name": AWKWARD, "note": AWKWARD, "x": 5, "y": 0, "pages": [{"list": [{"code": 201, "parameters": [0, 2, 1, 0]}]}]});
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
    document_of(
        files
            .into_iter()
            .chain([png("inn/img/tilesets/Inn_B.png", &Bitmap::filled(Size::square(768), [9, 9, 9, 255]))])
            .collect(),
    )
}

#[test]
fn the_walker_stops_at_a_wall_crosses_a_bridge_and_goes_through_a_door_whatever_the_names() {
    let Some(godot) = Godot::import(&exported(&bridge_game(), &["Map001", "Map002"])) else { return };
    let title: String = AWKWARD.bytes().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(
        godot.script(&["--headless", "--fixed-fps", "60"], "walk", &["ui_left", "ui_right"]),
        ["41 (1, 0)".to_owned(), format!("{title} (1, 0)")]
    );
}

#[test]
fn resources_alone_stay_in_their_folder_and_every_run_gives_the_same_files() {
    let document = bridge_game();
    let run =
        |folder: &str| export(&document, "godot", Scope::all(&document), &[("res-folder", folder)]).files;
    let files = run("res://../old\\inn/");
    assert!(files.iter().all(|file| file.path.starts_with("old/inn/") && !file.path.ends_with(".gd")));
    assert!(files.iter().map(|file| &file.bytes).eq(run("old/inn").iter().map(|file| &file.bytes)));
}

#[test]
fn no_atlas_passes_the_largest_texture_and_like_sheets_are_written_once() {
    let Some(document) = game("real/vx-ace") else { return };
    let output = export(&document, "godot", Scope::all(&document), &[("largest-texture", "512")]);
    let textures: Vec<_> =
        output.files.iter().filter(|file| file.path.ends_with(".png")).map(|file| &file.bytes).collect();
    assert!(
        output.files.iter().filter(|file| file.path.contains(" A")).all(|file| !file.path.ends_with(".png")
            || decode_png(&file.bytes).size().max(Size::square(512)) == Size::square(512))
    );
    assert_eq!(textures.iter().collect::<std::collections::BTreeSet<_>>().len(), textures.len());
}
