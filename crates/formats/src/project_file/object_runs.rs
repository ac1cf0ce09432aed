//! The parts that version 3 added: the objects of a scene that has too many to write or read without a pause.
//!
//! The manifest does not list them, and a scene that changes is written with all its runs. So a store in which an
//! earlier version left such a scene in one part stays sound, whichever parts are written over it.

use super::read::Reader;
use super::{Changes, ReadError};
use retile_model::scene::{Content, Object, Scene, SceneLayer};
use retile_model::stored::{self, Form, Storable};
use retile_model::{Document, LayerId, MapId, pace};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The most objects in a run, and in a scene that has no runs.
const RUN: usize = 1024;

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

fn runs(scene: &Scene) -> Vec<(LayerId, &[Object])> {
    let mut runs = Vec::new();
    if scene.all_layers().map(|layer| layer.objects().len()).sum::<usize>() > RUN {
        for layer in scene.all_layers() {
            runs.extend(layer.objects().chunks(RUN).map(|run| (layer.id, run)));
        }
    }
    runs
}

pub(super) fn are_needed(document: &Document) -> bool {
    document.maps.iter().any(|map| !runs(document.scene(map.id)).is_empty())
}

/// Returns `now` without the objects that were written.
pub(super) async fn write(saved: &Document, now: &Document, changes: &mut Changes) -> Document {
    let mut rest = now.clone();
    for map in BTreeSet::from_iter(saved.maps.iter().chain(&now.maps).map(|map| map.id)) {
        let (old, new) = (runs(saved.scene(map)), runs(now.scene(map)));
        if (old.is_empty() && new.is_empty()) || saved.scene(map) == now.scene(map) {
            continue;
        }
        changes.remove.extend((new.len()..old.len()).map(|number| part(map, number)));
        for (number, (layer, objects)) in new.iter().enumerate() {
            let objects = objects.iter().map(Object::store).collect();
            changes
                .put_dense_json(part(map, number), &Run { runs: new.len(), layer: layer.store(), objects });
            pace::pause(number, new.len()).await;
        }
        if let Some(scene) = stored::scene_mut(&mut rest, map).filter(|_| !new.is_empty()) {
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
