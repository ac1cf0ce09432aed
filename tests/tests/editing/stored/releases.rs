//! What the releases stored opens whole. Beside each frozen file is what its release made of it.

use super::*;
use retile_formats::export::{IN_GAME, ON};
use retile_model::{Content, Layer, Map, Object, Position, Shape, Value};
use retile_tests::{assert_same_meaning, assert_same_picture, decode_png};
use std::path::{Path, PathBuf};

const MANIFEST: &str = "retile-project.json";
const CROWDED: &str = "release-12bd3b9/crowded.retile";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

fn store(name: &str) -> Store {
    Store::unzipped(&std::fs::read(fixture(name)).unwrap())
}

fn frozen(name: &str) -> Document {
    let opened = opened(retile_formats::paths::file_name(name), std::fs::read(fixture(name)).unwrap());
    assert_eq!(opened.diagnostics, [], "{name}");
    opened.document
}

fn map<'a>(document: &'a mut Document, name: &str) -> &'a mut Map {
    let id = document.maps.iter().find(|map| map.name == name).unwrap().id;
    document.map_mut(id).unwrap()
}

#[test]
fn each_file_gives_the_pictures_that_it_gave_then() {
    for (name, count, in_game) in [
        ("release-0.1/project.retile", 7, false),
        ("release-0.1/described.png", 1, false),
        ("release-0.1/tat.zip", 8, false),
        ("release-12bd3b9/project.retile", 15, true),
        ("release-12bd3b9/described.png", 1, false),
    ] {
        let (document, folder) =
            (frozen(name), fixture(&format!("{}-expected", name.rsplit_once('.').unwrap().0)));
        let mut request = Request::new("png", Scope::all(&document));
        if in_game {
            request.settings.put(&IN_GAME, ON);
        }
        let pictures = request.run(&document, &mut |_| {}).unwrap().files;
        assert_eq!(pictures.len(), count, "{name}");
        for OutputFile { path, bytes } in pictures {
            let expected = decode_png(&std::fs::read(folder.join(&path)).unwrap());
            assert_same_picture(&decode_png(&bytes), &expected, 0, &format!("{path} of {name}"));
        }
    }
}

#[test]
fn the_sheets_and_the_zip_open_as_the_projects_that_they_were_then() {
    for release in ["release-0.1", "release-12bd3b9"] {
        let expected = frozen(&format!("{release}/described-expected/opened.retile"));
        assert_eq!(frozen(&format!("{release}/described.png")), expected);
    }
    let expected = frozen("release-0.1/tat-expected/opened.retile");
    assert_same_meaning(&frozen("release-0.1/tat.zip"), &expected, "tat.zip");
}

/// Nothing can have been lost on the way in if all that the release wrote comes out again.
#[test]
fn a_version_2_file_is_saved_again_with_every_part_and_field_that_it_had() {
    /// Events have since gained their scripts, which take the place of their counts of commands, their conditions
    /// in words and their doors.
    fn without_scripts(mut value: serde_json::Value) -> serde_json::Value {
        if let Some(fields) = value.as_object_mut() {
            let is_event = fields.contains_key("event");
            fields.retain(|name, _| {
                let of_scripts =
                    ["has_scripts", "commands", "conditions", "when", "trigger", "movement", "script"];
                !(of_scripts.contains(&&**name) || (is_event && name == "exits"))
            });
            fields.values_mut().for_each(|field| *field = without_scripts(field.take()));
        }
        value.as_array_mut().into_iter().flatten().for_each(|item| *item = without_scripts(item.take()));
        value
    }
    let name = "release-12bd3b9/project.retile";
    let (then, now) = (store(name), Store::of(&frozen(name)));
    assert_eq!(
        Vec::from_iter(then.0.keys()),
        Vec::from_iter(now.0.keys().filter(|it| *it != "stories.json"))
    );
    for part in then.0.keys() {
        if part == MANIFEST {
            let mut manifest = then.json(part);
            assert_eq!(std::mem::replace(&mut manifest["version"], 4.into()), 2);
            let mut new = now.json(part);
            new["sections"].as_array_mut().unwrap().retain(|it| it != "stories.json");
            assert_eq!(manifest, new);
        } else if part.starts_with("scenes/") {
            let count = |store: &Store, field: &str| store.json(part).to_string().matches(field).count();
            assert!(count(&now, "\"script\":") >= count(&then, "\"commands\":"), "{part}");
            assert_eq!(without_scripts(then.json(part)), without_scripts(now.json(part)), "{part}");
        } else if part.ends_with(".json") {
            assert_eq!(then.json(part), now.json(part), "{part}");
        } else if part.ends_with(".png") {
            assert_eq!(decode_png(&then.0[part]), decode_png(&now.0[part]), "{part}");
        } else {
            assert_eq!(then.0[part], now.0[part], "{part}");
        }
    }
}

/// Version 1 wrote out the fields that later versions leave out while they have their defaults.
#[test]
fn a_version_1_file_keeps_every_field_of_its_maps_and_its_manifest() {
    fn assert_within(now: &serde_json::Value, then: &serde_json::Value, place: &str) {
        use serde_json::Value::{Array, Null, Object};
        match (now, then) {
            (Object(_), Object(fields)) => {
                fields.iter().for_each(|(key, then)| assert_within(&now[key], then, key))
            }
            (Array(now), Array(then)) if now.len() == then.len() => {
                now.iter().zip(then).for_each(|(now, then)| assert_within(now, then, place));
            }
            (Null, _) => {
                let defaults = ["null", "0", "false", "\"\"", "[]", "\"None\"", "[null,null]"];
                assert!(defaults.contains(&then.to_string().as_str()), "{place}: {then}");
            }
            _ => assert_eq!(now, then, "{place}"),
        }
    }
    let name = "release-0.1/project.retile";
    let (then, now) = (store(name), Store::of(&frozen(name)));
    assert_within(&now.json(MANIFEST)["project"], &then.json(MANIFEST)["project"], MANIFEST);
    for part in then.0.keys().filter(|part| part.starts_with("maps/") || part.starts_with("tilesets/")) {
        assert_within(&now.json(part), &then.json(part), part);
    }
}

#[test]
fn the_two_halves_of_a_stored_map_or_tileset_become_one() {
    let mut document = frozen("release-12bd3b9/project.retile");
    let quay = document.tilesets.iter().find(|set| set.name == "Quay").unwrap().clone();
    let wall = &quay.tiles[1].attributes;
    assert_eq!((wall.class.as_str(), wall.probability.get(), wall.shapes.len()), ("Wall", 0.25, 2));
    assert_eq!((quay.class.as_str(), quay.terrains[0].pieces.len()), ("Ground", 2));
    let corner =
        document.structures.iter().flat_map(|it| &it.structures).find(|it| it.name == "Corner").unwrap();
    assert_eq!((corner.layers.len(), corner.shadows.len(), corner.regions.len()), (3, 1, 1));

    let harbour = map(&mut document, "Harbour");
    let tree: Vec<_> = harbour.flat_layers().iter().map(|it| (it.depth, it.layer.name.clone())).collect();
    let expected = [
        (0, "Clouds"),
        (0, "Floor"),
        (0, "Buildings"),
        (1, "Walls"),
        (1, "Secret"),
        (2, "Roofs"),
        (1, "Things"),
    ];
    assert_eq!(tree, expected.map(|(depth, name)| (depth, name.to_owned())));
    let walls = harbour.tile_layers().nth(1).unwrap();
    assert_eq!((walls.opacity.get(), walls.locked, walls.cells().filled().count()), (0.5, true, 2));
    for properties in [&harbour.properties, &walls.properties, &quay.properties, &wall.properties] {
        let names = Vec::from_iter(properties.iter().map(|it| it.name.as_str())).join(" ");
        assert_eq!(names, "label guard count share exact lit glow unset notes heading cargo");
        assert_eq!(properties[3].value, Value::Number(0.1.into()));
        assert_eq!(properties[4].value, Value::Number(0.123456789012.into()));
    }
}

#[test]
fn the_runs_of_version_3_give_every_object_in_its_layer_and_order() {
    let mut document = frozen(CROWDED);
    let fair = map(&mut document, "Fair");
    let counts: Vec<_> = fair.all_layers().map(|layer| layer.objects().len()).collect();
    assert_eq!(counts, [0, 4200, 0, 3]);
    assert!(fair.objects().map(|it| it.id.get()).eq((1..=4200).chain(5000..5003)));
    assert_eq!(fair.objects().nth(4199).unwrap().at, Position::new(39.0, 65.0));
    assert!(through_a_file(&document) == document);
}

#[test]
fn a_run_that_is_lost_or_names_another_layer_is_refused_by_name() {
    let runs: Vec<_> = store(CROWDED).0.into_keys().filter(|name| name.contains("/objects-")).collect();
    assert_eq!(runs.len(), 3);
    for name in &runs {
        let mut store = store(CROWDED);
        store.0.remove(name);
        assert_eq!(store.read(), Err(ReadError::MissingPart(name.clone())));
    }
    let mut store = store(CROWDED);
    store.0.insert(runs[1].clone(), br#"{"runs": 3, "layer": 1, "objects": []}"#.to_vec().into());
    let cause = store.read().unwrap_err().to_string();
    assert!(cause.contains(&runs[1]) && cause.contains("no such layer of objects"), "{cause}");
}

/// Autosave writes only what changed, so the old parts have to go on making sense beside the new.
#[test]
fn a_store_of_any_version_can_be_saved_over_edit_by_edit() {
    let edits: [fn(&mut Document, usize); 6] = [
        |document, _| document.name.push('!'),
        |document, at| std::sync::Arc::make_mut(&mut document.maps[at]).name.push('!'),
        |document, at| {
            let map = std::sync::Arc::make_mut(&mut document.maps[at]);
            map.tiles_mut().for_each(|tiles| tiles.cells = retile_model::Grid::new(tiles.cells.size()));
        },
        |document, at| {
            let map = std::sync::Arc::make_mut(&mut document.maps[at]);
            map.leaves_mut().filter_map(Layer::objects_mut).for_each(Vec::clear);
        },
        |document, at| {
            let (id, map) = (document.new_id(), std::sync::Arc::make_mut(&mut document.maps[at]));
            let pin = Object::new(map.new_object_id(), Shape::Point, Position::ONE);
            map.layers.push(Layer::of_objects(id, "Pins", vec![pin]));
        },
        |document, at| _ = document.maps.remove(at),
    ];
    // Version 1's objects get their layer on each reading, so its id may differ until the map is written.
    let without_new_ids = |mut document: Document| {
        for map in document.maps.iter_mut().map(std::sync::Arc::make_mut) {
            let layers = map.leaves_mut().filter(|layer| matches!(layer.content, Content::Objects(_)));
            layers.for_each(|layer| layer.id = std::num::NonZeroU32::MIN.into());
        }
        Document { next_id: std::num::NonZeroU32::MIN, ..document }
    };
    for name in ["version-1.retile", "release-0.1/project.retile", CROWDED] {
        for first in 0..edits.len() {
            let mut store = store(name);
            let mut now = store.read().unwrap();
            let at = now.maps.len() - 1;
            for edit in &edits[first..] {
                let saved = now.clone();
                edit(&mut now, at);
                store.apply(document_changes(Some(&saved), &now));
                assert!(
                    without_new_ids(store.read().unwrap()) == without_new_ids(now.clone()),
                    "{name}, {first}"
                );
            }
            assert!(store.0.keys().all(|part| !part.contains("/objects-")), "{name}, {first}");
        }
    }
}
