//! A game's data files stay with the document, so that they can be written back with only the edits changed.

use crate::paths;
use crate::reading::{InputFile, Reading};
use retile_model::{Document, Source};

pub(super) const ID: &str = "rpg-maker";

pub(super) fn keep(reading: &mut Reading, file: &InputFile) {
    reading.document.keep_source(&file.path, Source::new(ID, file.bytes.clone()));
}

pub(super) fn kept(document: &Document) -> impl Iterator<Item = InputFile> {
    let own = document.sources().iter().filter(|(_, source)| source.format == ID);
    own.map(|(path, source)| InputFile { path: path.clone(), bytes: source.bytes.clone(), direct: false })
}

/// Those in a folder. Files that were dropped without theirs could belong to any.
pub(super) fn kept_beside(document: &Document, folder: &str) -> Vec<InputFile> {
    kept(document).filter(|file| folder.is_empty() || paths::folder(&file.path) == folder).collect()
}
