//! From a drop of files to a project.

mod archive;
mod images;
mod reading;
mod selection;

pub use images::decode_image;
pub(crate) use images::is_image;
pub(crate) use reading::Reading;
pub use selection::{check_drop, worth_reading};

use crate::{Diagnostic, table::READERS};
use retile_model::{Blob, MapId, Project, TilesetId};

#[derive(Clone, Debug)]
pub struct InputFile {
    /// From the dropped folder down, with forward slashes. A zip counts as a folder.
    pub path: String,
    pub bytes: Blob,
    /// Given by itself rather than found in a folder or zip, so the user expects to hear about it.
    pub direct: bool,
}

impl InputFile {
    /// A file given by itself.
    pub fn new(path: &str, bytes: Vec<u8>) -> Self {
        Self { path: path.to_owned(), bytes: bytes.into(), direct: true }
    }

    /// A file found in a folder.
    pub fn found(path: &str, bytes: Vec<u8>) -> Self {
        Self { direct: false, ..Self::new(path, bytes) }
    }
}

#[derive(Clone, Debug)]
pub struct Opened {
    /// What was open before, with the drop added and placeholders healed.
    pub project: Project,
    pub diagnostics: Vec<Diagnostic>,
    /// What the drop added.
    pub tilesets: Vec<TilesetId>,
    pub maps: Vec<MapId>,
}

/// Adds files to a project. A bad file becomes a diagnostic and never stops the others.
pub fn open(project: &Project, files: Vec<InputFile>) -> Opened {
    let mut diagnostics = Vec::new();
    let files = archive::unpack(files, &mut diagnostics);
    let mut reading = Reading::new(project.clone(), files, diagnostics);
    reading.heal_images();
    READERS.iter().for_each(|reader| (reader.read)(&mut reading));
    let (after, diagnostics) = reading.finish();
    Opened {
        tilesets: after.tilesets.iter().map(|set| set.id).filter(|id| id.0 >= project.next_id).collect(),
        maps: after.maps.iter().map(|map| map.id).filter(|id| id.0 >= project.next_id).collect(),
        project: after,
        diagnostics,
    }
}
