//! The limits of one drop.

use crate::{Diagnostic, paths};
use retile_model::limits::{DROP_BYTES, DROP_FILES};

/// A zip is held whole while the few files that matter are taken from it.
const PACKED_BYTES: u64 = 1 << 30;
/// Pixels, tiles and cells made from one drop. Many small files can each stay within the other limits.
const DECODED_BYTES: u64 = 1 << 30;

/// Counts bytes of memory against the drop's limit, before they are allocated.
pub(crate) type Spend<'a> = &'a mut dyn FnMut(u64) -> Result<(), String>;

/// What a drop has used so far.
#[derive(Default)]
pub(super) struct Allowance {
    files: usize,
    bytes: u64,
    decoded: u64,
}

impl Allowance {
    /// Counts files about to be read; or, with the cause, none of them.
    pub fn read(&mut self, sizes: impl Iterator<Item = u64>) -> Result<(), String> {
        let (files, bytes) = sizes
            .fold((self.files, self.bytes), |(files, bytes), size| (files + 1, bytes.saturating_add(size)));
        if files > DROP_FILES {
            return Err(format!(
                "{files} files to read are over the limit of 50,000 in one drop. Open fewer at a time."
            ));
        } else if bytes > DROP_BYTES {
            let size = bytes.div_ceil(1 << 20);
            return Err(format!(
                "{size} MiB to read, after unzipping, is over the limit of 512 MiB in one drop. Open fewer files at a time."
            ));
        }
        (self.files, self.bytes) = (files, bytes);
        Ok(())
    }

    /// Counts memory about to be allocated.
    pub fn decode(&mut self, bytes: u64) -> Result<(), String> {
        self.decoded = (self.decoded.checked_add(bytes).filter(|total| *total <= DECODED_BYTES)).ok_or(
            "it would take this drop over the limit of 1 GiB of decoded pictures and maps. Open fewer files at a time.",
        )?;
        Ok(())
    }
}

/// Checks the paths and sizes of the files about to be read against the limits of one drop, which is called
/// `name`. What a zip holds is counted later, when it is opened.
pub fn check_drop(name: &str, files: &[(&str, u64)]) -> Result<(), Diagnostic> {
    let is_zip = |path: &str| paths::extension(path) == "zip";
    let packed =
        files.iter().filter(|(path, _)| is_zip(path)).fold(0u64, |sum, (_, size)| sum.saturating_add(*size));
    if packed > PACKED_BYTES {
        let size = packed.div_ceil(1 << 20);
        let cause = format!(
            "{size} MiB of zips is over the limit of 1 GiB in one drop. Unzip them and open the folder."
        );
        return Err(Diagnostic::error(name, cause));
    }
    let sizes = files.iter().map(|&(path, size)| if is_zip(path) { 0 } else { size });
    Allowance::default().read(sizes).map_err(|cause| Diagnostic::error(name, cause))
}
