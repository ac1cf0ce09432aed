//! Copied objects, and bringing them in line with what has changed since.

use retile_model::{Document, Figure, MapId, MapLink, Object, Point, Shape};
use retile_story::State;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Clipboard {
    pub objects: Vec<Object>,
    /// The document that they were copied from.
    pub source: Document,
    pub map: Option<MapId>,
}

impl Clipboard {
    /// The objects as they can be pasted into a later state of the document. Those whose tile is gone are left out.
    pub fn current(&self, document: &Document) -> Vec<Object> {
        let (find_then, find_now) = (self.source.map_finder(), document.map_finder());
        let has_tile = |tile| document.tilesets.tile(tile).is_some();
        let mut objects = self.objects.clone();
        objects.retain(|object| !matches!(object.shape, Shape::Tile { tile, .. } if !has_tile(tile)));
        for object in &mut objects {
            self.turn_page(object, document);
            for page in object.event.iter_mut().flat_map(|event| &mut Arc::make_mut(event).pages) {
                page.look.take_if(|look| match look.figure {
                    Figure::Tile { tile, .. } => !has_tile(tile),
                    Figure::Frame { image, .. } => document.image(image).is_none(),
                });
            }
            let mut follow = |link: &mut MapLink, cell: &mut Point| match (find_then(link), find_now(link)) {
                (Some(then), Some(now)) => *cell = *cell + (now.shift - then.shift),
                (Some(then), None) => *link = MapLink::File { path: then.path.clone(), number: then.number },
                (None, _) => {}
            };
            let is_gone = |link: &MapLink| find_then(link).is_some() && find_now(link).is_none();
            object.exits.retain(|exit| exit.page.is_some() || !is_gone(&exit.map));
            object.exits.iter_mut().for_each(|exit| follow(&mut exit.map, &mut exit.cell));
            object.scripts_mut().for_each(|script| script.move_destinations(&mut follow));
        }
        objects
    }

    /// Gives an event the page that it has now, if another game state has been chosen since it was copied.
    fn turn_page(&self, object: &mut Object, document: &Document) -> Option<()> {
        let map = self.source.map(self.map?)?;
        let (then, now) = (self.source.story_of(map)?, document.story_of(map)?);
        let event = Arc::make_mut(object.event.as_mut().filter(|_| then.moment != now.moment)?);
        event.shown = State::chosen(Some(now)).page_of((map.id, object.id), event);
        Some(())
    }
}
