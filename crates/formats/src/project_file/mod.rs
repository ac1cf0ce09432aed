//! Retile's own format. A project is a set of named parts: the entries of a `.retile` zip, the records of
//! autosave, and what workers are sent. `docs/project-file.md` describes them.

mod archive;
mod blocks;
mod checks;
mod error;
mod object_runs;
mod parts;
mod read;
mod size;
mod source;
mod tile_runs;
mod write;

pub use archive::is_project_file;
pub use error::ReadError;
pub use parts::{Changes, Part};
pub use size::{TooLarge, size};

use crate::Diagnostic;
use crate::descriptor::{Format, Purpose, Reader, Writer};
use crate::losses::Holds;
use crate::reading::Reading;
use crate::saving::{Writing, project_stem, zip_entries};
use retile_model::{Document, limits, pace};
use source::PartSource;
use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) const DESCRIPTOR: Format = Format {
    id: "retile",
    reader: Some(Reader {
        extensions: &["retile"],
        promises: &[(&["retile"], "a Retile project")],
        folder: None,
        welcome: None,
        read,
    }),
    writer: Some(Writer {
        name: "Retile project (.retile)",
        about: "Everything in the project, to open again later.",
        purpose: Purpose::Project,
        settings: &[],
        one_file: Some("retile"),
        holds: Holds::Everything,
        write,
    }),
};

/// What to store so that the parts of `saved` become those of `now`; with no `saved`, all of `now`'s parts.
/// What the two share is not looked at, so the cost is about that of the change.
pub fn document_changes(saved: Option<&Document>, now: &Document) -> Changes {
    pace::finish(autosave_changes(saved, now))
}

/// Gives what [`document_changes`] gives, and pauses so that the page goes on during a save.
pub async fn autosave_changes(saved: Option<&Document>, now: &Document) -> Changes {
    write::changes(saved.unwrap_or(&Document::default()), now, saved.is_none()).await
}

/// The document that these parts hold, once everything in it has been checked.
pub fn document_from_parts(parts: Vec<Part>) -> Result<Document, ReadError> {
    pace::finish(read_autosave(parts))
}

/// Gives what [`document_from_parts`] gives, and pauses so that the page goes on while it loads.
pub async fn read_autosave(parts: Vec<Part>) -> Result<Document, ReadError> {
    let mut document = read::document(PartSource::new(parts, limits::PROJECT_BYTES, None)).await?;
    checks::check(&document)?;
    crate::maker::restore_terrain_types(&mut document);
    retile_story::refresh_doors(&mut document);
    Ok(document)
}

/// The parts that carry `now` to a worker or a page that has `base`, and that reads them with [`receive`].
pub async fn parts_to_send(base: &Document, now: &Document) -> Vec<Part> {
    // A map or tileset that has changed goes whole, rather than as the parts that differ.
    let mut base = base.clone();
    let maps: BTreeSet<_> = now.maps.iter().map(Arc::as_ptr).collect();
    base.maps.retain(|map| maps.contains(&Arc::as_ptr(map)));
    let sets: BTreeSet<_> = now.tilesets.iter().map(Arc::as_ptr).collect();
    base.tilesets.edit().retain(|set| sets.contains(&Arc::as_ptr(set)));
    let mut changes = write::changes(&base, now, true).await;
    if now.images.is_empty() {
        changes.put_json(parts::IMAGES.to_owned(), &[(); 0]);
    }
    changes.write
}

/// Reads [`parts_to_send`]. The result shares with `base` all that has not changed, and its new images are decoded when
/// they are first drawn.
pub async fn receive(base: &Document, parts: Vec<Part>) -> Result<Document, ReadError> {
    let mut document =
        read::document(PartSource::new(parts, limits::PROJECT_BYTES, Some(base.clone()))).await?;
    retile_story::refresh_doors_since(base, &mut document);
    Ok(document)
}

/// Refuses an edit after which the document, once saved, would not open again. The cost is that of the change.
pub fn check_step(before: &Document, after: &Document) -> Result<(), ReadError> {
    size::check_growth(before, after)?;
    checks::check_changed(before, after)
}

pub(crate) fn read(reading: &mut Reading) {
    for (_, file) in reading.claim(|file| is_project_file(&file.bytes)) {
        reading.attempt(&file.path, |reading| {
            let open = &reading.document;
            let untouched =
                open.code_groups.is_empty() && open.structures.is_empty() && open.parallax.is_empty() && open.types.is_empty();
            if !(open.is_empty() && untouched) {
                return Err(
                    "this is a whole project, which cannot join another. Unzip it if need be, and open it by itself.".to_owned()
                );
            }
            let project = archive::unzip(&file.bytes).and_then(document_from_parts);
            reading.document = project.map_err(|cause| format!("{cause}."))?;
            Ok(())
        });
    }
}

/// A project file holds everything, whatever the scope. One that would not open again is not written.
fn write(writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document: project, output, progress, .. } = writing;
    let path = output.path("", project_stem(project), "retile");
    let refusal = |cause: ReadError| {
        Diagnostic::error(&path, format!("{cause}, so the file would not open again, and was not written."))
    };
    size::check(size(project))
        .map_err(ReadError::from)
        .and_then(|()| checks::check(project))
        .map_err(refusal)?;
    let parts = document_changes(None, project).write;
    let total: u64 = parts.iter().map(|part| part.bytes.len() as u64).sum();
    archive::check_size(total, parts.len()).map_err(refusal)?;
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
