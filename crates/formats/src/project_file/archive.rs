//! The zip around the parts.

use super::parts::MANIFEST;
use super::{Part, ReadError};
use crate::paths;
use retile_model::limits;
use std::io::{Cursor, Read};
use zip::ZipArchive;

/// Where a zip's first entry has its name.
const FIRST_NAME: usize = 30;
/// A project opened from a full drop has more parts than the drop had files.
const PARTS: usize = 4 * limits::DROP_FILES;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Whether this is a `.retile` file, of any version and even if damaged.
pub fn is_project_file(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK")
        && (bytes.get(FIRST_NAME..).is_some_and(|rest| rest.starts_with(MANIFEST.as_bytes()))
            || ZipArchive::new(Cursor::new(bytes)).is_ok_and(|archive| root(&archive).is_some()))
}

fn normal(name: &str) -> String {
    name.replace('\\', "/").to_lowercase()
}

/// The folder of the manifest: a project that was unzipped and zipped again often gains one.
fn root(archive: &Archive) -> Option<String> {
    let manifests =
        archive.file_names().flatten().filter(|name| paths::file_name(name).eq_ignore_ascii_case(MANIFEST));
    manifests.min_by_key(|name| name.len()).map(|name| normal(&name[..name.len() - MANIFEST.len()]))
}

pub(super) fn check_size(bytes: u64, parts: usize) -> Result<(), ReadError> {
    if bytes > limits::DROP_BYTES || parts > PARTS {
        return Err(ReadError::ZipTooLarge);
    }
    Ok(())
}

pub(super) fn unzip(bytes: &[u8]) -> Result<Vec<Part>, ReadError> {
    let damaged = |cause: &dyn std::fmt::Display| ReadError::DamagedZip(cause.to_string());
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
    let root = root(&archive).unwrap_or_default();
    let mut total = 0u64;
    for index in 0..archive.len() {
        total = total.saturating_add(archive.by_index_raw(index).map_err(|cause| damaged(&cause))?.size());
    }
    check_size(total, archive.len())?;
    let mut parts = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|cause| damaged(&cause))?;
        let name = entry.name().map_err(|cause| damaged(&cause))?;
        let Some(name) = normal(&name).strip_prefix(&root).map(str::to_owned) else { continue };
        let (size, mut bytes) = (entry.size(), Vec::new());
        // One byte more, so that the entry's end is reached and its checksum compared.
        entry
            .take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| damaged(&format_args!("{name}: {cause}")))?;
        if bytes.len() as u64 != size {
            return Err(damaged(&format_args!("{name} is not of the size that the zip states")));
        }
        bytes.shrink_to_fit();
        parts.push(Part { name, bytes: bytes.into() });
    }
    Ok(parts)
}
