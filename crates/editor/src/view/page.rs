//! Which tiles of a set are on the page in view, and where. Pages and positions count from 0.

use super::camera::Camera;
use super::layout::Layout;
use crate::tiles::{Paging, Selection};
use retile_model::maker::Slot;
use retile_model::{Arrangement, Cut, Document, Rect, Size, Tile, TileId, Tileset};
use retile_render::Sprite;
use std::ops::Range;

/// The screen's pixels between its edge and a page that is moved into view.
const PADDING: f64 = 12.0;
/// The CSS pixels that a tile needs on a phone.
const READABLE_SIDE: f64 = 28.0;

/// What the user has chosen to see of a tileset.
#[derive(Clone, Copy, Debug)]
pub struct PageChoice {
    pub paging: Paging,
    /// Whether the pages show the set's runs, so that `paging` counts places rather than tiles.
    pub in_runs: bool,
    pub page: usize,
    /// The source image with its grid, in place of pages.
    pub sheet: bool,
    /// The autotile whose shapes are shown in place of pages.
    pub shapes: Option<TileId>,
}

pub struct Page<'a> {
    pub set: &'a Tileset,
    pub layout: Layout,
    /// The positions in the set of the page's tiles.
    pub positions: Range<usize>,
    pub pages: usize,
    /// Set where the page is one autotile's shapes.
    pub shapes: Option<&'a Tile>,
    /// Set where the page is the source image.
    pub cut: Option<Cut>,
    /// The room that the page takes, which is the same for a short last page.
    pub size: Size,
    arrangement: Arrangement,
    /// The place in `arrangement` at which the page starts.
    first: usize,
}

fn slot_of(tile: &Tile) -> Option<Slot> {
    tile.attributes.maker.as_ref()?.slot()
}

/// An RPG Maker set has a page for each sheet. Empty for other sets.
pub fn maker_sheets(set: &Tileset) -> Vec<(Option<Slot>, Range<usize>)> {
    let mut end = 0;
    let runs = set.maker.iter().flat_map(|_| set.tiles.chunk_by(|a, b| slot_of(a) == slot_of(b)));
    runs.map(|run| {
        end += run.len();
        (slot_of(&run[0]), end - run.len()..end)
    })
    .collect()
}

/// Pages that fill a view at a zoom or, with none, at one where the tiles are easy to see. `density` is the
/// screen's pixels for each CSS pixel.
pub fn fitted_paging(
    set: &Tileset,
    view: Size,
    zoom: Option<f64>,
    density: f64,
    is_captioned: bool,
) -> Paging {
    let tile = set.tile_size;
    let readable = f64::from((32 / tile.width.max(tile.height).max(1)).max(1)) * density;
    let zoom = zoom.map_or(readable, |zoom| zoom.max(0.5));
    let room = |pixels: u32| ((f64::from(pixels) - 24.0 * density) / zoom) as u32;
    let layout = Layout::spaced(1, 1, tile);
    let place = if is_captioned { layout.captioned() } else { layout }.step();
    Paging::fitting(set.tiles.len(), Size::new(room(view.width), room(view.height)), place)
}

/// The least zoom at which a finger can tell tiles apart. It is whole where it enlarges, so that pixels stay crisp.
pub fn readable_zoom(tile: Size, density: f64) -> f64 {
    let exact = READABLE_SIDE * density / f64::from(tile.width.max(tile.height).max(1));
    if exact > 1.0 { exact.ceil() } else { exact }
}

impl PageChoice {
    pub fn arrangement(self, set: &Tileset) -> Arrangement {
        if self.in_runs { set.arrangement() } else { Arrangement::plain(set.tiles.len()) }
    }

    /// The page that holds a position.
    pub fn page_of(self, set: &Tileset, position: usize) -> usize {
        let sheet = maker_sheets(set).iter().position(|(_, positions)| positions.contains(&position));
        sheet.unwrap_or_else(|| self.paging.page_of(self.arrangement(set).place_of(position)))
    }
}

impl<'a> Page<'a> {
    pub fn new(project: &'a Document, set: &'a Tileset, choice: PageChoice) -> Self {
        let (tile, sheets, paging) = (set.tile_size, maker_sheets(set), choice.paging);
        let layout = |columns: u32, count: usize| Layout::spaced(columns, count, tile);
        let pages = if sheets.is_empty() { paging.pages() } else { sheets.len() };
        let page = |layout: Layout, positions: Range<usize>| Self {
            set,
            layout,
            arrangement: Arrangement::plain(set.tiles.len()),
            first: positions.start,
            positions,
            pages,
            shapes: None,
            cut: None,
            size: layout.size(),
        };
        let image =
            set.cut.filter(|_| choice.sheet).and_then(|cut| Some((cut, project.image(cut.image)?.size()?)));
        let autotile = choice.shapes.and_then(|id| project.tilesets.tile(id));
        if let Some(tile) = autotile.filter(|tile| tile.autotile.is_some()) {
            let count = usize::from(tile.shapes());
            Self { shapes: Some(tile), ..page(layout(if count > 16 { 8 } else { 4 }, count), 0..0) }
        } else if let Some((cut, size)) = image {
            let (columns, count) = (cut.grid(size, tile).width, set.tiles.len());
            let layout = Layout { columns, count, tile, margin: cut.margin, gap: cut.spacing };
            Self { cut: Some(cut), size, pages: 1, ..page(layout, 0..count) }
        } else if let Some((slot, positions)) = sheets.get(choice.page).or(sheets.last()) {
            page(layout(slot.map_or(16, Slot::columns), positions.len()), positions.clone())
        } else {
            let (arrangement, shown) =
                (choice.arrangement(set), paging.positions(choice.page.min(pages - 1)));
            let places = arrangement.places().min(paging.grid().area() as usize).max(1);
            let columns = paging.grid().width.min(places as u32);
            let positions = arrangement.position_from(shown.start)..arrangement.position_from(shown.end);
            let size = layout(columns, places).size();
            Self { size, arrangement, first: shown.start, ..page(layout(columns, shown.len()), positions) }
        }
    }

    /// Makes room above each tile for its number. The source image stays as it is.
    pub fn captioned(self) -> Self {
        if self.cut.is_some() {
            return self;
        }
        let (old, layout) = (self.layout, self.layout.captioned());
        let rows = self.size.height.div_ceil(old.step().height);
        let size = Layout { count: (rows * layout.columns) as usize, ..layout }.size();
        Self { layout, size, ..self }
    }

    fn tiles(&self) -> &'a [Tile] {
        &self.set.tiles[self.positions.clone()]
    }

    /// The position in the set of the tile in a place of the page. `None` for a gap.
    pub fn position(&self, index: usize) -> Option<usize> {
        self.arrangement.position_at(self.first + index).filter(|at| self.positions.contains(at))
    }

    /// The position of the first tile at or after a place of the page.
    pub fn position_from(&self, index: usize) -> usize {
        self.arrangement.position_from(self.first + index)
    }

    /// The place of the tile at a position of the set, if it is on this page.
    pub fn index_of(&self, position: usize) -> Option<usize> {
        self.positions.contains(&position).then(|| self.arrangement.place_of(position) - self.first)
    }

    pub fn tile(&self, index: usize) -> Option<&'a Tile> {
        self.shapes.or_else(|| self.set.tiles.get(self.position(index)?))
    }

    pub fn shape(&self, index: usize) -> Option<u8> {
        self.shapes.map(|_| index as u8)
    }

    /// At frame 0.
    pub fn sprite(&self, index: usize) -> Option<Sprite> {
        let icon = Sprite::icon(self.tile(index)?);
        Some(Sprite { shape: self.shape(index).unwrap_or(icon.shape), ..icon })
    }

    /// Tiles count from 1; shapes from 0, as RPG Maker has them.
    pub fn number(&self, index: usize) -> usize {
        if self.shapes.is_some() { index } else { self.position_from(index) + 1 }
    }

    /// The pixels of the page that the tile at a position of the set takes, if it is on this page.
    pub fn rect_of(&self, position: usize) -> Option<Rect> {
        Some(self.layout.rect(self.layout.place(self.index_of(position)?)))
    }

    /// The position after or before `from`. From a tile of another page, the step enters this page instead.
    pub fn step(&self, from: Option<usize>, forwards: bool) -> Option<usize> {
        match from.filter(|from| self.positions.contains(from) || self.shapes.is_some()) {
            Some(from) if forwards => Some(from + 1).filter(|next| *next < self.set.tiles.len()),
            Some(from) => from.checked_sub(1),
            None if forwards => self.positions.clone().next(),
            None => self.positions.clone().next_back(),
        }
    }

    /// The camera, moved to the first tile if it shows less than half of any. A short last page leaves much of its
    /// room empty.
    pub fn showing_tiles(&self, camera: Camera, view: Size) -> Camera {
        let shows = |camera: Camera| {
            let middle = camera.content((f64::from(view.width) / 2.0, f64::from(view.height) / 2.0));
            let is_seen = |index: usize| {
                let (x, y) = self.layout.area(camera, self.layout.place(index)).at(0.5, 0.5);
                (0.0..f64::from(view.width)).contains(&x) && (0.0..f64::from(view.height)).contains(&y)
            };
            self.layout.index(self.layout.place_at(middle)).is_some()
                || self.layout.visible(camera, view).into_iter().any(is_seen)
        };
        let tries = [camera, Camera { y: PADDING, ..camera }, Camera { x: PADDING, y: PADDING, ..camera }];
        tries.into_iter().find(|&camera| shows(camera)).unwrap_or(tries[2])
    }

    /// How many selected tiles the user may not know of: those of other pages or, where the view shows none
    /// of them, all.
    pub fn unseen(&self, selection: &Selection, camera: Camera, view: Size) -> usize {
        let is_selected = |tile: &Tile| selection.contains(tile.id);
        let visible = self.layout.visible(camera, view);
        let any_seen = visible
            .into_iter()
            .filter_map(|index| self.set.tiles.get(self.position(index)?))
            .any(is_selected);
        let here = self.tiles().iter().filter(|tile| any_seen && is_selected(tile)).count();
        selection.tiles().len() - here
    }
}

/// The tile that the user is at, so that its page can be found again when zooming or resizing the window
/// changes how many tiles a page holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bookmark {
    /// The paging and the page when it was last asked.
    last: Option<(Paging, usize)>,
    position: usize,
}

impl Bookmark {
    /// Whether pages held other tiles when it was last asked.
    pub fn is_repaged(&self, paging: Paging) -> bool {
        self.last.is_some_and(|last| last.0.grid() != paging.grid())
    }

    /// The page to show in place of `page`. `selected` is the position of the tile in the inspector.
    pub fn page(&mut self, paging: Paging, mut page: usize, selected: Option<usize>) -> usize {
        if self.is_repaged(paging) && self.last.is_some_and(|last| last.1 == page) {
            page = paging.page_of(self.position);
        }
        let positions = paging.positions(page);
        let mut candidates = selected.into_iter().chain([self.position]);
        self.position = candidates.find(|at| positions.contains(at)).unwrap_or(positions.start);
        self.last = Some((paging, page));
        page
    }
}
