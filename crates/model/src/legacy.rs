//! What the legacy formats store beyond the shared model, kept so that a file saves as it was read.

use crate::toolkit::Detail;
use serde::{Deserialize, Serialize};

/// How a `.tile` file spelled things.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct M3Origin {
    /// The four high bits of the flags byte, which have no known meaning.
    pub spare_flags: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TilesetOrigin {
    /// The pixel layout of an RPG Toolkit set. An indexed one keeps to its palette.
    pub detail: Option<Detail>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct MapOrigin {}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProjectOrigin {}
