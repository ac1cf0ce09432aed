//! Keeps an export from replacing the user's own work in a Godot project.

use crate::destination::Destination;
use crate::report::{Failure, file_error};
use retile_formats::export::Record;
use retile_formats::{Diagnostic, counted};
use std::io::ErrorKind;
use std::path::Path;

/// The most conflicts that are named one by one.
const LISTED: usize = 12;

/// `None` for a file that does not exist.
fn contents(path: &Path) -> Result<Option<Vec<u8>>, Diagnostic> {
    match std::fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(|cause| file_error(path, cause)),
    }
}

/// Adds the record of the waiting files to them. Unless `overwrite` is given, it fails where one would replace a file
/// that Retile did not write or that has changed since.
pub fn check_and_record(destination: &mut Destination, overwrite: bool) -> Result<(), Failure> {
    let (folder, waiting) = (destination.folder, destination.waiting());
    let mut record = Record::new(waiting.iter().map(|(name, _)| name.as_str()));
    destination.check(Path::new(&record.path()))?;
    record.read(&contents(&folder.join(record.path()))?.unwrap_or_default());
    let mut conflicts = Vec::new();
    for (name, aside) in &waiting {
        let target = folder.join(name);
        let new = std::fs::read(aside).map_err(|cause| file_error(&target, cause))?;
        if !overwrite && let Some(existing) = contents(&target)? {
            conflicts.extend(record.conflict(name, &existing, &new).map(|cause| file_error(&target, cause)));
        }
        record.add(name, &new);
    }
    if conflicts.is_empty() {
        let file = record.to_file();
        return Ok(destination.write(Path::new(&file.path), &file.bytes)?);
    }
    let advice = format!(
        "nothing was written, because the export would replace {} of yours. Give --res-folder with a new folder to \
         add the maps beside your work, or --overwrite to replace it.",
        counted(conflicts.len(), "file")
    );
    conflicts.truncate(LISTED);
    conflicts.push(file_error(folder, advice));
    Err(Failure::Files(conflicts))
}
