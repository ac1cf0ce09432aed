use crate::{paths, table::READERS};

/// Which of the files in a folder or zip to read, judged from its listing alone.
pub fn worth_reading(listing: &[&str]) -> Vec<bool> {
    let known =
        |extension: &str| extension == "zip" || READERS.iter().any(|r| r.extensions.contains(&extension));
    let clutter = |path: &str| path.contains("__MACOSX") || paths::file_name(path).starts_with("._");
    listing.iter().map(|path| known(&paths::extension(path)) && !clutter(path)).collect()
}

/// Checks the sizes of the files about to be read against the limits of one drop. `name` is what to call it.
pub fn check_drop(name: &str, sizes: &[u64]) -> Result<(), crate::Diagnostic> {
    let bytes = sizes.iter().fold(0u64, |sum, size| sum.saturating_add(*size));
    if sizes.len() > retile_model::limits::DROP_FILES || bytes > retile_model::limits::DROP_BYTES {
        return Err(crate::Diagnostic::error(
            name,
            "it is over the limit of 512 MiB and 50,000 files in one drop.",
        ));
    }
    Ok(())
}
