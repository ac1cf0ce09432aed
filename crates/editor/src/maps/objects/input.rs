//! What the page tells the object tools.

use retile_model::Position;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ObjectTool {
    #[default]
    Select,
    Points,
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon,
    Line,
    Text,
    Tile,
    /// Places an object of the chosen type.
    Typed,
}

impl ObjectTool {
    pub fn name(self) -> &'static str {
        self.texts().0
    }

    /// How to use the tool, in a line for the status bar.
    pub fn hint(self) -> &'static str {
        self.texts().1
    }

    /// Whether it is of use for a tile's collision shapes, which need an outline.
    pub fn suits_collision(self) -> bool {
        use ObjectTool::*;
        matches!(self, Select | Points | Rectangle | Ellipse | Capsule | Polygon | Line)
    }

    fn texts(self) -> (&'static str, &'static str) {
        const BOX: &str = "Drag from corner to corner, or click for one cell. Shift makes the sides equal.";
        const CORNERS: &str = "Click each point. A double click, the right button or Enter ends it.";
        match self {
            Self::Select => (
                "Select objects",
                "Click or drag to select; Shift adds. Drag to move; Ctrl switches snapping.",
            ),
            Self::Points => {
                ("Edit points", "Drag a point, or a side to add one. Delete removes the chosen point.")
            }
            Self::Rectangle => ("Place a rectangle", BOX),
            Self::Ellipse => ("Place an ellipse", BOX),
            Self::Capsule => ("Place a capsule", BOX),
            Self::Point => ("Place a point", "Click to place a point."),
            Self::Polygon => ("Place a polygon", CORNERS),
            Self::Line => ("Place a line", CORNERS),
            Self::Text => ("Place text", "Click to place text, then type it in the inspector."),
            Self::Typed => (
                "Place an object",
                "Click to place an object of the type, or drag one that is there. Shift places one on top.",
            ),
            Self::Tile => {
                ("Place a tile", "Pick a tile from the palette, then click to place it as an object.")
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ObjectPointer {
    /// The pointer's place, in picture pixels.
    pub at: Position,
    /// How many picture pixels away a handle or a line may be and still be hit.
    pub reach: f64,
    pub right: bool,
    pub shift: bool,
    /// Whether Ctrl or Command is held.
    pub control: bool,
}
