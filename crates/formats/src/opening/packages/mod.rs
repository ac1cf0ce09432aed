//! The archives that people pass games around in: zip, 7z and LZH, by themselves or inside a program.

mod lzh;
mod seven_zip;
mod zip;

use crate::reading::{DropLimit, zip_in_program};
use std::io::Read;

/// The code that unpacks a self-extracting archive ends before this many bytes.
const LONGEST_UNPACKER: usize = 1 << 20;
/// An unpacker's own code has the signature too, but not often.
const MOST_FALSE_STARTS: usize = 64;

/// Why a whole archive cannot be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum PackageFault {
    #[error("archives inside archives are over the limit of 2 deep. Unpack it first.")]
    TooDeep,
    #[error(
        "the zip is damaged or cut short: the list of files at its end cannot be read. Download or copy it again."
    )]
    NoDirectory,
    #[error("the {0} is damaged or cut short: its list of files cannot be read. Download or copy it again.")]
    NoList(&'static str),
    #[error("it is protected by a password. Unpack it first.")]
    Encrypted,
    #[error("reading it means unpacking more than the limit of 4 GiB. Unpack it and open the folder.")]
    TooSolid,
    #[error(transparent)]
    Limit(#[from] DropLimit),
}

/// Why one of an archive's files cannot be read.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum EntryFault {
    #[error("it is protected by a password. Unpack it first.")]
    Encrypted,
    #[error("it is compressed by a method that Retile does not know. Unpack it first.")]
    OtherMethod,
    #[error("unpacking it takes more than the limit of 512 MiB of memory. Unpack it first.")]
    TooMuchMemory,
    #[error(
        "it is damaged inside its {0}: its data does not have the size and checksum that the {0} states."
    )]
    Damaged(&'static str),
    #[error("it is damaged inside its {0} (it does not have the {1} bytes that the {0} states).")]
    WrongSize(&'static str, u64),
}

pub(super) struct Entry {
    /// The path, in a code page that the archive may not name. A folder's ends in a slash.
    pub name: Vec<u8>,
    /// The size that the archive states.
    pub size: u64,
}

pub(super) type Extracted = Result<Vec<u8>, EntryFault>;

pub(super) trait Package {
    fn entries(&self) -> Result<Vec<Entry>, PackageFault>;

    /// One result for each of these positions in [`Package::entries`], which are in order.
    fn extract(&mut self, wanted: &[usize]) -> Result<Vec<Extracted>, PackageFault>;

    /// Whether the archive has lost files after those that it lists.
    fn ends_early(&self) -> bool {
        false
    }
}

/// Recognises an archive by its content.
pub(super) fn open(bytes: &[u8]) -> Option<Result<Box<dyn Package + '_>, PackageFault>> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") || zip_in_program(bytes) {
        Some(zip::open(bytes))
    } else if bytes.starts_with(seven_zip::SIGNATURE) {
        Some(seven_zip::open(bytes))
    } else if lzh::has_signature(bytes) {
        Some(lzh::open(bytes))
    } else if bytes.starts_with(b"MZ") {
        let head = &bytes[..bytes.len().min(LONGEST_UNPACKER)];
        let starts = |sign: &'static [u8]| memchr::memmem::find_iter(head, sign).take(MOST_FALSE_STARTS);
        let seven = starts(seven_zip::SIGNATURE).map(|at| &bytes[at..]).find(|it| seven_zip::has_header(it));
        let lzh = || starts(b"-lh").find_map(|at| lzh::open(&bytes[at - 2..]).ok());
        seven.map(seven_zip::open).or_else(|| lzh().map(Ok))
    } else {
        None
    }
}

/// Reads no more than the stated size, which is what was counted against the drop's limit. `noun` names the archive.
fn read_stated(reader: &mut dyn Read, size: u64, noun: &'static str) -> Extracted {
    /// More room than this is only taken as the data arrives.
    const TRUSTED_SIZE: u64 = 4 << 20;
    let mut bytes = Vec::with_capacity(size.min(TRUSTED_SIZE) as usize);
    reader.take(size).read_to_end(&mut bytes).or(Err(EntryFault::Damaged(noun)))?;
    // Reading on to the end also makes a library compare the checksum.
    if bytes.len() as u64 != size || reader.read(&mut [0]).or(Err(EntryFault::Damaged(noun)))? > 0 {
        return Err(EntryFault::WrongSize(noun, size));
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}
