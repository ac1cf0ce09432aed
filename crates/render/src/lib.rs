//! Turns the model into pixels. One compositor serves the screen, the exports and the tests.

mod blend;
mod compositor;
mod encode;
mod pager;
mod raster;
mod reduce;
mod sheet;
mod sprite;
mod stack;
mod time;

pub use blend::draw_over;
pub use compositor::{Compositor, MapOptions, MapPicture, Shown};
pub use encode::{EncodeError, Progress, png_bytes, write_png};
pub use pager::{Page, Pager};
pub use raster::{Painter, Raster};
pub use reduce::{reduce, scaled};
pub use sheet::{Sheet, SheetOptions};
pub use sprite::{Part, Sprite};
pub use stack::{Pass, Stacked, shadow, stack};
pub use time::Time;
