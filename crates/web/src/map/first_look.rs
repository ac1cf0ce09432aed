//! A game's first map, to pan and zoom while the rest of the game opens.

use super::pages::Pages;
use super::{space, view};
use crate::app::App;
use crate::canvas::stage::{self, Scene};
use crate::ui::{El, el, hint};
use retile_model::{Rect, Size};
use retile_render::SceneOptions;

fn bounds(app: &App) -> Rect {
    app.first_look().map(|look| view::bounds(&look.document, &look.map)).unwrap_or_default()
}

pub fn first_look() -> El {
    let scene = Scene {
        label: "The first map",
        camera: 0,
        content: |app| bounds(app).size(),
        fit_limit: view::FIT_LIMIT,
        pointer: |_, _| {},
        pans: |_, _| true,
        cursor: |_| "grab",
    };
    let mut pages = Pages::new(view::BUDGET_MS);
    let stage = stage::stage(scene, move |app, surface, camera| {
        let (Some(look), bounds) = (app.first_look(), bounds(app)) else { return };
        surface.checker(camera.area(bounds.size().rect(), Size::square(1)));
        let options = SceneOptions::default().in_game(app.settings.in_game);
        let camera = space::from_picture(camera, bounds);
        // It stands still, since the game needs the cores more.
        pages.draw(app, surface, camera, &look.map, &options, app.clock.time());
    });
    let name = |app: &App| app.first_look().map(|look| look.map.name.clone()).unwrap_or_default();
    let header = el("header")
        .children(vec![el("h2.clip").text_of(name), hint("Look around while the other maps are opened.")]);
    el("main.first-look").children(vec![header, stage])
}
