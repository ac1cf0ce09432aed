//! What refers to a tile, an image, a map or a place on a map, and keeping it true when those change.
//!
//! `walk` lists every reference of a document. It names each field of each type, so a new field does not compile
//! until it is counted there. The other files filter that list, and change only the parts that it points to.

mod editing;
mod images;
mod maps;
mod objects;
mod places;
mod scripts;
mod tiles;
mod walk;

pub use objects::{object_references, redirect_references};
pub use walk::Holder;
