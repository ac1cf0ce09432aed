use super::{InputFile, decode_image, is_image};
use crate::{Diagnostic, counted, paths};
use retile_model::{Image, ImageId, Project};
use std::collections::BTreeMap;

/// A drop being opened: its files, which of them a format has claimed, and the project so far.
pub(crate) struct Reading {
    pub project: Project,
    pub files: Vec<InputFile>,
    pub diagnostics: Vec<Diagnostic>,
    claimed: Vec<bool>,
    /// Files by their name in lower case.
    by_name: BTreeMap<String, Vec<usize>>,
    /// The files decoded so far; `None` for one that failed.
    images: BTreeMap<usize, Option<ImageId>>,
}

impl Reading {
    pub fn new(project: Project, files: Vec<InputFile>, diagnostics: Vec<Diagnostic>) -> Self {
        let mut by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, file) in files.iter().enumerate() {
            by_name.entry(paths::file_name(&file.path).to_lowercase()).or_default().push(index);
        }
        Self {
            project,
            claimed: vec![false; files.len()],
            files,
            diagnostics,
            by_name,
            images: BTreeMap::new(),
        }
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

    /// Runs `read`, and takes back what it added to the project if it fails with a cause.
    pub fn attempt(&mut self, path: &str, read: impl FnOnce(&mut Self) -> Result<(), String>) {
        let before = self.project.clone();
        if let Err(cause) = read(self) {
            self.images.retain(|_, id| id.is_none_or(|id| id.0 < before.next_id));
            self.project = before;
            self.diagnostics.push(Diagnostic::error(path, cause));
        }
    }

    pub fn warn(&mut self, path: &str, message: impl ToString) {
        self.diagnostics.push(Diagnostic::warning(path, message));
    }

    /// The file of this drop, claimed or not, that best answers a reference made in the file `from`.
    pub fn find(&self, reference: &str, from: &str) -> Option<usize> {
        let alike = self.by_name.get(&paths::file_name(reference).trim().to_lowercase())?;
        alike.iter().copied().max_by_key(|&index| paths::fit(reference, from, &self.files[index].path))
    }

    /// Claims a file and decodes it, once. `None` if it is no readable image, which is reported.
    pub fn decode(&mut self, index: usize) -> Option<ImageId> {
        self.claimed[index] = true;
        *self.images.entry(index).or_insert_with(|| {
            let InputFile { path, bytes, .. } = &self.files[index];
            let image = decode_image(path, bytes)
                .map_err(|cause| self.diagnostics.push(Diagnostic::error(path, cause)));
            Some(self.project.add_image(image.ok()?))
        })
    }

    /// The image that a reference means: from this drop, else from an earlier one, else a placeholder, which
    /// the caller should report.
    pub fn image(&mut self, reference: &str, from: &str) -> ImageId {
        if let Some(id) = self.find(reference, from).and_then(|index| self.decode(index)) {
            return id;
        }
        let fit = |image: &Image| match image.is_missing() {
            true => (image.path == reference).then_some(None),
            false => paths::fit(reference, from, &image.path).map(Some),
        };
        let known = self.project.images.iter().filter_map(|(id, image)| Some((fit(image)?, *id))).max();
        known.map_or_else(|| self.project.add_image(Image::missing(reference)), |(_, id)| id)
    }

    /// Gives the placeholders of earlier drops their pixels.
    pub(super) fn heal_images(&mut self) {
        for (&id, missing) in self.project.images.clone().iter().filter(|(_, image)| image.is_missing()) {
            let Some(index) = self.find(&missing.path, "") else { continue };
            let InputFile { path, bytes, .. } = &self.files[index];
            if let Some(Ok(image)) = is_image(bytes).then(|| decode_image(path, bytes)) {
                self.diagnostics
                    .push(Diagnostic::note(path, "filled in the tiles that were waiting for it."));
                self.project.set_image(id, image);
                self.claimed[index] = true;
                self.images.insert(index, Some(id));
            }
        }
    }

    /// Reports the files that no format claimed.
    pub(super) fn finish(mut self) -> (Project, Vec<Diagnostic>) {
        let (direct, found): (Vec<_>, Vec<_>) =
            self.claim(|_| true).into_iter().partition(|(_, file)| file.direct);
        for (_, file) in direct {
            let cause = if file.bytes.is_empty() {
                "the file is empty."
            } else {
                "this is not a format that Retile opens."
            };
            self.diagnostics.push(Diagnostic::error(&file.path, cause));
        }
        if let Some((_, first)) = found.first() {
            let message = format!("left out {} that no tileset or map uses.", counted(found.len(), "file"));
            self.diagnostics.push(Diagnostic::note(paths::folder(&first.path), message));
        }
        (self.project, self.diagnostics)
    }
}
