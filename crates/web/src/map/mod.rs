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
pub use properties::{delete_map, duplicate_map, new_map};
pub use toolbar::KEYS;
pub use walk::{KEYS as WALK_KEYS, release_key};

use crate::app::App;
use crate::ui::{El, el};
use retile_editor::maps::{Anchor, HeldArrows, RightButton, Tool, Tools, Walk, main_tileset};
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
    arrows: HeldArrows,
    anchor: Anchor,
    parallax_preview: parallax::Preview,
    /// The map that the palette was last set for.
    palette_map: Option<MapId>,
}

impl Default for State {
    fn default() -> Self {
        let mut tools = Tools::new(seed());
        tools.automatic_layers = true;
        Self {
            tools,
            looking: true,
            hover: None,
            pinned: None,
            dim: 0,
            picking_overlay: false,
            walk: None,
            arrows: HeldArrows::default(),
            anchor: Anchor::default(),
            parallax_preview: parallax::Preview::default(),
            palette_map: None,
        }
    }
}

impl State {
    /// The cell that the inspector describes.
    fn inspected(&self) -> Option<Point> {
        self.hover.or(self.pinned)
    }

    /// `None` while looking around or walking.
    fn tool_in_hand(&self) -> Option<Tool> {
        (!self.looking && self.walk.is_none()).then_some(self.tools.tool)
    }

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
    state.tools.aim(map.id, app.view.layer);
    state.tools.follow(project);
    app.view.layer = state.tools.active_layer(project);
    state.pinned.take_if(|at| !map.size.rect().contains(*at));
    state.tools.right_button = RIGHT_BUTTONS[app.settings.right_button % RIGHT_BUTTONS.len()].0;
    state.tools.code =
        state.tools.code.and_then(|id| project.code(id)).or(project.codes().next()).map(|code| code.id);
    state.walk.take_if(|walk| walk.map != map.id);
    state.walk.iter_mut().for_each(|walk| walk.follow(app.editor.document()));
    if state.palette_map.replace(map.id) != Some(map.id) {
        app.tileset.picker_set = main_tileset(project, &map).or(app.tileset.picker_set);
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
