use super::*;
use crate::sample::sample;
use crate::{ids, look, tile};
use retile_formats::Severity;
use retile_formats::project_file::is_project_file;
use retile_model::Bitmap;
use retile_model::{Cell, Grid, Layer, Map, Pixels, Point, Size};
use retile_render::png_bytes;
use retile_tests::{corpus, open_path};
use std::io::{Cursor, Write};
use std::sync::Arc;

fn zipped(entries: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn size(parts: &[Part]) -> usize {
    parts.iter().map(|part| part.bytes.len()).sum()
}

/// A `.tst` of 65,535 tiles of 16×16 px.
fn largest_tileset() -> Document {
    let mut file = vec![20, 0, 255, 255, 4, 0];
    file.resize(6 + 65_535 * 256, 40);
    opened("large.tst", file).document
}

#[test]
fn a_saved_project_opens_as_it_was_under_any_name() {
    let opened = opened("WORK.ZIP", saved(&sample()));
    assert_eq!(opened.diagnostics, []);
    assert_eq!(opened.document, sample());
}

#[test]
fn the_frozen_version_1_file_still_opens() {
    let opened = opened("version-1.retile", include_bytes!("../../../fixtures/version-1.retile").to_vec());
    assert_eq!(opened.diagnostics, []);
    assert_eq!(opened.document, sample());
}

#[test]
fn an_empty_project_survives() {
    assert_eq!(
        document_from_parts(document_changes(None, &Document::default()).write).unwrap(),
        Document::default()
    );
}

#[test]
fn a_project_zipped_again_with_clutter_opens_the_same() {
    let entries = document_changes(None, &sample()).write.into_iter().rev().map(|Part { name, bytes }| {
        let mark: &[u8] = if name.ends_with(".json") { "\u{feff}".as_bytes() } else { &[] };
        (format!("My Game/{}", name.to_uppercase()).replace('/', "\\"), [mark, &bytes].concat())
    });
    let clutter = ["__MACOSX/My Game/._retile-project.json", "My Game/Thumbs.db"]
        .map(|name| (name.to_owned(), vec![1]));
    assert_eq!(opened("again.zip", zipped(clutter.into_iter().chain(entries))).document, sample());
}

#[test]
fn other_zips_are_not_project_files() {
    assert!(!is_project_file(&zipped([
        ("project.xml".to_owned(), vec![]),
        ("retile.json".to_owned(), vec![])
    ])));
}

#[test]
fn a_newer_version_is_refused_by_name_whatever_else_changed() {
    let file = zipped([("retile-project.json".to_owned(), br#"{"project": 5, "version": 5}"#.to_vec())]);
    let opened = opened("future.retile", file);
    let [refusal] = &opened.diagnostics[..] else { panic!("{:?}", opened.diagnostics) };
    assert!(
        refusal
            .to_string()
            .starts_with("future.retile: the project was saved by a newer Retile (project version 5")
    );
}

#[test]
fn a_project_file_never_replaces_what_is_open() {
    let mut other = sample();
    other.name = "Other".to_owned();
    let opened = open_document(&other, vec![InputFile::new("work.retile", saved(&sample()))]);
    assert_eq!(opened.document, other);
    assert!(opened.diagnostics[0].message.contains("open it by itself"));
}

#[test]
fn an_image_dropped_with_a_project_heals_it() {
    let art = Bitmap::filled(Size::square(8), [1, 2, 3, 255]);
    let image = InputFile::new("LOST.PNG", png_bytes(&art, &mut |_| {}).unwrap());
    let project =
        open_document(&Document::default(), vec![image, InputFile::new("work.retile", saved(&sample()))])
            .document;
    assert_eq!(look(&project, tile(&project, "things", 4)), art);
}

#[test]
fn a_file_cut_short_anywhere_is_an_error() {
    let file = saved(&sample());
    for length in (0..file.len()).step_by(97) {
        let opened = opened("cut.retile", file[..length].to_vec());
        assert!(
            opened.document.is_empty() && opened.diagnostics[0].severity == Severity::Error,
            "at {length}"
        );
    }
}

#[test]
fn the_largest_tileset_is_stored_without_a_copy_and_described_in_a_few_lines() {
    let project = largest_tileset();
    let Pixels::Packed(packed) = &project.images.values().next().unwrap().pixels else { panic!() };
    let parts = document_changes(None, &project).write;
    let (pixels, json): (Vec<_>, Vec<_>) =
        parts.iter().cloned().partition(|part| part.name.ends_with(".tst"));
    assert!(Arc::ptr_eq(&pixels[0].bytes, &packed.bytes));
    assert!(size(&json) < 3000, "{} bytes", size(&json));
    assert_eq!(document_from_parts(parts).unwrap(), project);
}

#[test]
fn a_stroke_on_a_large_map_rewrites_one_small_part() {
    let (mut saved, cells) = (sample(), Size::square(1000));
    let tiles = ids(&saved, "ground");
    let grid = Grid::from_fn(cells, |at| Cell::of(tiles[(at.x * at.y + at.x) as usize % 7]));
    let mut map = Map::new(saved.new_id(), "world", cells, saved.tile_size);
    map.layers = (0..4).map(|_| Layer::of_cells(saved.new_id(), "layer", grid.clone())).collect();
    let (id, layer) = (map.id, map.layers[2].id);
    saved.add_map(map);
    let mut now = saved.clone();
    let cells = &mut now.map_mut(id).unwrap().tiles_mut().nth(2).unwrap().cells;
    (520..560).for_each(|x| cells.set(Point::new(x, 900), Cell::of(tiles[7])));

    let stroke = document_changes(Some(&saved), &now);
    let names: Vec<_> = stroke.write.iter().map(|part| part.name.clone()).collect();
    assert_eq!(names, [format!("maps/{}/{}/cells-4-7.json", id.get(), layer.get())]);
    assert!(stroke.remove.is_empty() && size(&stroke.write) < 50_000);
    assert!(document_changes(Some(&now), &now.clone()).write.is_empty());
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_corpus_project_survives_saving() {
    let inputs = [
        "real/rpg-toolkit",
        "real/2000",
        "real/xp",
        "real/vx-ace",
        "real/mv",
        "real/mz",
        "real/tiled",
        "real/mv-without-sheets",
        "generated/m3",
        "generated/tat/sample.zip",
        "generated/game-map-editor/size-first",
        "generated/rpg-toolkit",
    ];
    for path in inputs.map(corpus) {
        let project = open_path(&path).document;
        assert!(!project.is_empty(), "{path:?}");
        assert!(opened("saved.retile", saved(&project)).document == project, "{path:?}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_tileset_goes_through_a_project_file_byte_for_byte() {
    let path = corpus("real/rpg-toolkit/Tiles/default.tst");
    let project = opened("saved.retile", saved(&open_path(&path).document)).document;
    assert!(exported(&project, "rpg-toolkit")[0].bytes == std::fs::read(path).unwrap());
}
