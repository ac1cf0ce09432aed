use crate::{Diagnostic, paths};
use retile_model::Document;
use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use zip::{CompressionMethod, ZipWriter, result::ZipResult, write::SimpleFileOptions};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputFile {
    /// A relative path with forward slashes and no `..`. It differs from the others even ignoring case.
    pub path: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Output {
    pub files: Vec<OutputFile>,
    /// What the format could not hold.
    pub losses: Vec<Diagnostic>,
    pub(super) told_missing: BTreeSet<String>,
    taken: BTreeSet<String>,
    copies: std::collections::BTreeMap<String, u32>,
}

impl Output {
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
        self.files.push(OutputFile { path, bytes });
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
        if let [only] = &mut self.files[..] {
            return Ok(OutputFile {
                path: paths::file_name(&only.path).to_owned(),
                bytes: std::mem::take(&mut only.bytes),
            });
        }
        let path = format!("{}.zip", paths::safe_name(name));
        let bytes = zip_files(&self.files).map_err(|cause| Diagnostic::error(&path, cause))?;
        Ok(OutputFile { path, bytes })
    }
}

pub(crate) fn zip_files(files: &[OutputFile]) -> ZipResult<Vec<u8>> {
    zip_entries(&mut files.iter().map(|file| (file.path.as_str(), file.bytes.as_slice())))
}

pub(crate) fn zip_entries(entries: &mut dyn Iterator<Item = (&str, &[u8])>) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        let options = SimpleFileOptions::default();
        let options = match paths::extension(path).as_str() {
            "png" | "gif" | "jpg" | "zip" => options.compression_method(CompressionMethod::Stored),
            // The usual level would take many seconds over the largest tilesets.
            _ => options.compression_level(Some(if bytes.len() > 8 << 20 { 2 } else { 4 })),
        };
        zip.start_file(path, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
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
