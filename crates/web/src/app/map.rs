//! The state of the map editor.

use super::play::Play;
use retile_editor::Editor;
use retile_editor::maps::{LayerRow, ObjectTool, ObjectTools, RightButton, Tool, Tools};
use retile_model::{MapId, Owner, Point, Position, Rect};

pub const RIGHT_BUTTONS: [(RightButton, &str); 3] = [
    (RightButton::Pick, "Picks"),
    (RightButton::Erase, "Erases"),
    (RightButton::Overlay, "Places the overlay"),
];

#[derive(Default)]
pub struct State {
    pub tools: Tools,
    /// No tool is in hand: a drag pans, and a click shows a cell in the inspector.
    pub looking: bool,
    /// The tool in hand is one of `objects` rather than of `tools`.
    pub on_objects: bool,
    pub objects: ObjectTools,
    /// The pixels that the map in view covers.
    pub bounds: Rect,
    /// The maps that doors have led away from, the latest last.
    pub trail: Vec<MapId>,
    /// The map that is shown beside the one being edited.
    pub beside: Option<MapId>,
    /// The layers of the map in view, as their panel lists them.
    pub layer_rows: Vec<LayerRow>,
    pub hover: Option<Point>,
    /// The cell that the inspector shows while the pointer is elsewhere.
    pub pinned: Option<Point>,
    /// Whether the inspector starts with the cell, as it does while looking around.
    pub cell_leads: bool,
    /// How much the layers other than the active one are dimmed, in per cent.
    pub dim: u8,
    /// Whether the palette chooses the right button's overlay tile rather than the brush.
    pub picking_overlay: bool,
    pub play: Option<Play>,
    pub parallax_preview: ParallaxPreview,
    /// The map that the palette was last set for.
    pub palette_map: Option<MapId>,
    pub types: TypeForm,
    pub picking: Option<Picking>,
}

/// What is unfolded of the chosen object type's form.
#[derive(Default)]
pub struct TypeForm {
    pub is_open: bool,
    pub picks_picture: bool,
    pub field: Option<usize>,
    /// Whether the type's name is to take the focus.
    pub wants_focus: std::cell::Cell<bool>,
}

/// The reference that the next click on an object sets.
pub struct Picking {
    pub owners: Vec<Owner>,
    pub path: Vec<usize>,
    pub name: String,
    /// The type that the object must have. Empty for any.
    pub target: String,
    /// The project's revision for which `path` is right.
    pub revision: u32,
    /// In picture pixels.
    pub pointer: Option<Position>,
}

impl State {
    /// The state in which a project opens.
    pub fn new() -> Self {
        let mut tools = Tools::new(seed());
        tools.automatic_layers = true;
        Self { tools, looking: true, ..Self::default() }
    }

    /// The cell that the inspector describes.
    pub fn inspected(&self) -> Option<Point> {
        self.hover.or(self.pinned)
    }

    /// `None` while looking around or playing.
    pub fn tool_in_hand(&self) -> Option<Tool> {
        (!self.looking && !self.on_objects && self.play.is_none()).then_some(self.tools.tool)
    }

    pub fn object_tool(&self) -> Option<ObjectTool> {
        (!self.looking && self.on_objects && self.play.is_none()).then_some(self.objects.tool())
    }

    /// Takes up the tool that edits cells.
    pub fn take_tile_tool(&mut self) {
        (self.looking, self.on_objects, self.play, self.objects.layer) = (false, false, None, None);
    }

    /// Takes back the gesture under way.
    pub fn cancel(&mut self, editor: &mut Editor) {
        self.tools.cancel(editor);
        self.objects.cancel(editor);
        self.picking = None;
    }

    /// Ends what belongs to the map in view.
    pub fn leave(&mut self) {
        (self.hover, self.pinned, self.play) = (None, None, None);
        self.tools.hover(None);
        self.picking = None;
    }
}

pub fn seed() -> u64 {
    js_sys::Math::random().to_bits()
}

/// The settings of a parallax preset's preview.
#[derive(Default)]
pub struct ParallaxPreview {
    pub preset: usize,
    /// The layer whose settings are shown.
    pub layer: usize,
    pub direction: usize,
    pub frame_rate: i64,
    pub started: f64,
}
