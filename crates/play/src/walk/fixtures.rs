//! The objects that a walker can meet, with their outlines worked out once. Events move, and are not among them.

use retile_model::{Content, Document, Footprint, Layout, Map, Object, ObjectKind, Position, Tilesets};
use retile_render::MapShapes;
use std::sync::Arc;

/// A layer's offset, and its objects if it has any.
type LayerPart = (Position, Option<Arc<Vec<Object>>>);

#[derive(Clone, Debug, Default)]
pub(super) struct Fixtures {
    made_from: Option<(Layout, Vec<LayerPart>, Tilesets)>,
    pub shapes: Arc<MapShapes>,
    pub all: Arc<[(Object, Footprint)]>,
}

impl Fixtures {
    /// Does nothing unless the tiles, or the map's objects or layout, have changed.
    pub fn update(&mut self, document: &Document, map: &Map) {
        let parts = map.all_layers().map(|layer| match &layer.content {
            Content::Objects(objects) => (layer.offset, Some(objects.objects.clone())),
            _ => (layer.offset, None),
        });
        let old = self.made_from.replace((Layout::new(map), parts.collect(), document.tilesets.clone()));
        if old != self.made_from {
            self.shapes = Arc::new(MapShapes::new(document, map));
            let met = map.objects().filter(|it| {
                it.event.is_none()
                    && (it.kind != ObjectKind::Shape || !it.exits.is_empty() || !it.script.is_empty())
            });
            self.all = met.map(|object| (object.clone(), Footprint::of(map, object))).collect();
        }
    }
}
