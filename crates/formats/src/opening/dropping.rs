//! What a drop on the page comes to: files added to the open project, or another project.

use super::{Extent, OpenedDocument, archive, open_document, open_in, open_within, rgss};
use crate::reading::InputFile;
use crate::{CodePage, Diagnostic, Severity, paths, project_file};
use retile_model::Document;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// So many files, and so many bytes of them, are parsed within a frame or two.
const QUICK_FILES: usize = 64;
const QUICK_BYTES: u64 = 256 << 10;
/// A quick disk takes about a tenth of a second for so much.
const SLOW_BYTES: u64 = 32 << 20;
/// They hold over 1,300 of RPG Toolkit's largest tiles, which fill a screen.
const PAGE_BYTES: u64 = 4 << 20;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dropped {
    pub opened: OpenedDocument,
    /// Whether a project file was among the files, so that the document is not the open one with more in it.
    pub is_project: bool,
    /// For a project that has none.
    pub name: String,
}

impl Dropped {
    /// Works out what the drop added to `before`.
    pub fn new(
        before: &Document,
        document: Document,
        diagnostics: Vec<Diagnostic>,
        (is_project, name): (bool, String),
    ) -> Self {
        let nothing = Document::default();
        let opened = OpenedDocument::new(if is_project { &nothing } else { before }, document, diagnostics);
        Self { opened, is_project, name }
    }
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}

fn name_of(files: &[InputFile]) -> String {
    files.first().and_then(|file| file.path.split('/').next()).map_or("", paths::stem).to_owned()
}

/// `problems` are those of the files that could not be read. They come last among the diagnostics.
pub fn open_drop(
    before: &Document,
    mut files: Vec<InputFile>,
    mut problems: Vec<Diagnostic>,
    code_page: Option<CodePage>,
) -> Dropped {
    // A project file takes the place of the open project only once it has proved whole.
    let is_project = |file: &InputFile| file.direct && project_file::is_project_file(&file.bytes);
    let mut saved = None;
    while let Some(position) = files.iter().position(is_project).filter(|_| saved.is_none()) {
        let file = vec![files.remove(position)];
        let name = name_of(&file);
        let mut opened = open_document(&Document::default(), file);
        let is_whole = !opened.diagnostics.iter().any(is_error);
        problems.append(&mut opened.diagnostics);
        saved = is_whole.then_some((opened.document, name));
    }
    let is_project = saved.is_some();
    let (mut document, name) = saved.unwrap_or_else(|| (before.clone(), name_of(&files)));
    if !(files.is_empty() && (is_project || problems.iter().any(is_error))) {
        let added = open_in(&document, files, code_page);
        document = added.document;
        problems.splice(..0, added.diagnostics);
    }
    Dropped::new(before, document, problems, (is_project, name))
}

/// Opens what [`first_map_files`](super::first_map_files) chose, to be shown while the whole game is opened.
pub fn open_first_map(files: Vec<InputFile>, code_page: Option<CodePage>) -> Dropped {
    let opened = open_within(&Document::default(), files, code_page, Extent::Maps);
    Dropped { opened, is_project: false, name: String::new() }
}

/// How much of a file [`open_first_page`] needs. `None` unless it is an RPG Toolkit tileset that takes long to read.
pub fn first_page_bytes(path: &str, size: u64) -> Option<u64> {
    (paths::extension(path) == "tst" && size > SLOW_BYTES).then_some(PAGE_BYTES)
}

/// Opens the start of a tileset's file, to be shown while the whole is read. `None` if it is anything else.
pub fn open_first_page(files: Vec<InputFile>) -> Option<Document> {
    let opened = open_quick_drop(&Document::default(), files, &[], None)?.opened;
    (opened.maps.is_empty() && opened.tilesets.len() == 1).then_some(opened.document)
}

/// Whether files of these paths and sizes are worth a try with [`open_quick_drop`]. RPG Toolkit's tilesets are
/// not parsed, so their size does not count.
pub fn may_be_quick(before: &Document, files: &[(&str, u64)]) -> bool {
    // A browser compiles the readers on their first use, which takes longer than a frame or two by itself.
    let most = if before.is_empty() { 0 } else { QUICK_BYTES };
    let parsed = files.iter().filter(|(path, _)| paths::extension(path) != "tst");
    files.len() <= QUICK_FILES && parsed.map(|(_, size)| size).sum::<u64>() <= most
}

/// As [`open_drop`], but gives up at once on files that stand for many pixels or cells, or may.
pub fn open_quick_drop(
    before: &Document,
    files: Vec<InputFile>,
    problems: &[Diagnostic],
    code_page: Option<CodePage>,
) -> Option<Dropped> {
    if files.iter().any(|file| archive::is_zip(&file.bytes) || file.bytes.starts_with(rgss::SIGNATURE)) {
        return None;
    } else if files.is_empty() {
        return Some(open_drop(before, files, problems.to_vec(), code_page));
    }
    let (name, is_over) = (name_of(&files), Arc::new(AtomicBool::new(false)));
    let mut opened = open_within(before, files, code_page, Extent::Trial(is_over.clone()));
    opened.diagnostics.extend_from_slice(problems);
    (!is_over.load(Ordering::Relaxed)).then_some(Dropped { opened, is_project: false, name })
}
