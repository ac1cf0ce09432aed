//! The objects that a walker can meet, with their outlines worked out once. Events move, and are not among them.

use retile_model::{Content, Footprint, Layout, Map, Object, ObjectKind};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(super) struct Fixtures {
    made_from: Option<(Layout, Vec<Arc<Vec<Object>>>)>,
    pub all: Arc<[(Object, Footprint)]>,
}

impl Fixtures {
    /// Does nothing unless the map's objects or its layout have changed.
    pub fn update(&mut self, map: &Map) {
        let lists = map.all_layers().filter_map(|layer| match &layer.content {
            Content::Objects(layer) => Some(layer.objects.clone()),
            _ => None,
        });
        let old = self.made_from.replace((Layout::new(map), lists.collect()));
        if old != self.made_from {
            let met = map.objects().filter(|it| {
                it.event.is_none()
                    && (it.kind != ObjectKind::Shape || !it.exits.is_empty() || !it.script.is_empty())
            });
            self.all = met.map(|object| (object.clone(), Footprint::of(map, object))).collect();
        }
    }
}
