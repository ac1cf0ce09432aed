use crate::*;

#[test]
fn the_exit_status_tells_usage_from_bad_files() {
    let folder = Folder::new();
    folder.put("empty.tst", "");
    folder.put("music/theme.ogg", "OggS");
    folder.assert_fails("", 2, "Usage");
    folder.assert_fails("sheet grass.png", 2, "--output");
    folder.assert_fails("sheet grass.png -o out.png --scale 0", 2, "--scale");
    folder.assert_fails("sheet grass.png -o out.png --key pink", 2, "six hex digits");
    folder.assert_fails("sheet grass.png -o out/", 2, "is a folder");
    folder.assert_fails("sheet grass.png -o out.JPG", 2, "written as PNG");
    folder.assert_fails("convert grass.png -o out --to psd", 2, "rpg-toolkit");
    folder.assert_fails("info absent.tst", 1, "error: absent.tst: ");
    folder.assert_fails("convert empty.tst -o out --to png", 1, "error: empty.tst: the file is empty");
    folder.assert_fails("info music", 1, "error: music: found no tileset");
}

#[test]
fn one_bad_input_is_a_warning_and_the_rest_are_written() {
    let folder = Folder::new();
    folder.put("bad\u{1b}[2J.tst", "nonsense");
    let ran = folder.run("convert absent.png bad\u{1b}[2J.tst grass.png ./grass.png -o out --to png");
    let starts = ran.errors.lines().map(|line| line.split(": ").take(2).collect::<Vec<_>>().join(": "));
    assert_eq!(starts.collect::<Vec<_>>(), ["warning: absent.png", "warning: bad [2J.tst"]);
    assert_eq!(folder.listing("out"), ["grass.png"]);
}

#[test]
fn an_input_is_never_overwritten_and_then_nothing_is_written() {
    let folder = Folder::new();
    folder.put("art/a.png", folder.read("grass.png"));
    let before = folder.read("grass.png");
    folder.assert_fails("sheet grass.png -o art/../grass.png --scale 2", 1, "one of the inputs");
    folder.assert_fails("convert art grass.png -o . --to png --scale 2", 1, "one of the inputs");
    folder.assert_fails("convert art -o art --to self-describing", 1, "one of the inputs");
    assert!(folder.read("grass.png") == before && folder.read("art/a.png") == before);
}

#[test]
fn an_older_output_is_replaced_whole_or_not_at_all() {
    let folder = Folder::new();
    folder.put("out.png", "older");
    std::fs::hard_link(folder.path("out.png"), folder.path("held")).unwrap();
    folder.assert_fails("sheet grass.png -o out.png --scale 4000", 1, "megapixels");
    assert_eq!(folder.read("out.png"), b"older");
    folder.run("sheet grass.png -o out.png");
    assert_eq!((folder.png("out.png"), folder.read("held")), (folder.png("grass.png"), b"older".to_vec()));
    folder.assert_fails("convert grass.png --to png -o out.png", 1, "the folder cannot be made");
}

#[test]
fn files_that_were_finished_before_a_failure_are_taken_back() {
    let folder = Folder::new();
    folder.run("convert grass.png --to m3 -o whole");
    let tiles = Vec::from_iter(folder.listing("whole").into_iter().filter(|name| name.ends_with(".tile")));
    let [first, .., last] = &tiles[..] else { panic!("{tiles:?}") };
    folder.put(&format!("out/{first}"), "older");
    folder.put(&format!("out/{last}/notes"), "mine");
    let before = folder.listing("out");
    folder.assert_fails("convert grass.png --to m3 -o out", 1, "is not a file");
    assert_eq!((folder.listing("out"), folder.read(&format!("out/{first}"))), (before, b"older".to_vec()));
}

#[test]
fn a_name_cannot_lead_out_of_the_folder() {
    let folder = Folder::new();
    for format in ["png --each-tile", "m3", "tiled", "rpg-toolkit", "game-map-editor", "self-describing"] {
        folder.run(&format!("convert grass.png --rename ../../up --to {format} -o a/b/out"));
    }
    let strays = folder.listing("").into_iter().filter(|path| !path.starts_with("a/b/out"));
    assert_eq!(strays.collect::<Vec<_>>(), ["a", "a/b", "grass.png"]);
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let folder = Folder::new();
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(folder.path(target), folder.path(name)).unwrap()
    };
    folder.put("elsewhere/precious", "kept");
    folder.put("out/other", "");
    link("elsewhere", "out/grass");
    link("elsewhere/precious", "out/grass.png");
    link("grass.png", "alias.png");
    folder.assert_fails("convert grass.png --to png --each-tile -o out", 1, "out/grass is a link");
    folder.assert_fails("convert grass.png --to png -o out", 1, "is a link");
    folder.assert_fails("sheet alias.png -o grass.png", 1, "one of the inputs");
    assert_eq!(folder.read("elsewhere/precious"), b"kept");

    // The folder that the user names may itself be a link.
    link("elsewhere", "chosen");
    folder.run("convert alias.png --to png -o chosen");
    assert_eq!(folder.listing("elsewhere"), ["alias.png", "precious"]);
}
