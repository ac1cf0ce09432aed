//! The cell where the game starts: its marker on the map, and its controls in the inspector.

use super::doors;
use super::space::Space;
use crate::app::App;
use crate::app::view::Tab;
use crate::canvas::Area;
use crate::ui::{El, button, el, row, tool};
use retile_editor::maps::{Lattice, game_start};
use retile_model::{Map, MapId, Point, Rect};

const COLOUR: &str = "#5cff7a";
/// The marker's height in CSS pixels is that of a cell, within these bounds, so that it is seen at any zoom.
const FLAG_HEIGHT: (f64, f64) = (16.0, 40.0);

pub fn draw_marker(app: &App, space: Space, map: &Map) {
    // The switch for objects hides the marker too, but a map without objects does not offer that switch.
    let is_wanted = app.settings.objects || app.map.objects.index().all().is_empty();
    let Some(cell) = map.start.filter(|_| is_wanted && app.map.play.is_none()) else { return };
    // The start belongs to no layer, so it does not move with the active one's offset.
    let (space, surface) = (Space { lattice: Lattice::new(map), ..space }, space.surface);
    space.outline_cells(Rect::spanning(cell, cell), COLOUR);
    let (x, y) = space.cell(cell).at(0.5, 0.5);
    let height = (0.7 * space.cell_width()).clamp(FLAG_HEIGHT.0, FLAG_HEIGHT.1) * surface.ratio;
    let flag = Area { x, y: y - height, width: 0.7 * height, height };
    let corners = [(0.0, 1.0), (0.0, 0.0), (1.0, 0.27), (0.0, 0.54)];
    surface.context.begin_path();
    surface.trace(&mut corners.map(|(across, down)| flag.at(across, down)).into_iter(), false);
    surface.outline_path(COLOUR);
    surface.fill_path(COLOUR);
    surface.font(11.0, "system-ui, sans-serif", COLOUR);
    surface.write("Start", (x, y + 10.0 * surface.ratio), 80.0 * surface.ratio);
}

/// The start of the game that the map in view belongs to.
fn start(app: &App) -> Option<(MapId, Point)> {
    game_start(app.document(), app.current_map()?)
}

pub fn fields(id: MapId) -> El {
    let text = move |app: &App| match start(app) {
        Some((map, Point { x, y })) if map == id => format!("The game starts at {x}, {y}."),
        Some((map, _)) => format!("The game starts on “{}”.", Tab::Map(map).name(app.document())),
        None => "No start is set on this map.".to_owned(),
    };
    let show = tool("pin", "Show the start", "").shown(|app| start(app).is_some()).click(|app| {
        start(app).into_iter().for_each(|(map, cell)| doors::visit(app, map, cell));
    });
    let clear = tool("trash", "Clear the start", "")
        .shown(|app| app.current_map().is_some_and(|map| map.start.is_some()))
        .click(move |app| app.editor.set_start(id, None));
    let set = button("walk", "Start the game at the marked cell")
        .enabled(|app| app.map.pinned.is_some())
        .attr("title", "Click a cell first")
        .click(move |app| app.editor.set_start(id, app.map.pinned));
    el("div.stack.tight").child(row(vec![el("span.grow").text_of(text), show, clear])).child(set)
}
