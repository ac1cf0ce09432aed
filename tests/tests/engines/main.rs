//! RPG Maker, self-describing sheets, Tiled and animations.

mod animations;
mod damaged_games;
mod described;
mod games;
mod loose;
mod maker_rules;
mod real_files;
mod support;
mod tiled_export;
mod tiled_import;
mod world;
