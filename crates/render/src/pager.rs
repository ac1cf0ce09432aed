//! Splits the view of a map into pages, and knows which parts of which must be drawn again.

use crate::compositor::has_same_tiles;
use crate::list::{DrawList, Step};
use crate::picture::rescaled;
use crate::{Compositor, MapOptions, MapPicture, Shown, Time, reach};
use retile_model::{Bitmap, Content, Document, Layer, Layout, Map, Point, Rect, Size};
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
    /// The cells that have changed since the page was drawn.
    dirty: Option<Rect>,
    shown: Shown,
}

/// The caller keeps the pages' pixels, and pastes in what [`Pager::refresh`] returns.
pub struct Pager {
    document: Document,
    map: Arc<Map>,
    options: MapOptions,
    list: Arc<DrawList>,
    reach: u32,
    compositors: FxHashMap<u8, Compositor>,
    drawn: FxHashMap<Page, Drawn>,
}

impl Pager {
    /// Pages are made of tile-sized squares of layout pixels, which are the cells only on an orthogonal map.
    pub fn new(document: &Document, map: &Arc<Map>, options: &MapOptions) -> Self {
        Self {
            document: document.clone(),
            map: map.clone(),
            options: options.clone(),
            list: Arc::new(DrawList::new(document, map, options)),
            reach: reach::of_map(document, map),
            compositors: FxHashMap::default(),
            drawn: FxHashMap::default(),
        }
    }

    /// The area that the map covers, in layout pixels.
    pub fn bounds(&self) -> Rect {
        self.list.bounds
    }

    /// Moves on to a later state. Returns false where the old pages are no use even as stand-ins.
    pub fn update(&mut self, document: &Document, map: &Arc<Map>, options: &MapOptions) -> bool {
        let (old, old_list) = (self.map.clone(), self.list.clone());
        let same_grid = (old.id, old.size, old.tile_size) == (map.id, map.size, map.tile_size);
        let is_marked = same_grid
            && old.drawing == map.drawing
            && old.tile_layers().map(|layer| layer.id).eq(map.tile_layers().map(|layer| layer.id))
            && has_same_tiles(&self.document, document)
            && self.mark_changes(document, map, options).is_some();
        if !is_marked {
            *self = Self::new(document, map, options);
        }
        same_grid && (old_list.layout, old_list.bounds) == (self.list.layout, self.list.bounds)
    }

    /// Marks what an edit has changed. `None` where it is better to start afresh.
    fn mark_changes(&mut self, document: &Document, map: &Arc<Map>, options: &MapOptions) -> Option<()> {
        let (old, same_options) = (self.map.clone(), self.options == *options);
        if same_options && Arc::ptr_eq(&old, map) {
            return Some(());
        }
        (self.document, self.map, self.options) = (document.clone(), map.clone(), options.clone());
        if !(same_options && has_same_list(&old, map)) {
            let list = DrawList::new(document, map, options);
            list.changes(&self.list)?.into_iter().for_each(|area| self.mark(area));
            self.list = Arc::new(list);
        }
        for (before, after) in old.tile_layers().zip(map.tile_layers()) {
            let (before, after) = (before.tiles()?, after.tiles()?);
            let chunks = Some(after.cells.unshared(&before.cells)).filter(|it| it.len() <= MOST_COMPARED)?;
            for chunk in chunks {
                let changed = || chunk.points().filter(|&at| before.cells.get(at) != after.cells.get(at));
                let tiles = || changed().filter_map(|at| after.cells.get(at).tile);
                self.reach = self.reach.max(reach::of_tiles(document, map, tiles));
                let cells = changed().map(|at| Rect::spanning(at, at)).reduce(Rect::union);
                let shaded = u32::from(map.has_wall_shadows());
                cells.into_iter().for_each(|cells| self.mark_cells(cells.grown(shaded)));
            }
            after.tints.unshared(&before.tints).into_iter().for_each(|chunk| self.mark_cells(chunk));
        }
        map.shadows.unshared(&old.shadows).into_iter().for_each(|chunk| self.mark_cells(chunk));
        Some(())
    }

    fn mark_cells(&mut self, cells: Rect) {
        let (list, tile) = (self.list.clone(), self.map.tile_size);
        let margin = reach::margin(&self.map, self.reach);
        let (right, bottom) = (cells.right() - 1, cells.bottom() - 1);
        let corners = [(cells.x, cells.y), (right, cells.y), (cells.x, bottom), (right, bottom)];
        for step in &list.steps {
            let Step::Cells(step) = step else { continue };
            let place =
                |(x, y)| Rect::at((list.layout.cell_origin(Point::new(x, y)) + step.offset).rounded(), tile);
            self.mark(corners.map(place).into_iter().fold(place(corners[0]), Rect::union).grown(margin));
            // A bush that is painted under an event changes the whole width of its feet.
            let in_bushes = step.events.iter().filter(|it| it.bush.is_some_and(|(at, _)| cells.contains(at)));
            in_bushes.for_each(|event| self.mark(event.bounds));
        }
    }

    /// Notes that some of the layout's pixels are out of date.
    fn mark(&mut self, area: Rect) {
        let cells = self.squares(area);
        for (page, drawn) in &mut self.drawn {
            if let Some(part) = page.cells.intersection(cells) {
                drawn.dirty = Some(drawn.dirty.map_or(part, |dirty| dirty.union(part)));
            }
        }
    }

    /// The tile-sized squares that cover some of the layout's pixels.
    fn squares(&self, area: Rect) -> Rect {
        rescaled(area, self.map.tile_size, Size::square(1))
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

    /// The side of a page and the side of a bundle, in cells.
    fn sides(&self, level: u8) -> (u32, u32) {
        let cell = self.cell(level);
        let most = (PAGE_PIXELS / cell.width.max(cell.height)).max(1);
        let page = most.min(PAGE_CELLS);
        (page, most - most % page)
    }

    /// Small pages share one bitmap, called a bundle. Returns a page's bundle, and the page's pixels within it.
    pub fn bundle(&self, page: Page) -> (Page, Rect) {
        let (one, side, cell) =
            (Size::square(1), Size::square(self.sides(page.level).1), self.cell(page.level));
        let whole = rescaled(rescaled(page.cells, side, one), one, side);
        let cells = whole.intersection(self.squares(self.list.bounds)).unwrap_or(page.cells);
        (Page { cells, ..page }, rescaled(page.cells.moved(Point::default() - cells.origin()), one, cell))
    }

    /// The pages that cover some cells.
    pub fn pages(&self, cells: Rect, level: u8) -> Vec<Page> {
        let all = self.squares(self.list.bounds);
        let Some(cells) = cells.intersection(all) else { return Vec::new() };
        let side = Size::square(self.sides(level).0);
        rescaled(cells, side, Size::square(1))
            .points()
            .filter_map(|at| rescaled(Rect::spanning(at, at), Size::square(1), side).intersection(all))
            .map(|cells| Page { level, cells })
            .collect()
    }

    /// The cells of a page that are out of date.
    pub fn stale(&self, page: Page, time: Time) -> Option<Rect> {
        let Some(drawn) = self.drawn.get(&page) else { return Some(page.cells) };
        let moved_on =
            |(&id, &frame)| self.document.tilesets.tile(id).is_some_and(|tile| time.frame(tile) != frame);
        if drawn.shown.iter().any(moved_on) { Some(page.cells) } else { drawn.dirty }
    }

    /// When an animation on a page next changes its frame.
    pub fn next_change(&self, page: Page, time: Time) -> Option<u64> {
        let tiles = self.drawn.get(&page)?.shown.keys().filter_map(|&id| self.document.tilesets.tile(id));
        tiles.filter_map(|tile| time.next_change(tile)).min()
    }

    /// Draws what is out of date, and says where in the page's bitmap it goes.
    pub fn refresh(&mut self, page: Page, time: Time) -> Option<(Point, Bitmap)> {
        let (cells, cell) = (self.stale(page, time)?, self.cell(page.level));
        let (area, whole) =
            (rescaled(cells, Size::square(1), cell), rescaled(page.cells, Size::square(1), cell));
        let drawn = self.drawn.entry(page).or_default();
        drawn.dirty = None;
        if cells == page.cells {
            drawn.shown.clear();
        }
        let picture =
            MapPicture::of_list(&self.document, &self.map, self.list.clone(), Some(cell), time, self.reach);
        // The last squares may reach past the picture's edge.
        let part = area.intersection(picture.frame())?;
        let mut bitmap =
            self.compositors.entry(page.level).or_default().draw_in_layout(&picture, part, &mut drawn.shown);
        if part != area {
            bitmap = bitmap.crop(Rect { x: area.x - part.x, y: area.y - part.y, ..area });
        }
        Some((area.origin() - whole.origin(), bitmap))
    }

    /// Call this after dropping a page's pixels.
    pub fn forget(&mut self, page: Page) {
        self.drawn.remove(&page);
    }
}

/// Whether two states of a map have the same draw list. A list of objects that both share is not looked into.
fn has_same_list(old: &Map, new: &Map) -> bool {
    let frame = |map: &Map| {
        (Layout::new(map), map.render_order, map.image_origin(), map.background, map.path.is_empty())
    };
    let look = |it: &Layer| (it.id, it.visible, it.opacity, it.offset, it.tint, it.blend, it.in_game_only);
    let is_alike = |(old, new): (&Layer, &Layer)| {
        look(old) == look(new)
            && match (&old.content, &new.content) {
                (Content::Tiles(_), Content::Tiles(_)) => true,
                (Content::Group(old), Content::Group(new)) => old.len() == new.len(),
                (old, new) => old == new,
            }
    };
    frame(old) == frame(new)
        && old.layers.len() == new.layers.len()
        && old.all_layers().zip(new.all_layers()).all(is_alike)
}
