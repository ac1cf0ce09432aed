use crate::{paths, table::READERS};

/// Which of the files in a folder or zip to read, judged from its listing alone.
pub fn worth_reading(listing: &[&str]) -> Vec<bool> {
    let known =
        |extension: &str| extension == "zip" || READERS.iter().any(|r| r.extensions.contains(&extension));
    let clutter = |path: &str| path.contains("__MACOSX") || paths::file_name(path).starts_with("._");
    listing.iter().map(|path| known(&paths::extension(path)) && !clutter(path)).collect()
}
