//! RPG Toolkit, M3, Game Map Editor and TaT.

mod conversions;
mod damaged_files;
mod game_map_editor;
mod m3;
mod real_files;
mod tat;
mod tat_loose_files;
mod toolkit;
mod toolkit_board_links;
mod toolkit_games;
