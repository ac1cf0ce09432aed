//! The details of a self-describing sheet, as `docs/self-describing-sheets.md` describes them.

use super::tilesets::Run;
use super::values::Rgb;
use super::{PlainProperty, Tile, TilesetOrigin};
use serde::{Deserialize, Serialize};

/// What the header and the flags cannot say. The tiles' pictures are rectangles of the sheet's art.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SheetDetails {
    pub columns: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<Run>,
    pub key: Option<Rgb>,
    pub properties: Vec<PlainProperty>,
    pub origin: TilesetOrigin,
    /// RPG Maker's number, mode and note.
    pub maker: Option<(u32, u8, String)>,
    pub tiles: Vec<Tile>,
}
