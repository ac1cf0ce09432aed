//! Games written back into their own files.

mod autotiles;
mod placing;
mod resizing;
mod scripts;

use retile_editor::Editor;
use retile_formats::{InputFile, Output, Scope};
use retile_model::maker::Flags;
use retile_model::{Document, Image, Layer, Map, ObjectId, Point, Position, Size};
use retile_tests::*;

const GAMES: [&str; 7] =
    ["real/2003", "real/2000", "real/xp", "real/vx", "real/vx-ace", "real/mv", "real/mv-deployed"];

fn each_game(check: impl Fn(&str, &[InputFile], Document)) {
    for name in GAMES {
        let files = dropped(&corpus(name));
        check(name, &files, document_of(files.clone()));
    }
}

fn original<'a>(files: &'a [InputFile], path: &str) -> Option<&'a InputFile> {
    files.iter().find(|file| file.path.split_once('/').unwrap().1 == path)
}

fn back(document: &Document) -> Output {
    convert(document, "rpg-maker")
}

/// The paths of the files that differ, and the game with the written files over its own.
fn reopened(files: &[InputFile], document: &Document) -> (Vec<String>, Document) {
    let (output, root) = (back(document), files[0].path.split_once('/').unwrap().0);
    let changed: Vec<_> = output
        .files
        .iter()
        .filter(|file| original(files, &file.path).is_none_or(|old| *old.bytes != file.bytes))
        .collect();
    let new: Vec<_> = changed
        .iter()
        .map(|file| InputFile::found(&format!("{root}/{}", file.path), file.bytes.clone()))
        .collect();
    let kept = files.iter().filter(|file| new.iter().all(|new| new.path != file.path)).cloned();
    (changed.iter().map(|file| file.path.clone()).collect(), document_of(kept.chain(new.clone()).collect()))
}

/// Leaves out the file that tells saved games of an edit.
fn but_system(changed: &[String]) -> Vec<&String> {
    changed.iter().filter(|path| !path.contains("/System.")).collect()
}

fn busiest(document: &Document) -> &Map {
    document
        .maps
        .iter()
        .filter(|map| map.used_tiles().len() > 3)
        .max_by_key(|map| map.objects().count())
        .unwrap()
}

fn events(map: &Map) -> Vec<(u32, String, Position, usize)> {
    let mut events = Vec::from_iter(
        map.objects().map(|it| (it.id.get(), it.name.clone(), it.at, it.event.as_ref().unwrap().pages.len())),
    );
    events.sort_by_key(|event| event.0);
    events
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn an_unchanged_game_comes_out_byte_for_byte_and_loses_nothing() {
    let check = |name: &str, files: &[InputFile], document: Document| {
        let output = back(&document);
        assert!(output.files.len() > document.maps.len(), "{name}");
        for file in &output.files {
            assert!(
                original(files, &file.path).is_some_and(|old| *old.bytes == file.bytes),
                "{name}: {}",
                file.path
            );
        }
        assert_eq!(output.losses, [], "{name}");
    };
    each_game(check);
    let files = dropped(&corpus("real/mz"));
    check("mz", &files, document_of(files.clone()));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn cells_and_events_go_back_and_only_their_file_changes() {
    each_game(|name, files, mut document| {
        let (id, path) = (busiest(&document).id, busiest(&document).path.clone());
        let map = document.map_mut(id).unwrap();
        let cells = map.cells_mut(0);
        let other =
            cells.filled().map(|(_, cell)| cell).find(|cell| *cell != cells.get(Point::new(1, 1))).unwrap();
        cells.set(Point::new(1, 1), other);
        let (copy_id, height) = (map.new_object_id(), map.tile_size.height);
        for objects in map.leaves_mut().filter_map(Layer::objects_mut).filter(|objects| objects.len() > 1) {
            let mut copy = objects.remove(0);
            (copy.id, copy.name) = (copy_id, "Copy".to_owned());
            objects[0].at = Position::new(0.0, height.into());
            objects.push(copy);
        }
        let (changed, again) = reopened(files, &document);
        assert!(matches!(but_system(&changed)[..], [only] if path.ends_with(only)), "{name}: {changed:?}");
        let has_system = files.iter().any(|file| file.path.contains("/System."));
        assert_eq!(changed.len(), 1 + usize::from(has_system), "{name}");
        let (before, after) =
            (document.map(id).unwrap(), again.maps.iter().find(|map| map.path == path).unwrap());
        assert_eq!(events(after), events(before), "{name}");
        assert!(in_game_picture(&again, after) == in_game_picture(&document, before), "{name}");
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn moving_an_event_in_json_changes_one_number() {
    let files = dropped(&corpus("real/mv"));
    let mut document = document_of(files.clone());
    let (map, first) = (busiest(&document).clone(), events(busiest(&document))[0].clone());
    document.map_mut(map.id).unwrap().object_mut(ObjectId::new(first.0)).unwrap().at =
        Position::new(first.2.x() + 48.0, first.2.y());
    let (path, output) = (map.path.split_once('/').unwrap().1, back(&document));
    let words = |bytes: &[u8]| Vec::from_iter(str::from_utf8(bytes).unwrap().split(',').map(str::to_owned));
    let (old, new) = (words(&original(&files, path).unwrap().bytes), words(bytes(&output, path)));
    assert_eq!((old.len(), old.iter().zip(&new).filter(|(old, new)| old != new).count()), (new.len(), 1));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn flags_and_a_redrawn_tile_go_back() {
    each_game(|name, files, mut document| {
        let is_drawn = |tile: &&retile_model::Tile| {
            tile.autotile.is_none()
                && tile.frames().is_empty()
                && document
                    .image(tile.picture(0).unwrap().image)
                    .is_some_and(|it| !it.is_missing() && !it.path.is_empty())
        };
        let (set, position, tile) = document
            .tilesets
            .iter()
            .enumerate()
            .find_map(|(at, set)| {
                set.tiles
                    .iter()
                    .enumerate()
                    .filter(|it| is_drawn(&it.1))
                    .nth(3)
                    .map(|(position, tile)| (at, position, tile.clone()))
            })
            .unwrap();
        let pixels = retile_model::Bitmap::filled(tile.size(), [0, 0, 0, 255]);
        let picture = document.add_picture(Image::new(pixels.clone()));
        let edited = document.tilesets.tile_mut(tile.id).unwrap();
        edited.art = retile_model::Art::Still(picture);
        let maker = edited.attributes_mut().maker.as_mut().unwrap();
        maker.set_flags(Flags::COUNTER, !maker.flags.0);
        let (flags, (changed, again)) = (maker.flags, reopened(files, &document));
        let tile = &again.tilesets[set].tiles[position];
        assert_eq!(
            (changed.len(), tile.attributes.maker.as_ref().unwrap().flags),
            // Saved games of XP hold the flags, so its System changes too.
            (if name == "real/xp" { 3 } else { 2 }, flags),
            "{name}: {changed:?}"
        );
        assert!(again.read(tile.picture(0).unwrap()).unwrap() == pixels, "{name}: {changed:?}");
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_new_map_gets_a_number_and_a_place_in_the_tree() {
    each_game(|name, files, document| {
        let mut editor = Editor::new(document.clone());
        let copy = editor.duplicate_map(busiest(&document).id).unwrap();
        editor.rename_map(copy, "Annex").unwrap();
        let size = busiest(&document).size;
        retile_model::pace::finish(editor.resize_map(
            copy,
            Size::new(size.width + 1, size.height),
            retile_model::Alignment::TopLeft,
        ))
        .unwrap();
        let (document, (changed, again)) = (editor.document(), reopened(files, editor.document()));
        let (before, after) = (
            document.map(copy).unwrap(),
            again
                .maps
                .iter()
                .find(|map| map.name == "Annex")
                .unwrap_or_else(|| panic!("{name}: {changed:?}")),
        );
        assert!(
            but_system(&changed).len() == 2
                && document.maps.iter().all(|map| map.id == copy || map.number < after.number),
            "{name}: {changed:?}"
        );
        assert_eq!(events(after), events(before), "{name}");
        // The lower layer of 2000 cannot be empty, so the new column gets water.
        let old = retile_model::Rect::new(
            0,
            0,
            size.width * before.tile_size.width,
            size.height * before.tile_size.height,
        );
        assert!(picture(&again, after, 0).crop(old) == picture(document, before, 0).crop(old), "{name}");
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn what_the_game_cannot_hold_is_reported() {
    let mut document = game("real/mv");
    let id = busiest(&document).id;
    let map = document.map_mut(id).unwrap();
    let (at, mut cell) = map.cells(0).filled().next().unwrap();
    (cell.orientation, cell.collision) =
        (retile_model::Orientation::new(1, false, false), retile_model::Collision::Full);
    map.cells_mut(0).set(at, cell);
    map.properties.push(retile_model::Property::new("mood", retile_model::Value::Integer(3)));
    ["turns", "collision zones", "no field for"]
        .into_iter()
        .for_each(|words| assert_loses(&back(&document), words));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn edits_that_a_game_has_no_place_for_are_reported() {
    let document = game("real/mv");
    let (map, set) = (busiest(&document).id, busiest(&document).tilesets[0]);
    let check = |words: &str, edit: &dyn Fn(&mut Document)| {
        let mut edited = document.clone();
        edit(&mut edited);
        assert_loses(&back(&edited), words);
    };
    check("numbers of their files", &|it| it.map_mut(map).unwrap().number = 77);
    check("hidden and translucent", &|it| it.map_mut(map).unwrap().tile_layer_mut(0).visible = false);
    check("names of layers", &|it| it.map_mut(map).unwrap().tile_layer_mut(0).name = "Sea".to_owned());
    check("transparent colour", &|it| {
        it.tilesets.find_mut(set).unwrap().key = Some(retile_model::Rgb::BLACK)
    });
    check("moved or deleted", &|it| it.tilesets.find_mut(set).unwrap().tiles.swap(200, 201));
    check("other animations", &|it| {
        let tile = it.tilesets.find_mut(set).unwrap().tiles.last_mut().unwrap();
        tile.art = animated(&[(tile.picture(0).unwrap(), retile_model::Wait::fixed(500)); 2]);
    });
    check("does not have", &|it| {
        let tile = it.tilesets.find_mut(set).unwrap().tiles.last_mut().unwrap();
        tile.attributes_mut().maker.as_mut().unwrap().set_flags(Flags::UP_LEFT, Flags::UP_LEFT);
    });
    check("must start somewhere", &|it| {
        document.maps.iter().for_each(|map| it.map_mut(map.id).unwrap().start = None)
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_map_of_a_game_gets_its_number_once() {
    // The tree of real/2003 lists maps that are absent.
    for name in ["real/2003", "real/mv"] {
        let files = dropped(&corpus(name));
        let mut editor = Editor::new(document_of(files.clone()));
        let (first, last) = (editor.document().maps[0].id, editor.document().maps.last().unwrap().id);
        editor.delete_map(last).unwrap();
        let [one, other] = [0; 2].map(|_| editor.duplicate_map(first).unwrap());
        assert!([first, other].iter().all(|&map| editor.set_map_number(map, 500).is_err()));
        editor.rename_map(other, "Annex").unwrap();
        let written = |editor: &Editor| {
            reopened(&files, editor.document()).1.maps.iter().find(|map| map.name == "Annex").unwrap().number
        };
        let number = editor.document().map(other).unwrap().number;
        assert_eq!(written(&editor), number, "{name}");
        editor.delete_map(one).unwrap();
        assert_eq!(written(&editor), number, "{name}");
    }
}
