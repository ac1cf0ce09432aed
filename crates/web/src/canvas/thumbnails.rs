//! Small pictures of maps, drawn for a few milliseconds of each frame.

use crate::app::App;
use crate::browser::now;
use crate::io::pacing::work_until;
use crate::ui::runtime::request_frame;
use retile_model::scene::Scene;
use retile_model::{Bitmap, Map, MapId, Size, pace};
use retile_render::Thumbnails;
use rustc_hash::FxHashMap;
use std::pin::Pin;
use std::sync::Arc;

/// The milliseconds of a frame that may go to drawing them.
const BUDGET: f64 = 6.0;

/// With the revision of the tiles.
type Source = (Arc<Map>, Arc<Scene>, u32);

struct Held<T> {
    picture: T,
    made_from: Source,
}

/// It has the cache's drawer, and gives that back.
type Drawing = Pin<Box<dyn Future<Output = (Thumbnails, Size, Held<Bitmap>)>>>;

pub struct ThumbnailCache<T> {
    drawer: Thumbnails,
    /// One that is begun is finished first, whichever is asked for.
    drawing: Option<Drawing>,
    /// Makes what is kept of a picture.
    keep: fn(&Bitmap) -> T,
    /// By map and the room that it fits.
    held: FxHashMap<(MapId, Size), Held<T>>,
    /// The frame that was last drawn in, and the time spent in it.
    spent: (u64, f64),
}

fn begin(app: &App, map: Arc<Map>, room: Size, mut drawer: Thumbnails) -> Drawing {
    let (document, tiles) = (app.document().clone(), app.revisions.tiles);
    Box::pin(async move {
        while document.decode_ahead(&map) {
            pace::pause(0, 1).await;
        }
        let (picture, scene) =
            (drawer.draw_paced(&document, &map, room).await, document.scene(map.id).clone());
        (drawer, room, Held { picture, made_from: (map, scene, tiles) })
    })
}

impl<T> ThumbnailCache<T> {
    pub fn new(keep: fn(&Bitmap) -> T) -> Self {
        Self {
            drawer: Thumbnails::default(),
            drawing: None,
            keep,
            held: FxHashMap::default(),
            spent: (0, 0.0),
        }
    }

    /// Works on one that is absent or out of date, while the frame has time left. Returns whether it is now up to date.
    pub fn refresh(&mut self, app: &App, map: &Arc<Map>, room: Size) -> bool {
        let is_current = |Held { made_from, .. }: &Held<T>| {
            Arc::ptr_eq(&made_from.0, map)
                && Arc::ptr_eq(&made_from.1, app.document().scene(map.id))
                && made_from.2 == app.revisions.tiles
        };
        if self.spent.0 != app.clock.frame() {
            self.spent = (app.clock.frame(), 0.0);
        }
        while !self.held.get(&(map.id, room)).is_some_and(is_current) {
            if self.spent.1 >= BUDGET || app.clock.is_late() {
                request_frame();
                return false;
            }
            let started = now() - self.spent.1;
            let drawing = self
                .drawing
                .get_or_insert_with(|| begin(app, map.clone(), room, std::mem::take(&mut self.drawer)));
            if let Some((drawer, room, Held { picture, made_from })) =
                work_until(started + BUDGET, drawing.as_mut())
            {
                (self.drawer, self.drawing) = (drawer, None);
                self.held.insert((made_from.0.id, room), Held { picture: (self.keep)(&picture), made_from });
            }
            self.spent.1 = now() - started;
        }
        true
    }

    pub fn get(&self, map: MapId, room: Size) -> Option<&T> {
        self.held.get(&(map, room)).map(|held| &held.picture)
    }
}
