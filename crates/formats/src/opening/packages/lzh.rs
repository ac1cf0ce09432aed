//! LZH, which RPG Maker 2000 writes for a game disk. It has no list of files: each follows its own header.

use super::{Entry, EntryFault, Extracted, Package, PackageFault, read_stated};
use crate::reading::DropLimit;
use delharc::header::ext::{EXT_HEADER_FILENAME, EXT_HEADER_PATH};
use delharc::{LhaDecodeReader, LhaHeader};

const NOUN: &str = "LZH archive";
/// Each header takes memory, and may be only 22 bytes long.
const MOST_ENTRIES: usize = 1 << 20;

struct Lzh<'a> {
    /// Each file's name and size, and the archive from its header on.
    files: Vec<(Vec<u8>, u64, &'a [u8])>,
    ends_early: bool,
}

/// The first header names its method, such as `-lh5-`, after two bytes.
pub(super) fn has_signature(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, b'-', b'l', b'h' | b'z', _, b'-', ..])
}

/// The library's own paths spell out each byte outside ASCII, which would lose Japanese names.
fn name(header: &LhaHeader) -> Vec<u8> {
    let (mut folder, mut file) = (&[][..], &header.filename[..]);
    for extra in header.iter_extra() {
        match extra {
            [EXT_HEADER_FILENAME, name @ ..] => file = name,
            [EXT_HEADER_PATH, name @ ..] => folder = name,
            _ => {}
        }
    }
    let end: &[u8] = if header.is_directory() { b"/" } else { b"" };
    let path = [folder, b"/", file, end].concat();
    path.into_iter().map(|byte| if byte == 0xff { b'/' } else { byte }).collect()
}

pub(super) fn open(bytes: &[u8]) -> Result<Box<dyn Package + '_>, PackageFault> {
    let (mut rest, mut files) = (bytes, Vec::new());
    let ends_early = loop {
        let start = rest;
        let header = match LhaHeader::read(&mut rest) {
            Ok(Some(header)) => header,
            Ok(None) => break false,
            Err(_) => break true,
        };
        if files.len() == MOST_ENTRIES {
            return Err(DropLimit::Files(MOST_ENTRIES).into());
        }
        files.push((name(&header), header.original_size, start));
        match usize::try_from(header.compressed_size).ok().and_then(|length| rest.get(length..)) {
            Some(after) => rest = after,
            None => break true,
        }
    };
    if files.is_empty() || !has_signature(bytes) {
        return Err(PackageFault::NoList(NOUN));
    }
    Ok(Box::new(Lzh { files, ends_early }))
}

fn file(start: &[u8], size: u64) -> Extracted {
    let mut reader = LhaDecodeReader::new(start).or(Err(EntryFault::Damaged(NOUN)))?;
    if !reader.is_decoder_supported() {
        return Err(EntryFault::OtherMethod);
    }
    let bytes = read_stated(&mut reader, size, NOUN)?;
    if reader.crc_is_ok() { Ok(bytes) } else { Err(EntryFault::Damaged(NOUN)) }
}

impl Package for Lzh<'_> {
    fn entries(&self) -> Result<Vec<Entry>, PackageFault> {
        Ok(self.files.iter().map(|(name, size, _)| Entry { name: name.clone(), size: *size }).collect())
    }

    fn extract(&mut self, wanted: &[usize]) -> Result<Vec<Extracted>, PackageFault> {
        Ok(wanted.iter().map(|&index| file(self.files[index].2, self.files[index].1)).collect())
    }

    fn ends_early(&self) -> bool {
        self.ends_early
    }
}
