//! The map tools. The page feeds [`Tools`] with the pointer, and reads back what to draw.

mod acts;
mod floating;
mod follow;
mod gesture;
mod ink;
mod input;
mod preview;
mod selection;
mod state;
mod stroke;

pub use acts::Act;
pub use input::{Button, Outcome, Pointer, RightButton, Tool};
pub use state::Tools;
