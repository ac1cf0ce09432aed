//! Keeps references between objects true when objects are copied or deleted, and lists them to be drawn.

use super::actions::Ids;
use super::index::{ObjectIndex, Placed};
use crate::maps::access::Access;
use crate::maps::layer_tree::for_each_within;
use retile_model::{Map, Object, ObjectId, object_references, redirect_references};
use std::collections::HashMap;

/// The objects that anything on a map refers to.
fn referred_to(map: &Map) -> Ids {
    let mut ids = Ids::new();
    let lists = map.objects().map(|it| &it.properties).chain(map.all_layers().map(|it| &it.properties));
    lists.chain([&map.properties]).for_each(|list| object_references(list, &mut |id| _ = ids.insert(id)));
    ids
}

/// Gives objects that are to be added ids of their own, and has their references to each other follow.
///
/// An object that was cut gets its id back while something still refers to it, so that cutting and pasting
/// moves it.
pub(super) fn renumber(map: &mut Map, objects: &mut [Object]) {
    let present = Ids::from_iter(map.objects().map(|it| it.id));
    let (mut missed, mut ids) = (&referred_to(map) - &present, HashMap::new());
    for object in objects.iter_mut() {
        let id = if missed.remove(&object.id) { object.id } else { map.new_object_id() };
        ids.insert(std::mem::replace(&mut object.id, id), id);
    }
    let to = |id: ObjectId| ids.get(&id).or(present.get(&id)).copied();
    objects.iter_mut().for_each(|object| redirect_references(&mut object.properties, &to));
}

/// Readies copies for another map than their own, where their ids mean other objects.
pub(super) fn detach(objects: &mut [Object], map: &Map) {
    // Ids that the map has never given out cannot be mistaken for those of objects that were cut from it.
    let used = referred_to(map).last().map_or(0, |id| id.get()).max(map.last_object);
    let ids = objects.iter().zip(1..).map(|(it, step)| (it.id, ObjectId::new(used.wrapping_add(step))));
    let ids: HashMap<_, _> = ids.collect();
    for object in objects {
        object.id = ids[&object.id];
        redirect_references(&mut object.properties, &|id| ids.get(&id).copied());
    }
}

/// Empties the references to objects that are gone. Those on locked or hidden layers stay, and lead nowhere.
pub(in crate::maps) fn forget(map: &mut Map, gone: &Ids) {
    if referred_to(map).is_disjoint(gone) {
        return;
    }
    let (access, to) = (Access::of(map), |id: ObjectId| (!gone.contains(&id)).then_some(id));
    redirect_references(&mut map.properties, &to);
    for layer in &mut map.layers {
        for_each_within(layer, &mut |layer| {
            if access.allows(layer.id) {
                redirect_references(&mut layer.properties, &to);
                let objects = layer.objects_mut().into_iter().flatten();
                objects.for_each(|object| redirect_references(&mut object.properties, &to));
            }
        });
    }
}

impl ObjectIndex {
    /// The references between objects that are shown, each from where it starts to where it points.
    pub fn references(&self) -> Vec<(&Placed, &Placed)> {
        let mut all = Vec::new();
        for from in self.all().iter().filter(|it| it.shown) {
            let target = |id| self.get(id).filter(|to| to.shown && id != from.object().id);
            object_references(&from.object().properties, &mut |id| {
                all.extend(target(id).map(|to| (from, to)))
            });
        }
        all
    }
}
