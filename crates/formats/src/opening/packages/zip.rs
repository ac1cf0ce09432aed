//! Zips, also at the end of a program.

use super::{Entry, EntryFault, Extracted, Package, PackageFault, read_stated};
use ruzstd::decoding::StreamingDecoder;
use std::io::Cursor;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

const NOUN: &str = "zip";

struct Zip<'a>(ZipArchive<Cursor<&'a [u8]>>);

pub(super) fn open(bytes: &[u8]) -> Result<Box<dyn Package + '_>, PackageFault> {
    Ok(Box::new(Zip(ZipArchive::new(Cursor::new(bytes)).or(Err(PackageFault::NoDirectory))?)))
}

fn fault(cause: ZipError) -> EntryFault {
    match cause {
        ZipError::CompressionMethodNotSupported(_) | ZipError::UnsupportedArchive(_) => {
            EntryFault::OtherMethod
        }
        _ => EntryFault::Damaged(NOUN),
    }
}

impl Zip<'_> {
    fn file(&mut self, index: usize) -> Extracted {
        let stored = self.0.by_index_data(index).map_err(fault)?;
        let (size, method) = (stored.size(), stored.compression());
        if stored.encrypted() {
            return Err(EntryFault::Encrypted);
        } else if ![CompressionMethod::ZSTD, CompressionMethod::ZSTD_DEPRECATED].contains(&method) {
            return read_stated(&mut self.0.by_index(index).map_err(fault)?, size, NOUN);
        }
        // The library's own Zstandard is written in C, which does not build for the page.
        let packed = self.0.by_index_raw(index).map_err(fault)?;
        let checksum = packed.crc32();
        let mut unpacker = StreamingDecoder::new(packed).or(Err(EntryFault::Damaged(NOUN)))?;
        let bytes = read_stated(&mut unpacker, size, NOUN)?;
        if crc32fast::hash(&bytes) == checksum { Ok(bytes) } else { Err(EntryFault::Damaged(NOUN)) }
    }
}

impl Package for Zip<'_> {
    fn entries(&self) -> Result<Vec<Entry>, PackageFault> {
        let entry = |index| {
            let stored = self.0.by_index_data(index).or(Err(PackageFault::NoDirectory))?;
            Ok(Entry { name: stored.name_raw().to_vec(), size: stored.size() })
        };
        (0..self.0.len()).map(entry).collect()
    }

    fn extract(&mut self, wanted: &[usize]) -> Result<Vec<Extracted>, PackageFault> {
        Ok(wanted.iter().map(|&index| self.file(index)).collect())
    }
}
