//! Writes files aside, and moves them into place only once all are whole and none would do harm.

use crate::report::file_error;
use retile_formats::Diagnostic;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;

/// Where files wait: inside the output folder, because a move is atomic only within one file system. It is
/// global so that an interruption can remove it, and locked so that none comes between two moves.
static ASIDE: Mutex<Option<TempDir>> = Mutex::new(None);

fn aside() -> MutexGuard<'static, Option<TempDir>> {
    ASIDE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the unfinished files. While the lock that it returns is held, no more are made.
fn discard() -> MutexGuard<'static, Option<TempDir>> {
    let mut aside = aside();
    *aside = None;
    aside
}

/// Why a file may not be written.
#[derive(Debug, thiserror::Error)]
enum Harm {
    #[error(
        "this is one of the inputs, or a file that they name, and is never overwritten; choose another output"
    )]
    Input,
    #[error("the name leads out of the folder")]
    Outside,
    #[error("this file is read-only")]
    ReadOnly,
    #[error("{0} is a link, and Retile does not write through links")]
    Link(PathBuf),
    #[error("this exists and is not a file")]
    NotAFile,
    #[error("{0} exists and is not a folder")]
    NotAFolder(PathBuf),
}

/// The folder that an export goes into. Only one may exist at a time, because all share [`ASIDE`].
pub struct Destination<'a> {
    pub folder: &'a Path,
    inputs: &'a BTreeSet<PathBuf>,
    /// The path below the folder of each file that is set aside. Pictures come on another thread than the rest, so
    /// each kind has a list of its own, whose order is the same in every run.
    pictures: Vec<PathBuf>,
    others: Vec<PathBuf>,
}

impl<'a> Destination<'a> {
    /// `inputs` holds real paths. An empty `folder` is the current one.
    pub fn new(folder: &'a Path, inputs: &'a BTreeSet<PathBuf>) -> Self {
        Self { folder, inputs, pictures: Vec::new(), others: Vec::new() }
    }

    /// A picture's file, which [`Destination::finish`] will move to `name` in the folder.
    pub fn create_picture(&mut self, name: &Path) -> Result<File, Diagnostic> {
        self.create(name).inspect(|_| self.pictures.push(name.to_owned()))
    }

    /// As [`Destination::create_picture`], for a file whose contents are at hand.
    pub fn write(&mut self, name: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let mut file = self.create(name)?;
        self.others.push(name.to_owned());
        file.write_all(bytes).map_err(|cause| file_error(&self.folder.join(name), cause))
    }

    fn create(&self, name: &Path) -> Result<File, Diagnostic> {
        let folder = Path::new(".").join(self.folder);
        if self.names().next().is_none() {
            // The folder is made before the check, since a path with `..` in it leads nowhere until its folders exist.
            fs::create_dir_all(&folder)
                .map_err(|cause| file_error(self.folder, format!("the folder cannot be made: {cause}")))?;
        }
        self.check(name)?;
        let failed = |cause: io::Error| file_error(&self.folder.join(name), cause);
        let mut aside = aside();
        let aside = match &mut *aside {
            Some(aside) => aside,
            none => {
                #[cfg(unix)]
                crate::signals::on_ending(discard).map_err(failed)?;
                none.insert(TempDir::with_prefix_in(".retile-", folder).map_err(failed)?)
            }
        };
        let path = aside.path().join(name);
        let with_folders =
            |_| fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| File::create(&path));
        File::create(&path).or_else(with_folders).map_err(failed)
    }

    fn names(&self) -> impl Iterator<Item = &PathBuf> {
        self.pictures.iter().chain(&self.others)
    }

    /// The name of each file so far, and the path where it waits.
    pub fn waiting(&self) -> Vec<(String, PathBuf)> {
        let Some(aside) = &*aside() else { return Vec::new() };
        self.names().map(|name| (name.to_string_lossy().into_owned(), aside.path().join(name))).collect()
    }

    /// Fails where writing a file of this name would do harm.
    pub fn check(&self, name: &Path) -> Result<(), Diagnostic> {
        let refusal = |cause| file_error(&self.folder.join(name), format!("{cause}. Nothing was written."));
        self.check_path(name).map_err(refusal)
    }

    fn check_path(&self, name: &Path) -> Result<(), Harm> {
        let target = self.folder.join(name);
        // Finding a real path takes a call to the system for each of its folders, and most targets are new.
        if target.exists() && target.canonicalize().is_ok_and(|real| self.inputs.contains(&real)) {
            return Err(Harm::Input);
        }
        let mut path = self.folder.to_owned();
        for part in name.components() {
            let Component::Normal(part) = part else { return Err(Harm::Outside) };
            path.push(part);
            return Err(match path.symlink_metadata() {
                Ok(found) if found.is_symlink() => Harm::Link(path),
                Ok(found) if path != target && !found.is_dir() => Harm::NotAFolder(path),
                Ok(found) if path == target && !found.is_file() => Harm::NotAFile,
                // A move would replace it, since only the folder's permissions count for that.
                Ok(found) if path == target && found.permissions().readonly() => Harm::ReadOnly,
                _ => continue,
            });
        }
        Ok(())
    }

    /// Moves the files into place, and returns their paths.
    pub fn finish(self) -> Result<Vec<PathBuf>, Diagnostic> {
        let Some(aside) = &*aside() else { return Ok(Vec::new()) };
        for name in self.names() {
            let went_with_its_folder = !aside.path().join(name).exists() && self.folder.join(name).exists();
            if went_with_its_folder {
                continue;
            }
            // A new folder is moved whole, which is far quicker than moving thousands of files.
            let is_new = |path: &&Path| path.parent().is_some() && !self.folder.join(path).exists();
            let path = name.ancestors().skip(1).take_while(is_new).last().unwrap_or(name);
            let target = self.folder.join(path);
            fs::rename(aside.path().join(path), &target).map_err(|cause| file_error(&target, cause))?;
        }
        Ok(self.names().map(|name| self.folder.join(name)).collect())
    }
}

impl Drop for Destination<'_> {
    fn drop(&mut self) {
        drop(discard());
    }
}
