//! From a drop of files to a project.

mod allowance;
mod archive;
mod foreign;
mod images;
mod jpeg;
mod reading;
mod selection;

pub(crate) use allowance::Spend;
pub use allowance::check_drop;
pub use images::decode_image;
pub(crate) use images::{claimed_size, is_image};
pub(crate) use reading::{HEALED, Reading};
pub(crate) use selection::{Layout, Listing};
pub use selection::{unread_notes, worth_reading};

use crate::table::READERS;
use crate::{Diagnostic, Severity, paths};
use retile_model::{Blob, Document, MapId, Project, TilesetId};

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

/// In the natural order of their paths.
pub(crate) fn by_name(files: &[InputFile]) -> Vec<InputFile> {
    let mut keyed: Vec<_> = files.iter().map(|file| (paths::natural_order(&file.path), file)).collect();
    keyed.sort_by(|a, b| (&a.0, &a.1.path).cmp(&(&b.0, &b.1.path)));
    keyed.into_iter().map(|(_, file)| file.clone()).collect()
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

/// As [`Opened`], with the whole document.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpenedDocument {
    pub document: Document,
    pub diagnostics: Vec<Diagnostic>,
    pub tilesets: Vec<TilesetId>,
    pub maps: Vec<MapId>,
}

/// As [`open_document`], keeping only what a [`Project`] can hold.
pub fn open(project: &Project, files: Vec<InputFile>) -> Opened {
    let OpenedDocument { document, diagnostics, tilesets, maps } =
        open_document(&project.clone().into(), files);
    Opened { project: document.into_project(), diagnostics, tilesets, maps }
}

/// Adds files to a document. A bad file becomes a diagnostic and never stops the others.
pub fn open_document(before: &Document, files: Vec<InputFile>) -> OpenedDocument {
    let name = match &files[..] {
        [only] if only.direct => &only.path,
        _ => common_folder(files.iter().map(|file| file.path.as_str())),
    }
    .to_owned();
    let mut reading = Reading::new(before.clone(), archive::unpack(files));
    // A project file comes first, so that the other files can heal its placeholders.
    let [project_file, others @ ..] = READERS else { unreachable!("the table is not empty") };
    (project_file.read)(&mut reading);
    reading.heal_images();
    others.iter().for_each(|reader| (reader.read)(&mut reading));
    let repeats = reading.repeats;
    let (mut after, mut diagnostics) = reading.finish();

    let next_id = std::mem::replace(&mut after.next_id, before.next_id);
    if after != *before {
        after.next_id = next_id;
    } else if !repeats && diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error) {
        diagnostics
            .push(Diagnostic::error(&name, format!("found no tileset or map to open. {}", foreign::FORMATS)));
    }
    OpenedDocument {
        tilesets: after.tilesets.iter().map(|set| set.id).filter(|id| id.0 >= before.next_id).collect(),
        maps: after.maps.iter().map(|map| map.id).filter(|id| id.0 >= before.next_id).collect(),
        document: after,
        diagnostics,
    }
}

/// What to call some files together.
fn common_folder<'a>(files: impl Iterator<Item = &'a str>) -> &'a str {
    let shared = files.map(paths::folder).reduce(|mut shared, folder| {
        while !shared.is_empty()
            && !folder.strip_prefix(shared).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        {
            shared = paths::folder(shared);
        }
        shared
    });
    shared.filter(|folder| !folder.is_empty()).unwrap_or("The dropped files")
}
