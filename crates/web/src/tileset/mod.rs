//! A tileset in the window: its pages, its inspector and its editors.

mod actions;
mod animation;
mod animation_table;
mod attributes;
mod confirming;
mod frame_sources;
mod grid;
mod images;
mod inspector;
mod maker;
mod page;
mod page_pointer;
mod page_view;
pub mod picker;
mod pixels;
mod terrains;
mod toolbar;

pub use actions::{delete_tileset, new_tileset};
pub use pixels::KEYS as PIXEL_KEYS;
pub use toolbar::KEYS as PAGE_KEYS;

use crate::app::App;
use crate::ui::{El, grouped};
use retile_editor::maps::TerrainChoice;
use retile_editor::tiles::{FlagMode, PixelEditor, Selection};
use retile_editor::view::Bookmark;
use retile_model::{Point, Rgb, Rgba, Tile, TileId, TilesetId};

#[derive(Default)]
pub struct State {
    pub selection: Selection,
    /// Goes up when the selection changes.
    selection_stamp: u32,
    /// Shows the source image with its grid, instead of pages.
    show_sheet: bool,
    /// Shows an image's tiles on pages like any others, rather than in its own layout.
    reflows: bool,
    bookmark: Bookmark,
    /// Whether a click or a tap adds to the selection.
    selects_several: bool,
    /// The position that Ctrl and the arrows have moved to, without selecting it.
    cursor: Option<usize>,
    /// The terrain whose marks are shown and painted.
    marking: Option<TerrainChoice>,
    onion_skin: bool,
    pub palette: picker::Options,
    /// The autotile whose shapes are shown.
    shapes: Option<TileId>,
    flags: Option<FlagMode>,
    /// The place on the page under the pointer.
    hover: Option<usize>,
    /// The pixel under the pointer, within its tile, and its colour before any key.
    pixel: Option<(Point, Rgba)>,
    drag: Option<page_pointer::Drag>,
    picking_key: bool,
    pub pixels: Option<PixelEditor>,
    /// The tileset that pickers show.
    pub picker_set: Option<TilesetId>,
    images: images::Form,
    animation: animation::Form,
}

impl State {
    /// Ends what belongs to the tileset in view.
    pub fn leave(&mut self) {
        (self.show_sheet, self.reflows, self.picking_key, self.bookmark, self.cursor, self.marking) =
            Default::default();
        (self.shapes, self.flags, self.hover, self.pixel, self.drag, self.pixels) = Default::default();
    }
}

fn select(app: &mut App, selection: Selection) {
    if selection.tiles() != app.tileset.selection.tiles() {
        app.tileset.selection_stamp += 1;
    }
    app.view.tile = selection.tiles().last().copied();
    app.tileset.selection = selection;
}

/// Selects tiles, and turns to the page of the first.
fn reveal(app: &mut App, tiles: &[TileId]) {
    select(app, tiles.iter().copied().collect());
    app.tileset.cursor = None;
    tiles.first().into_iter().for_each(|&tile| page::show_tile(app, tile));
}

/// The tile in the inspector.
fn current_tile(app: &App) -> Option<&Tile> {
    app.project().tilesets.tile(app.view.tile?)
}

/// `Tile 12`.
fn current_title(app: &App) -> String {
    let place = app.view.tile.and_then(|id| app.project().tilesets.locate(id));
    place.map(|(_, position)| format!("Tile {}", position + 1)).unwrap_or_default()
}

pub fn settle(app: &mut App, changed: bool) {
    animation::settle(app);
    let project = app.editor.project();
    if changed {
        app.tileset.marking.take_if(|terrain| terrain.find(app.editor.document()).is_none());
        app.tileset.selection.retain(project);
        app.tileset.shapes = app.tileset.shapes.filter(|&id| project.tilesets.tile(id).is_some());
        app.tileset.pixels.take_if(|pixels| {
            project.tilesets.tile(pixels.tile).and_then(|tile| tile.picture(pixels.frame)).is_none()
        });
    }
    let Some(set) = app.current_tileset() else { return };
    let in_set =
        |id: &TileId| app.project().tilesets.locate(*id).is_some_and(|(owner, _)| owner.id == set.id);
    let tile = app.view.tile.filter(in_set).or(set.tiles.first().map(|tile| tile.id));
    // Until the stage has a size, the page count is not known.
    if app.stage.size().area() > 0 {
        let (choice, position) =
            (page::choice(app, set), tile.and_then(|id| app.project().tilesets.locate(id)).map(|(_, at)| at));
        let is_fitted = app.settings.fit_pages && page::own_columns(app, set).is_none();
        let is_refitted = is_fitted && set.maker.is_none() && app.tileset.bookmark.is_repaged(choice.paging);
        if set.maker.is_none() {
            app.view.page = app.tileset.bookmark.page(choice.paging, app.view.page, position);
        }
        app.view.page = app.view.page.min(page::current(app).map_or(0, |page| page.pages - 1));
        if is_refitted {
            crate::canvas::stage::centre(app);
        }
    }
    if tile.is_none_or(|tile| !app.tileset.selection.contains(tile)) {
        select(app, tile.into_iter().collect());
    }
}

pub fn document(app: &App, id: TilesetId) -> Vec<El> {
    if app.tileset.pixels.is_some() {
        pixels::document()
    } else {
        vec![toolbar::above(), page_view::view(id), toolbar::below()]
    }
}

pub fn inspector(app: &App, id: TilesetId) -> Vec<El> {
    if app.tileset.pixels.is_some() { pixels::inspector() } else { inspector::sections(id) }
}

fn describe_colour(colour: Rgba) -> String {
    match colour[3] {
        0 => "transparent".to_owned(),
        255 => Rgb::of(colour).to_string(),
        alpha => format!("{}, alpha {alpha}", Rgb::of(colour)),
    }
}

fn css_colour(colour: Rgba) -> String {
    format!("{}{:02x}", Rgb::of(colour), colour[3])
}

/// The tiles in a row of the page in view.
pub fn columns(app: &App) -> u32 {
    page::current(app).map_or(1, |page| page.layout.columns)
}

/// The columns on the screen, where the user has chosen other pages than the set would get by itself.
pub fn chosen_columns(app: &App) -> Option<u32> {
    let set = app
        .current_tileset()
        .filter(|set| set.maker.is_none() && !app.tileset.show_sheet && app.tileset.shapes.is_none())?;
    (app.tileset.reflows || (set.columns.is_none() && app.settings.fit_pages)).then(|| columns(app))
}

pub fn status(app: &App) -> String {
    let Some(page) = page::current(app) else { return String::new() };
    let pixel =
        app.tileset.pixel.map(|(at, colour)| format!("{}, {} · {}", at.x, at.y, describe_colour(colour)));
    let count = page.set.tiles.len();
    let pointed = match (app.tileset.hover, pixel) {
        _ if app.tileset.picking_key => "Click the colour to make transparent. Esc cancels.".to_owned(),
        _ if app.tileset.marking.is_some() => {
            "Click or drag over the corners and edges that show the terrain. The right button clears them."
                .to_owned()
        }
        _ if app.tileset.selects_several => {
            format!("{} selected · Tap tiles to add or remove them.", app.tileset.selection.tiles().len())
        }
        (Some(index), Some(pixel)) => format!(
            "{} {} · {pixel}",
            if page.shapes.is_some() { "Shape" } else { "Tile" },
            page.number(index)
        ),
        (_, Some(pixel)) => pixel,
        _ => format!(
            "{} {} · {} px",
            grouped(count),
            if count == 1 { "tile" } else { "tiles" },
            page.set.tile_size
        ),
    };
    let flags = app.tileset.flags.filter(|_| !app.tileset.picking_key && app.tileset.pixels.is_none());
    flags.map(|mode| format!("{} · {pointed}", mode.hint())).unwrap_or(pointed)
}
