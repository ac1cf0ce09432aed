//! RPG Maker, from 2000 to MZ.

mod autotile_shapes;
mod connections;
mod damaged_games;
mod engine_drawing;
pub mod games;
mod loose_sheets;
mod moving;
mod older_games;
mod passage;
mod playing;
mod scripts;
mod start_map;
mod stock_art;
mod write_back;
