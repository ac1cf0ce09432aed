//! A packed game reads its archive and not the files beside it, so its edits go back into a copy of that archive.

use super::sources;
use super::version::Version;
use crate::paths;
use crate::reading::rgss;
use crate::reading::zip_names::NameEncoding;
use crate::reading::{InputFile, Reading, zip_in_program};
use retile_model::{Blob, Document, Source};
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const FORMAT: &str = "rpg-maker-archive";
/// A project file holds the archive, and must stay small enough to be opened again.
const LARGEST: usize = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub(super) enum PackError {
    #[error("it is over the limit of 256 MiB for an archive that is packed again")]
    TooLarge,
    #[error("it is damaged")]
    Damaged,
}

impl From<ZipError> for PackError {
    fn from(_: ZipError) -> Self {
        Self::Damaged
    }
}

/// Whether a file is one of RGSS's archives, or the zip that NW.js runs, which may lie at the end of its program.
pub(crate) fn is_archive(file: &InputFile) -> bool {
    file.bytes.starts_with(rgss::SIGNATURE)
        || (is_package(&file.path) && (file.bytes.starts_with(b"PK") || zip_in_program(&file.bytes)))
}

fn is_package(path: &str) -> bool {
    ["nw", "exe"].contains(&&*paths::extension(path))
}

/// The path that the files of an archive were opened under, with its closing slash.
fn prefix(archive: &str) -> String {
    match is_package(archive) {
        true => format!("{archive}/"),
        false => archive.trim_end_matches(|last| last != '/').to_owned(),
    }
}

/// Keeps the archives that a game was read from. One that is too large is kept without its bytes.
pub(super) fn keep(reading: &mut Reading, archives: Vec<(usize, InputFile)>) {
    for (_, InputFile { path, bytes, .. }) in archives {
        let prefix = prefix(&path);
        if sources::kept(&reading.document).any(|file| file.path.starts_with(&prefix)) {
            let bytes = if bytes.len() > LARGEST { Blob::default() } else { bytes };
            reading.document.keep_source(&path, Source { format: FORMAT.to_owned(), bytes });
        }
    }
}

pub(super) struct Archive<'a> {
    pub path: &'a str,
    bytes: &'a [u8],
}

impl<'a> Archive<'a> {
    /// The archive of the game whose folder is `root`, which is empty or ends in a slash.
    pub fn of(document: &'a Document, root: &str, version: Version) -> Option<Self> {
        let kept = document.sources.iter().filter(|(_, source)| source.format == FORMAT);
        kept.map(|(path, source)| Self { path, bytes: &source.bytes }).find(|archive| match version {
            Version::TwoThousand => false,
            Version::Mv => is_package(archive.path) && root.starts_with(&prefix(archive.path)),
            _ => root == prefix(archive.path) && (archive.bytes.is_empty() || archive.has_data_of(version)),
        })
    }

    fn has_data_of(&self, version: Version) -> bool {
        let ending = format!(".{}", version.extension());
        rgss::entries(self.bytes).0.iter().any(|it| it.name.to_ascii_lowercase().ends_with(ending.as_bytes()))
    }

    /// Makes a copy of the archive with these files in it. Their paths start at `root`.
    pub fn with(&self, root: &str, files: &[(String, Vec<u8>)]) -> Result<Vec<u8>, PackError> {
        let inner = root.strip_prefix(&prefix(self.path)).unwrap_or_default();
        let named = files.iter().map(|(path, bytes)| (format!("{inner}{path}"), &bytes[..]));
        let new = named.map(|file| (paths::key(&file.0), file)).collect();
        match self.bytes {
            [] => Err(PackError::TooLarge),
            bytes if bytes.starts_with(rgss::SIGNATURE) => repack_rgss(bytes, new),
            bytes => repack_zip(bytes, new),
        }
    }
}

/// Each file's name and bytes, by the key of its name.
type NewFiles<'a> = BTreeMap<String, (String, &'a [u8])>;

/// Pairs each of an archive's names with the file that replaces it, and returns the files that replace none.
fn replacements<'a>(names: &[&[u8]], new: &NewFiles<'a>) -> (Vec<Option<&'a [u8]>>, NewFiles<'a>) {
    let (code_page, mut added) = (NameEncoding::guess(names.iter().copied()), new.clone());
    let replacement = |name: &&[u8]| {
        let key = paths::key(&code_page.path(name));
        added.remove(&key);
        new.get(&key).map(|(_, bytes)| *bytes)
    };
    (names.iter().map(replacement).collect(), added)
}

fn repack_rgss(archive: &[u8], new: NewFiles) -> Result<Vec<u8>, PackError> {
    let (entries, None) = rgss::entries(archive) else { return Err(PackError::Damaged) };
    let (replaced, added) = replacements(&Vec::from_iter(entries.iter().map(|it| &it.name[..])), &new);
    let is_same =
        |(entry, new): (&rgss::Entry, &Option<&[u8]>)| new.is_none() || entry.bytes().as_deref() == *new;
    if added.is_empty() && entries.iter().zip(&replaced).all(is_same) {
        return Ok(archive.to_vec());
    }
    let file = |(entry, new): (&rgss::Entry, Option<&[u8]>)| {
        Some((entry.name.clone(), new.map(<[u8]>::to_vec).or_else(|| entry.bytes())?))
    };
    let mut files: Vec<_> =
        entries.iter().zip(replaced).map(file).collect::<Option<_>>().ok_or(PackError::Damaged)?;
    files.extend(
        added.into_values().map(|(name, bytes)| (name.replace('/', "\\").into_bytes(), bytes.to_vec())),
    );
    rgss::pack_like(archive, files).ok_or(PackError::Damaged)
}

fn repack_zip(archive: &[u8], new: NewFiles) -> Result<Vec<u8>, PackError> {
    let mut old = ZipArchive::new(Cursor::new(archive))?;
    let count = old.len();
    let listed = |index| old.by_index_raw(index).map(|entry| (entry.name_raw().to_vec(), entry.crc32()));
    let listed: Vec<_> = (0..count).map(listed).collect::<Result<_, _>>()?;
    let (replaced, added) = replacements(&Vec::from_iter(listed.iter().map(|it| &it.0[..])), &new);
    let changed =
        replaced.into_iter().zip(&listed).map(|(new, old)| new.filter(|it| crc32fast::hash(it) != old.1));
    let changed: Vec<_> = changed.collect();
    if added.is_empty() && changed.iter().all(Option::is_none) {
        return Ok(archive.to_vec());
    }
    let starts = (0..count).map(|index| old.by_index_raw(index).map(|entry| entry.header_start()));
    let start = starts.collect::<Result<Vec<_>, _>>()?.into_iter().min().unwrap_or(0);
    let program = archive.get(..start as usize).ok_or(PackError::Damaged)?;
    let (mut zip, mut written) =
        (ZipWriter::new(Cursor::new(Vec::new())), Vec::from_iter(added.into_values()));
    for (index, new) in changed.into_iter().enumerate() {
        let entry = old.by_index_raw(index)?;
        match new {
            Some(bytes) => written.push((entry.name()?.to_string(), bytes)),
            None => zip.raw_copy_file(entry)?,
        }
    }
    for (name, bytes) in written {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes).map_err(ZipError::Io)?;
    }
    Ok([program, &zip.finish()?.into_inner()].concat())
}
