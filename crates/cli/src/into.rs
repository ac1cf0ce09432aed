//! `--into`: reads the RPG Maker project that maps are moved into.

use crate::report::{Failure, file_error};
use retile_formats::export::ProjectFolder;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Also returns the real paths of the project's files that were read, which no output may replace.
pub fn read(folder: &Path) -> Result<(ProjectFolder, Vec<PathBuf>), Failure> {
    let mut listing = Vec::new();
    for found in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let found = found.map_err(|cause| {
            let path = cause.path().unwrap_or(folder);
            cause.io_error().map_or_else(|| file_error(path, &cause), |own| file_error(path, own))
        })?;
        let inside = found.path().strip_prefix(folder).ok().filter(|_| found.depth() > 0);
        let parts = inside.unwrap_or(found.file_name().as_ref()).iter().map(|part| part.to_string_lossy());
        listing.extend(found.file_type().is_file().then(|| Vec::from_iter(parts).join("/")));
    }
    let (mut project, mut read) = (ProjectFolder::new(&folder.display().to_string(), listing)?, Vec::new());
    for name in project.wanted() {
        let path = folder.join(&name);
        let failed = |cause| file_error(&path, cause);
        project.check_size(&name, path.metadata().map_err(failed)?.len())?;
        project.add(&name, std::fs::read(&path).map_err(failed)?)?;
        read.push(path.canonicalize().map_err(failed)?);
    }
    Ok((project, read))
}
