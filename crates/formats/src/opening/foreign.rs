//! Files of a known format that Retile does not read. Each kind gets one message, which says what to do.

use super::selection::list;
use crate::diagnostic::{Diagnostic, counted};
use crate::json::mentions;
use crate::paths;
use crate::reading::{InputFile, Unpacked, is_archive_extension};

/// The files that RPG Maker's editors open a project by.
pub(super) const PROJECT_EXTENSIONS: [&str; 7] =
    ["rxproj", "rvproj", "rvproj2", "rpgproject", "rmmzproject", "r2kproj", "r3proj"];

struct Kind {
    is: fn(&InputFile) -> bool,
    advice: &'static str,
    /// Whether such a file is an error even in a folder, where it could otherwise be a bystander.
    is_game_data: bool,
}

fn starts(file: &InputFile, signatures: &[&[u8]]) -> bool {
    signatures.iter().any(|signature| file.bytes.starts_with(signature))
}

fn head(file: &InputFile) -> &[u8] {
    &file.bytes[..file.bytes.len().min(512)]
}

fn is_xml_with(file: &InputFile, roots: &[&str]) -> bool {
    let text = crate::text::unicode(head(file));
    let mut tags = text.trim_start().split('<');
    tags.next() == Some("")
        && (tags.find(|tag| !tag.starts_with(['?', '!'])))
            .and_then(|tag| tag.split(['>', ' ', '\t', '\r', '\n']).next())
            .is_some_and(|root| roots.contains(&root))
}

/// Plugins that hide a game's data turn its JSON into one run of Base64.
fn is_packed_json(file: &InputFile) -> bool {
    let (stem, text) = (paths::stem(&file.path).to_lowercase(), file.bytes.trim_ascii());
    let is_map = stem.strip_prefix("map").is_some_and(|number| number.parse::<u32>().is_ok());
    paths::extension(&file.path) == "json"
        && (is_map || ["tilesets", "mapinfos", "system", "commonevents", "troops"].contains(&&*stem))
        && text.len() >= 16
        && text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte))
}

/// Whether a file is named as a part of a split archive, as `game.7z.001` and `game.z01` are.
pub(super) fn is_volume(path: &str) -> bool {
    let is_number = |text: &str| text.len() >= 2 && text.bytes().all(|byte| byte.is_ascii_digit());
    let extension = paths::extension(path);
    extension.strip_prefix('z').is_some_and(is_number)
        || (is_number(&extension) && is_archive_extension(&paths::extension(paths::stem(path))))
}

const fn bystander(is: fn(&InputFile) -> bool, advice: &'static str) -> Kind {
    Kind { is, advice, is_game_data: false }
}

const KINDS: [Kind; 8] = [
    Kind {
        is: |file| is_xml_with(file, &["LDB", "LMT", "LMU"]),
        advice: "this is EasyRPG's XML form of an RPG Maker 2000 game, which Retile does not read. EasyRPG's lcf2xml turns it back into .ldb, .lmt and .lmu files; open the folder with those.",
        is_game_data: true,
    },
    Kind {
        is: is_packed_json,
        advice: "the game's data files are packed by a plugin, with lz-string or the like, and Retile does not read that. Open the project that the game was deployed from, or turn them back into plain JSON.",
        is_game_data: true,
    },
    bystander(
        |file| is_volume(&file.path),
        "this is one part of a split archive, which Retile does not read. Unpack the parts together and open the folder.",
    ),
    bystander(
        |file| starts(file, &[b"Rar!\x1a"]),
        "this is a RAR archive, which Retile does not read. Unpack it and open the folder.",
    ),
    bystander(
        |file| {
            starts(file, &[b"\x1f\x8b\x08", b"\xfd7zXZ\0", b"MSCF\0\0\0\0"])
                || file.bytes.get(257..262) == Some(b"ustar")
        },
        "this is a tar, gzip, xz or cab archive, which Retile does not read. Unpack it and open the folder.",
    ),
    bystander(
        |file| {
            ["ldtk", "ldtkl"].contains(&&*paths::extension(&file.path))
                || (mentions(head(file), "\"__header__\"") && mentions(head(file), "LDtk"))
        },
        "this is a project of LDtk, which Retile does not read. Turn on its Tiled export in LDtk's project settings, save, and open those .tmx files.",
    ),
    bystander(
        |file| PROJECT_EXTENSIONS.contains(&&*paths::extension(&file.path)),
        "this file only marks a project of RPG Maker, whose maps and art lie beside it. Open the game's folder.",
    ),
    bystander(
        |file| {
            starts(file, &[b"MZ"]) && paths::extension(&file.path) == "exe" && !crate::maker::is_archive(file)
        },
        "this is a program, with no game in it that Retile can unpack. Open the game's folder; if this is an installer, install the game first.",
    ),
];

/// Takes such files out of a drop, before any reader can mistake them for damaged files of its own.
pub(super) fn leave_out(unpacked: &mut Unpacked) {
    let listing = list(unpacked.files.iter().map(|file| file.path.as_str()));
    let mut found: [Vec<InputFile>; KINDS.len()] = Default::default();
    for (index, file) in std::mem::take(&mut unpacked.files).into_iter().enumerate() {
        let is_kept = !file.direct && listing.is_kept(index);
        match KINDS.iter().position(|kind| !is_kept && (kind.is)(&file)) {
            Some(kind) => found[kind].push(file),
            None => unpacked.files.push(file),
        }
    }
    for (kind, files) in KINDS.iter().zip(found) {
        let Some((first, others)) = files.split_first() else { continue };
        let message = match others.len() {
            0 => kind.advice.to_owned(),
            count => format!("{} The same goes for {}.", kind.advice, counted(count, "other file")),
        };
        let is_error = kind.is_game_data || first.direct || unpacked.files.is_empty();
        unpacked.diagnostics.push(match is_error {
            true => Diagnostic::error(&first.path, message),
            false => Diagnostic::warning(&first.path, message),
        });
    }
}
