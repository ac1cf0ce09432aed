//! Small pictures of maps, drawn a few in each frame.

use crate::app::App;
use crate::browser::now;
use crate::ui::runtime::request_frame;
use retile_model::scene::Scene;
use retile_model::{Bitmap, Map, MapId, Size};
use retile_render::Thumbnails;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The milliseconds of a frame that may go to drawing them.
const BUDGET: f64 = 6.0;

struct Held<T> {
    picture: T,
    made_from: (Arc<Map>, Arc<Scene>, u32),
}

pub struct ThumbnailCache<T> {
    drawer: Thumbnails,
    /// Makes what is kept of a picture.
    keep: fn(&Bitmap) -> T,
    /// By map and the room that it fits.
    held: FxHashMap<(MapId, Size), Held<T>>,
    /// The frame that was last drawn in, and the time spent in it.
    spent: (u64, f64),
}

impl<T> ThumbnailCache<T> {
    pub fn new(keep: fn(&Bitmap) -> T) -> Self {
        Self { drawer: Thumbnails::default(), keep, held: FxHashMap::default(), spent: (0, 0.0) }
    }

    /// Draws one that is absent or out of date, if the frame has time left. Returns whether it is now up to date.
    pub fn refresh(&mut self, app: &App, map: &Arc<Map>, room: Size) -> bool {
        let scene = app.document().scene(map.id);
        let is_current = |held: &Held<T>| {
            Arc::ptr_eq(&held.made_from.0, map)
                && Arc::ptr_eq(&held.made_from.1, scene)
                && held.made_from.2 == app.revisions.tiles
        };
        if self.held.get(&(map.id, room)).is_some_and(is_current) {
            return true;
        }
        if app.clock.is_late() {
            request_frame();
            return false;
        }
        if self.spent.0 != app.clock.frame() {
            self.spent = (app.clock.frame(), 0.0);
        }
        let started = now() - self.spent.1;
        while self.spent.1 <= BUDGET && app.document().decode_ahead(map) {
            self.spent.1 = now() - started;
        }
        if self.spent.1 > BUDGET {
            request_frame();
            return false;
        }
        let picture = (self.keep)(&self.drawer.draw(app.document(), map, room));
        self.held.insert(
            (map.id, room),
            Held { picture, made_from: (map.clone(), scene.clone(), app.revisions.tiles) },
        );
        self.spent.1 = now() - started;
        true
    }

    pub fn get(&self, map: MapId, room: Size) -> Option<&T> {
        self.held.get(&(map, room)).map(|held| &held.picture)
    }
}
