//! Pictures, animations, Godot projects, and what every export shares.

mod animations;
mod characters;
mod collision_shapes;
mod expected_pictures;
mod format_menu;
mod godot;
mod godot_play;
mod godot_runner;
mod godot_scripts;
mod loss_reports;
mod map_pictures;
mod object_types;
mod storeys;
mod streaming;
mod workers;
mod world;
