//! Editing tilesets, tiles, pixels and animations.
