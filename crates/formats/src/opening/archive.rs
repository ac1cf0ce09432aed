//! Replaces each zip in a drop with the files in it.

use super::allowance::Allowance;
use super::selection::{Layout, Listing};
use super::{InputFile, by_name};
use crate::Diagnostic;
use crate::project_file::is_project_file;
use retile_model::limits::ZIP_DEPTH;
use std::io::{Cursor, Read};
use zip::{CompressionMethod, ZipArchive};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Deflate cannot shrink data by more than this.
pub(super) const GREATEST_RATIO: u64 = 1032;

#[derive(Default)]
pub(super) struct Unpacked {
    pub files: Vec<InputFile>,
    pub diagnostics: Vec<Diagnostic>,
    pub allowance: Allowance,
}

pub(super) fn unpack(files: Vec<InputFile>) -> Unpacked {
    let mut unpacked = Unpacked::default();
    unpacked.add(in_order(files), 0);
    unpacked
}

/// Files given by themselves keep the user's order. That of a folder or zip is an accident of the system or
/// program that listed it, so those are put in the order of their names.
fn in_order(files: Vec<InputFile>) -> Vec<InputFile> {
    let together = |a: &InputFile, b: &InputFile| {
        !a.direct && !b.direct && a.path.split('/').next() == b.path.split('/').next()
    };
    files.chunk_by(together).flat_map(by_name).collect()
}

fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

impl Unpacked {
    /// `depth` is the number of zips around the files.
    fn add(&mut self, files: Vec<InputFile>, depth: usize) {
        let listing = Listing::new(&files.iter().map(|file| file.path.as_str()).collect::<Vec<_>>());
        for (index, file) in files.into_iter().enumerate() {
            // In a TaT project a zip is one more file to keep.
            let is_kept = !file.direct && matches!(listing.layout(index), Some((Layout::Tat, _)));
            let unzips = is_zip(&file.bytes) && !is_kept && !is_project_file(&file.bytes);
            // The files of a zip were counted before they were taken from it.
            let counted = match depth {
                0 => self.allowance.read([if unzips { 0 } else { file.bytes.len() as u64 }].into_iter()),
                _ => Ok(()),
            };
            let added = counted.and_then(|()| {
                if unzips {
                    self.entries(&file, depth).map(|entries| self.add(entries, depth + 1))
                } else {
                    self.files.push(file.clone());
                    Ok(())
                }
            });
            self.diagnostics.extend(added.err().map(|cause| Diagnostic::error(&file.path, cause)));
        }
    }

    fn entries(&mut self, file: &InputFile, depth: usize) -> Result<Vec<InputFile>, String> {
        if depth >= ZIP_DEPTH {
            return Err("zips inside zips are over the limit of 2 deep. Unzip it first.".to_owned());
        }
        let mut archive = ZipArchive::new(Cursor::new(file.bytes.as_slice()))
            .map_err(|cause| format!("the zip is damaged or cut short ({cause})."))?;
        let entries: Vec<_> = (0..archive.len()).map(|index| name_and_size(&mut archive, index)).collect();
        let listing = Listing::new(&entries.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>());
        let wanted: Vec<usize> = (0..entries.len()).filter(|&index| listing.is_wanted(index)).collect();
        self.allowance.read(wanted.iter().map(|&index| entries[index].1))?;
        self.diagnostics.extend(listing.notes(&file.path));

        let mut files = Vec::new();
        for index in wanted {
            let path = format!("{}/{}", file.path, entries[index].0);
            match extract(&mut archive, index, file.bytes.len()) {
                Ok(bytes) => files.push(InputFile::found(&path, bytes)),
                Err(cause) => self.diagnostics.push(Diagnostic::error(&path, cause)),
            }
        }
        // A TaT project is a zip, and has its maps in the order that their author gave them.
        let is_tat = (0..entries.len()).any(|index| matches!(listing.layout(index), Some((Layout::Tat, _))));
        Ok(if is_tat { files } else { in_order(files) })
    }
}

fn name_and_size(archive: &mut Archive, index: usize) -> (String, u64) {
    let listed = archive.name_for_index(index).unwrap_or_default().to_owned();
    let (name, size) = match archive.by_index_raw(index) {
        // A Mac and Java write UTF-8 without the flag that says so; the library then reads code page 437.
        Ok(entry) => (str::from_utf8(entry.name_raw()).map_or(listed, str::to_owned), entry.size()),
        Err(_) => (listed, 0),
    };
    let names: Vec<&str> = name.split(['/', '\\']).filter(|name| !["", ".", ".."].contains(name)).collect();
    (names.join("/") + if name.ends_with(['/', '\\']) { "/" } else { "" }, size)
}

/// Reads no more than the size that the directory states, which is what was counted.
fn extract(archive: &mut Archive, index: usize, zip_length: usize) -> Result<Vec<u8>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("it is damaged inside its zip ({cause}).");
    let (encrypted, method) = archive
        .by_index_raw(index)
        .map(|raw| (raw.encrypted(), raw.compression()))
        .map_err(|cause| damaged(&cause))?;
    if encrypted {
        return Err("it is protected by a password. Unzip it first.".to_owned());
    } else if ![CompressionMethod::Stored, CompressionMethod::Deflated].contains(&method) {
        return Err("it is compressed by another method than Deflate. Unzip it first.".to_owned());
    }
    let mut entry = archive.by_index(index).map_err(|cause| damaged(&cause))?;
    let size = entry.size();
    let possible = entry.compressed_size().min(zip_length as u64) * GREATEST_RATIO;
    let mut bytes = Vec::with_capacity(if size <= possible { size as usize } else { 0 });
    entry.by_ref().take(size).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    // Reading on to the end also makes the library compare the checksum.
    if entry.read(&mut [0]).map_err(|cause| damaged(&cause))? > 0 || bytes.len() as u64 != size {
        return Err(damaged(&format!("it does not have the {size} bytes that the zip states")));
    }
    Ok(bytes)
}
