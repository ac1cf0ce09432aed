//! The list of files that Retile wrote into a Godot project. People go on working in such a project, so a later
//! export must be able to tell its own files from theirs.

use super::Request;
use crate::reading::shared_folder;
use crate::saving::OutputFile;
use crate::{atlas, godot};
use std::collections::BTreeMap;

/// Godot ignores files whose names start with a dot.
const NAME: &str = ".written-by-retile";
/// An atlas may lie in the folder of a Godot project, whose files are none of its leftovers.
const ATLAS_NAME: &str = ".atlas-by-retile";
const HEADING: &str =
    "# The CRC-32, size and path of each file that Retile wrote here. Keep it to export again.\n";

/// Why an existing file may not be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Conflict {
    #[error("Retile did not write this file.")]
    Foreign,
    #[error("this file has changed since Retile wrote it.")]
    Edited,
}

pub struct Record {
    /// The folder that holds the record and all its files: empty, or ending in a slash.
    folder: String,
    name: &'static str,
    /// The checksum and size of each file, by its path below the folder.
    stamps: BTreeMap<String, String>,
}

fn stamp(bytes: &[u8]) -> String {
    format!("{:08x} {}", crc32fast::hash(bytes), bytes.len())
}

impl Record {
    /// An empty record for an export with these paths.
    pub fn new<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let folder = shared_folder(paths).map(|folder| format!("{folder}/")).unwrap_or_default();
        Self { folder, name: NAME, stamps: BTreeMap::new() }
    }

    pub fn of_atlas() -> Self {
        Self { folder: String::new(), name: ATLAS_NAME, stamps: BTreeMap::new() }
    }

    /// The paths below the folder that a later record no longer has.
    pub fn paths_not_in<'a>(&'a self, later: &'a Self) -> impl Iterator<Item = &'a str> {
        self.stamps.keys().filter(|path| !later.stamps.contains_key(*path)).map(String::as_str)
    }

    /// Whether a file is as Retile wrote it.
    pub fn has_unedited(&self, path: &str, existing: &[u8]) -> bool {
        self.stamps.get(self.key(path)) == Some(&stamp(existing))
    }

    /// The record's own path in the export.
    pub fn path(&self) -> String {
        format!("{}{}", self.folder, self.name)
    }

    fn key<'a>(&self, path: &'a str) -> &'a str {
        path.strip_prefix(&self.folder).unwrap_or(path)
    }

    /// Adds the entries of an earlier export's record. A damaged line matches no file, which keeps that file safe.
    pub fn read(&mut self, bytes: &[u8]) {
        let text = String::from_utf8_lossy(bytes);
        let entries = text.lines().filter_map(|line| line.split_once('\t'));
        self.stamps.extend(entries.map(|(stamp, path)| (path.to_owned(), stamp.to_owned())));
    }

    /// Why the `existing` contents of a file may not be replaced with `new` ones.
    pub fn conflict(&self, path: &str, existing: &[u8], new: &[u8]) -> Option<Conflict> {
        match self.stamps.get(self.key(path)) {
            _ if existing == new => None,
            None => Some(Conflict::Foreign),
            Some(written) => (*written != stamp(existing)).then_some(Conflict::Edited),
        }
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        self.stamps.insert(self.key(path).to_owned(), stamp(bytes));
    }

    pub fn to_file(&self) -> OutputFile {
        let lines: String = self.stamps.iter().map(|(path, stamp)| format!("{stamp}\t{path}\n")).collect();
        OutputFile { path: self.path(), bytes: format!("{HEADING}{lines}").into_bytes() }
    }
}

impl Request {
    /// Whether the files of an earlier export that this one lacks are removed from its folder.
    pub fn removes_leftovers(&self) -> bool {
        self.format == atlas::DESCRIPTOR.id
    }

    /// Whether the export comes with a [`Record`]. A caller of [`Request::stream`] makes that itself.
    pub fn has_record(&self) -> bool {
        self.format == godot::DESCRIPTOR.id
    }
}
