//! Going through a door, and back.

use crate::app::App;
use crate::app::view::Tab;
use crate::canvas::stage;
use crate::ui::{El, button};
use retile_editor::maps::{Lattice, link_name, main_exit};
use retile_model::{Exit, Layout, MapId, Object, Point};

/// Shows another map with a cell in the middle, and remembers the way back.
pub fn show_cell(app: &mut App, id: MapId, cell: Point, zoom: f64) {
    let Some(map) = app.document().map(id) else { return };
    let middle = Lattice::new(map).centre(cell);
    let from = app.current_map().map(|map| map.id);
    app.map.trail.extend(from.filter(|from| *from != id));
    stage::prepare_camera(app, id.get(), (middle.x(), middle.y()), zoom);
    if Tab::Map(id).is_hidden(app.document()) {
        app.run(|app| app.editor.set_map_hidden(id, false));
    }
    app.show(Tab::Map(id));
    app.map.pinned = Some(cell);
}

/// Jumps to a map at its own zoom. The map in view may be a blank or tiny one, whose zoom would not suit it.
pub fn visit(app: &mut App, id: MapId, cell: Point) {
    let size = app.document().map(id).map(|map| Layout::new(map).pixel_size());
    show_cell(app, id, cell, stage::camera_of(app, id.get(), size.unwrap_or_default()).zoom);
}

/// The exit that a click on an object goes through. Someone who offers travel is selected instead, to be read.
pub fn opened_by_click(object: &Object) -> Option<&Exit> {
    main_exit(object).filter(|_| !retile_story::offers::talks(object))
}

pub fn go_through(app: &mut App, exit: &Exit) {
    let target = app.document().map_finder()(&exit.map).map(|map| map.id);
    match target {
        Some(id) => show_cell(app, id, exit.cell, stage::camera(app).zoom),
        None => app.say(&format!(
            "This door leads to “{}”, which is not open.",
            link_name(app.document(), &exit.map)
        )),
    }
}

pub fn back(app: &mut App) {
    app.map.trail.pop().into_iter().for_each(|id| app.show(Tab::Map(id)));
}

pub fn back_button() -> El {
    let title = |app: &App| {
        app.map
            .trail
            .last()
            .map(|&id| format!("Back to {} (Alt+Left)", Tab::Map(id).name(app.document())))
            .unwrap_or_default()
    };
    button("left", "Back").attr_of("title", title).shown(|app| !app.map.trail.is_empty()).click(back)
}
