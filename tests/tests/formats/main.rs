//! Reading and writing each family of formats.

mod aseprite;
mod drops;
mod handwritten;
mod maker;
mod sheets;
mod small_editors;
mod support;
mod tiled;
