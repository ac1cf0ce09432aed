//! A second map, shown beside the one that is being edited.

use super::pages::Pages;
use super::space;
use crate::app::App;
use crate::app::view::Tab;
use crate::canvas::{Camera, canvas};
use crate::ui::{El, button, el, tool};
use retile_model::{MapId, Size};
use retile_render::{MapOptions, map_bounds};

pub fn show_beside(app: &mut App, id: MapId) {
    app.map.beside = Some(id);
    if app.current_map().is_none() {
        app.show(Tab::Map(id));
    }
}

fn swap(app: &mut App) {
    let current = app.current_map().map(|map| map.id);
    std::mem::replace(&mut app.map.beside, current).into_iter().for_each(|id| app.show(Tab::Map(id)));
}

pub fn pane() -> El {
    let mut pages = Pages::new(3.0);
    let picture = canvas("canvas", "The map beside", move |app, surface| {
        let Some(map) = app.document().maps.iter().find(|map| Some(map.id) == app.map.beside) else { return };
        let bounds = map_bounds(app.document(), map);
        let camera = Camera::fitted(bounds.size(), surface.size, 12.0, 4.0);
        surface.checker(camera.area(bounds.size().rect(), Size::square(1)));
        let options = MapOptions::default().in_game(app.settings.in_game);
        app.clock.wake_at(pages.draw(
            app,
            surface,
            space::from_picture(camera, bounds),
            map,
            &options,
            app.clock.time(),
        ));
    });
    let name = el("b.grow.clip")
        .text_of(|app| app.map.beside.map_or("", |id| Tab::Map(id).name(app.document())).to_owned());
    let bar = el("div.toolbar").children([
        name,
        button("pencil", "Edit this one").class("plain").click(swap),
        tool("close", "Close the map beside", "").click(|app| app.map.beside = None),
    ]);
    el("div.beside")
        .shown(|app| app.map.beside.is_some())
        .child(bar)
        .child(el("div.grow").child(picture.on("dblclick", |app, _| swap(app))))
}
