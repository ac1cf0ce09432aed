//! Reads from pixels how art was cut up: a sheet's grid, a tileset's widths, and the tiles in a picture of a map.

mod breaks;
mod enlargement;
mod grid_clues;
mod grid_lines;
mod joins;
mod map_grid;
mod matching;
mod packing;
mod period;
mod seams;
mod sheet_grid;
mod things;
mod widths;

pub use enlargement::Enlargement;
pub use joins::{Edges, Joins};
pub use map_grid::{busiest, map_grid};
pub use matching::{Matcher, cell_of, is_plain};
pub use packing::Neighbours;
pub use sheet_grid::grid_guesses;
