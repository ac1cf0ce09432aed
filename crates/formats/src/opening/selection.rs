//! Which files of a folder or zip are read, judged from its listing alone.

use super::foreign::{PROJECT_EXTENSIONS, is_volume};
use crate::maker::has_data_name;
use crate::reading::{Listing, common_folder, is_archive_extension};
use crate::{Diagnostic, paths, table};
use std::collections::BTreeSet;

pub(super) fn list<'a>(paths: impl Iterator<Item = &'a str>) -> Listing {
    Listing::new(paths, &table::folder_kinds())
}

fn is_wanted(listing: &Listing, index: usize) -> bool {
    if let Some((kind, inside)) = listing.folder_around(index) {
        return kind.wanted.is_none_or(|is_wanted| is_wanted(inside));
    }
    listing.path(index).map(paths::extension).is_some_and(|extension| {
        (is_archive_extension(&extension) && extension != "exe")
            || extension == "ldtk"
            || table::readers().any(|reader| reader.extensions.contains(&&*extension))
    })
}

/// Whether each entry of the listing is to be read.
pub(super) fn wanted(listing: &Listing) -> Vec<bool> {
    let folders_with = |sign: &dyn Fn(&str) -> bool| -> BTreeSet<&str> {
        listing.files().filter(|(_, path)| sign(path)).map(|(_, path)| paths::folder(path)).collect()
    };
    // NW.js may have its game at the end of its own program. A game of 2000 may have changed its endings.
    let of_nw =
        folders_with(&|path| ["nw.pak", "nw.dll", "nw_100_percent.pak"].contains(&paths::file_name(path)));
    let of_2000 = &folders_with(&|path| paths::stem(path) == "rpg_rt")
        - &folders_with(&|path| paths::extension(path) == "lmu");
    let mut wanted = vec![false; listing.count()];
    let has_game = listing.files().any(|(index, _)| listing.folder_around(index).is_some());
    for (index, path) in listing.files() {
        let folder = paths::folder(path);
        wanted[index] = is_wanted(listing, index)
            || (of_2000.contains(folder) && has_data_name(path))
            || (!has_game && of_nw.contains(folder) && paths::extension(path) == "exe");
    }
    let backups = format!("/{}/", crate::linked::BACKUPS);
    listing.files().filter(|(_, path)| path.contains(&backups)).for_each(|(index, _)| wanted[index] = false);
    // Where there is nothing else, these may hold a game, or else explain why nothing opens.
    if !wanted.contains(&true) {
        for (index, path) in listing.files() {
            let extension = &*paths::extension(path);
            wanted[index] = ["exe", "rar"].contains(&extension)
                || PROJECT_EXTENSIONS.contains(&extension)
                || is_volume(path);
        }
    }
    wanted
}

/// What to tell the user about the files that are not wanted. `spelled` has the paths in their own case.
pub(super) fn notes(listing: &Listing, spelled: &[&str], wanted: &[bool], name: &str) -> Vec<Diagnostic> {
    let skipped =
        Vec::from_iter(listing.files().filter(|&(index, _)| !wanted[index]).map(|(index, _)| spelled[index]));
    Vec::from_iter((!skipped.is_empty()).then(|| Diagnostic::note(name, super::skipped::describe(&skipped))))
}

/// Which of the files in a folder or zip to read. In a recognised game only its tilesets, its maps and their
/// images are; in a TaT project everything is, to be kept; elsewhere the extension decides.
pub fn worth_reading(listing: &[&str]) -> Vec<bool> {
    wanted(&list(listing.iter().copied()))
}

/// Sums up the files of a folder that [`worth_reading`] passes over.
pub fn unread_notes(listing: &[&str]) -> Vec<Diagnostic> {
    let files = list(listing.iter().copied());
    notes(&files, listing, &wanted(&files), common_folder(listing.iter().copied()))
}
