//! Which files of a folder or zip are read, judged from its listing alone.

use crate::reading::{Layout, Listing, MAKER_DATA_EXTENSIONS, common_folder};
use crate::table;
use crate::{Diagnostic, counted, paths, sheets};

const TOOLKIT_EXTENSIONS: [&str; 5] = ["tst", "iso", "gph", "tan", "brd"];
const MAKER_ENCRYPTED_IMAGES: [&str; 2] = ["rpgmvp", "png_"];
const MAKER_ARCHIVES: [&str; 3] = ["rgss3a", "rgss2a", "rgssad"];

pub(super) fn is_wanted(listing: &Listing, index: usize) -> bool {
    let Some(path) = listing.path(index) else { return false };
    let extension = paths::extension(path);
    let extension = extension.as_str();
    match listing.layout(index) {
        Some((Layout::Tat, _)) => true,
        Some((Layout::Toolkit, _)) => TOOLKIT_EXTENSIONS.contains(&extension),
        Some((Layout::Maker, rest)) => matters_to_maker(rest, extension),
        None => extension == "zip" || table::readers().any(|reader| reader.extensions.contains(&extension)),
    }
}

/// What to tell the user about the files that are not wanted.
pub(super) fn notes(listing: &Listing, name: &str) -> Vec<Diagnostic> {
    let unread = || listing.files().filter(|&(index, _)| !is_wanted(listing, index)).map(|(_, path)| path);
    let mut notes = Vec::new();
    if let Some(archive) = unread().find(|path| MAKER_ARCHIVES.contains(&paths::extension(path).as_str())) {
        notes.push(Diagnostic::error(name, format!("{} is {ENCRYPTED_GAME}", paths::file_name(archive))));
    }
    if let count @ 1.. = unread().count() {
        let message = format!("skipped {} of no use for tilesets or maps.", counted(count, "other file"));
        notes.push(Diagnostic::note(name, message));
    }
    notes
}

pub(super) const ENCRYPTED_GAME: &str =
    "an encrypted RPG Maker game, which is not supported. Open the game's project folder instead.";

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
    (0..listing.len()).map(|index| is_wanted(&files, index)).collect()
}

/// Sums up the files of a folder that [`worth_reading`] passes over, and reports an encrypted game among them.
pub fn unread_notes(listing: &[&str]) -> Vec<Diagnostic> {
    notes(&Listing::new(listing), common_folder(listing.iter().copied()))
}
