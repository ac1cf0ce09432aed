//! How a project is being looked at: tabs, cameras, pages of tiles, and the pointers on a canvas.
//! None of it is part of the project, and none of it needs a browser.

mod blocks;
mod camera;
mod dots;
mod first_map;
mod gestures;
mod layout;
mod page;
mod palette;

pub use blocks::Block;
pub use camera::{Area, Camera, Spot};
pub use dots::Dots;
pub use first_map::{is_blank, map_to_open_on};
pub use gestures::{Gesture, Gestures, Motion, Press};
pub use layout::Layout;
pub use page::{Bookmark, Page, PageChoice, fitted_paging, maker_sheets, readable_zoom};
pub use palette::Palette;
