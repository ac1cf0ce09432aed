use super::archive::Archive;
use crate::{Diagnostic, paths};
use retile_model::Document;
use std::collections::BTreeSet;
use std::sync::mpsc::SyncSender;
use zip::result::ZipResult;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputFile {
    /// A relative path with forward slashes and no `..`. It differs from the others even ignoring case.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Where files go once they are finished.
#[derive(Debug, Default)]
enum Outlet {
    #[default]
    Memory,
    Channel(SyncSender<OutputFile>),
    /// The latest file waits outside the zip, since a lone file is downloaded as it is.
    Zip(Box<Archive>),
}

#[derive(Debug, Default)]
pub struct Output {
    /// The files that have not been sent on or zipped.
    pub files: Vec<OutputFile>,
    /// What the format could not hold.
    pub losses: Vec<Diagnostic>,
    /// Each file that names another, with that one. Only Tiled's files in a linked folder are listed.
    pub(crate) links: Vec<(String, String)>,
    outlet: Outlet,
    /// How many files have gone into the outlet.
    gone: usize,
    pub(super) told_missing: BTreeSet<String>,
    taken: BTreeSet<String>,
    copies: std::collections::BTreeMap<String, u32>,
}

impl Output {
    /// An output that sends each file on as soon as it is finished. The channel closes with the export.
    pub fn sending(files: SyncSender<OutputFile>) -> Self {
        Self { outlet: Outlet::Channel(files), ..Self::default() }
    }

    /// An output that zips its files as they come, for [`Output::into_download`].
    pub(crate) fn zipping() -> Self {
        Self { outlet: Outlet::Zip(Box::default()), ..Self::default() }
    }

    /// Tells the receiver of an output that is [`Output::sending`] that no more files will come.
    pub(crate) fn close(&mut self) {
        if let Outlet::Channel(_) = self.outlet {
            self.outlet = Outlet::Memory;
        }
    }

    /// The number of files, wherever they have gone.
    pub fn count(&self) -> usize {
        self.gone + self.files.len()
    }

    /// Reserves a safe, unused path. `folder` is the writer's own, empty or ending in a slash.
    pub(crate) fn path(&mut self, folder: &str, name: &str, extension: &str) -> String {
        let name = paths::safe_name(name);
        let mut path = format!("{folder}{name}.{extension}");
        // Counting on from the last copy keeps many namesakes linear.
        let copy = self.copies.entry(path.to_lowercase()).or_insert(1);
        while !self.taken.insert(path.to_lowercase()) {
            *copy += 1;
            path = format!("{folder}{name}-{copy}.{extension}");
        }
        path
    }

    /// Adds a file under a path from [`Output::path`].
    pub(crate) fn add(&mut self, path: String, bytes: Vec<u8>) {
        let file = OutputFile { path, bytes };
        match &mut self.outlet {
            Outlet::Memory => self.files.push(file),
            Outlet::Channel(files) => {
                // A receiver that has left has an error of its own to report.
                _ = files.send(file);
                self.gone += 1;
            }
            Outlet::Zip(archive) => {
                self.gone += self.files.len();
                self.files.drain(..).for_each(|earlier| archive.add(&earlier.path, &earlier.bytes));
                self.files.push(file);
            }
        }
    }

    /// Adds a file under the path that [`Output::path`] gives.
    pub(crate) fn add_named(&mut self, folder: &str, name: &str, extension: &str, bytes: Vec<u8>) {
        let path = self.path(folder, name, extension);
        self.add(path, bytes);
    }

    pub(crate) fn lose(&mut self, subject: &str, message: impl ToString) {
        self.losses.push(Diagnostic::warning(subject, message));
    }

    /// One file to download: the only one, or else a zip of them all called `name`.
    pub fn into_download(mut self, name: &str) -> Result<OutputFile, Diagnostic> {
        if let ([only], 0) = (&mut self.files[..], self.gone) {
            return Ok(OutputFile {
                path: paths::file_name(&only.path).to_owned(),
                bytes: std::mem::take(&mut only.bytes),
            });
        }
        let path = format!("{}.zip", paths::safe_name(name));
        let bytes = self.into_zip().map_err(|cause| Diagnostic::error(&path, cause))?;
        Ok(OutputFile { path, bytes })
    }

    pub(crate) fn into_zip(self) -> ZipResult<Vec<u8>> {
        let mut archive = if let Outlet::Zip(archive) = self.outlet { archive } else { Box::default() };
        self.files.into_iter().for_each(|file| archive.add(&file.path, &file.bytes));
        archive.finish()
    }
}

/// What an output is named after: its source's stem, else its name.
pub(crate) fn stem_or_name<'a>(path: &'a str, name: &'a str) -> &'a str {
    if path.is_empty() { name } else { paths::stem(path) }
}

/// The project's name; else the stem of the file, folder or zip that it was opened from.
pub(crate) fn project_stem(document: &Document) -> &str {
    let sets = document.tilesets.iter().filter(|set| !set.missing).map(|set| (&set.path, &set.name));
    let sources = document.maps.iter().map(|map| (&map.path, &map.name)).chain(sets);
    let sources = sources.chain(document.characters.values().map(|it| (&it.path, &it.name)));
    let stems = sources.map(|(path, name)| stem_or_name(path.split('/').next().unwrap_or(path), name));
    [document.name.as_str()].into_iter().chain(stems).find(|name| !name.is_empty()).unwrap_or("project")
}
