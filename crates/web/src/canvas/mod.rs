//! Canvases. Pixels only ever go into them: nothing is read back, since browsers alter what comes out.

mod camera;
mod picture;
pub mod stage;
mod surface;
pub mod tile_grid;

pub use camera::{Camera, Spot};
pub use picture::{picture, picture_point, tile_picture};
pub use surface::{ACCENT, Area, Surface, Texture, canvas};
