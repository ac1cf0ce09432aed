//! Painting with terrains: choosing for each cell the tile whose edges and corners suit its neighbours.

mod fitting;
mod list;
mod pieces;

pub(super) use fitting::{Fitting, refit_autotiles};
pub use list::{TerrainChoice, terrain_choices, terrain_gaps};
pub(super) use pieces::Pieces;
