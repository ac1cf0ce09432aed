//! The data files of a drop, sorted into games and read in turn.

use super::data::{self, Kind};
use super::error::DataError;
use super::game::Game;
use super::map_file::MapFile;
use super::version::Version;
use super::{art, ini, maps, sources::keep};
use crate::reading::{InputFile, Reading, work_ahead};
use crate::{CodePage, paths};
use retile_model::OrderBy;
use serde_json::Value;
use std::collections::BTreeMap;

pub(super) fn read(reading: &mut Reading) {
    let files = reading.claim(|file| Kind::of(file).is_some());
    let mut games: BTreeMap<(&str, Version), Vec<(Kind, &InputFile)>> = BTreeMap::new();
    for (_, file) in &files {
        games
            .entry((paths::folder(&file.path), Version::of(file)))
            .or_default()
            .extend(Kind::of(file).map(|kind| (kind, file)));
    }
    let mut roots = Vec::new();
    for ((folder, version), mut files) in games {
        files.order_by(|(kind, file)| (*kind, data::map_number(&file.path)));
        let mut game = Game::new(&reading.document, folder, version);
        let mut has_opened = false;
        work_ahead(&files, &|&(kind, file)| Parsed::of(kind, file), &mut |&(kind, file), parsed| {
            match read_file(reading, &mut game, kind, file, parsed) {
                Ok(()) => {
                    has_opened |=
                        kind.is_kept() || reading.document.stories.iter().any(|it| it.folder == folder)
                }
                Err(cause) if kind.is_scenery() => {
                    return reading.fail(&file.path, cause);
                }
                Err(cause) => {
                    let cause = cause.to_string();
                    reading.warn(
                        &file.path,
                        format!("{}. The game opened without it.", cause.trim_end_matches('.')),
                    );
                }
            }
            if kind.is_kept() {
                keep(reading, file);
            }
        });
        let settings = ini::take(reading, paths::folder(folder), "Game.ini");
        if let Some(title) = ini::value(&settings, "title").filter(|_| reading.document.name.is_empty()) {
            reading.document.name =
                reading.code_page.map_or_else(|| CodePage::guess(title), CodePage).read(title);
        }
        if has_opened {
            std::mem::take(&mut game.draft).finish(
                reading,
                &game.art,
                if folder.is_empty() { "Maps" } else { folder },
            );
        }
        report(&game, reading, &files);
        super::plugins::report(reading, paths::folder(folder));
        if !game.tilesets.is_null() {
            roots.extend(game.art.folders(reading, paths::folder(folder)));
        }
    }
    roots.iter().for_each(|root| super::unused_art::leave_out_unused(reading, root));
}

/// A data file's values, or else its fault.
#[derive(Default)]
struct Parsed {
    map: Option<MapFile>,
    value: Value,
    fault: Option<DataError>,
    lost_letters: bool,
}

impl Parsed {
    fn of(kind: Kind, file: &InputFile) -> Self {
        let map = if kind == Kind::Map { MapFile::parse_quickly(file) } else { None };
        let mut parsed = Self { map, ..Self::default() };
        if parsed.map.is_none() {
            match data::parse(file, &mut parsed.lost_letters) {
                Ok(value) if kind == Kind::Map => parsed.map = Some(MapFile::of(value)),
                Ok(value) => parsed.value = value,
                Err(cause) => parsed.fault = Some(cause),
            }
        }
        parsed
    }
}

fn read_file(
    reading: &mut Reading,
    game: &mut Game,
    kind: Kind,
    file: &InputFile,
    Parsed { map, value, fault, lost_letters }: &mut Parsed,
) -> Result<(), DataError> {
    if *lost_letters {
        reading.lose(&file.path, "it is not UTF-8 text, so some letters of its names were lost.");
    }
    fault.take().map_or(Ok(()), Err)?;
    if let Some(map) = map {
        return maps::read(reading, game, file, map);
    }
    game.draft.read(reading, &mut game.art, kind, value);
    match kind {
        Kind::System => game.read_system(reading, &file.path, value)?,
        Kind::Tilesets => game.read_tilesets(reading, &file.path, value.take())?,
        Kind::MapInfos => game.read_tree(value),
        _ => {}
    }
    Ok(())
}

fn report(game: &Game, reading: &mut Reading, files: &[(Kind, &InputFile)]) {
    let path = |kind: Kind| &files.iter().find(|file| file.0 == kind).unwrap_or(&files[0]).1.path;
    game.art.report(reading, path(Kind::Tilesets));
    art::report_unopened(reading, path(Kind::Tilesets), game.unopened());
    game.tree.report(reading, path(Kind::MapInfos));
    let is_open = reading.document.maps.iter().any(|map| paths::folder(&map.path) == game.folder);
    let adds_to_story = is_open && files.iter().any(|(kind, _)| !kind.is_scenery());
    let has_scenery = files.iter().any(|(kind, _)| matches!(kind, Kind::Tilesets | Kind::Map));
    if game.tilesets.is_null() && !has_scenery && !adds_to_story {
        reading.ask(&files[0].1.path, "it holds no tilesets or maps. Drop the game's whole folder.");
    }
}
