//! Writes files aside, and moves them into place only once all are whole and none would do harm.

use crate::report::file_error;
use retile_formats::Diagnostic;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};
use tempfile::TempDir;

pub struct Destination<'a> {
    folder: &'a Path,
    inputs: &'a BTreeSet<PathBuf>,
    /// Inside the folder, because a move is atomic only within one file system.
    aside: Option<TempDir>,
    /// Where each file set aside is to go. Its position is its name meanwhile.
    targets: Vec<PathBuf>,
}

impl<'a> Destination<'a> {
    /// `inputs` holds real paths. An empty `folder` is the current one.
    pub fn new(folder: &'a Path, inputs: &'a BTreeSet<PathBuf>) -> Self {
        Self { folder, inputs, aside: None, targets: Vec::new() }
    }

    /// A file that [`Destination::finish`] will move to `name` in the folder.
    pub fn create(&mut self, name: &Path) -> Result<File, Diagnostic> {
        let target = self.folder.join(name);
        let folder = Path::new(".").join(self.folder);
        // First, since a path with `..` in it leads nowhere until its folders exist.
        fs::create_dir_all(&folder)
            .map_err(|cause| file_error(self.folder, format!("the folder cannot be made: {cause}")))?;
        self.check(name).map_err(|cause| file_error(&target, format!("{cause}. Nothing was written.")))?;
        let failed = |cause: io::Error| file_error(&target, cause);
        let aside = match &mut self.aside {
            Some(aside) => aside,
            none => none.insert(TempDir::with_prefix_in(".retile-", folder).map_err(failed)?),
        };
        let file = File::create(aside.path().join(self.targets.len().to_string())).map_err(failed)?;
        self.targets.push(target);
        Ok(file)
    }

    fn check(&self, name: &Path) -> Result<(), String> {
        let target = self.folder.join(name);
        if target.canonicalize().is_ok_and(|real| self.inputs.contains(&real)) {
            return Err(
                "this is one of the inputs, which are never overwritten; choose another output".to_owned()
            );
        }
        let mut path = self.folder.to_owned();
        for part in name.components() {
            let Component::Normal(part) = part else {
                return Err("the name leads out of the folder".to_owned());
            };
            path.push(part);
            let cause = match path.symlink_metadata() {
                Ok(found) if found.is_symlink() => "is a link, and Retile does not write through links",
                Ok(found) if path == target && !found.is_file() => "exists and is not a file",
                Ok(found) if path != target && !found.is_dir() => "exists and is not a folder",
                _ => continue,
            };
            return Err(format!(
                "{} {cause}",
                if path == target { "this".into() } else { path.to_string_lossy() }
            ));
        }
        Ok(())
    }

    /// Returns the files' paths.
    pub fn finish(self) -> Result<Vec<PathBuf>, Diagnostic> {
        let Some(aside) = &self.aside else { return Ok(Vec::new()) };
        for (position, target) in self.targets.iter().enumerate() {
            let moved = fs::create_dir_all(target.parent().unwrap_or(self.folder))
                .and_then(|()| fs::rename(aside.path().join(position.to_string()), target));
            moved.map_err(|cause| file_error(target, cause))?;
        }
        Ok(self.targets)
    }
}
