//! Zips in memory, packed file by file.

use crate::paths;
use std::io::{Cursor, Write};
use zip::{CompressionMethod, ZipWriter, result::ZipResult, write::SimpleFileOptions};

/// The first failure is kept for [`Archive::finish`], so that writers need not look at each file's outcome.
#[derive(Debug)]
pub(crate) struct Archive(ZipResult<ZipWriter<Cursor<Vec<u8>>>>);

impl Default for Archive {
    fn default() -> Self {
        Self(Ok(ZipWriter::new(Cursor::new(Vec::new()))))
    }
}

impl Archive {
    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        let options = SimpleFileOptions::default();
        let options = match paths::extension(path).as_str() {
            "png" | "gif" | "jpg" | "zip" => options.compression_method(CompressionMethod::Stored),
            // The usual level would take many seconds over the largest tilesets.
            _ => options.compression_level(Some(if bytes.len() > 8 << 20 { 2 } else { 4 })),
        };
        let Ok(zip) = &mut self.0 else { return };
        if let Err(cause) = zip.start_file(path, options).and_then(|()| Ok(zip.write_all(bytes)?)) {
            self.0 = Err(cause);
        }
    }

    pub fn finish(self) -> ZipResult<Vec<u8>> {
        Ok(self.0?.finish()?.into_inner())
    }
}

pub(crate) fn zip_entries(entries: &mut dyn Iterator<Item = (&str, &[u8])>) -> ZipResult<Vec<u8>> {
    let mut archive = Archive::default();
    entries.for_each(|(path, bytes)| archive.add(path, bytes));
    archive.finish()
}
