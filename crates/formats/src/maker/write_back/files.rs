//! Writes all the files of one game. The order matters, since later files count the edits of earlier ones.

use super::commands::Commands;
use super::data_file::DataFile;
use super::games::{self, Entry, Game};
use super::lcf_commands::LcfCommands;
use super::places::{Places, Resize};
use super::script_edits::Unwritten;
use super::{art, database, ignored, lcf, lcf_scripts, maps, saves, scripts};
use crate::Diagnostic;
use crate::losses::Tally;
use crate::maker::data::{self, Kind};
use crate::maker::error::DataError;
use crate::maker::version::Version;
use crate::reading::InputFile;
use retile_model::{Blob, MapId, OrderBy};
use std::collections::{BTreeMap, BTreeSet};

struct MapFile<'a> {
    number: u32,
    original: Option<&'a Blob>,
    bytes: Blob,
    /// A map that was not asked for is written only if its scripts change.
    is_wanted: bool,
}

impl MapFile<'_> {
    fn is_changed(&self) -> bool {
        self.original != Some(&self.bytes)
    }
}

/// The map files, by the path that each was opened from.
type MapFiles<'a> = BTreeMap<&'a str, MapFile<'a>>;

/// Writes the maps' own edits, and finds out which maps were resized.
fn write_maps<'a, 'b>(
    game: &'b Game<'a>,
    entries: &[&'b Entry<'a>],
    lost: &mut Tally<'a>,
) -> Result<(MapFiles<'b>, Places<'a>), Diagnostic> {
    let (mut files, mut resized) = (MapFiles::new(), BTreeMap::new());
    for &entry in entries {
        let Some(template) = game.template(entry) else { continue };
        ignored::of_map(entry, lost);
        let written = match game.version {
            Version::TwoThousand => lcf::map(game, entry, lost),
            _ => maps::write(game, entry, template, lost),
        };
        let (bytes, old) = written.map_err(|cause| Diagnostic::error(&entry.path, cause))?;
        let (map, number, original) = (entry.map, entry.number, entry.original.as_ref());
        let resize = Resize { name: &map.name, shift: map.shift, old, new: map.size };
        resized.extend((entry.settings.is_some() && resize.moves_cells()).then_some((number, resize)));
        files.insert(&entry.path, MapFile { number, original, bytes: bytes.into(), is_wanted: true });
    }
    // A map that was deleted here stays in the game, and so do its doors.
    for file in &game.map_files {
        let (number, original) = (data::map_number(&file.path).unwrap_or(0), Some(&file.bytes));
        files.entry(&file.path).or_insert(MapFile {
            number,
            original,
            bytes: file.bytes.clone(),
            is_wanted: false,
        });
    }
    Ok((files, Places::new(game.version, resized)))
}

/// Moves the cells that a map's scripts name, writes their edits, and counts a changed map of 2000 as saved anew.
fn finish_map<'a>(
    game: &Game<'a>,
    entry: Option<&Entry<'a>>,
    file: &mut MapFile,
    places: &mut Places,
    lost: &mut Tally<'a>,
) -> Result<(), DataError> {
    let (number, is_lcf) = (file.number, game.version == Version::TwoThousand);
    if !places.is_idle() && is_lcf {
        file.bytes =
            lcf::edit_map(&file.bytes, |record| lcf_scripts::follow_map(record, number, places))?.into();
    } else if !places.is_idle() {
        let mut data = DataFile::open(&file.bytes)?;
        scripts::follow_map(&mut data, number, places);
        file.bytes = data.to_bytes()?.into();
    }
    if let Some(entry) = entry {
        // The objects that are no events were counted with the map.
        let (events, mut unwritten) =
            (games::events(game, entry, &mut Tally::default()), Unwritten::default());
        file.bytes = if is_lcf {
            let commands = LcfCommands::new(game, &mut unwritten);
            lcf::edit_map(&file.bytes, |record| commands.write_map(record, &events))?.into()
        } else {
            let written = InputFile { path: entry.path.clone(), bytes: file.bytes.clone(), direct: false };
            Commands::new(game, &mut unwritten).write_map(&written, &events)?
        };
        unwritten.report(&entry.map.name, lost);
    }
    if is_lcf && file.is_changed() {
        let counted = lcf::edit_map(&file.bytes, |record| {
            saves::count_map_save(record);
            Ok(())
        });
        file.bytes = counted?.into();
    }
    Ok(())
}

/// Reports what the game needs for its edits to work, but was not opened with it.
fn report_absent<'a>(game: &Game<'a>, places: &Places<'a>, has_edits: bool, lost: &mut Tally<'a>) {
    let (name, is_lcf) = (game.document.name.as_str(), game.version == Version::TwoThousand);
    let lacks = |kind: Kind| !is_lcf && game.file(kind).is_none();
    lost.add(
        name,
        has_edits && lacks(Kind::System),
        "file",
        "the game's System file was not opened, so its start is unchanged and saved games keep their old map",
    );
    if let Some(map) = places.shifted_map() {
        lost.add(
            map,
            game.absent_maps() + usize::from(lacks(Kind::CommonEvents)),
            "file",
            "the map's content has moved, but doors in maps or common events that were not opened still lead to the old cells",
        );
    }
}

/// Returns each file with its path from the game's folder.
pub(super) fn write<'a>(
    game: &Game<'a>,
    wanted: &BTreeSet<MapId>,
    lost: &mut Tally<'a>,
) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    let entries: Vec<_> = game.maps.iter().filter(|entry| wanted.contains(&entry.map.id)).collect();
    let mut files = art::write(game, lost);
    game.sets.values().filter(|set| !set.missing).for_each(|set| ignored::of_tileset(game, set, lost));
    if game.version == Version::Xp {
        art::check_xp_panoramas(game, &entries, lost);
    }
    let (maps, mut places) = write_maps(game, &entries, lost)?;
    let mut edits: Option<crc32fast::Hasher> = None;
    for (path, mut file) in maps {
        let entry = entries.iter().copied().find(|entry| entry.path == path);
        finish_map(game, entry, &mut file, &mut places, lost)
            .map_err(|cause| Diagnostic::error(path, cause))?;
        if file.is_changed() {
            edits.get_or_insert_default().update(&file.bytes);
        }
        if file.is_wanted || file.is_changed() {
            files.push((game.place_of(path), Blob::unwrap_or_clone(file.bytes)));
        }
    }
    // Troops call common events, and System counts the edits of all the others.
    let mut others: Vec<_> = game.files.iter().map(|file| (Kind::of(file), file)).collect();
    others.order_by(|(kind, _)| (*kind == Some(Kind::System), *kind));
    for (kind, file) in others {
        let written = match game.version {
            Version::TwoThousand => lcf::file(game, file, &mut places, lost),
            _ => database::write(game, file, &mut places, edits.clone().map(|it| it.finalize()), lost),
        };
        let bytes = written.map_err(|cause| Diagnostic::error(&file.path, cause))?;
        // A saved game of XP holds a copy of its map's tileset.
        if game.version == Version::Xp && kind == Some(Kind::Tilesets) && bytes != *file.bytes {
            edits.get_or_insert_default().update(&bytes);
        }
        files.push((game.place_of(&file.path), bytes));
    }
    report_absent(game, &places, edits.is_some(), lost);
    places.report(lost);
    let open: BTreeSet<&str> = game.document.maps.iter().map(|map| map.path.as_str()).collect();
    let deleted = game.map_files.iter().filter(|file| !open.contains(file.path.as_str()));
    lost.add(&game.document.name, deleted.count(), "map", "maps that were deleted here stay in the game");
    Ok(files)
}
