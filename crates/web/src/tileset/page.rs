//! Which tiles of the set in view are on the page, and where.

use crate::app::App;
use crate::canvas::tile_grid::Layout;
use crate::ui::runtime::window;
use retile_editor::tiles::Paging;
use retile_model::maker::Slot;
use retile_model::{Cut, Size, Tile, Tileset};
use retile_render::Sprite;
use std::ops::Range;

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
}

fn slot_of(tile: &Tile) -> Option<Slot> {
    tile.attributes.maker.as_ref()?.slot()
}

/// An RPG Maker set has a page for each sheet. Empty for other sets.
pub fn sheets(set: &Tileset) -> Vec<(Option<Slot>, Range<usize>)> {
    let mut end = 0;
    let runs = set.maker.iter().flat_map(|_| set.tiles.chunk_by(|a, b| slot_of(a) == slot_of(b)));
    runs.map(|run| {
        end += run.len();
        (slot_of(&run[0]), end - run.len()..end)
    })
    .collect()
}

pub fn gap(tile: Size) -> u32 {
    (tile.width.max(tile.height) / 24).max(1)
}

fn paging(app: &App, set: &Tileset) -> Paging {
    if !app.settings.fit_pages {
        return Paging::new(set.tiles.len(), Paging::USUAL);
    }
    let (ratio, tile) = (window().device_pixel_ratio(), set.tile_size);
    let readable = f64::from((32 / tile.width.max(tile.height)).max(1)) * ratio;
    let zoom = app
        .view
        .cameras
        .iter()
        .find(|(id, _)| *id == set.id.get())
        .map_or(readable, |(_, camera)| camera.zoom.max(0.5));
    let room = |pixels: u32| ((f64::from(pixels) - 24.0 * ratio) / zoom) as u32;
    let (view, gap) = (app.stage.size(), gap(tile));
    Paging::fitting(
        set.tiles.len(),
        Size::new(room(view.width), room(view.height)),
        Size::new(tile.width + gap, tile.height + gap),
    )
}

impl<'a> Page<'a> {
    pub fn current(app: &'a App) -> Option<Self> {
        let set = app.current_tileset()?;
        let (tile, sheets) = (set.tile_size, sheets(set));
        let layout = |columns: u32, count: usize| Layout { columns, count, tile, margin: 0, gap: gap(tile) };
        let page = |layout: Layout, positions, pages| Self {
            set,
            layout,
            positions,
            pages,
            shapes: None,
            cut: None,
            size: layout.size(),
        };
        let image = set
            .cut
            .filter(|_| app.tileset.show_sheet)
            .and_then(|cut| Some((cut, app.project().image(cut.image)?.size()?)));
        let shapes = app
            .tileset
            .shapes
            .and_then(|id| app.project().tilesets.tile(id))
            .and_then(|tile| Some((tile, tile.autotile?)));
        Some(if let Some((tile, style)) = shapes {
            let count = usize::from(style.shapes());
            let pages = if sheets.is_empty() { paging(app, set).pages() } else { sheets.len() };
            Self { shapes: Some(tile), ..page(layout(if count > 16 { 8 } else { 4 }, count), 0..0, pages) }
        } else if let Some((cut, size)) = image {
            let layout = Layout {
                margin: cut.margin,
                gap: cut.spacing,
                ..layout(cut.grid(size, tile).width, set.tiles.len())
            };
            Self { cut: Some(cut), size, ..page(layout, 0..set.tiles.len(), 1) }
        } else if let Some((slot, positions)) = sheets.get(app.view.page).or(sheets.last()) {
            page(layout(slot.map_or(16, Slot::columns), positions.len()), positions.clone(), sheets.len())
        } else {
            let paging = paging(app, set);
            let positions = paging.positions(app.view.page.min(paging.pages() - 1));
            let places = set.tiles.len().min(paging.grid().area() as usize).max(1);
            let columns = paging.grid().width.min(places as u32);
            Self {
                size: layout(columns, places).size(),
                ..page(layout(columns, positions.len()), positions, paging.pages())
            }
        })
    }

    pub fn of_position(app: &App, set: &Tileset, position: usize) -> usize {
        sheets(set)
            .iter()
            .position(|(_, positions)| positions.contains(&position))
            .unwrap_or_else(|| paging(app, set).page_of(position))
    }

    pub fn tile(&self, index: usize) -> Option<&'a Tile> {
        self.shapes.or_else(|| self.set.tiles[self.positions.clone()].get(index))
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
        if self.shapes.is_some() { index } else { self.positions.start + index + 1 }
    }
}
