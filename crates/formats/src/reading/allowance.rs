//! The limits of one drop.

use super::listing::is_archive_extension;
use crate::{Diagnostic, paths};
use retile_model::limits::{DROP_BYTES, DROP_FILES};
use retile_model::{CHUNK, Size};

/// A zip is held whole while the few files that matter are taken from it.
const PACKED_BYTES: u64 = 1 << 30;
/// The most memory for the pixels, tiles and cells of one drop. Many small files can each stay within the other limits.
const DECODED_BYTES: u64 = 1 << 30;

/// Deflate cannot shrink data by more than this.
pub(super) const GREATEST_RATIO: u64 = 1032;

/// The limit that a drop would pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DropLimit {
    #[error("{0} files to read are over the limit of 50,000 in one drop. Open fewer at a time.")]
    Files(usize),
    #[error("{} MiB to read, after unzipping, is over the limit of 512 MiB in one drop. Open fewer files at a time.", .0.div_ceil(1 << 20))]
    Bytes(u64),
    #[error("{} MiB of archives is over the limit of 1 GiB in one drop. Unpack them and open the folder.", .0.div_ceil(1 << 20))]
    Zips(u64),
    #[error(
        "it would take this drop over the limit of 1 GiB of decoded pictures and maps. Open fewer files at a time."
    )]
    Decoded,
}

/// The most memory that a grid takes. Cells take their room a whole chunk at a time, however few they are.
pub(crate) fn grid_bytes<Value>(size: Size) -> u64 {
    let side = |cells: u32| u64::from(cells).next_multiple_of(CHUNK.into());
    side(size.width) * side(size.height) * size_of::<Value>() as u64
}

/// Counts bytes of memory against the drop's limit, before they are allocated.
pub(crate) type Spend<'a> = &'a mut dyn FnMut(u64) -> Result<(), DropLimit>;

/// What a drop has used so far.
#[derive(Clone, Default)]
pub(crate) struct Allowance {
    files: usize,
    bytes: u64,
    decoded: u64,
}

impl Allowance {
    /// Counts files about to be read. If they pass a limit, none of them is counted.
    pub fn read(&mut self, sizes: impl Iterator<Item = u64>) -> Result<(), DropLimit> {
        let (files, bytes) = sizes
            .fold((self.files, self.bytes), |(files, bytes), size| (files + 1, bytes.saturating_add(size)));
        if files > DROP_FILES {
            return Err(DropLimit::Files(files));
        } else if bytes > DROP_BYTES {
            return Err(DropLimit::Bytes(bytes));
        }
        (self.files, self.bytes) = (files, bytes);
        Ok(())
    }

    /// Counts memory about to be allocated.
    pub fn decode(&mut self, bytes: u64) -> Result<(), DropLimit> {
        self.decoded = (self.decoded.checked_add(bytes).filter(|total| *total <= DECODED_BYTES))
            .ok_or(DropLimit::Decoded)?;
        Ok(())
    }
}

/// Checks the paths and sizes of the files about to be read against the limits of one drop, which is called
/// `name`. What a zip holds is counted later, when it is opened.
pub fn check_drop(name: &str, files: &[(&str, u64)]) -> Result<(), Diagnostic> {
    let is_zip = |path: &str| is_archive_extension(&paths::extension(path));
    let packed =
        files.iter().filter(|(path, _)| is_zip(path)).fold(0u64, |sum, (_, size)| sum.saturating_add(*size));
    if packed > PACKED_BYTES {
        return Err(Diagnostic::error(name, DropLimit::Zips(packed)));
    }
    let sizes = files.iter().filter(|(path, _)| !is_zip(path)).map(|&(_, size)| size);
    Allowance::default().read(sizes).map_err(|cause| Diagnostic::error(name, cause))
}
