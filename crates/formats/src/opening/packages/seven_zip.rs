//! 7z. Its files are packed together in blocks, so reaching one means unpacking those before it.

use super::{Entry, EntryFault, Extracted, Package, PackageFault, read_stated};
use sevenz_rust2::{Archive, ArchiveEntry, BlockDecoder, Error, Password};
use std::collections::BTreeMap;
use std::io::{Cursor, Read};

pub(super) const SIGNATURE: &[u8] = b"7z\xbc\xaf\x27\x1c";
const NOUN: &str = "7z archive";
const MEMORY_KIB: usize = 512 << 10;
/// The files that are passed over cost time, though no memory.
const MOST_UNPACKED: u64 = 4 << 30;

struct SevenZip<'a> {
    bytes: &'a [u8],
    archive: Archive,
}

/// Whether a signature is followed by a header with the right checksum.
pub(super) fn has_header(bytes: &[u8]) -> bool {
    bytes.get(8..32).is_some_and(|header| header[..4] == crc32fast::hash(&header[4..]).to_le_bytes())
}

fn fault(cause: &Error) -> EntryFault {
    match cause {
        Error::PasswordRequired => EntryFault::Encrypted,
        Error::UnsupportedCompressionMethod(name) if name.starts_with("AES") => EntryFault::Encrypted,
        Error::UnsupportedCompressionMethod(_) | Error::Unsupported(_) => EntryFault::OtherMethod,
        Error::MaxMemLimited { .. } => EntryFault::TooMuchMemory,
        _ => EntryFault::Damaged(NOUN),
    }
}

pub(super) fn open(bytes: &[u8]) -> Result<Box<dyn Package + '_>, PackageFault> {
    match Archive::read_with_memory_limit(&mut Cursor::new(bytes), &Password::empty(), MEMORY_KIB) {
        Ok(archive) => Ok(Box::new(SevenZip { bytes, archive })),
        Err(cause) if matches!(fault(&cause), EntryFault::Encrypted) => Err(PackageFault::Encrypted),
        Err(_) => Err(PackageFault::NoList(NOUN)),
    }
}

impl SevenZip<'_> {
    /// Unpacks a block up to its file `last`, into those of its files that `found` has a place for.
    fn unpack(
        &self,
        block: usize,
        last: usize,
        found: &mut BTreeMap<usize, Option<Extracted>>,
    ) -> Result<(), Error> {
        let (password, mut source) = (Password::empty(), Cursor::new(self.bytes));
        let decoder =
            BlockDecoder::new_with_memory_limit(1, MEMORY_KIB, block, &self.archive, &password, &mut source);
        let mut index = self.archive.stream_map.block_first_file_index[block];
        let mut take = |entry: &ArchiveEntry, reader: &mut dyn Read| {
            match found.get_mut(&index) {
                Some(place) => *place = Some(read_stated(reader, entry.size, NOUN)),
                None => _ = std::io::copy(reader, &mut std::io::sink())?,
            }
            index += 1;
            Ok(index <= last)
        };
        decoder.for_each_entries(&mut take).map(drop)
    }
}

impl Package for SevenZip<'_> {
    fn entries(&self) -> Result<Vec<Entry>, PackageFault> {
        let entry = |file: &ArchiveEntry| {
            let end = if file.is_directory || file.is_anti_item { "/" } else { "" };
            Entry { name: format!("{}{end}", file.name).into_bytes(), size: file.size }
        };
        Ok(self.archive.files.iter().map(entry).collect())
    }

    fn extract(&mut self, wanted: &[usize]) -> Result<Vec<Extracted>, PackageFault> {
        let (files, places) = (&self.archive.files, &self.archive.stream_map);
        let block_of = |index: usize| places.file_block_index[index].filter(|_| files[index].has_stream);
        let lasts: BTreeMap<usize, usize> =
            wanted.iter().filter_map(|&index| Some((block_of(index)?, index))).collect();
        let passed = lasts.iter().flat_map(|(&block, &last)| places.block_first_file_index[block]..=last);
        if passed.fold(0u64, |sum, index| sum.saturating_add(files[index].size)) > MOST_UNPACKED {
            return Err(PackageFault::TooSolid);
        }
        let (mut found, mut faults) = (wanted.iter().map(|&index| (index, None)).collect(), BTreeMap::new());
        for (block, last) in lasts {
            faults.extend(self.unpack(block, last, &mut found).err().map(|cause| (block, fault(&cause))));
        }
        let unreached = |index: usize| match block_of(index) {
            Some(block) => Err(faults.get(&block).copied().unwrap_or(EntryFault::Damaged(NOUN))),
            None => Ok(Vec::new()),
        };
        Ok(found.into_iter().map(|(index, file)| file.unwrap_or_else(|| unreached(index))).collect())
    }
}
