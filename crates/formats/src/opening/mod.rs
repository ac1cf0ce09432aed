//! From a drop of files to a document.

mod archive;
mod dropping;
mod foreign;
mod packages;
mod pointers;
mod repeats;
mod selection;
mod skipped;
mod strays;
mod unrecognised;

pub use dropping::{Dropped, open_drop};
pub use selection::{unread_notes, worth_reading};

use crate::diagnostic::name_list;
use crate::reading::{InputFile, Reading, common_folder};
use crate::table;
use crate::{CodePage, Diagnostic, Severity, project_file};
use retile_model::{Document, MapId, TilesetId};

#[derive(Clone, Debug)]
pub struct Opened {
    /// What was open before, with the drop added and placeholders filled in.
    pub document: Document,
    pub diagnostics: Vec<Diagnostic>,
    /// The tilesets and maps that the drop added.
    pub tilesets: Vec<TilesetId>,
    pub maps: Vec<MapId>,
}

impl Opened {
    fn new(before: &Document, after: Document, diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            tilesets: after.tilesets.iter().map(|set| set.id).filter(|id| id.0 >= before.next_id).collect(),
            maps: after.maps.iter().map(|map| map.id).filter(|id| id.0 >= before.next_id).collect(),
            document: after,
            diagnostics,
        }
    }
}

/// Adds files to a document. A bad file becomes a diagnostic and never stops the others.
pub fn open_document(before: &Document, files: Vec<InputFile>) -> Opened {
    add_files(before, files, None)
}

/// `code_page` applies to the files that do not name theirs. With `None` it is guessed.
fn add_files(before: &Document, files: Vec<InputFile>, code_page: Option<CodePage>) -> Opened {
    read_files(before, files, code_page, false)
}

/// Adds newer versions of open files. It is no fault if they bring nothing new.
pub(crate) fn add_again(before: &Document, files: Vec<InputFile>, code_page: Option<CodePage>) -> Opened {
    read_files(before, files, code_page, true)
}

fn read_files(before: &Document, files: Vec<InputFile>, code_page: Option<CodePage>, again: bool) -> Opened {
    let name = match &files[..] {
        [only] if only.direct => &only.path,
        _ => common_folder(files.iter().map(|file| file.path.as_str())),
    }
    .to_owned();
    let mut unpacked = archive::unpack(files);
    let pointers = pointers::leave_out(&mut unpacked);
    foreign::leave_out(&mut unpacked);
    crate::maker::restore_endings(&mut unpacked);
    crate::maker::decode_pictures(&mut unpacked, before);
    let mut reading = Reading::new(before.clone(), unpacked, table::folder_kinds());
    reading.diagnostics.extend(pointers);
    reading.code_page = code_page.map(|page| page.0);
    // A project file comes first, so that the other files can fill in its placeholders.
    let mut readers = table::readers();
    readers.by_ref().take(1).for_each(|reader| (reader.read)(&mut reading));
    reading.fill_in_images();
    readers.for_each(|reader| (reader.read)(&mut reading));
    strays::close(&mut reading);
    unrecognised::report(&mut reading);
    reading.note_unreadable();
    let Reading { document: mut after, mut diagnostics, mut repeats, .. } = reading;
    retile_story::refresh_doors_since(before, &mut after);
    repeats |= again;
    match if again { Default::default() } else { repeats::find(before, &after) } {
        (_, true) => {
            diagnostics = vec![Diagnostic::warning(&name, "it is open already, so nothing was added.")];
            (after, repeats) = (before.clone(), true);
        }
        (names, false) if !names.is_empty() => {
            diagnostics
                .push(Diagnostic::warning(&name_list(names), "it was open already, and is now open twice."));
        }
        _ => {}
    }
    if let Err(cause) = project_file::check_step(before, &after) {
        let is_full = matches!(cause, project_file::ReadError::TooLarge(_)) && !before.is_empty();
        let advice = if is_full { " Open it as a project of its own." } else { "" };
        let refusal = format!("nothing was added, because with it, {cause}.{advice}");
        (after, diagnostics) = (before.clone(), vec![Diagnostic::error(&name, refusal)]);
    }

    let next_id = std::mem::replace(&mut after.next_id, before.next_id);
    if after != *before {
        after.next_id = next_id;
    } else if !repeats && diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error) {
        diagnostics.push(Diagnostic::error(
            &name,
            format!("found no tileset or map to open. {}", unrecognised::what_opens()),
        ));
    }
    Opened::new(before, after, diagnostics)
}
