//! Which files of a folder or zip are read, judged from its listing alone.

use crate::table::READERS;
use crate::{Diagnostic, counted, paths, sheets};
use std::collections::{BTreeMap, HashMap};

const TOOLKIT_EXTENSIONS: [&str; 5] = ["tst", "iso", "gph", "tan", "brd"];
const MAKER_DATA_EXTENSIONS: [&str; 4] = ["rvdata2", "json", "rvdata", "rxdata"];
const MAKER_ENCRYPTED_IMAGES: [&str; 2] = ["rpgmvp", "png_"];
const MAKER_ARCHIVES: [&str; 3] = ["rgss3a", "rgss2a", "rgssad"];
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

    pub fn is_wanted(&self, index: usize) -> bool {
        let Some(path) = &self.files[index] else { return false };
        let extension = paths::extension(path);
        let extension = extension.as_str();
        match self.layout(index) {
            Some((Layout::Tat, _)) => true,
            Some((Layout::Toolkit, _)) => TOOLKIT_EXTENSIONS.contains(&extension),
            Some((Layout::Maker, rest)) => matters_to_maker(rest, extension),
            None => extension == "zip" || READERS.iter().any(|reader| reader.extensions.contains(&extension)),
        }
    }

    /// What to tell the user about the files that are not wanted.
    pub fn notes(&self, name: &str) -> Vec<Diagnostic> {
        let unread =
            || (0..self.files.len()).filter(|&index| self.files[index].is_some() && !self.is_wanted(index));
        let mut notes = Vec::new();
        let mut unread_paths = unread().filter_map(|index| self.files[index].as_deref());
        if let Some(archive) =
            unread_paths.find(|path| MAKER_ARCHIVES.contains(&paths::extension(path).as_str()))
        {
            notes.push(Diagnostic::error(name, format!("{} is {ENCRYPTED_GAME}", paths::file_name(archive))));
        }
        if let count @ 1.. = unread().count() {
            let message = format!("skipped {} of no use for tilesets or maps.", counted(count, "other file"));
            notes.push(Diagnostic::note(name, message));
        }
        notes
    }
}

pub(super) const ENCRYPTED_GAME: &str =
    "an encrypted RPG Maker game, which is not supported. Open the game's project folder instead.";

/// What operating systems and version control leave in folders.
fn is_clutter(path: &str) -> bool {
    path.split('/').any(|name| {
        name.starts_with("._")
            || ["", "__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".git", ".svn"].contains(&name)
    })
}

fn matters_to_maker(path: &str, extension: &str) -> bool {
    if paths::folder(path) == "data" {
        let stem = paths::stem(path);
        let is_map = stem.strip_prefix("map").is_some_and(|number| number.parse::<u32>().is_ok());
        let is_data = is_map || matches!(stem, "tilesets" | "mapinfos");
        return (is_data && MAKER_DATA_EXTENSIONS.contains(&extension)) || path == "data/system.json";
    }
    (path.starts_with("graphics/tilesets/") || path.starts_with("img/tilesets/"))
        && (sheets::EXTENSIONS.contains(&extension) || MAKER_ENCRYPTED_IMAGES.contains(&extension))
}

/// Which of the files in a folder or zip to read. In a recognised game only its tilesets, its maps and their
/// images are; in a TaT project everything is, to be kept; elsewhere the extension decides.
pub fn worth_reading(listing: &[&str]) -> Vec<bool> {
    let files = Listing::new(listing);
    (0..listing.len()).map(|index| files.is_wanted(index)).collect()
}

/// Sums up the files of a folder that [`worth_reading`] passes over, and reports an encrypted game among them.
pub fn unread_notes(listing: &[&str]) -> Vec<Diagnostic> {
    Listing::new(listing).notes(super::common_folder(listing.iter().copied()))
}
