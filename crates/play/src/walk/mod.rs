//! The ground under the player's feet, by the rules of every format: what blocks, hurts, shelters and leads on.

mod direction;
mod doors;
mod fixtures;
mod ground;
mod keys;
mod looks;
mod obstacle;
mod shapes;
mod sides;
mod walker;

pub use direction::Direction;
pub use doors::{game_start, link_name, main_exit};
pub(crate) use ground::Ground;
pub use keys::HeldArrows;
pub use sides::closed_sides;
pub use walker::Walk;
