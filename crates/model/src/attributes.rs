use crate::{Collision, maker::MakerTile};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::{Arc, LazyLock};

/// M3's vehicles, from the lowest bit up.
pub const VEHICLES: [&str; 8] =
    ["Car", "Boat", "Ship", "Airship 1", "Airship 2", "Custom 1", "Custom 2", "Custom 3"];

/// Everything that a tile carries besides its art. A group is `None` until a file or the user gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attributes {
    /// For a tile that is a file of its own, that file's stem.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Game Map Editor's key, unique in its set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// Game Map Editor's behaviour. `NoGo` blocks the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub behaviour: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub m3: Option<M3Attributes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maker: Option<MakerTile>,
    /// The zone that a cell gets when this tile is placed.
    #[serde(skip_serializing_if = "Collision::is_none")]
    pub collision: Collision,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
}

static NONE: LazyLock<Arc<Attributes>> = LazyLock::new(Arc::default);

impl Attributes {
    pub const NO_GO: &str = "NoGo";

    /// No attributes, shared by all the tiles that have none.
    pub fn none() -> Arc<Self> {
        NONE.clone()
    }

    pub fn is_none(&self) -> bool {
        *self == **NONE
    }

    /// Whether its behaviour is the one that blocks the way in Game Map Editor's demo.
    pub fn is_no_go(&self) -> bool {
        self.behaviour.as_ref().is_some_and(|behaviour| behaviour.trim().eq_ignore_ascii_case(Self::NO_GO))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct M3Attributes {
    /// One bit for each of [`VEHICLES`].
    pub drives: u8,
    pub parks: u8,
    pub walkable: bool,
    pub over_characters: bool,
    pub animated: bool,
    pub animates_on_step: bool,
    pub damage: i16,
    pub battle_frequency: u8,
    pub battle_background: String,
    pub origin: crate::legacy::M3Origin,
}

/// A named value that no typed field covers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Property {
    pub name: String,
    pub value: Value,
}

impl Property {
    pub fn new(name: impl Into<String>, value: Value) -> Self {
        Self { name: name.into(), value }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    Bool(bool),
    Integer(i64),
    Real(Real),
    Text(String),
    Colour(crate::Rgba),
    File(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Real(value) => value.0.fmt(f),
            Self::Text(text) | Self::File(text) => text.fmt(f),
            Self::Colour([red, green, blue, alpha]) => {
                write!(f, "#{alpha:02x}{red:02x}{green:02x}{blue:02x}")
            }
        }
    }
}

/// A finite float. Readers refuse infinities and NaN, which JSON cannot hold and which would break `Eq`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f32")]
pub struct Real(pub f32);

impl Eq for Real {}

impl TryFrom<f32> for Real {
    type Error = &'static str;

    fn try_from(value: f32) -> Result<Self, Self::Error> {
        if value.is_finite() { Ok(Self(value)) } else { Err("a number is too large") }
    }
}
