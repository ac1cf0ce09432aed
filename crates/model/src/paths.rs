//! The parts of a path that has either slash.

pub const SEPARATORS: [char; 2] = ['/', '\\'];

pub fn file_name(path: &str) -> &str {
    path.rsplit(SEPARATORS).next().unwrap_or(path)
}

/// The folder has no closing slash, and is empty for a bare name.
pub fn folder(path: &str) -> &str {
    path.rsplit_once(SEPARATORS).map_or("", |(folder, _)| folder)
}

/// `Map022` of `data/Map022.json`.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}
