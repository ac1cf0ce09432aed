use super::allowance::{Allowance, DropLimit};
use super::failures::Failures;
use super::files::InputFile;
use super::image_kinds::has_unread_name;
use super::images::is_image;
use super::listing::{FolderKind, Listing};
use crate::{Diagnostic, Severity, missing, paths};
use retile_model::{Document, ImageId};
use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::num::NonZeroU32;
use std::sync::Arc;

/// The files of a drop, with each zip replaced by what it holds.
#[derive(Clone, Default)]
pub(crate) struct Unpacked {
    pub files: Vec<InputFile>,
    /// The other paths that a file answers to: in other code pages, or with the extension that a game assumes.
    pub other_spellings: HashMap<String, Vec<String>>,
    pub diagnostics: Vec<Diagnostic>,
    pub allowance: Allowance,
}

/// A drop being opened: its files, which of them a format has claimed, and the document so far.
pub(crate) struct Reading {
    pub document: Document,
    pub files: Vec<InputFile>,
    pub diagnostics: Vec<Diagnostic>,
    /// Lower ids belong to what was open before the drop's own files were read.
    pub first_id: NonZeroU32,
    /// Whether any file turned out to be open already.
    pub repeats: bool,
    /// The code page that the user chose for files that do not say theirs.
    pub code_page: Option<&'static encoding_rs::Encoding>,
    /// The images that were missing or cut short until this drop brought them.
    pub filled_in: BTreeSet<ImageId>,
    folder_kinds: Vec<&'static FolderKind>,
    pub(super) claimed: Vec<bool>,
    failures: Failures,
    index: paths::Index,
    allowance: Allowance,
    /// The files decoded so far; `None` for one that failed.
    pub(super) decoded: HashMap<usize, Option<ImageId>>,
    /// The files that have an image but have not been decoded.
    pub(super) undecoded: HashMap<usize, ImageId>,
    /// The images of earlier drops, by id.
    pub(super) earlier: paths::Index,
    /// The missing images, by the [`paths::key`] of the reference to each.
    pub(super) placeholders: HashMap<String, ImageId>,
}

impl Reading {
    pub fn new(document: Document, unpacked: Unpacked, folder_kinds: Vec<&'static FolderKind>) -> Self {
        let Unpacked { files, other_spellings, diagnostics, allowance } = unpacked;
        let mut index = paths::Index::default();
        // These go in first, so that a real path replaces a spelling that happens to equal it.
        for (position, file) in files.iter().enumerate() {
            other_spellings.get(&file.path).into_iter().flatten().for_each(|path| index.add(path, position));
        }
        files.iter().enumerate().for_each(|(position, file)| index.add(&file.path, position));
        let mut failures = Failures::default();
        diagnostics.iter().filter(|it| it.severity == Severity::Error).for_each(|it| failures.add(&it.file));
        Self {
            failures,
            first_id: document.next_id,
            document,
            repeats: false,
            code_page: None,
            filled_in: BTreeSet::new(),
            folder_kinds,
            claimed: vec![false; files.len()],
            files,
            diagnostics,
            index,
            allowance,
            decoded: HashMap::new(),
            undecoded: HashMap::new(),
            earlier: paths::Index::default(),
            placeholders: HashMap::new(),
        }
    }

    /// Tells which recognised folder each of the files lies in.
    pub fn listing(&self) -> Listing {
        Listing::new(self.files.iter().map(|file| file.path.as_str()), &self.folder_kinds)
    }

    /// Claims the files that no format has yet and that `recognise` accepts.
    pub fn claim(&mut self, recognise: impl Fn(&InputFile) -> bool) -> Vec<(usize, InputFile)> {
        let mut taken = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            if !self.claimed[index] && recognise(file) {
                self.claimed[index] = true;
                taken.push((index, file.clone()));
            }
        }
        taken
    }

    pub fn is_claimed(&self, index: usize) -> bool {
        self.claimed[index]
    }

    /// Claims one file.
    pub fn take(&mut self, index: usize) {
        self.claimed[index] = true;
    }

    /// Keeps a picture that a file names but Retile does not draw, such as a backdrop, from opening as a sheet.
    pub fn pass_over(&mut self, reference: &str, from: &str) {
        if let Some(index) = self.find(reference, from).filter(|&index| is_image(&self.files[index].bytes)) {
            self.take(index);
        }
    }

    /// Runs `read`. If it fails with a cause, the images, tilesets and maps that it added are taken back; it
    /// must change nothing else until it can no longer fail. A snapshot would make each file cost as much as
    /// all those before it.
    pub fn attempt<Cause: Display>(&mut self, path: &str, read: impl FnOnce(&mut Self) -> Result<(), Cause>) {
        let before = (self.document.next_id, self.document.tilesets.len(), self.document.maps.len());
        if let Err(cause) = read(self) {
            self.take_back(before);
            self.fail(path, cause);
        }
    }

    /// Ids are not handed out again, so what is remembered about a removed image cannot come to mean another.
    fn take_back(&mut self, (first_id, tilesets, maps): (NonZeroU32, usize, usize)) {
        if self.document.next_id > first_id {
            Arc::make_mut(&mut self.document.images).split_off(&first_id.into());
            self.document.tilesets.edit().truncate(tilesets);
            self.document.maps.truncate(maps);
        }
    }

    pub fn warn(&mut self, path: &str, message: impl ToString) {
        self.diagnostics.push(Diagnostic::warning(path, message));
    }

    /// Warns of something that the user has to put right.
    pub fn ask(&mut self, path: &str, message: impl ToString) {
        self.diagnostics.push(Diagnostic::warning(path, message).about(crate::Subject::ToDo));
    }

    /// Warns of something in a file that the document cannot hold, and keeps that to tell again at export.
    pub fn lose(&mut self, path: &str, message: impl ToString) {
        let message = message.to_string();
        self.warn(path, &message);
        self.document.keep_loss(path, message);
    }

    /// Reports a file that could not be read.
    pub fn fail(&mut self, path: &str, cause: impl Display) {
        let mut cause = cause.to_string();
        if !cause.ends_with('.') {
            cause.push('.');
        }
        self.failures.add(path);
        self.diagnostics.push(Diagnostic::error(path, cause));
    }

    /// Whether a reference means a file that is there, but has been reported as unreadable.
    pub fn has_failed(&self, reference: &str) -> bool {
        self.failures.answer(reference)
    }

    /// Warns, in one line, of those of a file's references that no file of the drop answers.
    pub fn warn_missing(&mut self, path: &str, mut references: Vec<&str>) {
        references.retain(|reference| !self.has_failed(reference));
        // A folder's pictures of such kinds are skipped unread, so they may well be there.
        for reference in references.extract_if(.., |reference| has_unread_name(reference)) {
            let kind = paths::extension(reference);
            let cause = format!(
                "Retile does not read .{kind} pictures. Save it as a PNG, and use that in its place."
            );
            self.fail(reference, cause);
        }
        if !references.is_empty() {
            self.diagnostics.push(missing::warning(path, &references));
        }
    }

    /// Keeps with the document which of its new placeholders stand for a file that cannot be read.
    pub fn note_unreadable(&mut self) {
        let images =
            self.document.images.iter().filter(|(id, image)| id.0 >= self.first_id && image.is_missing());
        let sets = self.document.tilesets.iter().filter(|set| set.id.0 >= self.first_id && set.missing);
        let paths = images.map(|(_, image)| &image.path).chain(sets.map(|set| &set.path));
        let failed = paths.filter(|path| self.has_failed(path)).cloned().collect();
        missing::note_unreadable(&mut self.document, failed);
    }

    /// Counts the memory that pixels, tiles or cells are about to take against the drop's limit.
    pub fn spend(&mut self, bytes: u64) -> Result<(), DropLimit> {
        self.allowance.decode(bytes)
    }

    /// The file of this drop, claimed or not, that best answers a reference made in the file `from`.
    pub fn find(&self, reference: &str, from: &str) -> Option<usize> {
        self.index.find(reference, from)
    }

    /// The file at exactly this path from the folder of the file `from`.
    pub fn beside(&self, name: &str, from: &str) -> Option<usize> {
        let wanted = paths::key(&format!("{}/{name}", paths::folder(from)));
        self.find(name, from).filter(|&index| paths::key(&self.files[index].path) == wanted)
    }
}
