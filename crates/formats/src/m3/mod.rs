//! M3's `.tile`: one tile a file, whose frames are cut from images.

mod file;
mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

pub(crate) const EXTENSIONS: &[&str] = &["tile"];
const FORMAT: &str = "M3";
