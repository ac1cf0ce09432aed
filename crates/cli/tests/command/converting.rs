use crate::maps::with_map;
use crate::*;

#[test]
fn every_format_writes_its_files() {
    let folder = with_map();
    for (format, ending) in [
        ("png", "yard.png"),
        ("rpg-toolkit", "grass.tst"),
        ("m3", ".tile"),
        ("game-map-editor", "yard.map"),
        ("tat", ".zip"),
        ("tiled", "yard.tmx"),
        ("phaser", "yard.json"),
        ("retile", ".retile"),
        ("self-describing", "grass.png"),
        ("apng", ".png"),
        ("gif", ".gif"),
        ("strip", ".json"),
    ] {
        let ran = folder.run(&format!("convert maps grass.png --to {format} -o {format}"));
        let written = ran.output.lines().find(|path| path.ends_with(ending)).expect(format);
        assert!(written.starts_with(format) && !folder.read(written).is_empty());
    }
}

#[test]
fn a_converted_map_looks_as_it_did() {
    let folder = with_map();
    folder.run("render maps grass.png -o before.png --time 150");
    for (format, output) in [("retile", "game.retile"), ("tiled", "tiled")] {
        folder.run(&format!("convert maps grass.png --to {format} -o {output}"));
        folder.run(&format!("render {output} -o after.png --time 150"));
        assert_eq!(folder.png("after.png"), folder.png("before.png"), "{format}");
    }
}

#[test]
fn what_the_format_cannot_hold_is_a_warning() {
    let errors = with_map().run("convert maps grass.png --to rpg-toolkit -o out").errors;
    assert!(
        errors.lines().all(|line| line.starts_with("warning: ")) && errors.contains("animat"),
        "{errors}"
    );
}

#[test]
fn options_reach_their_formats_and_are_refused_by_others() {
    let folder = with_map();
    folder.run("convert maps grass.png --to tiled -o out --used-tiles-only --extrude 1");
    assert!(folder.info("out")["tilesets"][0]["tiles"].as_u64().unwrap() < 6);
    folder.run("convert maps grass.png --to png -o one --map yard");
    assert_eq!(folder.listing("one"), ["yard.png"]);
    let strip = folder.run("convert maps grass.png --to strip -o strip --tiles 1 --scale 2").output;
    assert_eq!(
        folder.png(strip.lines().find(|path| path.ends_with(".png")).unwrap()).size(),
        Size::new(128, 64)
    );
    folder.assert_fails("convert grass.png --to m3 -o x --scale 2", 2, "--scale is for png");
    folder.assert_fails("convert grass.png --to png -o x --used-tiles-only", 2, "is for tiled and phaser");
    folder.assert_fails("convert grass.png --to gif -o x", 1, "error: grass: there is no animated tile");
}

#[test]
fn a_project_file_takes_other_inputs_but_not_another_project() {
    let folder = with_map();
    folder.run("convert maps --to retile -o a.retile");
    assert_eq!(folder.info("grass.png a.retile")["missing"], serde_json::json!([]));
    folder.run("convert grass.png --to retile -o .");
    assert!(
        folder
            .run("info a.retile grass.retile")
            .errors
            .contains("warning: grass.retile: this is a whole project")
    );
}
