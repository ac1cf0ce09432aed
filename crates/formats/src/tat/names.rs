//! What the format, its files and their root elements are called.

pub(crate) const FORMAT: &str = "TaT";

pub(super) const PROJECT_FILE: &str = "project.xml";

pub(super) const TILESET_FILE: &str = crate::missing::TAT_DEFINITIONS;

pub(super) const TILESET_ROOT: &str = "tilesetFile";

pub(super) const MAP_ROOT: &str = "TilemapFile";
