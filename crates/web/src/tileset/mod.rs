//! A tileset in the window: its pages, its inspector and its editors.

mod actions;
mod animation;
mod animation_table;
mod attributes;
mod collision;
mod collision_fields;
mod confirming;
mod current;
mod frame_sources;
mod frames;
mod grid;
mod images;
mod inspector;
mod maker;
mod new_terrain;
mod page;
mod page_pointer;
mod page_view;
pub mod picker;
mod pixels;
mod previews;
mod terrains;
mod toolbar;
mod width;

pub use actions::{delete_tileset, menu, new_tileset};
pub use collision::{KEYS as COLLISION_KEYS, keep as keep_shapes};
use current::select;
pub use page::{columns, download};
pub use pixels::KEYS as PIXEL_KEYS;
use previews::describe_colour;
pub use toolbar::KEYS as PAGE_KEYS;

use crate::app::App;
use crate::ui::{El, grouped};
use retile_model::{TileId, TilesetId};

pub fn settle(app: &mut App, changed: bool) {
    animation::settle(app);
    settle_page(app, changed);
    collision::settle(app);
}

fn settle_page(app: &mut App, changed: bool) {
    let document = app.editor.document();
    if changed {
        app.tileset.marking.take_if(|terrain| terrain.find(app.editor.document()).is_none());
        app.tileset.selection.retain(document);
        app.tileset.shapes = app.tileset.shapes.filter(|&id| document.tilesets.tile(id).is_some());
        app.tileset.pixels.take_if(|pixels| {
            document.tilesets.tile(pixels.tile).and_then(|tile| tile.picture(pixels.frame)).is_none()
        });
    }
    app.stage.least_zoom = page::least_zoom(app);
    let Some(set) = app.current_tileset() else { return };
    let in_set =
        |id: &TileId| app.document().tilesets.locate(*id).is_some_and(|(owner, _)| owner.id == set.id);
    let tile = app.view.tile.filter(in_set).or(set.tiles.first().map(|tile| tile.id));
    // Until the stage has a size, the page count is not known.
    if app.stage.size().area() > 0 {
        let (choice, position) = (
            page::choice(app, set),
            tile.and_then(|id| app.document().tilesets.locate(id)).map(|(_, at)| at),
        );
        let is_fitted = app.settings.fit_pages && page::own_columns(app, set).is_none();
        let is_refitted = is_fitted && set.maker.is_none() && app.tileset.bookmark.is_repaged(choice.paging);
        if set.maker.is_none() {
            let place = position.map(|position| choice.arrangement(set).place_of(position));
            app.view.page = app.tileset.bookmark.page(choice.paging, app.view.page, place);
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
    } else if app.tileset.collision.is_some() {
        collision::document()
    } else {
        vec![toolbar::above(), width::offer(), page_view::view(id), toolbar::below()]
    }
}

pub fn inspector(app: &App, id: TilesetId) -> Vec<El> {
    if app.tileset.pixels.is_some() {
        pixels::inspector()
    } else if app.tileset.collision.is_some() {
        collision_fields::inspector()
    } else {
        inspector::sections(id)
    }
}

pub fn status(app: &App) -> String {
    if let Some(editor) = &app.tileset.collision {
        return editor.tools.tool().hint().to_owned();
    }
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
