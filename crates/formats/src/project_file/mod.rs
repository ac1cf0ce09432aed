//! Retile's own format. A project is a set of named parts: the entries of a `.retile` zip, the records of
//! autosave, and what the export worker is sent. `docs/project-file.md` describes them.

mod archive;
mod blocks;
mod checks;
mod read;
mod types;
mod write;

pub use archive::is_project_file;
pub use read::from_parts;
pub use write::changes;

use crate::reading::Reading;
use crate::saving::{project_stem, zip_entries};
use crate::{ConvertOptions, Diagnostic, Output, Scope};
use retile_model::{Blob, Document};
use retile_render::Progress;

pub(crate) const EXTENSIONS: &[&str] = &["retile"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// A relative path with forward slashes.
    pub name: String,
    pub bytes: Blob,
}

/// What turns the parts of one state of a project into those of another. No name is in both lists.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub write: Vec<Part>,
    pub remove: Vec<String>,
}

pub(crate) fn read(reading: &mut Reading) {
    for (_, file) in reading.claim(|file| is_project_file(&file.bytes)) {
        reading.attempt(&file.path, |reading| {
            let open = &reading.document;
            let untouched =
                open.code_groups.is_empty() && open.structures.is_empty() && open.parallax.is_empty();
            if !(open.is_empty() && untouched) {
                return Err(
                    "this is a whole project, which cannot join another. Unzip it if need be, and open it by itself.".to_owned()
                );
            }
            let project = archive::parts(&file.bytes).and_then(from_parts);
            reading.document = project.map_err(|cause| format!("{cause}."))?.into();
            Ok(())
        });
    }
}

/// A project file holds everything, whatever the scope.
pub(crate) fn write(
    project: &Document,
    _: &Scope,
    _: &ConvertOptions,
    output: &mut Output,
    progress: Progress,
) -> Result<(), Diagnostic> {
    let path = output.path("", project_stem(project), "retile");
    let parts = changes(None, project).write;
    let total: u64 = parts.iter().map(|part| part.bytes.len() as u64).sum();
    if let Err(cause) = archive::check_size(total, parts.len()) {
        output.lose(&path, format!("{cause}, so it will not open again. Delete some tilesets or maps."));
    }
    let mut done = 0;
    let mut entries = parts.iter().map(|part| {
        progress(done as f32 / total.max(1) as f32);
        done += part.bytes.len() as u64;
        (part.name.as_str(), part.bytes.as_slice())
    });
    let bytes = zip_entries(&mut entries).map_err(|cause| Diagnostic::error(&path, cause))?;
    output.add(path, bytes);
    Ok(())
}
