//! RPG Maker's pictures that no other program reads, or reads as the game does. Each becomes a plain PNG before
//! any format looks at the drop.

use super::art::{PICTURE_EXTENSIONS, art_folder};
use super::paletted::{Fault, from_bmp, from_xyz};
use super::stock;
use crate::binary::Fields;
use crate::diagnostic::Diagnostic;
use crate::paths;
use crate::reading::{InputFile, Unpacked, claimed_size, common_folder};
use retile_model::{Document, Size};
use std::collections::BTreeSet;

const SCRAMBLED: &[u8; 16] = b"RPGMV\0\0\0\0\x03\x01\0\0\0\0\0";
/// Every PNG starts so, and these are the only bytes that MV and MZ scramble.
const PNG_START: &[u8; 16] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
const WRONG_CHECKSUM: &str =
    "the picture is damaged: its checksum is wrong, so some of its pixels may be too.";
pub(crate) const CHIPSET: Size = Size::new(480, 256);
pub(crate) const OWNERS_ART: &str = "the game is packed for playing. Retile opens it, but its art stays its owner's: ask before you use it elsewhere.";

/// Turns such pictures into plain PNGs. The placeholders of the `open` document tell what a loose picture is for.
pub(crate) fn decode_pictures(unpacked: &mut Unpacked, open: &Document) {
    let Unpacked { files, diagnostics, other_spellings, allowance } = unpacked;
    diagnostics.extend(notes(files));
    let awaited = crate::missing::paths(open).into_iter().filter(|path| is_keyed_folder(path));
    let names =
        |path: &str| stock::other_names(path, false).into_iter().chain([paths::key(paths::stem(path))]);
    let awaited: BTreeSet<String> = awaited.flat_map(names).collect();
    files.retain_mut(|file| {
        let extension = paths::extension(&file.path);
        if PICTURE_EXTENSIONS[1..].contains(&&*extension)
            && (art_folder(&file.path).is_some() || !["jpg", "bmp"].contains(&&*extension))
        {
            let as_png = |path: &String| format!("{}png", path.trim_end_matches(|last| last != '.'));
            let spellings = other_spellings.entry(file.path.clone()).or_default();
            spellings.extend(spellings.iter().chain([&file.path]).map(as_png).collect::<Vec<_>>());
        }
        let is_awaited = || awaited.contains(&paths::key(paths::stem(&file.path)));
        let is_keyed = || {
            is_keyed_folder(&file.path)
                || claimed_size(&file.bytes) == Some(CHIPSET)
                || (file.direct && is_awaited())
        };
        let plain = match &file.bytes[..] {
            bytes if bytes.starts_with(&SCRAMBLED[..6]) => unscrambled(bytes).map(Some),
            bytes @ [b'X', b'Y', b'Z', b'1', ..] => {
                let is_keyed = art_folder(&file.path).is_none() || is_keyed();
                from_xyz(bytes, is_keyed, &mut |bytes| allowance.decode(bytes)).map(|(png, is_sound)| {
                    diagnostics.extend((!is_sound).then(|| Diagnostic::warning(&file.path, WRONG_CHECKSUM)));
                    Some(png)
                })
            }
            bytes if bytes.starts_with(PNG_START) && bytes.get(25) == Some(&3) && is_keyed() => {
                Ok(with_first_colour_clear(bytes))
            }
            bytes @ [b'B', b'M', ..] if is_keyed() => {
                Ok(from_bmp(bytes, &mut |bytes| allowance.decode(bytes)))
            }
            _ => Ok(None),
        };
        let plain = plain.map_err(|cause| diagnostics.push(Diagnostic::error(&file.path, cause)));
        plain.map(|plain| plain.into_iter().for_each(|bytes| file.bytes = bytes.into())).is_ok()
    });
}

/// In RPG Maker 2000's chipsets and charsets, palette entry 0 is transparent, whatever its colour.
fn is_keyed_folder(path: &str) -> bool {
    art_folder(path).is_some_and(|folder| ["chipset", "charset", "faceset"].contains(&&*folder))
}

/// The 16 bytes that `encryptionKey` spells.
pub(super) fn key_in(system: &serde_json::Value) -> Option<[u8; 16]> {
    Some(u128::from_str_radix(system["encryptionKey"].as_str()?, 16).ok()?.to_be_bytes())
}

pub(super) fn scrambled(png: &[u8], key: [u8; 16]) -> Vec<u8> {
    let start = png.iter().zip(key).map(|(byte, key)| byte ^ key);
    SCRAMBLED.iter().copied().chain(start).chain(png.iter().skip(key.len()).copied()).collect()
}

fn notes(files: &[InputFile]) -> Vec<Diagnostic> {
    let pictures: Vec<_> = files
        .iter()
        .filter(|file| file.bytes.starts_with(&SCRAMBLED[..6]) && file.bytes.len() >= 32)
        .collect();
    let Some(first) = pictures.first() else { return Vec::new() };
    let mut notes =
        vec![Diagnostic::note(common_folder(pictures.iter().map(|file| file.path.as_str())), OWNERS_ART)];
    let systems: Vec<_> = files.iter().filter(|file| paths::same_name(&file.path, "System.json")).collect();
    if let [system] = systems[..]
        && let Ok(record) = serde_json::from_str(&crate::text::unicode(&system.bytes))
        && key_in(&record).is_some_and(|key| scrambled(PNG_START, key)[16..] != first.bytes[16..32])
    {
        notes.push(Diagnostic::warning(
            &system.path,
            "its encryptionKey is the wrong key for the game's pictures. They open without it.",
        ));
    }
    notes
}

fn unscrambled(bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let mut fields = Fields::new(bytes);
    fields.take(SCRAMBLED.len() + PNG_START.len())?;
    Ok([PNG_START, fields.rest()].concat())
}

/// Returns `None` for a file that ends before its pixels start, which the decoder will report.
fn with_first_colour_clear(png: &[u8]) -> Option<Vec<u8>> {
    let (start, mut rest) = png.split_at(8);
    let mut changed = start.to_vec();
    while rest.get(4..8)? != b"IDAT" {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let (chunk, after) = rest.split_at_checked(length.checked_add(12)?)?;
        changed.extend(chunk.iter().filter(|_| &chunk[4..8] != b"tRNS"));
        rest = after;
    }
    let chunk = b"tRNS\0";
    Some([&changed[..], &1u32.to_be_bytes(), chunk, &crc32fast::hash(chunk).to_be_bytes(), rest].concat())
}
