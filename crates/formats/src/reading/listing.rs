//! Which program a folder belongs to, judged from its listing alone.

use crate::paths;
use std::collections::{BTreeMap, HashMap};

/// Zips first, then the forms in which RPG Maker packs a game.
pub(crate) const ARCHIVE_EXTENSIONS: [&str; 5] = ["zip", "nw", "rgssad", "rgss2a", "rgss3a"];
pub(crate) const MAKER_DATA_EXTENSIONS: [&str; 4] = ["rvdata2", "json", "rvdata", "rxdata"];
/// No file system has longer paths, and looking through one's folders takes time.
const LONGEST_PATH: usize = 4096;

/// A folder that is laid out as one program lays out its work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Toolkit,
    Maker,
    Tat,
}

/// What has been seen directly under a folder.
#[derive(Default)]
struct Signs {
    boards: bool,
    tiles: bool,
    bitmaps: bool,
    maker_data: bool,
    tat_tileset: bool,
    tat_companion: bool,
}

impl Signs {
    fn layout(&self) -> Option<Layout> {
        if self.maker_data {
            Some(Layout::Maker)
        } else if [self.boards, self.tiles, self.bitmaps].iter().filter(|seen| **seen).count() > 1 {
            Some(Layout::Toolkit)
        } else {
            (self.tat_tileset && self.tat_companion).then_some(Layout::Tat)
        }
    }
}

/// A listing in lower case, with the recognised folders in it.
pub(crate) struct Listing {
    /// `None` for folders and clutter.
    files: Vec<Option<String>>,
    layouts: HashMap<String, Layout>,
}

impl Listing {
    pub fn new(listing: &[&str]) -> Self {
        let file = |path: &&str| {
            let is_file = path.len() <= LONGEST_PATH && !path.ends_with(['/', '\\']);
            is_file.then(|| paths::key(path)).filter(|path| !is_clutter(path))
        };
        let files: Vec<Option<String>> = listing.iter().map(file).collect();
        let mut signs: BTreeMap<&str, Signs> = BTreeMap::new();
        for path in files.iter().flatten() {
            let (folder, extension) = (paths::folder(path), paths::extension(path));
            match paths::file_name(path) {
                "tileset.xml" => signs.entry(folder).or_default().tat_tileset = true,
                _ if extension == "ldb" || ARCHIVE_EXTENSIONS[1..].contains(&extension.as_str()) => {
                    signs.entry(folder).or_default().maker_data = true
                }
                "project.xml" | "retile.json" => signs.entry(folder).or_default().tat_companion = true,
                _ => {}
            }
            let above = signs.entry(paths::folder(folder)).or_default();
            match (paths::file_name(folder), extension.as_str()) {
                ("boards", "brd") => above.boards = true,
                ("tiles", "tst" | "iso" | "gph" | "tan") => above.tiles = true,
                ("bitmap", _) => above.bitmaps = true,
                ("images", _) => above.tat_companion = true,
                ("data", extension) if MAKER_DATA_EXTENSIONS.contains(&extension) => {
                    above.maker_data |= matches!(paths::stem(path), "tilesets" | "mapinfos");
                }
                _ => {}
            }
        }
        let layouts =
            signs.iter().filter_map(|(&root, signs)| Some((root.to_owned(), signs.layout()?))).collect();
        Self { files, layouts }
    }

    /// The innermost recognised folder around a file, and the file's path from there.
    pub fn layout(&self, index: usize) -> Option<(Layout, &str)> {
        let path = self.files[index].as_deref()?;
        let inner = path.rmatch_indices('/').map(|(at, _)| (&path[..at], &path[at + 1..]));
        inner.chain([("", path)]).find_map(|(root, rest)| Some((*self.layouts.get(root)?, rest)))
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
