//! Going through a door, and back.

use crate::app::App;
use crate::app::view::Tab;
use crate::canvas::stage;
use crate::ui::{El, button};
use retile_editor::maps::{Lattice, link_name};
use retile_model::scene::Exit;
use retile_model::{MapId, Point};

/// Shows another map with a cell in the middle, and remembers the way back.
pub fn visit(app: &mut App, id: MapId, cell: Point) {
    let Some(map) = app.project().map(id) else { return };
    let middle = Lattice::new(map, app.document().scene(id)).centre(cell);
    let from = app.current_map().map(|map| map.id);
    app.map.trail.extend(from.filter(|from| *from != id));
    stage::prepare_camera(app, id.get(), (middle.x(), middle.y()));
    if Tab::Map(id).is_hidden(app.project()) {
        app.attempt(|editor| editor.set_map_hidden(id, false));
    }
    app.show(Tab::Map(id));
    app.map.pinned = Some(cell);
}

pub fn go_through(app: &mut App, exit: &Exit) {
    let target = app.document().map_finder()(&exit.map).map(|map| map.id);
    match target {
        Some(id) => visit(app, id, exit.cell),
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
            .map(|&id| format!("Back to {} (Alt+Left)", Tab::Map(id).name(app.project())))
            .unwrap_or_default()
    };
    button("left", "Back").attr_of("title", title).shown(|app| !app.map.trail.is_empty()).click(back)
}
