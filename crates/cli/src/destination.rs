//! Writes files aside, and moves them into place only once all are whole and none would do harm.

use crate::report::file_error;
use retile_formats::Diagnostic;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;

/// Where files wait: inside the output folder, because a move is atomic only within one file system. It is
/// global so that an interruption can remove it, and locked so that none comes between two moves.
static ASIDE: Mutex<Option<TempDir>> = Mutex::new(None);

fn aside() -> MutexGuard<'static, Option<TempDir>> {
    ASIDE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has Ctrl-C and `kill` remove the unfinished files before they end the command.
#[cfg(unix)]
fn clean_up_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let mut aside = aside();
            *aside = None;
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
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

/// There is one at a time.
pub struct Destination<'a> {
    folder: &'a Path,
    inputs: &'a BTreeSet<PathBuf>,
    /// Where each file set aside is to go. Its position is its name meanwhile.
    targets: Vec<PathBuf>,
}

impl<'a> Destination<'a> {
    /// `inputs` holds real paths. An empty `folder` is the current one.
    pub fn new(folder: &'a Path, inputs: &'a BTreeSet<PathBuf>) -> Self {
        Self { folder, inputs, targets: Vec::new() }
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
        let mut aside = aside();
        let aside = match &mut *aside {
            Some(aside) => aside,
            none => {
                #[cfg(unix)]
                clean_up_on_signals().map_err(failed)?;
                none.insert(TempDir::with_prefix_in(".retile-", folder).map_err(failed)?)
            }
        };
        let file = File::create(aside.path().join(self.targets.len().to_string())).map_err(failed)?;
        self.targets.push(target);
        Ok(file)
    }

    fn check(&self, name: &Path) -> Result<(), Harm> {
        let target = self.folder.join(name);
        if target.canonicalize().is_ok_and(|real| self.inputs.contains(&real)) {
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

    /// Returns the files' paths.
    pub fn finish(mut self) -> Result<Vec<PathBuf>, Diagnostic> {
        let aside = aside();
        let Some(aside) = &*aside else { return Ok(Vec::new()) };
        for (position, target) in self.targets.iter().enumerate() {
            let moved = fs::create_dir_all(target.parent().unwrap_or(self.folder))
                .and_then(|()| fs::rename(aside.path().join(position.to_string()), target));
            moved.map_err(|cause| file_error(target, cause))?;
        }
        Ok(std::mem::take(&mut self.targets))
    }
}

impl Drop for Destination<'_> {
    fn drop(&mut self) {
        *aside() = None;
    }
}
