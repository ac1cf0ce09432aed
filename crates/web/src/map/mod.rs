//! A map in the window: its view, tools, inspector and dialogs.

mod beside;
mod codes;
mod doors;
pub mod from_picture;
mod inspector;
mod layer_details;
mod layer_dragging;
mod layers;
mod object_inspector;
pub mod object_overlay;
pub mod object_tools;
mod overlays;
mod pages;
mod parallax;
pub mod play;
mod projection;
mod properties;
pub mod references;
mod selection;
pub mod space;
mod sprites;
mod start;
mod state;
mod structures;
mod terrains;
mod toolbar;
mod types;
mod view;

use crate::app::map::RIGHT_BUTTONS;
pub use beside::show_beside;
pub use doors::visit;
pub use inspector::inspector;
pub use object_tools::KEYS as OBJECT_KEYS;
pub use pages::Pages;
pub use properties::{delete_map, duplicate_map, new_map};
pub use toolbar::KEYS;

use crate::app::App;
use crate::ui::menu::{Item, item};
use crate::ui::{El, el};
use retile_editor::maps::{ObjectTool, Tool, layer_rows, link_name, main_tileset};
use retile_model::MapId;
use retile_render::map_bounds;

pub fn settle(app: &mut App) {
    let Some(map) = app.current_map().cloned() else { return };
    let (document, state) = (app.editor.document(), &mut app.map);
    state.tools.aim(map.id, app.view.layer);
    state.tools.follow(document);
    state.objects.follow(document, map.id);
    state.tools.highlighted = state.objects.layer;
    state.layer_rows = layer_rows(document, map.id);
    state.bounds = map_bounds(document, &map);
    state.beside.take_if(|id| document.map(*id).is_none());
    state.picking.take_if(|picking| picking.revision != app.revisions.project || state.play.is_some());
    state.trail.retain(|id| document.map(*id).is_some());
    app.view.layer = state.tools.active_layer(document);
    // A tile that was just picked must not slide from under the pointer, so the cell gives way only on the map.
    state.cell_leads = state.play.is_none() && (state.looking || (state.cell_leads && state.hover.is_none()));
    state.pinned.take_if(|at| !map.size.rect().contains(*at));
    state.tools.right_button = RIGHT_BUTTONS[app.settings.right_button % RIGHT_BUTTONS.len()].0;
    state.tools.code =
        state.tools.code.and_then(|id| document.code(id)).or(document.codes().next()).map(|code| code.id);
    if state.palette_map.replace(map.id) != Some(map.id) {
        app.tileset.picker_set = main_tileset(document, &map).or(app.tileset.picker_set);
    }
}

pub fn document(id: MapId) -> Vec<El> {
    vec![
        toolbar::options(),
        el("div.bench").child(toolbar::tools()).child(view::view(id)).child(beside::pane()),
        toolbar::below(),
    ]
}

pub fn tree_groups() -> Vec<El> {
    vec![types::tree_group(), structures::tree_group(), codes::tree_group(), parallax::tree_group()]
}

pub fn additions() -> [Item; 3] {
    [
        item("code", "New code…", codes::new_code),
        item("folder", "New code group…", codes::new_group),
        item("parallax", "New parallax preset", parallax::new_preset),
    ]
}

/// The commands whose buttons show only with some tool in hand, or in some projects.
pub fn tucked_commands(app: &App) -> Vec<Item> {
    let place = |(tool, symbol, _): (ObjectTool, &'static str, &str)| {
        item(symbol, &format!("Object tool: {}", tool.name()), move |app| object_tools::choose(app, tool))
    };
    let others = [
        item("code", Tool::Code.name(), |app| app.choose_tool(Some(Tool::Code))).keys("O"),
        item("structure", "Save as structure…", structures::ask_save),
    ];
    let tools = others.into_iter().chain(object_tools::TOOLS.map(place));
    tools.chain(types::commands(app)).chain(layers::commands(app)).collect()
}

pub fn status(app: &App) -> String {
    let Some(map) = app.current_map() else { return String::new() };
    let place = app.map.hover.map_or_else(
        || format!("{} cells of {} px", map.size, map.tile_size),
        |at| format!("Cell {}, {}", at.x, at.y),
    );
    let hint = match (&app.map.play, app.map.looking) {
        (Some(play), _) if play.game.has_story() => {
            "Walk with the arrow keys or a click, and talk with Enter. Shift-click jumps to a cell."
        }
        (Some(_), _) => "Walk with the arrow keys; click to jump to a cell.",
        (None, true) => match app.map.objects.hovered().and_then(|it| doors::opened_by_click(it.object())) {
            Some(exit) => &format!(
                "Click to go to “{}”. The right button selects the door.",
                link_name(app.document(), &exit.map)
            ),
            None => "Drag to pan. Pick a tile from the palette to paint.",
        },
        (None, false) => app.map.object_tool().map_or(app.map.tools.tool.hint(), ObjectTool::hint),
    };
    format!("{place} · {hint}")
}
