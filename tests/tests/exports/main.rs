//! Pictures, animations, Godot projects, and what every export shares.

mod animations;
mod characters;
mod expected_pictures;
mod godot;
mod loss_reports;
mod map_pictures;
mod workers;
mod world;
