//! A game's data files stay with the document, so that they can be written back with only the edits changed.

use super::version::Version;
use crate::paths;
use crate::reading::{InputFile, Reading};
use retile_model::{Document, Image, ImageId, Pixels, Source};
use std::collections::BTreeMap;

pub(super) const ID: &str = "rpg-maker";
/// A source of this format holds only the checksum of a picture's file.
const PICTURE: &str = "rpg-maker-picture";

pub(super) fn keep(reading: &mut Reading, file: &InputFile) {
    reading.document.keep_source(&file.path, Source { format: ID.to_owned(), bytes: file.bytes.clone() });
}

pub(super) fn kept(document: &Document) -> impl Iterator<Item = InputFile> {
    let own = document.sources.iter().filter(|(_, source)| source.format == ID);
    own.map(|(path, source)| InputFile { path: path.clone(), bytes: source.bytes.clone(), direct: false })
}

/// The kept files, by their data folder and their version.
pub(super) fn by_game(document: &Document) -> BTreeMap<(String, Version), Vec<InputFile>> {
    let mut games = BTreeMap::<_, Vec<_>>::new();
    for file in kept(document) {
        games.entry((paths::folder(&file.path).to_owned(), Version::of(&file))).or_default().push(file);
    }
    games
}

pub(crate) fn has_game(document: &Document) -> bool {
    document.sources.values().any(|source| source.format == ID)
}

/// The kept files in a folder. Files that were dropped without a folder could belong to any game.
pub(super) fn kept_beside(document: &Document, folder: &str) -> Vec<InputFile> {
    kept(document).filter(|file| folder.is_empty() || paths::folder(&file.path) == folder).collect()
}

fn checksum(image: &Image) -> Vec<u8> {
    match &image.pixels {
        Pixels::Decoded { file: Some(file), .. } => crc32fast::hash(file).to_le_bytes().into(),
        _ => Vec::new(),
    }
}

/// Notes which picture a game has under a name, since an image keeps its path when it is replaced.
pub(super) fn note_picture(reading: &mut Reading, id: ImageId) {
    let Some(image) = reading.document.images.get(&id).filter(|image| !image.is_missing()).cloned() else {
        return;
    };
    let is_new = id.0 >= reading.first_id || reading.filled_in.contains(&id);
    if is_new || !reading.document.sources.contains_key(&image.path) {
        reading
            .document
            .keep_source(&image.path, Source { format: PICTURE.to_owned(), bytes: checksum(&image).into() });
    }
}

/// Notes the pictures that a game was waiting for and this drop has brought.
pub(super) fn note_filled_in(reading: &mut Reading) {
    if has_game(&reading.document) {
        reading.filled_in.clone().into_iter().for_each(|id| note_picture(reading, id));
    }
}

/// Whether a picture differs from the one that its game was opened with. `None` if the game had no such picture.
pub(super) fn is_replaced(document: &Document, image: &Image) -> Option<bool> {
    let noted = document.sources.get(&image.path).filter(|source| source.format == PICTURE)?;
    Some(*noted.bytes != checksum(image))
}

/// Has the picture of a game at this path written back, whether or not it differs from the one that was opened.
pub(crate) fn mark_replaced(document: &mut Document, path: &str) {
    if document.sources.get(path).is_some_and(|source| source.format == PICTURE) {
        document.keep_source(path, Source { format: PICTURE.to_owned(), bytes: vec![0].into() });
    }
}
