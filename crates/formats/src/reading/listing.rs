//! Which program a folder belongs to, judged from its listing alone.

use crate::paths;
use std::collections::HashMap;

/// The forms in which RPG Maker packs a game.
pub(crate) const PACKED_GAME_EXTENSIONS: [&str; 4] = ["nw", "rgssad", "rgss2a", "rgss3a"];
/// No file system has longer paths, and looking through one's folders takes time.
const LONGEST_PATH: usize = 4096;

pub(crate) fn is_archive_extension(extension: &str) -> bool {
    ["zip", "7z", "lzh", "lha", "exe"].contains(&extension) || PACKED_GAME_EXTENSIONS.contains(&extension)
}

/// How one program lays out a game or a project. All paths are in lower case.
pub(crate) struct FolderKind {
    /// Each takes a file's path, and gives the folder that the file suggests is of this kind.
    pub signs: &'static [fn(&str) -> Option<&str>],
    /// How many different signs must point to a folder.
    pub least_signs: u32,
    /// Picks the files to read, by their paths from the folder. With `None` every file is read, to be kept as it is.
    pub wanted: Option<fn(&str) -> bool>,
}

/// For a file that lies directly in a folder called `name`, the folder above that one.
pub(crate) fn above<'a>(name: &str, path: &'a str) -> Option<&'a str> {
    let folder = paths::folder(path);
    (paths::file_name(folder) == name).then(|| paths::folder(folder))
}

/// A listing in lower case, with the recognised folders in it.
pub(crate) struct Listing {
    /// `None` for folders and clutter.
    files: Vec<Option<String>>,
    folders: HashMap<String, &'static FolderKind>,
}

impl Listing {
    pub fn new<'a>(listing: impl Iterator<Item = &'a str>, kinds: &[&'static FolderKind]) -> Self {
        let file = |path: &str| {
            let is_file = path.len() <= LONGEST_PATH && !path.ends_with(['/', '\\']);
            is_file.then(|| paths::key(path)).filter(|path| !is_clutter(path))
        };
        let files: Vec<Option<String>> = listing.map(file).collect();
        let mut folders = HashMap::new();
        for &kind in kinds {
            let mut seen = HashMap::<&str, u32>::new();
            for (bit, sign) in kind.signs.iter().enumerate() {
                for folder in files.iter().flatten().filter_map(|path| sign(path)) {
                    *seen.entry(folder).or_default() |= 1 << bit;
                }
            }
            seen.retain(|_, signs| signs.count_ones() >= kind.least_signs);
            folders.extend(seen.into_keys().map(|folder| (folder.to_owned(), kind)));
        }
        Self { files, folders }
    }

    /// The number of entries, folders and clutter included.
    pub fn count(&self) -> usize {
        self.files.len()
    }

    /// The innermost recognised folder around a file, and the file's path from there.
    pub fn folder_around(&self, index: usize) -> Option<(&'static FolderKind, &str)> {
        let path = self.files[index].as_deref()?;
        let inner = path.rmatch_indices('/').map(|(at, _)| (&path[..at], &path[at + 1..]));
        inner.chain([("", path)]).find_map(|(root, rest)| Some((*self.folders.get(root)?, rest)))
    }

    /// Whether a file lies in a folder whose files are all kept as they are.
    pub fn is_kept(&self, index: usize) -> bool {
        self.folder_around(index).is_some_and(|(kind, _)| kind.wanted.is_none())
    }

    /// A file's path in lower case. `None` for a folder or clutter.
    pub fn path(&self, index: usize) -> Option<&str> {
        self.files[index].as_deref()
    }

    /// The files that are not clutter, each with its place in the listing.
    pub fn files(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.files.len()).filter_map(|index| Some((index, self.path(index)?)))
    }
}

/// What operating systems and version control leave in folders.
fn is_clutter(path: &str) -> bool {
    path.split('/').any(|name| {
        name.starts_with("._")
            || ["", "__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".git", ".svn"].contains(&name)
    })
}
