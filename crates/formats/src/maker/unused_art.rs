//! The pictures in a game's or a run-time package's folder that no tileset or map names.

use super::art::art_folder;
use crate::diagnostic::{Diagnostic, counted};
use crate::paths;
use crate::reading::{Reading, common_folder, is_image};
use retile_model::ImageId;
use std::collections::BTreeSet;

/// Keeps the pictures in a game's or a run-time package's folder that nothing names from opening as sheets.
pub(super) fn leave_out_unused(reading: &mut Reading, root: &str) {
    leave_out_all_but(reading, root, &|_| false);
}

/// `is_spared` takes a picture's path from `root`, in lower case.
pub(super) fn leave_out_all_but(reading: &mut Reading, root: &str, is_spared: &dyn Fn(&str) -> bool) {
    let root = paths::parts(root);
    let unused = reading.claim(|file| {
        let parts = paths::parts(&file.path);
        let is_inside = parts.len() > root.len() && parts.starts_with(&root);
        // Files that were dropped without their folder have only the names of theirs to go by.
        let is_art = !root.is_empty()
            || art_folder(&file.path).is_some()
            || ["graphics", "img", "system"].contains(&&*parts[0]);
        !file.direct
            && is_image(&file.bytes)
            && is_inside
            && is_art
            && !is_spared(&parts[root.len()..].join("/"))
    });
    if !unused.is_empty() {
        let message = format!("left out {} that no tileset or map uses.", counted(unused.len(), "picture"));
        reading.diagnostics.push(Diagnostic::note(
            common_folder(unused.iter().map(|(_, file)| file.path.as_str())),
            message,
        ));
    }
}

/// Once a folder of stock art has filled in a placeholder, its other pictures are left out. One that nothing waits for
/// loses only those that no map can show, such as faces and monsters.
pub(super) fn leave_out_stock(reading: &mut Reading) {
    let earlier = reading.diagnostics.len();
    roots(reading, reading.filled_in.iter()).iter().for_each(|root| leave_out_unused(reading, root));
    // One message tells what became of the whole folder.
    let is_summary =
        |it: &Diagnostic| it.severity == crate::Severity::Note && it.message.starts_with("filled in");
    if let Some(summary) = reading.diagnostics[..earlier].iter().rposition(is_summary) {
        for rest in reading.diagnostics.split_off(earlier) {
            reading.diagnostics[summary].message += &format!(" Also {}", rest.message);
        }
    }
    stock_folders(reading).iter().for_each(|root| leave_out_all_but(reading, root, &super::is_needed));
}

/// The folders with unclaimed characters that are laid out as a run-time package is.
fn stock_folders(reading: &Reading) -> BTreeSet<String> {
    const SIGNS: [[&str; 2]; 3] = [
        ["charset", "chipset"],
        ["graphics/characters", "graphics/battlers"],
        ["img/characters", "img/enemies"],
    ];
    let unclaimed = reading.files.iter().enumerate().filter(|(index, _)| !reading.is_claimed(*index));
    let folders: BTreeSet<String> =
        unclaimed.map(|(_, file)| paths::key(paths::folder(&file.path))).collect();
    let root = |folder: &String| {
        SIGNS.iter().find_map(|[characters, other]| {
            let root =
                folder.strip_suffix(characters).filter(|root| root.is_empty() || root.ends_with('/'))?;
            folders.contains(&format!("{root}{other}")).then(|| root.to_owned())
        })
    };
    folders.iter().filter_map(root).collect()
}

/// The folders of the games and run-time packages that some pictures came from.
pub(super) fn roots<'a>(reading: &Reading, images: impl Iterator<Item = &'a ImageId>) -> BTreeSet<String> {
    let images = images.filter_map(|&id| reading.document.image(id)).filter(|image| !image.is_missing());
    let root = |path: &str| {
        let above = paths::folder(paths::folder(path));
        let is_inner = ["graphics", "img"].contains(&&*paths::file_name(above).to_lowercase());
        if is_inner { paths::folder(above) } else { above }.to_owned()
    };
    images.map(|image| image.path.as_str()).filter(|path| art_folder(path).is_some()).map(root).collect()
}
