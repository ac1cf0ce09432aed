//! What the legacy formats store beyond the shared model, kept so that a file saves as it was read.
//!
//! The ids in here only say how to spell things. Writers pass over those that no longer exist.

use crate::toolkit::Detail;
use crate::{Cell, ImageId, LayerId, Size};

/// How a `.tile` file spelled things.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct M3Origin {
    /// The four high bits of the flags byte, which have no known meaning.
    pub spare_flags: u8,
    pub strings: M3Strings,
    /// Whether its strings are Windows-1252 rather than UTF-8.
    pub ansi: bool,
    /// Each frame's image path.
    pub paths: Vec<String>,
}

/// How a `.tile` file marks the length of a string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum M3Strings {
    /// Seven bits a byte, as .NET writes it.
    #[default]
    VariableCount,
    ShortCount,
    LongCount,
    ClosingZero,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TilesetOrigin {
    /// The pixel layout of an RPG Toolkit set. An indexed one keeps to its palette.
    pub detail: Option<Detail>,
    /// Whether a `.tls` file puts each tile's size before its key.
    pub size_first: bool,
    /// What Game Map Editor maps use the set for.
    pub role: Option<Role>,
}

/// Only an overlay has a mask, which is its set's key colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Floor,
    Overlay,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapOrigin {
    /// How a Game Map Editor map names its floor set and its overlay set.
    pub sets: Vec<SetReference>,
    /// A TaT map file's version.
    pub version: String,
    /// For a TaT layer, the cells in reading order at which empty cells change between 0 and −1.
    pub empty_changes: Vec<(LayerId, Vec<u32>)>,
    /// The height that an infinite Tiled map states. It places the image layers of an isometric one.
    pub stated_rows: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetReference {
    pub name: String,
    pub path: String,
}

/// What the TaT projects that were opened called things.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProjectOrigin {
    pub tileset_version: String,
    pub parallax_version: String,
    pub definitions: Vec<TatDefinition>,
    pub images: Vec<TatImage>,
}

/// A tile id of `tileset.xml`, and the cell that it stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TatDefinition {
    pub id: i32,
    pub cell: Cell,
    pub size: Size,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TatImage {
    pub image: ImageId,
    /// The image's `file` attribute in `tileset.xml`.
    pub file: String,
    /// The tile sizes with which it is declared as a sheet.
    pub grids: Vec<Size>,
}
