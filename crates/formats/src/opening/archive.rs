//! Replaces each zip in a drop with the files in it.

use super::{InputFile, worth_reading};
use crate::Diagnostic;
use std::io::{Cursor, Read};

pub(super) fn unpack(files: Vec<InputFile>, diagnostics: &mut Vec<Diagnostic>) -> Vec<InputFile> {
    let mut unpacked = Vec::new();
    for file in files {
        if !file.bytes.starts_with(b"PK") {
            unpacked.push(file);
            continue;
        }
        match entries(&file) {
            Ok(entries) => unpacked.extend(entries),
            Err(cause) => diagnostics.push(Diagnostic::error(&file.path, cause)),
        }
    }
    unpacked
}

fn entries(file: &InputFile) -> zip::result::ZipResult<Vec<InputFile>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file.bytes.as_slice()))?;
    let wanted = worth_reading(&archive.file_names().collect::<Vec<_>>());
    let mut entries = Vec::new();
    for index in (0..archive.len()).filter(|&index| wanted[index]) {
        let mut entry = archive.by_index(index)?;
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes)?;
        entries.push(InputFile::found(&format!("{}/{}", file.path, entry.name().replace('\\', "/")), bytes));
    }
    Ok(entries)
}
