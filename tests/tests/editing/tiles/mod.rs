//! Editing tiles and tilesets.

mod animation;
mod arranging;
mod attributes;
mod flags;
mod pixels;
mod replace_image;
mod sheet_grid;
mod widths;
