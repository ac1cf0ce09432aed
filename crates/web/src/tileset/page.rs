//! The page of the tileset in view, as the user has chosen to see it.

use crate::app::App;
use crate::browser::{is_phone_sized, window};
use crate::canvas::{Camera, stage};
use retile_editor::tiles::{Download, Paging};
pub use retile_editor::view::{Page, maker_sheets as sheets};
use retile_editor::view::{PageChoice, fitted_paging, readable_zoom};
use retile_model::{Size, TileId, Tileset};

/// The most tiles on a page of a sheet that is shown in its own layout.
const MOST_ON_A_PAGE: u32 = 4096;

/// A set's own width, unless the user has asked for other pages.
pub fn own_columns(app: &App, set: &Tileset) -> Option<u32> {
    set.columns.filter(|columns| !app.tileset.reflows && (1..=MOST_ON_A_PAGE).contains(columns))
}

/// On a phone the tiles are too small to carry their numbers, so those go between the rows.
pub fn has_captions(app: &App) -> bool {
    app.view.numbers && is_phone_sized()
}

/// The zoom under which the tileset in view does not open on a phone. Pages of as many as fit are readable anyway.
pub fn least_zoom(app: &App) -> Option<(u32, f64)> {
    let set = app.current_tileset().filter(|_| is_phone_sized())?;
    let is_fitted = app.settings.fit_pages && set.maker.is_none() && own_columns(app, set).is_none();
    (!is_fitted).then(|| (set.id.get(), readable_zoom(set.tile_size, window().device_pixel_ratio())))
}

pub fn choice(app: &App, set: &Tileset) -> PageChoice {
    let zoom = app.view.cameras.iter().find(|(id, _)| *id == set.id.get()).map(|(_, camera)| camera.zoom);
    let paging = match own_columns(app, set) {
        Some(columns) => {
            Paging::new(set.arrangement().places(), Size::new(columns, MOST_ON_A_PAGE / columns))
        }
        None if app.settings.fit_pages => {
            fitted_paging(set, app.stage.size(), zoom, window().device_pixel_ratio(), has_captions(app))
        }
        None => Paging::new(set.tiles.len(), Paging::USUAL),
    };
    let in_runs = own_columns(app, set).is_some();
    PageChoice {
        paging,
        in_runs,
        page: app.view.page,
        sheet: app.tileset.show_sheet,
        shapes: app.tileset.shapes,
    }
}

pub fn current(app: &App) -> Option<Page<'_>> {
    let page = app.current_tileset().map(|set| Page::new(app.document(), set, choice(app, set)))?;
    Some(if has_captions(app) { page.captioned() } else { page })
}

/// Turns to the page of a tile, and moves the view if that does not show it.
pub fn show_tile(app: &mut App, tile: TileId) {
    let Some((set, position)) = app.document().tilesets.locate(tile) else { return };
    (app.view.page, app.tileset.shapes) = (choice(app, set).page_of(set, position), None);
    move_camera(app, |page, camera, view| Some(camera.showing(page.rect_of(position)?, view)));
}

/// Moves a view that the user has zoomed or panned. A fitted one shows the whole page, and stays fitted.
pub fn move_camera(app: &mut App, to: impl Fn(&Page, Camera, Size) -> Option<Camera>) {
    let camera = stage::camera(app);
    let moved = current(app).and_then(|page| to(&page, camera, app.stage.size()));
    let is_zoomed = app.stage.least_zoom.is_some()
        || app
            .view
            .cameras
            .iter()
            .any(|(id, _)| app.current_tileset().is_some_and(|set| set.id.get() == *id));
    moved
        .filter(|moved| is_zoomed && *moved != camera)
        .into_iter()
        .for_each(|moved| stage::set_camera(app, moved));
}

/// The tiles in a row of the page in view.
pub fn columns(app: &App) -> u32 {
    current(app).map_or(1, |page| page.layout.columns)
}

/// The layout in which the tileset in view downloads: in the columns that its pages have.
pub fn download(app: &App) -> Option<Download> {
    let set = app.current_tileset()?;
    let is_paged = set.maker.is_none() && !app.tileset.show_sheet && app.tileset.shapes.is_none();
    let shown = (is_paged && own_columns(app, set).is_none()).then(|| columns(app));
    Some(Download::new(app.document(), set, shown))
}
