//! A map in the window: its view, tools, inspector and dialogs.

mod codes;
mod inspector;
mod layers;
mod overlays;
mod pages;
mod parallax;
mod properties;
mod selection;
mod structures;
mod toolbar;
mod view;
mod walk;

pub use inspector::inspector;
pub use properties::{delete_map, new_map};
pub use toolbar::KEYS;
pub use walk::{KEYS as WALK_KEYS, release_key};

use crate::app::App;
use crate::ui::{El, el};
use retile_editor::maps::{Anchor, RightButton, Tools, Walk};
use retile_model::{Layer, MapId, Point, Stamp};

const RIGHT_BUTTONS: [(RightButton, &str); 3] = [
    (RightButton::Pick, "Picks"),
    (RightButton::Erase, "Erases"),
    (RightButton::Overlay, "Places the overlay"),
];

pub struct State {
    pub tools: Tools,
    /// No tool is in hand: a drag pans, and a click shows a cell in the inspector.
    looking: bool,
    hover: Option<Point>,
    /// The cell that the inspector shows while the pointer is elsewhere.
    pinned: Option<Point>,
    /// How much the layers other than the active one are dimmed, in per cent.
    dim: u8,
    /// Whether the palette chooses the right button's overlay tile rather than the brush.
    picking_overlay: bool,
    walk: Option<Walk>,
    /// The arrow keys that are down: left, up, right, down.
    arrows: [bool; 4],
    anchor: Anchor,
    theatre: parallax::Theatre,
    /// The map that the palette was last set for.
    aimed: Option<MapId>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            tools: Tools::new(seed()),
            looking: true,
            hover: None,
            pinned: None,
            dim: 0,
            picking_overlay: false,
            walk: None,
            arrows: [false; 4],
            anchor: Anchor::default(),
            theatre: parallax::Theatre::default(),
            aimed: None,
        }
    }
}

impl State {
    /// Ends what belongs to the map in view.
    pub fn leave(&mut self) {
        (self.hover, self.pinned, self.walk) = (None, None, None);
        self.tools.hover(None);
    }
}

fn seed() -> u64 {
    js_sys::Math::random().to_bits()
}

fn active_layer(app: &App) -> Option<&Layer> {
    app.current_map()?.layer(app.view.layer?)
}

/// Puts a stamp from a palette in hand.
fn take_stamp(app: &mut App, stamp: Stamp) {
    if std::mem::take(&mut app.map.picking_overlay) {
        app.map.tools.overlay = stamp;
    } else {
        app.map.tools.paint_with(stamp);
    }
    (app.map.looking, app.map.walk) = (false, None);
}

pub fn settle(app: &mut App) {
    let Some(map) = app.current_map().cloned() else { return };
    let (project, state) = (app.editor.project(), &mut app.map);
    app.view.layer = app.view.layer.and_then(|id| map.layer(id)).or(map.layers.first()).map(|layer| layer.id);
    state.tools.aim(map.id, app.view.layer);
    state.tools.right_button = RIGHT_BUTTONS[app.settings.right_button % RIGHT_BUTTONS.len()].0;
    state.tools.code =
        state.tools.code.and_then(|id| project.code(id)).or(project.codes().next()).map(|code| code.id);
    state.walk.take_if(|walk| walk.map != map.id);
    if state.aimed.replace(map.id) != Some(map.id) {
        let first_tile =
            || map.layers.iter().find_map(|layer| layer.cells.filled().find_map(|(_, cell)| cell.tile));
        let used = || Some(project.tilesets.locate(first_tile()?)?.0.id);
        app.tileset.picker_set = map.tilesets.first().copied().or_else(used).or(app.tileset.picker_set);
    }
}

pub fn document(id: MapId) -> Vec<El> {
    vec![toolbar::options(), el("div.bench").child(toolbar::tools()).child(view::view(id)), toolbar::below()]
}

pub fn tree_groups() -> Vec<El> {
    vec![structures::tree_group(), codes::tree_group(), parallax::tree_group()]
}

pub fn status(app: &App) -> String {
    let Some(map) = app.current_map() else { return String::new() };
    let place = app.map.hover.map_or_else(
        || format!("{} cells of {} px", map.size, map.tile_size),
        |at| format!("Cell {}, {}", at.x, at.y),
    );
    let hint = match (&app.map.walk, app.map.looking) {
        (Some(_), _) => "Walk with the arrow keys; click to jump to a cell.",
        (None, true) => "Drag to pan. Pick a tile from the palette to paint.",
        (None, false) => app.map.tools.tool.hint(),
    };
    format!("{place} · {hint}")
}
