//! Splits the view of a map into pages, and knows which parts of which must be drawn again.

use crate::compositor::{reach, whole_reach};
use crate::{Compositor, MapOptions, MapPicture, Shown, Time};
use retile_model::{Bitmap, Layer, Map, Point, Project, Rect, Size};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const PAGE_PIXELS: u32 = 512;
/// Bounds the work of one page when cells are only a pixel or two.
const PAGE_CELLS: u32 = 96;
/// Past this many changed chunks, finding the very cells that changed takes longer than drawing them all.
const MOST_COMPARED: usize = 64;

/// A square of cells at one level of detail. Each level halves the cells' pixels, down to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Page {
    pub level: u8,
    pub cells: Rect,
}

#[derive(Default)]
struct Drawn {
    /// Cells changed since.
    dirty: Option<Rect>,
    shown: Shown,
}

/// The caller keeps the pages' pixels, and pastes in what [`Pager::refresh`] returns.
pub struct Pager {
    project: Project,
    map: Arc<Map>,
    options: MapOptions,
    reach: u32,
    compositors: FxHashMap<u8, Compositor>,
    drawn: FxHashMap<Page, Drawn>,
}

impl Pager {
    pub fn new(project: &Project, map: &Arc<Map>, options: &MapOptions) -> Self {
        Self {
            project: project.clone(),
            map: map.clone(),
            options: options.clone(),
            reach: whole_reach(project, map),
            compositors: FxHashMap::default(),
            drawn: FxHashMap::default(),
        }
    }

    /// Moves on to a later state. Returns false where the old pages are no use even as stand-ins.
    pub fn update(&mut self, project: &Project, map: &Arc<Map>, options: &MapOptions) -> bool {
        let old = self.map.clone();
        let same_grid = (old.id, old.size, old.tile_size) == (map.id, map.size, map.tile_size);
        let look = |layer: &Layer| (layer.id, layer.visible, layer.opacity);
        let same_look = self.project.tilesets.is_shared_with(&project.tilesets)
            && Arc::ptr_eq(&self.project.images, &project.images)
            && (old.background, old.drawing) == (map.background, map.drawing)
            && old.layers.iter().map(look).eq(map.layers.iter().map(look))
            && self.options == *options;
        if !(same_grid && same_look) {
            *self = Self::new(project, map, options);
            return same_grid;
        }
        if !Arc::ptr_eq(&old, map) {
            self.map = map.clone();
            self.project = project.clone();
            for (before, after) in old.layers.iter().zip(&map.layers) {
                let chunks = after.cells.unshared(&before.cells);
                if chunks.len() > MOST_COMPARED {
                    *self = Self::new(project, map, options);
                    return true;
                }
                for chunk in chunks {
                    let changed = || chunk.points().filter(|&at| before.cells.get(at) != after.cells.get(at));
                    let tiles = || changed().filter_map(|at| after.cells.get(at).tile);
                    self.reach = self.reach.max(reach(project, map, tiles));
                    self.soil(changed().map(|at| Rect::spanning(at, at)).reduce(union));
                }
                after.tints.unshared(&before.tints).into_iter().for_each(|chunk| self.soil(Some(chunk)));
            }
            map.shadows.unshared(&old.shadows).into_iter().for_each(|chunk| self.soil(Some(chunk)));
        }
        true
    }

    fn soil(&mut self, cells: Option<Rect>) {
        // One more than the reach, for table legs.
        let Some(cells) = cells.map(|cells| cells.grown(self.reach + 1)) else { return };
        for (page, drawn) in &mut self.drawn {
            if let Some(part) = page.cells.intersection(cells) {
                drawn.dirty = Some(drawn.dirty.map_or(part, |dirty| union(dirty, part)));
            }
        }
    }

    /// The coarsest level that still has a pixel for each one on screen, at `zoom` screen pixels a map pixel.
    pub fn level(&self, zoom: f64) -> u8 {
        let coarsest = self.map.tile_size.width.max(self.map.tile_size.height).next_power_of_two().ilog2();
        ((1.0 / zoom).log2().floor().max(0.0) as u32).min(coarsest) as u8
    }

    fn cell(&self, level: u8) -> Size {
        let Size { width, height } = self.map.tile_size;
        Size::new(width.div_ceil(1 << level), height.div_ceil(1 << level))
    }

    /// The size of a page's bitmap.
    pub fn pixels(&self, page: Page) -> Size {
        let cell = self.cell(page.level);
        Size::new(page.cells.width * cell.width, page.cells.height * cell.height)
    }

    /// The pages that cover some cells.
    pub fn pages(&self, cells: Rect, level: u8) -> Vec<Page> {
        let Some(cells) = cells.intersection(self.map.size.rect()) else { return Vec::new() };
        let cell = self.cell(level);
        let side = (PAGE_PIXELS / cell.width.max(cell.height)).clamp(1, PAGE_CELLS) as i32;
        let last = Point::new((cells.right() - 1) / side, (cells.bottom() - 1) / side);
        Rect::spanning(Point::new(cells.x / side, cells.y / side), last)
            .points()
            .filter_map(|at| {
                Rect::new(at.x * side, at.y * side, side as u32, side as u32)
                    .intersection(self.map.size.rect())
            })
            .map(|cells| Page { level, cells })
            .collect()
    }

    /// The cells of a page that are out of date.
    pub fn stale(&self, page: Page, time: Time) -> Option<Rect> {
        let Some(drawn) = self.drawn.get(&page) else { return Some(page.cells) };
        let moved_on =
            |(&id, &frame)| self.project.tilesets.tile(id).is_some_and(|tile| time.frame(tile) != frame);
        if drawn.shown.iter().any(moved_on) { Some(page.cells) } else { drawn.dirty }
    }

    /// When an animation on a page next changes its frame.
    pub fn next_change(&self, page: Page, time: Time) -> Option<u64> {
        let tiles = self.drawn.get(&page)?.shown.keys().filter_map(|&id| self.project.tilesets.tile(id));
        tiles.filter_map(|tile| time.next_change(tile)).min()
    }

    /// Draws what is out of date, and says where in the page's bitmap it goes.
    pub fn refresh(&mut self, page: Page, time: Time) -> Option<(Point, Bitmap)> {
        let (cells, cell) = (self.stale(page, time)?, self.cell(page.level));
        let pixel = |x: i32, y: i32| Point::new(x * cell.width as i32, y * cell.height as i32);
        let area = Rect::at(
            pixel(cells.x, cells.y),
            Size::new(cells.width * cell.width, cells.height * cell.height),
        );
        let drawn = self.drawn.entry(page).or_default();
        drawn.dirty = None;
        if cells == page.cells {
            drawn.shown.clear();
        }
        let options = MapOptions { cell: Some(cell), ..self.options.clone() };
        let picture = MapPicture::with_reach(&self.project, &self.map, &options, time, self.reach);
        let bitmap = self.compositors.entry(page.level).or_default().draw(&picture, area, &mut drawn.shown);
        Some((pixel(cells.x - page.cells.x, cells.y - page.cells.y), bitmap))
    }

    /// To be called when the caller drops a page's pixels.
    pub fn forget(&mut self, page: Page) {
        self.drawn.remove(&page);
    }
}

fn union(a: Rect, b: Rect) -> Rect {
    let last = Point::new(a.right().max(b.right()) - 1, a.bottom().max(b.bottom()) - 1);
    Rect::spanning(Point::new(a.x.min(b.x), a.y.min(b.y)), last)
}
