//! Placing and editing a map's objects.

mod actions;
mod clipboard;
mod commands;
mod fields;
mod frame;
mod gesture;
mod index;
mod input;
mod placing;
mod references;
mod selection;
mod snap;
mod tools;
mod typed;

pub use actions::Order;
pub(super) use actions::remove_objects;
pub use fields::{ObjectField, object_title};
pub use index::{ObjectIndex, Placed};
pub use input::{ObjectPointer, ObjectTool};
pub(super) use references::forget;
pub use snap::Snap;
pub(super) use snap::cell_size;
pub use tools::ObjectTools;
