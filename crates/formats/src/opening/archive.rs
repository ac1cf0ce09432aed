//! Replaces each archive and each packed game in a drop with the files in it.

use super::foreign::is_volume;
use super::packages::{self, Package, PackageFault};
use super::selection::{list, notes, wanted};
use crate::Diagnostic;
use crate::maker::{OWNERS_ART, is_archive, is_needed};
use crate::paths;
use crate::project_file::is_project_file;
use crate::reading::zip_names::{NameEncoding, spellings};
use crate::reading::{InputFile, Unpacked, by_name, rgss};
use retile_model::limits::ZIP_DEPTH;
use std::collections::BTreeSet;

pub(super) fn unpack(files: Vec<InputFile>) -> Unpacked {
    let mut unpacked = Unpacked::default();
    add(&mut unpacked, in_order(files), 0);
    unpacked
}

/// Files given by themselves keep the user's order. The order in a folder or zip depends on the system or
/// program that listed it, so those files are sorted by name.
fn in_order(files: Vec<InputFile>) -> Vec<InputFile> {
    let together = |a: &InputFile, b: &InputFile| {
        !a.direct && !b.direct && a.path.split('/').next() == b.path.split('/').next()
    };
    files.chunk_by(together).flat_map(by_name).collect()
}

/// `depth` is the number of archives around the files.
fn add(unpacked: &mut Unpacked, files: Vec<InputFile>, depth: usize) {
    let listing = list(files.iter().map(|file| file.path.as_str()));
    let (games, mut packed) =
        (files.iter().filter(|file| file.bytes.starts_with(rgss::SIGNATURE)), BTreeSet::new());
    games.for_each(|game| packed.extend(add_packed_game(unpacked, game)));
    for (index, file) in files.into_iter().enumerate() {
        // A packed game's archive stays beside its files, so that edits can go back into it.
        if is_archive(&file) {
            unpacked.files.push(file.clone());
        }
        // As in the game, a packed file wins over a loose one.
        if file.bytes.starts_with(rgss::SIGNATURE)
            || (!packed.is_empty() && packed.contains(&paths::key(&file.path)))
        {
            continue;
        }
        // In a TaT project a zip is one more file to keep.
        let is_kept = !file.direct && listing.is_kept(index);
        let is_plain = is_kept || (file.bytes.starts_with(b"PK") && is_project_file(&file.bytes));
        let package = if is_plain { None } else { packages::open(&file.bytes) };
        // The first part of a split archive starts as a whole one does, but is not damaged.
        let package = package.filter(|package| package.is_ok() || !is_volume(&file.path));
        let added = if let Some(package) = package {
            let package = if depth < ZIP_DEPTH { package } else { Err(PackageFault::TooDeep) };
            let files = package.and_then(|package| entries(unpacked, &file.path, package));
            files.map(|files| add(unpacked, files, depth + 1))
        } else {
            // The files of a zip were counted before they were taken from it.
            let size = (depth == 0).then_some(file.bytes.len() as u64);
            unpacked
                .allowance
                .read(size.into_iter())
                .map(|()| unpacked.files.push(file.clone()))
                .map_err(Into::into)
        };
        unpacked.diagnostics.extend(added.err().map(|cause| Diagnostic::error(&file.path, cause)));
    }
}

/// Adds the files that matter as if they lay beside the archive, and returns the keys of their paths.
fn add_packed_game(unpacked: &mut Unpacked, archive: &InputFile) -> Vec<String> {
    let (entries, fault) = rgss::entries(&archive.bytes);
    unpacked.diagnostics.extend(fault.map(|cause| Diagnostic::error(&archive.path, cause)));
    let (code_page, mut files) =
        (NameEncoding::guess(entries.iter().map(|entry| entry.name.as_slice())), Vec::new());
    for entry in &entries {
        let name = code_page.path(&entry.name);
        let path = format!("{}{name}", archive.path.trim_end_matches(|last| last != '/'));
        let cause = if entry.name.split(|byte| b"/\\".contains(byte)).any(|part| part == b"..") {
            "its name in the archive has “..”, which leads out of the game's folder, so it was left out."
                .to_owned()
        } else if !is_needed(&paths::key(&name)) {
            continue;
        } else if let Err(limit) =
            unpacked.allowance.read(entry.scrambled.iter().map(|bytes| bytes.len() as u64))
        {
            unpacked.diagnostics.push(Diagnostic::error(&archive.path, limit));
            break;
        } else if let Some(bytes) = entry.bytes() {
            files.push(InputFile::found(&path, bytes));
            continue;
        } else {
            format!("{} ends before this file does.", paths::file_name(&archive.path))
        };
        unpacked.diagnostics.push(Diagnostic::error(&path, cause));
    }
    unpacked.diagnostics.extend((!files.is_empty()).then(|| Diagnostic::note(&archive.path, OWNERS_ART)));
    unpacked.files.extend(by_name(&files));
    files.iter().map(|file| paths::key(&file.path)).collect()
}

/// Takes the files that matter from the archive at `path`.
fn entries(
    unpacked: &mut Unpacked,
    path: &str,
    mut package: Box<dyn Package + '_>,
) -> Result<Vec<InputFile>, PackageFault> {
    let stored = package.entries()?;
    let code_page = NameEncoding::guess(stored.iter().map(|entry| entry.name.as_slice()));
    let names: Vec<String> = stored.iter().map(|entry| code_page.path(&entry.name)).collect();
    let listing = list(names.iter().map(String::as_str));
    let is_wanted = wanted(&listing);
    let wanted: Vec<usize> = (0..names.len()).filter(|&index| is_wanted[index]).collect();
    unpacked.allowance.read(wanted.iter().map(|&index| stored[index].size))?;
    let extracted = package.extract(&wanted)?;
    unpacked.diagnostics.extend(notes(
        &listing,
        &Vec::from_iter(names.iter().map(String::as_str)),
        &is_wanted,
        path,
    ));
    if package.ends_early() {
        const CUT: &str =
            "the archive is damaged or cut short, so its last files are lost. Download or copy it again.";
        unpacked.diagnostics.push(Diagnostic::error(path, CUT));
    }

    let (mut files, within) = (Vec::new(), |name: &str| format!("{path}/{name}"));
    for (index, bytes) in wanted.into_iter().zip(extracted) {
        let path = within(&names[index]);
        match bytes {
            Ok(bytes) => files.push(InputFile::found(&path, bytes)),
            Err(cause) => unpacked.diagnostics.push(Diagnostic::error(&path, cause)),
        }
        for spelling in spellings(&stored[index].name) {
            unpacked.other_spellings.entry(path.clone()).or_default().push(within(&spelling));
        }
    }
    // A TaT project is a zip, and has its maps in the order that their author gave them.
    let keeps_order = (0..names.len()).any(|index| listing.is_kept(index));
    Ok(if keeps_order { files } else { in_order(files) })
}
