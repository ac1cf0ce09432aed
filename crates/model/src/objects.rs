use crate::{LayerId, Point, Property};
use serde::{Deserialize, Serialize};

/// Something placed on a map that is no tile. Shown as an overlay, never drawn into the picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapObject {
    pub kind: ObjectKind,
    pub name: String,
    /// `None` where it belongs to the whole map.
    pub layer: Option<LayerId>,
    /// In pixels. One point is a marker; more are a line or, if `closed`, a polygon.
    pub points: Vec<Point>,
    pub closed: bool,
    /// Every other field of its record.
    pub properties: Vec<Property>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VectorType(pub i16);

impl VectorType {
    pub const SOLID: i16 = 1;
    pub const UNDER: i16 = 2;
    pub const ONE_WAY: i16 = 4;
    pub const STAIRS: i16 = 8;
    pub const WAYPOINT: i16 = 16;

    pub fn has(self, bit: i16) -> bool {
        self.0 & bit != 0
    }
}
