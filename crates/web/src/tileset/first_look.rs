//! A large tileset's first page, to pan and zoom while the rest of its file is read.

use super::page::{Page, choice};
use super::page_view::FIT_LIMIT;
use crate::app::App;
use crate::canvas::stage::{self, Scene};
use crate::canvas::tile_grid::TileGrid;
use crate::ui::El;

fn page(app: &App) -> Option<Page<'_>> {
    let look = app.first_look()?;
    look.tileset().map(|set| Page::new(&look.document, set, choice(app, set)))
}

pub fn first_look() -> El {
    let size = |app: &App| page(app).map(|page| page.size).unwrap_or_default();
    let mut grid = TileGrid::default();
    stage::stage(Scene::for_looking("The first page", size, FIT_LIMIT), move |app, surface, camera| {
        let Some(page) = page(app) else { return };
        grid.draw(app, surface, camera, page.layout, &|index| page.sprite(index));
    })
}
