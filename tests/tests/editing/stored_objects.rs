//! A scene of very many objects is stored in runs of them.

use crate::sample::sample;
use crate::stored_document::{Store, through_a_file};
use retile_formats::project_file::{ReadError, document_changes, own_document, own_parts};
use retile_model::scene::{Content, Event, Object, ObjectId, Page, SceneLayer, Shape};
use retile_model::stored::Storable;
use retile_model::{Document, Position, pace};
use std::sync::Arc;

/// The sample, whose map has a layer of objects for each count. The second is inside a group.
fn with_objects(counts: [u32; 2]) -> Document {
    let (mut document, mut ids) = (Document::from(sample()), 1..);
    let mut object =
        |x: u32| Object::new(ObjectId::new(ids.next().unwrap()), Shape::Point, Position::new(x.into(), 0.5));
    let [lower, upper] = counts.map(|count| {
        SceneLayer::of_objects(document.new_id(), "Things", (0..count).map(&mut object).collect())
    });
    let group = SceneLayer::new(document.new_id(), "Group", Content::Group(vec![upper]));
    document.edit_scene(document.maps[0].id, |map, scene| {
        map.objects = Arc::default();
        scene.layers.extend([lower, group]);
    });
    document
}

fn run(document: &Document, number: u32) -> String {
    format!("scenes/{}/objects-{number}.json", document.maps[0].id.get())
}

#[test]
fn only_a_file_with_over_4096_objects_on_a_map_has_runs_and_is_of_version_3() {
    for (counts, runs, version) in [([4000, 96], 0, 2), ([4000, 97], 2, 3), ([0, 8193], 3, 3)] {
        let document = with_objects(counts);
        let store = Store::of(&document);
        assert_eq!(store.0.keys().filter(|name| name.contains("/objects-")).count(), runs);
        assert_eq!(store.version(), version);
        assert!(through_a_file(&document) == document);
    }
}

#[test]
fn events_of_many_pages_make_shorter_runs_down_to_one_event() {
    for (pages, runs) in [(99, 0), (999, 3), (5000, 10)] {
        let (mut document, mut event) = (with_objects([10, 0]), Event::default());
        event.pages = vec![Page::default(); pages];
        let event = Some(Arc::new(event));
        document.edit_scene(document.maps[0].id, |_, scene| {
            scene.for_each_leaf(|layer| {
                layer.objects_mut().into_iter().flatten().for_each(|it| it.event = event.clone())
            });
        });
        let store = Store::of(&document);
        assert_eq!(store.0.keys().filter(|name| name.contains("/objects-")).count(), runs);
        assert!(store.read() == Ok(document));
    }
}

#[test]
fn from_any_state_to_any_other_the_store_is_as_if_saved_afresh_and_a_worker_is_understood() {
    let mut states =
        Vec::from([[0, 0], [3, 4], [4097, 0], [8200, 5], [8200, 6], [0, 4200]].map(with_objects));
    let mut without_the_map = states[3].clone();
    without_the_map.maps.remove(0);
    without_the_map.tidy();
    states.push(without_the_map);
    for (old, new) in states.iter().flat_map(|old| states.iter().map(move |new| (old, new))) {
        let mut store = Store::of(old);
        store.apply(document_changes(Some(old), new));
        assert!(store == Store::of(new) && store.read().as_ref() == Ok(new));
        let arrived = pace::finish(async { own_document(old, own_parts(old, new).await).await });
        assert!(arrived.as_ref() == Ok(new));
    }
}

#[test]
fn a_scene_that_has_not_changed_is_neither_written_nor_copied() {
    let old = with_objects([8200, 5]);
    let (mut new, map) = (old.clone(), old.maps[0].id);
    new.name = "Another".to_owned();
    assert_eq!(document_changes(Some(&old), &new).write.len(), 1);
    let arrived = pace::finish(async { own_document(&old, own_parts(&old, &new).await).await }).unwrap();
    assert!(Arc::ptr_eq(arrived.scene(map), old.scene(map)));
}

#[test]
fn an_autosave_of_version_2_with_all_objects_in_one_part_opens_and_can_be_saved_over() {
    let old = with_objects([8200, 5]);
    let map = old.maps[0].id;
    let mut renamed = old.clone();
    renamed.name = "Another".to_owned();
    for new in [renamed, with_objects([8200, 6]), with_objects([0, 0])] {
        let mut store = Store::of(&with_objects([0, 0]));
        let whole = serde_json::to_vec(&old.scene(map).store()).unwrap();
        store.0.insert(format!("scenes/{}.json", map.get()), whole.into());
        assert!(store.version() == 2 && store.read().as_ref() == Ok(&old));

        let mut changes = document_changes(Some(&old), &new);
        changes.remove.retain(|name| store.0.contains_key(name));
        store.apply(changes);
        assert!(store.read().as_ref() == Ok(&new));
        assert_eq!(store.version(), Store::of(&new).version());
    }
}

#[test]
fn a_run_that_is_lost_or_names_another_layer_is_refused_by_name() {
    let document = with_objects([8200, 5]);
    for name in [0, 1, 3].map(|number| run(&document, number)) {
        let mut store = Store::of(&document);
        store.0.remove(&name);
        assert_eq!(store.read(), Err(ReadError::MissingPart(name)));
    }
    let (mut store, of_tiles) = (Store::of(&document), document.maps[0].layers[0].id.get());
    let stray = format!(r#"{{"runs": 4, "layer": {of_tiles}, "objects": []}}"#);
    store.0.insert(run(&document, 2), stray.into_bytes().into());
    let cause = store.read().unwrap_err().to_string();
    assert!(cause.contains(&run(&document, 2)) && cause.contains("no such layer of objects"), "{cause}");
}
