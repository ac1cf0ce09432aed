//! Files that release 0.1 made open whole. Beside each is what that release itself made of it.

use crate::*;
use retile_tests::{assert_same_meaning, assert_same_picture, decode_png, open_path};
use serde_json::{Value, to_value};
use std::io::Cursor;
use std::path::{Path, PathBuf};

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/release-0.1").join(name)
}

fn opened(name: &str) -> Project {
    let opened = open_path(&frozen(name));
    assert_eq!(opened.diagnostics, [], "{name}");
    opened.project
}

#[test]
fn each_file_gives_the_pictures_that_it_gave_then() {
    for (name, count) in [("project.retile", 7), ("described.png", 1), ("tat.zip", 8)] {
        let folder = frozen(&format!("{}-expected", retile_formats::paths::stem(name)));
        let pictures = convert(&opened(name), Target::Png);
        assert_eq!(pictures.len(), count, "{name}");
        for OutputFile { path, bytes } in pictures {
            let expected = decode_png(&std::fs::read(folder.join(&path)).unwrap());
            assert_same_picture(&decode_png(&bytes), &expected, 0, &format!("{path} of {name}"));
        }
    }
}

#[test]
fn the_sheet_and_the_zip_open_as_the_projects_that_they_were_then() {
    assert_eq!(opened("described.png"), opened("described-expected/opened.retile"));
    assert_same_meaning(&opened("tat.zip"), &opened("tat-expected/opened.retile"), "tat.zip");
}

/// The release wrote its JSON with the model's own `Serialize`, which today's reader has no part in.
#[test]
fn the_project_file_has_every_field_that_was_written() {
    let project = opened("project.retile");
    let mut zip =
        zip::ZipArchive::new(Cursor::new(std::fs::read(frozen("project.retile")).unwrap())).unwrap();
    let mut part = |name: String| -> Value { serde_json::from_reader(zip.by_name(&name).unwrap()).unwrap() };
    assert_eq!(to_value(&project).unwrap(), part("retile-project.json".to_owned())["project"]);
    for map in &project.maps {
        assert_eq!(to_value(map).unwrap(), part(format!("maps/{}.json", map.id.get())));
    }
    for set in project.tilesets.iter() {
        let written = part(format!("tilesets/{}.json", set.id.get()));
        assert_eq!(to_value(set).unwrap(), written["tileset"]);
        let mut tiles = set.tiles.iter();
        for run in written["tiles"].as_array().unwrap() {
            assert_eq!(to_value(tiles.next()).unwrap(), run["tile"]);
            tiles.by_ref().take(run["more"].as_u64().unwrap_or(0) as usize).for_each(drop);
        }
        assert_eq!(tiles.len(), 0);
    }
    assert_eq!(open_bytes("again.retile", save(&project)).project, project);
}
