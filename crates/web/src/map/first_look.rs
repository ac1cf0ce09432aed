//! A game's first map, to pan and zoom while the rest of the game opens.

use super::pages::Pages;
use super::{space, view};
use crate::app::App;
use crate::app::first_look::FirstLook;
use crate::canvas::stage::{self, Scene};
use crate::ui::El;
use retile_model::{Rect, Size};
use retile_render::SceneOptions;

fn bounds(app: &App) -> Rect {
    app.first_look().and_then(|look| Some(view::bounds(&look.document, look.map()?))).unwrap_or_default()
}

pub fn first_look() -> El {
    let scene = Scene::for_looking("The first map", |app| bounds(app).size(), view::FIT_LIMIT);
    let mut pages = Pages::new(view::BUDGET_MS);
    stage::stage(scene, move |app, surface, camera| {
        let (Some(map), bounds) = (app.first_look().and_then(FirstLook::map), bounds(app)) else { return };
        surface.checker(camera.area(bounds.size().rect(), Size::square(1)));
        let options = SceneOptions::default().in_game(app.settings.in_game);
        let camera = space::from_picture(camera, bounds);
        // It stands still, since the game needs the cores more.
        pages.draw(app, surface, camera, map, &options, app.clock.time());
    })
}
