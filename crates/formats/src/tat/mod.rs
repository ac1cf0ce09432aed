//! TaT Tile Map Editor's projects: a zip or folder of XML files and images.

mod assumed;
mod error;
mod extras;
mod parallax;
mod read;
mod write;
mod xml;

pub(crate) use read::read;
pub(crate) use write::write;

pub(crate) const EXTENSIONS: &[&str] = &["xml"];
pub(crate) const FORMAT: &str = "TaT";
const PROJECT_FILE: &str = "project.xml";
const TILESET_FILE: &str = crate::missing::TAT_DEFINITIONS;
const TILESET_ROOT: &str = "tilesetFile";
const MAP_ROOT: &str = "TilemapFile";
