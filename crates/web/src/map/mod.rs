//! A map in the window: its view, tools, inspector and dialogs.

mod beside;
mod codes;
mod doors;
mod inspector;
mod layer_details;
mod layers;
mod object_inspector;
mod object_overlay;
mod object_tools;
mod overlays;
mod pages;
mod parallax;
mod properties;
mod selection;
mod space;
mod structures;
mod terrains;
mod toolbar;
mod view;
mod walk;

pub use beside::show_beside;
pub use inspector::inspector;
pub use object_tools::KEYS as OBJECT_KEYS;
pub use properties::{delete_map, duplicate_map, new_map};
pub use toolbar::KEYS;
pub use walk::{KEYS as WALK_KEYS, release_key};

use crate::app::App;
use crate::ui::{El, el};
use retile_editor::Editor;
use retile_editor::maps::link_name;
use retile_editor::maps::{
    HeldArrows, LayerRow, ObjectTool, ObjectTools, RightButton, Tool, Tools, Walk, layer_rows, main_exit,
    main_tileset,
};
use retile_model::scene::Scene;
use retile_model::{MapId, Point, Rect, Size, Stamp};
use std::sync::Arc;

const RIGHT_BUTTONS: [(RightButton, &str); 3] = [
    (RightButton::Pick, "Picks"),
    (RightButton::Erase, "Erases"),
    (RightButton::Overlay, "Places the overlay"),
];

pub struct State {
    pub tools: Tools,
    /// No tool is in hand: a drag pans, and a click shows a cell in the inspector.
    looking: bool,
    /// The tool in hand is one of `objects` rather than of `tools`.
    on_objects: bool,
    pub objects: ObjectTools,
    /// What the picture of the map in view covers, with what that was worked out from.
    bounds: Rect,
    measured: Option<(Arc<Scene>, Size, Size)>,
    /// The maps that doors have led away from, the latest last.
    trail: Vec<MapId>,
    /// The map that is shown beside the one being edited.
    beside: Option<MapId>,
    /// The layers of the map in view, as their panel lists them.
    layer_rows: Vec<LayerRow>,
    hover: Option<Point>,
    /// The cell that the inspector shows while the pointer is elsewhere.
    pinned: Option<Point>,
    /// How much the layers other than the active one are dimmed, in per cent.
    dim: u8,
    /// Whether the palette chooses the right button's overlay tile rather than the brush.
    picking_overlay: bool,
    walk: Option<Walk>,
    arrows: HeldArrows,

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
            on_objects: false,
            objects: ObjectTools::default(),
            bounds: Rect::default(),
            measured: None,
            trail: Vec::new(),
            beside: None,
            layer_rows: Vec::new(),
            hover: None,
            pinned: None,
            dim: 0,
            picking_overlay: false,
            walk: None,
            arrows: HeldArrows::default(),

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
        (!self.looking && !self.on_objects && self.walk.is_none()).then_some(self.tools.tool)
    }

    fn object_tool(&self) -> Option<ObjectTool> {
        (!self.looking && self.on_objects && self.walk.is_none()).then_some(self.objects.tool())
    }

    /// Takes up the tool that edits cells.
    fn take_tile_tool(&mut self) {
        (self.looking, self.on_objects, self.walk, self.objects.layer) = (false, false, None, None);
    }

    /// Takes back the gesture under way.
    pub fn cancel(&mut self, editor: &mut Editor) {
        self.tools.cancel(editor);
        self.objects.cancel(editor);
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

/// Puts a stamp from a palette in hand.
fn take_stamp(app: &mut App, stamp: Stamp) {
    if app.map.object_tool().is_some() {
        app.map.objects.tile =
            stamp.cells.iter().copied().find(|cell| cell.tile.is_some()).unwrap_or_default();
        return app.map.objects.choose(ObjectTool::Tile);
    } else if std::mem::take(&mut app.map.picking_overlay) {
        app.map.tools.overlay = stamp;
    } else {
        app.map.tools.paint_with(stamp);
    }
    app.map.take_tile_tool();
}

pub fn settle(app: &mut App) {
    let Some(map) = app.current_map().cloned() else { return };
    let (project, state) = (app.editor.document(), &mut app.map);
    state.tools.aim(map.id, app.view.layer);
    state.tools.follow_document(project);
    state.objects.follow(project, map.id);
    state.layer_rows = layer_rows(project, map.id);
    let scene = project.scene(map.id);
    if !state
        .measured
        .replace((scene.clone(), map.size, map.tile_size))
        .is_some_and(|old| Arc::ptr_eq(&old.0, scene) && (old.1, old.2) == (map.size, map.tile_size))
    {
        state.bounds = view::bounds(project, &map);
    }
    state.beside.take_if(|id| project.map(*id).is_none());
    state.trail.retain(|id| project.map(*id).is_some());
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
    vec![
        toolbar::options(),
        el("div.bench").child(toolbar::tools()).child(view::view(id)).child(beside::pane()),
        toolbar::below(),
    ]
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
        (None, true) => match app.map.objects.hovered().and_then(|it| main_exit(it.object())) {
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
