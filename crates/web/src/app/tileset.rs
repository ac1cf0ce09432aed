//! The state of the tile page and its editors.

use super::App;
use retile_editor::Editor;
use retile_editor::maps::{ObjectTools, TerrainChoice};
use retile_editor::tiles::{FlagMode, PixelEditor, Selection, ShapeEditor, Sizing};
use retile_editor::view::Bookmark;
use retile_model::{Document, ImageId, Point, Rgba, TileId, TilesetId};

#[derive(Default)]
pub struct State {
    pub selection: Selection,
    /// The count of changes to the selection.
    pub selection_stamp: u32,
    /// Shows the source image with its grid, instead of pages.
    pub show_sheet: bool,
    /// Shows an image's tiles on pages like any others, rather than in its own layout.
    pub reflows: bool,
    pub bookmark: Bookmark,
    /// The tilesets whose guessed width the user has turned down.
    pub declined_widths: Vec<TilesetId>,
    /// Whether a click or a tap adds to the selection.
    pub selects_several: bool,
    /// The position that Ctrl and the arrows have moved to, without selecting it.
    pub cursor: Option<usize>,
    /// The terrain whose marks are shown and painted.
    pub marking: Option<TerrainChoice>,
    pub onion_skin: bool,
    pub palette: PaletteOptions,
    /// The autotile whose shapes are shown.
    pub shapes: Option<TileId>,
    pub flags: Option<FlagMode>,
    /// The place on the page under the pointer.
    pub hover: Option<usize>,
    /// The pixel under the pointer, within its tile, and its colour before any key.
    pub pixel: Option<(Point, Rgba)>,
    pub drag: Option<Drag>,
    pub picking_key: bool,
    pub pixels: Option<PixelEditor>,
    pub collision: Option<ShapeEditor>,
    /// The tileset that pickers show.
    pub picker_set: Option<TilesetId>,
    /// What becomes of added images of another size than the tiles.
    pub sizing: Sizing,
    pub animation: AnimationForm,
}

impl State {
    /// Ends what belongs to the tileset in view.
    pub fn leave(&mut self) {
        (self.show_sheet, self.reflows, self.picking_key, self.bookmark, self.cursor, self.marking) =
            Default::default();
        (self.shapes, self.flags, self.hover, self.pixel, self.drag, self.pixels) = Default::default();
        self.collision = None;
    }

    /// Whether the pixel editor, and whether the editor of collision shapes, is open in place of the page.
    pub fn editors(&self) -> [bool; 2] {
        [self.pixels.is_some(), self.collision.is_some()]
    }
}

impl App {
    /// The object tools in use: those of a tile's collision shapes, or else the map's.
    pub fn object_tools(&self) -> &ObjectTools {
        self.tileset.collision.as_ref().map_or(&self.map.objects, |editor| &editor.tools)
    }

    /// The editor that [`App::object_tools`] work on.
    pub fn object_editor(&self) -> &Editor {
        self.tileset.collision.as_ref().map_or(&self.editor, |editor| &editor.bench)
    }

    pub fn object_tools_mut(&mut self) -> (&mut ObjectTools, &mut Editor) {
        match &mut self.tileset.collision {
            Some(editor) => (&mut editor.tools, &mut editor.bench),
            None => (&mut self.map.objects, &mut self.editor),
        }
    }
}

pub enum Drag {
    /// Selecting a rectangle: the place of the press, the earlier selection, and whether the pointer has moved on.
    Select(usize, Selection, bool),
    /// Moving the selection: the place of the press and, once the pointer has moved on, the place to insert before.
    Move(usize, Option<usize>),
}

/// How the user has set the palette.
#[derive(Default)]
pub struct PaletteOptions {
    /// The zoom, in steps from the one at which the tiles fill the palette's width.
    pub zoom: i32,
    /// The sheet of an RPG Maker set that is shown. `None` shows them all.
    pub sheet: Option<usize>,
    pub search: String,
    /// The tiles that were picked, the latest first.
    pub recent: Vec<TileId>,
}

#[derive(Default)]
pub struct AnimationForm {
    pub source: FrameSource,
    pub ranged: bool,
    /// The preview's frames a second.
    pub rate: i64,
    /// The document as “Animate” left it, while that is on trial: closing the editor without an edit takes it back.
    pub on_trial: Option<Document>,
    /// The moment at which the preview was stopped.
    pub stopped: Option<f64>,
}

#[derive(Default)]
pub struct FrameSource {
    /// The chosen tab: tiles, part of an image, or files.
    pub tab: usize,
    pub image: Option<ImageId>,
    pub snap: bool,
    /// The corners of the rectangle being dragged.
    pub dragged: Option<(Point, Point)>,
}

impl FrameSource {
    pub fn new(image: Option<ImageId>) -> Self {
        Self { image, snap: true, ..Self::default() }
    }
}
