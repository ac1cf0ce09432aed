//! Canvases. Pixels only ever go into them: nothing is read back, since browsers alter what comes out.

mod picture;
pub mod playback;
pub mod shapes;
pub mod stage;
mod surface;
pub mod thumbnails;
pub mod tile_grid;

pub use picture::{picture, picture_point, still_picture, tile_picture};
pub use retile_editor::view::{Area, Camera, Spot};
pub use surface::{ACCENT, Surface, Texture, canvas};
