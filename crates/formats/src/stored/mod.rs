//! The JSON of project files, autosave and self-describing sheets, as plain structs.
//!
//! The names here are those in users' files, so they never change, whatever happens to the model. Each struct has a
//! [`Form`] that converts it. A new field needs a default, which is what older files get.

#[macro_use]
mod form;
#[macro_use]
mod tokens;

mod characters;
mod layers;
mod maps;
mod objects;
mod project;
mod properties;
mod scripts;
mod sheet;
mod terrains;
mod tiles;
mod tilesets;
mod types;
mod values;

pub(crate) use form::Form;
pub(crate) use maps::{Map, Scene};
pub(crate) use objects::Object;
pub(crate) use project::{KeptLoss, Project, StructureLayers};
pub(crate) use properties::PlainProperty;
pub(crate) use scripts::Story;
pub(crate) use sheet::SheetDetails;
pub(crate) use terrains::TerrainSet;
pub(crate) use tiles::{Attributes, Tile};
pub(crate) use tilesets::{Detail, Tileset, TilesetDetails, TilesetOrigin};
pub(crate) use values::{Cell, Id, Point, Size};
