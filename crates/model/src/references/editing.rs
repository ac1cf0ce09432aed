//! Changing the holders that the walk has found. All else stays shared with earlier states of the document.

use super::Holder;
use crate::{Document, Layer, MapLink, Object, Point};
use std::sync::Arc;

impl Document {
    /// Changes the places that some holders' exits and transfers lead to.
    pub(super) fn edit_places(
        &mut self,
        holders: &[Holder],
        change: &mut dyn FnMut(&mut MapLink, &mut Point),
    ) {
        self.edit_objects(holders, &mut |door| {
            let fixed = door.exits.iter_mut().filter(|exit| !exit.is_by_variables());
            fixed.for_each(|exit| change(&mut exit.map, &mut exit.cell));
            door.scripts_mut().for_each(|script| script.move_destinations(change));
        });
        for (position, story) in self.stories.iter_mut().enumerate() {
            if holders.contains(&Holder::Story(position)) {
                let events = Arc::make_mut(story).common_events.values_mut();
                events.for_each(|event| event.script.move_destinations(change));
            }
        }
    }

    /// Changes the objects and events among some holders.
    pub(super) fn edit_objects(&mut self, holders: &[Holder], change: &mut dyn FnMut(&mut Object)) {
        let objects = holders.iter().filter_map(|holder| match *holder {
            Holder::Object(map, layer, object) | Holder::Event(map, layer, object) => {
                Some((map, layer, object))
            }
            _ => None,
        });
        let mut objects = Vec::from_iter(objects);
        objects.sort();
        for on_layer in objects.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
            let (map, layer, _) = on_layer[0];
            let all = self.map_mut(map).and_then(|map| map.layer_mut(layer)).and_then(Layer::objects_mut);
            let is_named = |object: &&mut Object| on_layer.binary_search(&(map, layer, object.id)).is_ok();
            all.into_iter().flatten().filter(is_named).for_each(&mut *change);
        }
    }
}
