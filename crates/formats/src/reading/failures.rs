//! The files of a drop that are there but cannot be read, so that no message calls them missing.

use super::IMAGE_EXTENSIONS;
use crate::paths;
use std::collections::{BTreeSet, HashMap};

/// For each file's name, the names of the folders that have a failed file of that name. All are in lower case.
#[derive(Default)]
pub(super) struct Failures(HashMap<String, BTreeSet<String>>);

/// A game names a picture without its extension, so all pictures count as having the same one.
fn name_and_folder(path: &str) -> (String, String) {
    let (path, extension) = (paths::key(path), paths::extension(path));
    let is_picture =
        IMAGE_EXTENSIONS.contains(&&*extension) || ["xyz", "rpgmvp", "png_"].contains(&&*extension);
    let name = if is_picture { paths::stem(&path) } else { paths::file_name(&path) };
    (name.to_owned(), paths::file_name(paths::folder(&path)).to_owned())
}

impl Failures {
    pub fn add(&mut self, path: &str) {
        let (name, folder) = name_and_folder(path);
        self.0.entry(name).or_default().insert(folder);
    }

    /// Whether a reference means one of the files. Where both name a folder, it has to be the same.
    pub fn answer(&self, reference: &str) -> bool {
        let (name, folder) = name_and_folder(reference);
        self.0
            .get(&name)
            .is_some_and(|known| folder.is_empty() || known.contains("") || known.contains(&folder))
    }
}
