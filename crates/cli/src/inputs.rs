//! Reads the files, zips and folders named on the command line.

use crate::named_files::add_named_files;
use crate::report::{Failure, file_error};
use crate::watch::is_output;
use retile_formats::{
    Diagnostic, InputFile, Severity, check_drop, decode_image, open_document, open_drop, unread_notes,
    worth_reading,
};
use retile_model::{Document, Image, TilesetId};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::WalkDir;

#[derive(Default)]
pub struct Inputs {
    pub document: Document,
    pub diagnostics: Vec<Diagnostic>,
    /// The code page that `--encoding` chose.
    pub code_page: Option<retile_formats::CodePage>,
    /// The tilesets that `--tileset` chose, under the names that they have once the other options are applied.
    pub tilesets: Vec<String>,
    /// The real paths of the files that were read and of those that they name, which no output may replace.
    pub paths: BTreeSet<PathBuf>,
    /// The real paths of earlier outputs, which are passed over in folders.
    pub outputs: BTreeSet<PathBuf>,
    /// The real paths of the files that were read.
    given: BTreeSet<PathBuf>,
}

/// A file to read.
struct Entry {
    path: PathBuf,
    /// The path that the file would have in a drop on the page.
    name: String,
    size: u64,
    direct: bool,
}

impl Inputs {
    /// Adds files to the project, and returns the new tilesets. Fails where nothing could be opened.
    pub fn open(&mut self, inputs: &[PathBuf]) -> Result<Vec<TilesetId>, Failure> {
        let files = self.read(inputs);
        let explained =
            files.is_empty() && self.diagnostics.iter().any(|each| each.severity == Severity::Error);
        if !explained {
            let mut opened = match self.document.is_empty() {
                true => open_drop(&self.document, files, Vec::new(), self.code_page).opened,
                // A project file among later inputs must not take the place of the earlier ones.
                false => open_document(&self.document, files),
            };
            if let (true, [only], [cause]) = (self.given.is_empty(), inputs, &mut opened.diagnostics[..]) {
                cause.file = only.display().to_string();
            }
            self.diagnostics.extend(opened.diagnostics);
            if opened.document != self.document {
                self.document = opened.document;
                self.paths.clone_from(&self.given);
                add_named_files(&self.document, &mut self.paths);
                return Ok(opened.tilesets);
            }
        }
        Err(Failure::Files(std::mem::take(&mut self.diagnostics)))
    }

    /// Decodes the inputs as pictures, and adds nothing to the project. Fails where there is none.
    pub fn pictures(&mut self, inputs: &[PathBuf]) -> Result<Vec<Arc<Image>>, Failure> {
        let mut pictures = Vec::new();
        for file in self.read(inputs) {
            match decode_image(&file.path, &file.bytes) {
                Ok(image) => pictures.push(Arc::new(image)),
                Err(cause) => self.diagnostics.push(Diagnostic::error(&file.path, cause)),
            }
        }
        self.paths.extend(self.given.iter().cloned());
        if pictures.is_empty() && self.diagnostics.iter().all(|each| each.severity != Severity::Error) {
            self.diagnostics
                .extend(inputs.first().map(|input| file_error(input, "found no picture to read as a map.")));
        }
        if pictures.is_empty() {
            Err(Failure::Files(std::mem::take(&mut self.diagnostics)))
        } else {
            Ok(pictures)
        }
    }

    fn read(&mut self, inputs: &[PathBuf]) -> Vec<InputFile> {
        let mut places = Vec::new();
        for input in inputs {
            match place(input) {
                Ok(place) => places.push((input, place)),
                Err(cause) => self.diagnostics.push(file_error(input, cause)),
            }
        }
        let root = shared_folder(places.iter().map(|(_, place)| place.as_path()));
        let lists: Vec<_> = places.iter().map(|(_, place)| self.list(place, &root)).collect();
        let (mut files, mut accepted) = (Vec::new(), Vec::new());
        for ((input, _), entries) in places.iter().zip(&lists) {
            // A file named twice is read once. One that is refused is still an input, and safe from outputs.
            let is_new =
                |entry: &&Entry| entry.path.canonicalize().map_or(true, |real| self.given.insert(real));
            let entries: Vec<_> = entries.iter().filter(is_new).collect();
            let before = accepted.len();
            accepted.extend(entries.iter().map(|entry| (entry.name.as_str(), entry.size)));
            if let Err(refusal) = check_drop(&input.display().to_string(), &accepted) {
                self.diagnostics.push(refusal);
                accepted.truncate(before);
                continue;
            }
            for Entry { path, name, direct, .. } in entries {
                match std::fs::read(path) {
                    Ok(bytes) => {
                        files.push(InputFile { path: name.clone(), bytes: bytes.into(), direct: *direct })
                    }
                    Err(cause) => self.diagnostics.push(Diagnostic::error(name, cause)),
                }
            }
        }
        files
    }

    /// A file itself, or the files of a folder that are worth reading.
    fn list(&mut self, place: &Path, root: &Path) -> Vec<Entry> {
        let mut entries = Vec::new();
        let is_output = |path: &Path| path.canonicalize().is_ok_and(|real| is_output(&real, &self.outputs));
        let walk = WalkDir::new(place).follow_links(true).sort_by_file_name().into_iter();
        for found in walk.filter_entry(|found| self.outputs.is_empty() || !is_output(found.path())) {
            match found.and_then(|found| Ok((found.metadata()?, found))) {
                Ok((metadata, found)) if metadata.is_file() => {
                    let parts = found.path().strip_prefix(root).unwrap_or(found.path()).iter();
                    let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
                    entries.push(Entry {
                        name,
                        size: metadata.len(),
                        direct: found.depth() == 0,
                        path: found.into_path(),
                    });
                }
                Ok(_) => {}
                Err(cause) => self.diagnostics.push(file_error(cause.path().unwrap_or(place), &cause)),
            }
        }
        if place.is_file() {
            return entries;
        }
        let listing: Vec<_> = entries.iter().map(|entry| entry.name.as_str()).collect();
        self.diagnostics.extend(unread_notes(&listing));
        let wanted = worth_reading(&listing);
        entries.into_iter().zip(wanted).filter_map(|(entry, wanted)| wanted.then_some(entry)).collect()
    }
}

/// The absolute path of an input. A link keeps its own name, since outputs are named after it.
fn place(input: &Path) -> std::io::Result<PathBuf> {
    let real = input.canonicalize()?;
    match (std::path::absolute(input)?.parent(), input.file_name()) {
        (Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        _ => Ok(real),
    }
}

/// The folder that all the inputs lie in. Names start below it, so that they tell how the files lie to each
/// other and nothing about the rest of the computer.
fn shared_folder<'a>(places: impl Iterator<Item = &'a Path>) -> PathBuf {
    let shared =
        |a: PathBuf, b: PathBuf| a.iter().zip(&b).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    places.filter_map(Path::parent).map(Path::to_owned).reduce(shared).unwrap_or_default()
}
