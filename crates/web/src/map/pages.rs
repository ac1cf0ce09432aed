//! Keeps a map's drawn pages in canvases, and brings them up to date within a budget each frame.

use crate::app::App;
use crate::browser::now;
use crate::canvas::{Camera, Surface, Texture};
use crate::ui::runtime::request_frame;
use retile_model::{Map, MapId, Rect, Size};
use retile_render::{Page, Pager, SceneOptions, Time};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The pixels kept beyond those in view.
const SPARE_PIXELS: u64 = 24 << 20;

struct Held {
    texture: Texture,
    /// The frames in which it was last drawn from and last refreshed.
    used: u32,
    refreshed: u32,
}

pub struct Pages {
    pager: Option<Pager>,
    held: FxHashMap<Page, Held>,
    frame: u32,
    /// Milliseconds of each frame that may go to drawing pages.
    pub budget: f64,
    /// Whether the budget was enough for all that was in view, when it was last drawn.
    is_complete: bool,
}

impl Pages {
    pub fn new(budget: f64) -> Self {
        Self { pager: None, held: FxHashMap::default(), frame: 0, budget, is_complete: false }
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Returns when an animation in view next changes.
    pub fn draw(
        &mut self,
        app: &App,
        surface: &Surface,
        camera: Camera,
        map: &Arc<Map>,
        options: &SceneOptions,
        time: Time,
    ) -> Option<u64> {
        let visible = self.refresh(app, surface.size, camera, map, options, time);
        for &page in &visible {
            match self.held.get(&page) {
                Some(held) => surface.draw(&held.texture, camera.area(page.cells, map.tile_size)),
                None => self.stand_in(surface, camera, map.tile_size, page),
            }
        }
        self.evict();
        let pager = self.pager.as_ref()?;
        visible.iter().filter_map(|&page| pager.next_change(page, time)).min()
    }

    /// Brings as many of the pages in view up to date as the budget allows, and returns them all.
    fn refresh(
        &mut self,
        app: &App,
        view: Size,
        camera: Camera,
        map: &Arc<Map>,
        options: &SceneOptions,
        time: Time,
    ) -> Vec<Page> {
        let pager = self.pager.get_or_insert_with(|| Pager::of_scene(app.document(), map, options));
        if !pager.update_scene(app.document(), map, options) {
            self.held.clear();
        }
        self.frame += 1;
        let visible = pager.pages(camera.visible(view, map.tile_size), pager.level(camera.zoom));
        // Edits first, then what has waited longest, so that no page starves behind an animation.
        let urgency = |page: Page, cells: Rect| {
            if cells == page.cells { 1 + self.held.get(&page).map_or(0, |held| held.refreshed) } else { 0 }
        };
        let mut stale: Vec<(u32, Page)> = visible
            .iter()
            .filter_map(|&page| Some((urgency(page, pager.stale(page, time)?), page)))
            .collect();
        let deadline = now() + self.budget;
        while let Some(next) = (0..stale.len()).min_by_key(|&at| stale[at].0) {
            if now() > deadline {
                request_frame();
                break;
            }
            let (_, page) = stale.remove(next);
            let held = self.held.entry(page).or_insert_with(|| Held {
                texture: Texture::new(pager.pixels(page)),
                used: 0,
                refreshed: 0,
            });
            held.refreshed = self.frame;
            pager.refresh(page, time).into_iter().for_each(|(at, bitmap)| held.texture.put(&bitmap, at));
        }
        self.is_complete = stale.is_empty();
        for page in &visible {
            self.held.entry(*page).and_modify(|held| held.used = self.frame);
        }
        visible
    }

    /// Fills the place of a page that is not drawn yet from the level that was last in view there.
    fn stand_in(&self, surface: &Surface, camera: Camera, tile: Size, wanted: Page) {
        let overlapping = || {
            self.held
                .iter()
                .filter_map(|(page, held)| Some((page, held, page.cells.intersection(wanted.cells)?)))
        };
        let level = overlapping().max_by_key(|(_, held, _)| held.used).map(|(page, ..)| page.level);
        for (page, held, shared) in overlapping().filter(|(page, ..)| Some(page.level) == level) {
            let cell = Size::new(
                held.texture.size().width / page.cells.width,
                held.texture.size().height / page.cells.height,
            );
            let (x, y) = (
                (shared.x - page.cells.x) * cell.width as i32,
                (shared.y - page.cells.y) * cell.height as i32,
            );
            let part = Rect::new(x, y, shared.width * cell.width, shared.height * cell.height);
            surface.draw_part(&held.texture, part, camera.area(shared, tile));
        }
    }

    fn evict(&mut self) {
        let unseen = |held: &Held| held.used != self.frame;
        let mut spare: u64 =
            self.held.values().filter(|held| unseen(held)).map(|held| held.texture.size().area()).sum();
        while spare > SPARE_PIXELS {
            let Some((&page, _)) = self.held.iter().min_by_key(|(_, held)| held.used) else { break };
            spare =
                spare.saturating_sub(self.held.remove(&page).map_or(0, |held| held.texture.size().area()));
            self.pager.iter_mut().for_each(|pager| pager.forget(page));
        }
    }
}

/// A whole map, standing still. A large one has hundreds of pages, so they are kept laid out together.
pub struct Overview {
    pages: Pages,
    whole: Texture,
    /// The map, its size, its cells' size and the room that `whole` was laid out for.
    layout: Option<(MapId, [Size; 3])>,
}

impl Overview {
    pub fn new(budget: f64) -> Self {
        Self { pages: Pages::new(budget), whole: Texture::new(Size::square(1)), layout: None }
    }

    /// `camera` must depend on nothing but the sizes of the map and the surface.
    pub fn draw(&mut self, app: &App, surface: &Surface, camera: Camera, map: &Arc<Map>) {
        let visible = self.pages.refresh(
            app,
            surface.size,
            camera,
            map,
            &SceneOptions::default().in_game(app.settings.in_game),
            Time::default(),
        );
        let (whole, layout) =
            (self.whole.surface(surface.size), (map.id, [map.size, map.tile_size, surface.size]));
        let afresh = self.layout.replace(layout) != Some(layout);
        if afresh {
            whole.clear(whole.area());
        }
        for page in visible {
            if let Some(held) =
                self.pages.held.get(&page).filter(|held| afresh || held.refreshed == self.pages.frame)
            {
                let area = camera.area(page.cells, map.tile_size);
                whole.clear(area);
                whole.draw(&held.texture, area);
            }
        }
        self.pages.evict();
        surface.draw(&self.whole, surface.area());
    }
}
