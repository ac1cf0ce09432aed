//! The data files of a drop, sorted into games and read in turn.

use super::data::{self, Kind};
use super::error::DataError;
use super::game::Game;
use super::maps;
use crate::missing::{self, MOST_NAMES};
use crate::reading::{InputFile, Reading};
use crate::{Diagnostic, counted, paths};
use std::collections::{BTreeMap, BTreeSet};

const ENCRYPTED_IMAGE: &[u8] = b"RPGMV\0";

pub(super) fn read(reading: &mut Reading) {
    let encrypted = reading.claim(|file| file.bytes.starts_with(ENCRYPTED_IMAGE));
    if let Some((_, first)) = encrypted.first() {
        let message = "this is an image of an encrypted game, and encrypted games are not supported. Open the project that the game was made from, or drop its sheets as PNG.";
        reading.diagnostics.push(Diagnostic::error(&first.path, message));
    }
    let files = reading.claim(|file| Kind::of(file).is_some());
    let mut games: BTreeMap<&str, Vec<(Kind, &InputFile)>> = BTreeMap::new();
    for (_, file) in &files {
        games.entry(paths::folder(&file.path)).or_default().extend(Kind::of(file).map(|kind| (kind, file)));
    }
    for (folder, mut files) in games {
        files.sort_by_key(|(kind, file)| (*kind, data::map_number(&file.path)));
        let mut game = Game::new(folder, files.iter().any(|(_, file)| data::is_marshal(file)));
        for &(kind, file) in &files {
            if let Err(cause) = read_file(reading, &mut game, kind, file) {
                reading.diagnostics.push(Diagnostic::error(&file.path, cause));
            }
        }
        report(&game, reading, &files);
    }
}

fn read_file(reading: &mut Reading, game: &mut Game, kind: Kind, file: &InputFile) -> Result<(), DataError> {
    let value = data::parse(reading, file)?;
    match kind {
        Kind::System => game.read_system(reading, &file.path, &value),
        Kind::Tilesets => game.read_tilesets(reading, &file.path, value)?,
        Kind::MapInfos => game.infos = value,
        Kind::Map => maps::read(reading, game, file, &value)?,
    }
    Ok(())
}

/// Names what is absent, and sums up the sheets that no tileset uses.
fn report(game: &Game, reading: &mut Reading, files: &[(Kind, &InputFile)]) {
    let path = |kind: Kind| files.iter().find(|file| file.0 == kind).map_or("", |file| &file.1.path);
    if !game.missing_sheets.is_empty() {
        let names = game.missing_sheets.iter().cloned().collect();
        let message = format!(
            "missing {}. The stock art is in RPG Maker's own folder. {}",
            count_and_names(names, "sheet"),
            missing::request(game.missing_sheets.len())
        );
        reading.warn(path(Kind::Tilesets), message);
    }
    let present: BTreeSet<u32> = files.iter().filter_map(|(_, file)| data::map_number(&file.path)).collect();
    let absent = data::records(&game.infos).into_iter().filter(|(number, _)| !present.contains(number));
    let absent: Vec<String> =
        absent.map(|(number, info)| format!("Map{number:03} “{}”", data::text(info, "name"))).collect();
    if !absent.is_empty() {
        reading.warn(path(Kind::MapInfos), format!("missing {}.", count_and_names(absent, "map")));
    }
    if let [(_, first), ..] = files
        && files.iter().all(|(kind, _)| matches!(kind, Kind::System | Kind::MapInfos))
    {
        reading.warn(&first.path, "it holds no tilesets or maps. Drop the game's whole folder.");
    }
    if game.tilesets.is_null() {
        return;
    }
    let root = paths::parts(paths::folder(game.folder));
    let unused = reading.claim(|file| {
        let parts = paths::parts(&file.path);
        let inside = parts.strip_prefix(&root[..]).and_then(<[String]>::first);
        !file.direct && inside.is_some_and(|folder| folder == "graphics" || folder == "img")
    });
    if let Some((_, first)) = unused.first() {
        let message = format!("left out {} that no tileset uses.", counted(unused.len(), "picture"));
        reading.diagnostics.push(Diagnostic::note(paths::folder(&first.path), message));
    }
}

fn count_and_names(mut names: Vec<String>, noun: &str) -> String {
    let count = names.len();
    if count > MOST_NAMES {
        names.truncate(MOST_NAMES);
        names.push(format!("and {} more", count - MOST_NAMES));
    }
    format!("{}: {}", counted(count, noun), names.join(", "))
}
