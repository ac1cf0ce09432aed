//! The parts that version 3 added: the objects of a scene that has too many to write or read without a pause.
//!
//! The manifest does not list them, and a scene that changes is written with all its runs. So a store in which an
//! earlier version left such a scene in one part stays sound, whichever parts are written over it.

use super::read::Reader;
use super::{Changes, ReadError};
use retile_model::scene::{Content, Object, Scene, SceneLayer, Shape};
use retile_model::stored::{self, Form, Storable};
use retile_model::{Document, LayerId, MapId, pace};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The greatest [`weight`] of a run of several objects, and of a scene that has no runs. Both are part of the format,
/// since they tell which stored runs a change has to remove.
const RUN: usize = 4096;

#[derive(Serialize, Deserialize)]
struct Run {
    /// How many runs the scene has, so that a lost one is noticed.
    runs: usize,
    layer: Form<LayerId>,
    objects: Form<Vec<Object>>,
}

fn prefix(map: MapId) -> String {
    format!("scenes/{}/objects-", map.get())
}

fn part(map: MapId, number: usize) -> String {
    format!("{}{number}.json", prefix(map))
}

/// Roughly how long it takes to write or read.
fn weight(object: &Object) -> usize {
    let points =
        if let Shape::Polygon(points) | Shape::Line(points) = &object.shape { points.len() } else { 0 };
    1 + object.event.as_ref().map_or(0, |event| event.pages.len()) + object.properties.len() + points / 4
}

/// How many of the first objects make up a run. `None` if all together are no more than one.
fn run_length(objects: &mut dyn Iterator<Item = &Object>) -> Option<usize> {
    let mut total = 0;
    let first_beyond = objects.map(weight).position(|weight| {
        total += weight;
        total > RUN
    });
    first_beyond.map(|length| length.max(1))
}

fn is_crowded(scene: &Scene) -> bool {
    run_length(&mut scene.objects()).is_some()
}

fn runs(scene: &Scene) -> Vec<(LayerId, &[Object])> {
    let mut runs = Vec::new();
    for layer in is_crowded(scene).then(|| scene.all_layers()).into_iter().flatten() {
        let mut rest = layer.objects();
        while !rest.is_empty() {
            let (run, after) = rest.split_at(run_length(&mut rest.iter()).unwrap_or(rest.len()));
            runs.push((layer.id, run));
            rest = after;
        }
    }
    runs
}

pub(super) fn are_needed(document: &Document) -> bool {
    document.maps.iter().any(|map| is_crowded(document.scene(map.id)))
}

/// Returns `now` without the objects that were written.
pub(super) async fn write(saved: &Document, now: &Document, changes: &mut Changes) -> Document {
    let mut rest = now.clone();
    for map in BTreeSet::from_iter(saved.maps.iter().chain(&now.maps).map(|map| map.id)) {
        if saved.scene(map) == now.scene(map) {
            continue;
        }
        let (old, new) = (runs(saved.scene(map)), runs(now.scene(map)));
        changes.remove.extend((new.len()..old.len()).map(|number| part(map, number)));
        for (number, (layer, objects)) in new.iter().enumerate() {
            let objects = objects.iter().map(Object::store).collect();
            changes
                .put_dense_json(part(map, number), &Run { runs: new.len(), layer: layer.store(), objects });
            pace::pause(number, new.len()).await;
        }
        if !new.is_empty()
            && let Some(scene) = stored::scene_mut(&mut rest, map)
        {
            scene.for_each_leaf(|layer| {
                if let Content::Objects(layer) = &mut layer.content {
                    layer.objects = Arc::default();
                }
            });
        }
    }
    rest
}

/// Adds the objects to the scenes, which have been read.
pub(super) async fn read(document: &mut Document, reader: &mut Reader) -> Result<(), ReadError> {
    for map in Vec::from_iter(document.maps.iter().map(|map| map.id)) {
        let (mut number, mut count) = (0, reader.names_from(&prefix(map)).count().min(1));
        while number < count {
            let name = part(map, number);
            let Run { runs, layer, objects } = reader.json(&name)?;
            stored::scene_mut(document, map)
                .and_then(|scene| scene.layer_mut(LayerId::restore(layer)))
                .and_then(SceneLayer::objects_mut)
                .ok_or_else(|| ReadError::damaged(&name, "its map has no such layer of objects"))?
                .extend(objects.into_iter().map(Object::restore));
            (number, count) = (number + 1, runs);
            pace::pause(number, count).await;
        }
    }
    Ok(())
}
