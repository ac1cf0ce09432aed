//! What the format and its files are called.

pub(super) const EXTENSIONS: &[&str] = &["tls", "map"];

pub(super) const FORMAT: &str = "Game Map Editor";
