//! Keeps a map's drawn pages in canvases, and brings them up to date within a budget each frame.

use crate::app::App;
use crate::browser::now;
use crate::canvas::{Camera, Surface, Texture};
use crate::ui::runtime::request_frame;
use retile_model::{Map, OrderBy, Rect, Size};
use retile_render::{MapOptions, Page, Pager, Time};
use rustc_hash::FxHashMap;
use std::rc::{Rc, Weak};
use std::sync::Arc;

/// The pixels kept beyond those in view.
const SPARE_PIXELS: u64 = 24 << 20;
/// More pages than this take too long to draw one by one in every frame.
const MOST_APART: usize = 256;

struct Held {
    /// The texture of the page's bundle. `part` is where the page lies in it.
    texture: Rc<Texture>,
    part: Rect,
    /// The frames in which the page was last shown and last refreshed.
    used: u32,
    refreshed: u32,
}

/// The pages in view on one canvas, where only those that change are drawn again.
struct Together {
    texture: Texture,
    camera: Camera,
}

#[derive(Default)]
pub struct Pages {
    pager: Option<Pager>,
    held: FxHashMap<Page, Held>,
    /// A canvas for each small page would make thousands, which take the browser long to free.
    bundles: FxHashMap<Page, Weak<Texture>>,
    /// See [`Pages::aside`].
    is_aside: bool,
    together: Option<Together>,
    frame: u32,
    /// Milliseconds of each frame that may go to drawing pages.
    pub budget: f64,
    /// Whether the budget was enough for all that was in view, when it was last drawn.
    is_complete: bool,
}

impl Pages {
    pub fn new(budget: f64) -> Self {
        Self { budget, ..Self::default() }
    }

    /// Makes the pages of a side picture, which wait while a frame is late. Its camera stands still, so it
    /// always pays to keep the pages together.
    pub fn aside(budget: f64) -> Self {
        Self { is_aside: true, ..Self::new(budget) }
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
        options: &MapOptions,
        time: Time,
    ) -> Option<u64> {
        let visible = self.refresh(app, surface.size, camera, map, options, time);
        if self.is_aside || visible.len() > MOST_APART {
            self.draw_together(surface, camera, map.tile_size, &visible);
        } else {
            self.together = None;
            visible.iter().for_each(|&page| self.draw_page(surface, camera, map.tile_size, page));
        }
        self.evict();
        let pager = self.pager.as_ref()?;
        visible.iter().filter_map(|&page| pager.next_change(page, time)).min()
    }

    fn draw_together(&mut self, surface: &Surface, camera: Camera, tile: Size, visible: &[Page]) {
        let (texture, is_current) = match self.together.take() {
            Some(old) => {
                let is_current = old.camera == camera && old.texture.size() == surface.size;
                (old.texture, is_current)
            }
            None => (Texture::new(surface.size), false),
        };
        let whole = texture.surface(surface.size);
        if !is_current {
            whole.clear(whole.area());
        }
        for &page in visible {
            if !is_current {
                self.draw_page(&whole, camera, tile, page);
            } else if self.held.get(&page).is_some_and(|held| held.refreshed == self.frame) {
                whole.clear(camera.area(page.cells, tile));
                self.draw_page(&whole, camera, tile, page);
            }
        }
        surface.draw(&texture, surface.area());
        self.together = Some(Together { texture, camera });
    }

    fn draw_page(&self, surface: &Surface, camera: Camera, tile: Size, page: Page) {
        match self.held.get(&page) {
            Some(held) => surface.draw_part(&held.texture, held.part, camera.area(page.cells, tile)),
            None => self.stand_in(surface, camera, tile, page),
        }
    }

    /// Brings as many of the pages in view up to date as the budget allows, and returns them all.
    fn refresh(
        &mut self,
        app: &App,
        view: Size,
        camera: Camera,
        map: &Arc<Map>,
        options: &MapOptions,
        time: Time,
    ) -> Vec<Page> {
        // A first frame has the layout to do, and the objects to list. Later ones must draw, or a drag would lag.
        let may_wait = self.is_aside || self.pager.is_none();
        let pager = self.pager.get_or_insert_with(|| Pager::new(app.document(), map, options));
        if !pager.update(app.document(), map, options) {
            self.held.clear();
            self.bundles.clear();
            self.together = None;
        }
        self.frame += 1;
        let visible = pager.pages(camera.visible(view, map.tile_size), pager.level(camera.zoom));
        // Edited pages go first, then what has waited longest, so that no page starves behind an animation.
        let urgency = |page: Page, cells: Rect| {
            if cells == page.cells { 1 + self.held.get(&page).map_or(0, |held| held.refreshed) } else { 0 }
        };
        let mut stale: Vec<(u32, Page)> = visible
            .iter()
            .filter_map(|&page| Some((urgency(page, pager.stale(page, time)?), page)))
            .collect();
        stale.order_by(|&(urgency, _)| urgency);
        let deadline = now() + self.budget;
        self.is_complete = true;
        for (_, page) in stale {
            if now() > deadline || (may_wait && app.clock.is_late()) {
                self.is_complete = false;
                request_frame();
                break;
            }
            let held = self.held.entry(page).or_insert_with(|| {
                let (bundle, part) = pager.bundle(page);
                let shared = self.bundles.entry(bundle).or_default();
                let texture = shared.upgrade().unwrap_or_else(|| Rc::new(Texture::new(pager.pixels(bundle))));
                *shared = Rc::downgrade(&texture);
                Held { texture, part, used: 0, refreshed: 0 }
            });
            held.refreshed = self.frame;
            pager
                .refresh(page, time)
                .into_iter()
                .for_each(|(at, bitmap)| held.texture.put(&bitmap, at + held.part.origin()));
        }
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
            let cell = Size::new(held.part.width / page.cells.width, held.part.height / page.cells.height);
            let (x, y) = (
                (shared.x - page.cells.x) * cell.width as i32,
                (shared.y - page.cells.y) * cell.height as i32,
            );
            let part = Rect::new(x, y, shared.width * cell.width, shared.height * cell.height)
                .moved(held.part.origin());
            surface.draw_part(&held.texture, part, camera.area(shared, tile));
        }
    }

    fn evict(&mut self) {
        let unseen = |held: &Held| held.used != self.frame;
        let mut spare: u64 =
            self.held.values().filter(|held| unseen(held)).map(|held| held.part.size().area()).sum();
        while spare > SPARE_PIXELS {
            let Some((&page, _)) = self.held.iter().min_by_key(|(_, held)| held.used) else { break };
            spare = spare.saturating_sub(self.held.remove(&page).map_or(0, |held| held.part.size().area()));
            self.pager.iter_mut().for_each(|pager| pager.forget(page));
        }
    }
}
