//! Removes what an earlier atlas left in its folder. The pictures of a map that is now left out would be published.

use crate::destination::Destination;
use crate::report::file_error;
use retile_formats::Diagnostic;
use retile_formats::export::Record;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Removes the files that Retile wrote into `folder` last time, unless they are `written` again or were edited, and
/// records the new ones. Returns a warning for each that has to stay.
pub fn remove(
    folder: &Path,
    written: &[PathBuf],
    inputs: &BTreeSet<PathBuf>,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let (mut old, mut new, mut warnings) = (Record::of_atlas(), Record::of_atlas(), Vec::new());
    let mut destination = Destination::new(folder, inputs);
    destination.check(Path::new(&old.path()))?;
    old.read(&fs::read(folder.join(old.path())).unwrap_or_default());
    for path in written {
        let parts = path.strip_prefix(folder).unwrap_or(path).iter().map(|part| part.to_string_lossy());
        new.add(&Vec::from_iter(parts).join("/"), &fs::read(path).map_err(|cause| file_error(path, cause))?);
    }
    // The check keeps a damaged record from naming an input, a link, or anything outside the folder.
    for name in old.paths_not_in(&new).filter(|name| destination.check(Path::new(name)).is_ok()) {
        let path = folder.join(name);
        let Ok(bytes) = fs::read(&path) else { continue };
        if !old.has_unedited(name, &bytes) {
            let message = "the atlas no longer uses this file, but it was edited, so it stays.";
            warnings.push(Diagnostic::warning(&path.display().to_string(), message));
            continue;
        }
        fs::remove_file(&path).map_err(|cause| file_error(&path, cause))?;
        // A folder's name would still give the map away. Only an empty one can be removed.
        let mut above = path.ancestors().skip(1).take_while(|above| *above != folder);
        let _ = above.try_for_each(fs::remove_dir);
    }
    let file = new.to_file();
    destination.write(Path::new(&file.path), &file.bytes)?;
    destination.finish().map(|_| warnings)
}
