//! What to say about a file that no format recognises.

use crate::diagnostic::{Diagnostic, counted, name_list, name_list_up_to};
use crate::reading::{InputFile, Reading, common_folder, unread_kind};
use crate::{paths, sheets, table};

/// A sentence that lists the formats.
pub(super) fn what_opens() -> String {
    let programs = table::welcome_lines().into_iter().filter(|line| line.order != sheets::WELCOME.order);
    let programs = name_list_up_to(usize::MAX, programs.map(|line| line.name));
    format!(
        "Retile opens PNG, BMP, GIF, JPEG, WebP, TGA and TIFF sheets, and the tilesets and maps of {programs}."
    )
}

/// Reports the files that no format claimed.
pub(super) fn report(reading: &mut Reading) {
    let (expected, others): (Vec<_>, Vec<_>) = (reading.claim(|_| true).into_iter().map(|(_, file)| file))
        .partition(|file| file.direct || file.bytes.is_empty() || promised(&file.path).is_some());
    for file in expected {
        reading.fail(&file.path, cause(&file));
    }
    if !others.is_empty() {
        let paths = || others.iter().map(|file| file.path.as_str());
        let (count, names) = (counted(others.len(), "file"), name_list(paths().map(paths::file_name)));
        let message = format!("left out {count} that no tileset or map uses: {names}.");
        reading.diagnostics.push(Diagnostic::note(common_folder(paths()), message));
    }
}

/// The format that a file's name promises, where that extension means little else.
fn promised(path: &str) -> Option<&'static str> {
    let extension = &*paths::extension(path);
    let mut promises = table::readers().flat_map(|reader| reader.promises);
    let promise = promises.find(|(extensions, _)| extensions.contains(&extension));
    promise.map(|&(_, name)| name).or(match extension {
        "zip" => Some("a zip"),
        "7z" => Some("a 7z archive"),
        "lzh" | "lha" => Some("an LZH archive"),
        _ => None,
    })
}

fn cause(file: &InputFile) -> String {
    if file.bytes.is_empty() {
        "the file is empty.".to_owned()
    } else if file.bytes.starts_with(b"RPGTLKIT") {
        "this RPG Toolkit file is cut short or holds no tiles or board. Open the game's folder.".to_owned()
    } else if let Some(kind) = unread_kind(&file.bytes) {
        format!("this is {kind}, which Retile does not read. Save it as a PNG.")
    } else if let Some(promised) = promised(&file.path) {
        format!(
            "this is not a format that Retile opens: it is named as {promised}, but does not start like one."
        )
    } else {
        format!("this is not a format that Retile opens. {}", what_opens())
    }
}

#[test]
fn the_sentence_on_what_opens_names_each_program_once() {
    let programs = "RPG Toolkit, RPG Maker, M3, Game Map Editor, TaT, Tiled and Aseprite";
    assert!(what_opens().ends_with(&format!("sheets, and the tilesets and maps of {programs}.")));
}
