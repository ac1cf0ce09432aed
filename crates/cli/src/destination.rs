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
    /// The files that are set aside. Pictures come on another thread than the rest, so each has a list of its own,
    /// whose order is the same in every run.
    pictures: Vec<Waiting>,
    others: Vec<Waiting>,
}

/// A file that is set aside.
pub struct Waiting {
    /// Its path below the folder.
    pub name: PathBuf,
    /// Where it lies meanwhile.
    pub aside: PathBuf,
}

impl<'a> Destination<'a> {
    /// `inputs` holds real paths. An empty `folder` is the current one.
    pub fn new(folder: &'a Path, inputs: &'a BTreeSet<PathBuf>) -> Self {
        Self { folder, inputs, pictures: Vec::new(), others: Vec::new() }
    }

    /// A picture's file, which [`Destination::finish`] will move to `name` in the folder.
    pub fn create_picture(&mut self, name: &Path) -> Result<File, Diagnostic> {
        let (file, waiting) = self.create(name)?;
        self.pictures.push(waiting);
        Ok(file)
    }

    /// As [`Destination::create_picture`], for a file whose contents are at hand.
    pub fn write(&mut self, name: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let (mut file, waiting) = self.create(name)?;
        self.others.push(waiting);
        file.write_all(bytes).map_err(|cause| file_error(&self.folder.join(name), cause))
    }

    fn create(&self, name: &Path) -> Result<(File, Waiting), Diagnostic> {
        let (folder, number) = (Path::new(".").join(self.folder), self.pictures.len() + self.others.len());
        if number == 0 {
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
        let aside = aside.path().join(number.to_string());
        Ok((File::create(&aside).map_err(failed)?, Waiting { name: name.to_owned(), aside }))
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Waiting> {
        self.pictures.iter().chain(&self.others)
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
        let (_held, mut targets) = (aside(), Vec::<PathBuf>::new());
        for Waiting { name, aside } in self.waiting() {
            let target = self.folder.join(name);
            let failed = |cause| file_error(&target, cause);
            if targets.last().is_none_or(|last| last.parent() != target.parent()) {
                fs::create_dir_all(target.parent().unwrap_or(self.folder)).map_err(failed)?;
            }
            fs::rename(aside, &target).map_err(failed)?;
            targets.push(target);
        }
        Ok(targets)
    }
}

impl Drop for Destination<'_> {
    fn drop(&mut self) {
        drop(discard());
    }
}
