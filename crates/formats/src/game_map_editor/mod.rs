//! Game Map Editor's `.tls` tilesets and `.map` maps.

mod error;
mod flatten;
mod input;
mod map;
mod mask;
mod read;
mod tileset;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

pub(crate) const EXTENSIONS: &[&str] = &["tls", "map"];
const FORMAT: &str = "Game Map Editor";
