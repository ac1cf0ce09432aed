//! What is placed on a map freely, rather than in a cell.

use crate::script::Script;
use crate::{
    Event, Exit, LayerId, Look, Number, Orientation, Page, Position, Property, Remainder, Rgb, Rgba, TileId,
    Trigger,
};
use std::sync::Arc;

/// Unique in its map. It is the id that Tiled gives an object, and RPG Maker an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(u32);

impl ObjectId {
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    pub fn get(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub id: ObjectId,
    pub name: String,
    pub class: String,
    /// The object's kind in the game that it came from. [`ObjectKind::Shape`] for one from Tiled or made here.
    pub kind: ObjectKind,
    /// In map pixels, which [`crate::Layout`] turns into those of the picture. It is the top left of a rectangle,
    /// an ellipse or text, and the anchor of a tile.
    pub at: Position,
    /// The size of a rectangle, an ellipse, text or a tile.
    pub size: Position,
    /// Degrees clockwise about `at`.
    pub rotation: Number,
    pub visible: bool,
    /// From 0 to 1. It multiplies the opacity of its layer.
    pub opacity: Number,
    pub shape: Shape,
    /// In a game with storeys, the tile layer that it stands on.
    pub storey: Option<LayerId>,
    pub event: Option<Arc<Event>>,
    /// What an object that is no event does: an RPG Toolkit program, or what it was given to say.
    pub script: Script,
    /// What starts `script`.
    pub trigger: Trigger,
    /// How an object that is no event is drawn: an RPG Toolkit sprite. A point is where its feet are.
    pub look: Option<Look>,
    pub exits: Vec<Exit>,
    pub properties: Vec<Property>,
    pub remainder: Remainder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Rectangle,
    Ellipse,
    /// A rectangle whose shorter sides are half circles.
    Capsule,
    Point,
    /// The corners are relative to the object's position.
    Polygon(Vec<Position>),
    Line(Vec<Position>),
    Text(Box<Text>),
    /// `shape` is that of an autotile.
    Tile {
        tile: TileId,
        shape: u8,
        orientation: Orientation,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Start,
    Centre,
    End,
    Justify,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub text: String,
    pub font: String,
    pub pixel_size: u32,
    pub colour: Rgba,
    pub wraps: bool,
    pub bold: bool,
    pub italic: bool,
    pub underlined: bool,
    pub struck_out: bool,
    pub kerning: bool,
    /// Across and down.
    pub align: [Align; 2],
}

impl Text {
    /// In Tiled's default style.
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            font: "sans-serif".to_owned(),
            pixel_size: 16,
            colour: [0, 0, 0, 255],
            wraps: false,
            bold: false,
            italic: false,
            underlined: false,
            struck_out: false,
            kerning: true,
            align: [Align::Start; 2],
        }
    }
}

impl Object {
    pub fn new(id: ObjectId, shape: Shape, at: Position) -> Self {
        Self {
            id,
            name: String::new(),
            class: String::new(),
            kind: ObjectKind::Shape,
            at,
            size: Position::ZERO,
            rotation: Number::ZERO,
            visible: true,
            opacity: Number::ONE,
            shape,
            storey: None,
            event: None,
            script: Script::default(),
            trigger: Trigger::default(),
            look: None,
            exits: Vec::new(),
            properties: Vec::new(),
            remainder: Remainder::default(),
        }
    }

    /// The page that the object's event shows.
    pub fn page(&self) -> Option<&Page> {
        self.event.as_ref()?.page()
    }

    /// Its own look, and those of all its event's pages.
    pub fn looks(&self) -> impl Iterator<Item = Look> {
        self.event.iter().flat_map(|event| &event.pages).filter_map(|page| page.look).chain(self.look)
    }

    /// How it is drawn now: as its event's shown page says, or by its own look.
    pub fn shown_look(&self) -> Option<Look> {
        self.page().map_or(self.look, |page| page.look)
    }

    /// The exit that it leads through now: that of its event's shown page, or one that needs no page.
    pub fn open_exit(&self) -> Option<&Exit> {
        let shown = self.event.as_ref().and_then(|event| event.shown);
        let mut open = self.exits.iter().filter(|exit| exit.scripted.as_ref().is_none_or(|it| it.is_open));
        open.find(|exit| exit.page.is_none() || exit.page == shown)
    }

    /// Whether it is a text or a shape that was placed for its own sake, rather than a tile or a part of a game.
    pub fn is_text_or_shape(&self) -> bool {
        self.kind == ObjectKind::Shape && self.event.is_none() && !matches!(self.shape, Shape::Tile { .. })
    }

    /// The colour of its outline, given that of its layer. Doors and RPG Toolkit's vectors have their own.
    pub fn outline_colour(&self, layer: Option<Rgba>) -> Rgb {
        Rgb(match self.kind {
            _ if !self.exits.is_empty() => [255, 210, 74],
            ObjectKind::Vector(kind) if kind.has(VectorType::SOLID) => [255, 100, 112],
            ObjectKind::Vector(_) => [123, 224, 123],
            _ => layer.map_or([124, 196, 255], |colour| Rgb::of(colour).0),
        })
    }

    /// Whether its outline encloses something.
    pub fn is_closed(&self) -> bool {
        !matches!(self.shape, Shape::Point | Shape::Line(_))
    }

    /// The corners relative to the object's position, before it is turned. `anchor` is a tile's, as shares of its size.
    pub fn corners(&self, anchor: Position) -> Vec<Position> {
        const ELLIPSE_CORNERS: u32 = 32;
        let corner = |(x, y): (f64, f64)| Position::new(x, y).times(self.size);
        let square = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(corner);
        match &self.shape {
            Shape::Point => vec![Position::ZERO],
            Shape::Polygon(points) | Shape::Line(points) => points.clone(),
            Shape::Rectangle | Shape::Text(_) => square.to_vec(),
            Shape::Tile { .. } => square.map(|at| at - anchor.times(self.size)).to_vec(),
            Shape::Ellipse => (0..ELLIPSE_CORNERS)
                .map(|step| (f64::from(step) * std::f64::consts::TAU / f64::from(ELLIPSE_CORNERS)).sin_cos())
                .map(|(sine, cosine)| corner((0.5 + cosine / 2.0, 0.5 + sine / 2.0)))
                .collect(),
            Shape::Capsule => {
                let radius = self.size.x().abs().min(self.size.y().abs()) / 2.0;
                let inset = Position::new(radius.copysign(self.size.x()), radius.copysign(self.size.y()));
                let steps = ELLIPSE_CORNERS / 4;
                let mut outline = Vec::new();
                for (quarter, (x, y)) in (0..).zip([(1.0, 1.0), (0.0, 1.0), (0.0, 0.0), (1.0, 0.0)]) {
                    let centre = corner((x, y)) + inset.times(Position::new(1.0 - 2.0 * x, 1.0 - 2.0 * y));
                    outline.extend((quarter * steps..=(quarter + 1) * steps).map(|step| {
                        let degrees = f64::from(step) * 360.0 / f64::from(ELLIPSE_CORNERS);
                        centre + Position::new(1.0, 0.0).turned(degrees).times(inset)
                    }));
                }
                // The two quarters of each end share a corner, and physics engines refuse sides of no length.
                let is_same = |a: Position, b: Position| (a - b).x().hypot((a - b).y()) < 1e-6;
                outline.dedup_by(|a, b| is_same(*a, *b));
                if outline.len() > 1 && is_same(outline[0], outline[outline.len() - 1]) {
                    outline.pop();
                }
                outline
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectKind {
    Vector(VectorType),
    Program,
    Sprite,
    Light,
    Image,
    Event,
    /// An object from Tiled.
    Shape,
}

impl ObjectKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Vector(_) => "vector",
            Self::Program => "program",
            Self::Sprite => "sprite",
            Self::Light => "light",
            Self::Image => "image",
            Self::Event => "event",
            Self::Shape => "shape",
        }
    }
}

/// The bits of an RPG Toolkit vector's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorType(pub i16);

impl VectorType {
    pub const SOLID: i16 = 1;
    pub const UNDER: i16 = 2;
    pub const ONE_WAY: i16 = 4;
    pub const STAIRS: i16 = 8;

    pub fn has(self, bit: i16) -> bool {
        self.0 & bit != 0
    }
}
