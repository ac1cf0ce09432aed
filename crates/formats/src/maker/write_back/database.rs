//! Writes the tilesets, the map tree and the start of a game of XP or later back into their files.

use super::commands::Commands;
use super::data_file::{DataFile, Edit};
use super::games::Game;
use super::places::Places;
use super::script_edits::Unwritten;
use super::{pictures, saves, scripts};
use crate::losses::Tally;
use crate::maker::data::{self, Kind};
use crate::maker::error::DataError;
use crate::maker::version::{Use, Version};
use crate::maker::{numbered, passage, sets, xp_sets};
use crate::reading::InputFile;
use retile_model::Tileset;
use retile_model::maker::{Flags, MakerTile};
use serde_json::Value;
use std::collections::BTreeMap;

/// `edits` is a checksum of the edits that a saved game has to learn of, if there are any.
pub(super) fn write<'a>(
    game: &Game<'a>,
    source: &InputFile,
    places: &mut Places,
    edits: Option<u32>,
    lost: &mut Tally<'a>,
) -> Result<Vec<u8>, DataError> {
    let kind = Kind::of(source);
    if kind == Some(Kind::CommonEvents) {
        return common_events(game, source, places, lost);
    }
    if places.is_idle() && !kind.is_some_and(Kind::is_scenery) {
        return Ok(source.bytes.to_vec());
    }
    let mut file = DataFile::open(&source.bytes)?;
    match kind {
        Some(Kind::System) => system(game, &mut file, places, edits, lost)?,
        Some(Kind::MapInfos) => tree(game, &mut file),
        Some(Kind::Troops) => scripts::follow_troops(&mut file, places),

        Some(Kind::Areas) => scripts::follow_areas(&mut file, places),
        _ => tilesets(game, &mut file, lost),
    }
    file.to_bytes()
}

fn common_events<'a>(
    game: &Game<'a>,
    source: &InputFile,
    places: &mut Places,
    lost: &mut Tally<'a>,
) -> Result<Vec<u8>, DataError> {
    let (mut bytes, mut unwritten) = (source.bytes.clone(), Unwritten::default());
    if !places.is_idle() {
        let mut file = DataFile::open(&bytes)?;
        scripts::follow_common_events(&mut file, places);
        bytes = file.to_bytes()?.into();
    }
    if let Some(story) = game.story() {
        bytes = Commands::new(game, &mut unwritten).write_common_events(&bytes, story)?;
    }
    unwritten.report(&game.document.name, lost);
    Ok(bytes.to_vec())
}

/// The edit that brings a list of flags up to date. `new` works out a number from an id, its old number and its flags.
fn changed_flags(set: &Tileset, old: &Value, new: impl Fn(u16, u32, Flags) -> u32) -> Edit {
    let mut cells = Vec::new();
    for tile in &set.tiles {
        let Some(maker @ MakerTile { id: Some(first), .. }) = &tile.attributes.maker else { continue };
        for (id, shape) in (*first..).zip(0..tile.shapes()) {
            let before = data::whole(&old[usize::from(id)]).unwrap_or(0) as u16;
            let after = new(id, before.into(), maker.flags_of(shape)) as u16;
            cells.extend((after != before).then_some((id.into(), after)));
        }
    }
    Edit::Cells(None, cells)
}

fn system<'a>(
    game: &Game<'a>,
    file: &mut DataFile,
    places: &mut Places,
    mut edits: Option<u32>,
    lost: &mut Tally<'a>,
) -> Result<(), DataError> {
    if let Some(set) = game.sets.get(&1).filter(|_| game.version == Version::Vx) {
        file.edit("passages", changed_flags(set, &file.old["passages"], passage::to_vx));
        // A saved game of VX holds a copy of the passages.
        if file.is_edited() {
            edits = Some(edits.unwrap_or(0) ^ crc32fast::hash(&file.to_bytes()?));
        }
    }
    match game.start(data::number(&file.old, "startMapId").unwrap_or(0), lost) {
        Some((map, cell)) => {
            file.change("startMapId", map);
            file.change("startX", cell.x);
            file.change("startY", cell.y);
        }
        None => scripts::follow_start(file, "", places),
    }
    ["boat", "ship", "airship"].into_iter().for_each(|vehicle| scripts::follow_start(file, vehicle, places));
    edits.into_iter().for_each(|checksum| saves::renew_version(file, game.version, checksum));
    Ok(())
}

fn tilesets<'a>(game: &Game<'a>, file: &mut DataFile, lost: &mut Tally<'a>) {
    let has_sheets = |record: &Value| {
        record["tilesetNames"]
            .as_array()
            .into_iter()
            .flatten()
            .any(|name| name.as_str().is_some_and(|it| !it.is_empty()))
    };
    let records = data::records(&file.old).into_iter();
    let deleted = records.filter(|(number, record)| has_sheets(record) && !game.sets.contains_key(number));
    lost.add(
        &game.document.name,
        deleted.count(),
        "tileset",
        "tilesets that were deleted here stay in the game",
    );
    for (&number, set) in game.sets.iter().filter(|(_, set)| !set.missing) {
        tileset(game, number, set, file);
    }
}

fn tileset(game: &Game, number: u32, set: &Tileset, file: &mut DataFile) {
    let (record, path) = (file.old[number as usize].clone(), |field: &str| format!("{number}/{field}"));
    if set.name != sets::default_name(number) {
        file.change(&path("name"), set.name.as_str());
    }
    if let Some(maker) = &set.maker {
        if data::number(&record, "mode").is_ok_and(|mode| mode.min(2) != u32::from(maker.mode)) {
            file.set(&path("mode"), maker.mode);
        }
        file.change(&path("note"), maker.note.as_str());
        file.edit(&path("flags"), changed_flags(set, &record["flags"], |_, _, flags| flags.0));
        for (slot, sheet) in maker.sheets.iter().enumerate() {
            let old = record["tilesetNames"][slot].as_str().unwrap_or_default();
            let image = sheet.and_then(|image| game.document.image(image));
            let new = image.map_or("", |image| pictures::name(game.version, Use::Sheet, image, old));
            if new != old {
                file.set(&path(&format!("tilesetNames/{slot}")), new);
            }
        }
        return;
    }
    let mut tables = [const { Vec::new() }; 3];
    for (number, flags, priority) in numbered_flags(set) {
        let old = xp_sets::tables_at(&record, number);
        if passage::from_xp(old) != (flags, priority) {
            tables
                .iter_mut()
                .zip(passage::to_xp(old, flags, priority))
                .for_each(|(table, new)| table.push((number.into(), new as u16)));
        }
    }
    xp_sets::TABLES
        .into_iter()
        .zip(tables)
        .for_each(|(table, cells)| file.edit(&path(table), Edit::Cells(None, cells)));
}

/// The number, the flags and the priority of each tile of a tileset of XP or 2000.
pub(super) fn numbered_flags(set: &Tileset) -> impl Iterator<Item = (u16, Flags, u8)> {
    set.tiles.iter().filter_map(|tile| {
        let flags = tile.attributes.maker.as_ref().map_or(Flags::default(), |maker| maker.flags);
        Some((numbered::number_of(tile)?, flags, tile.attributes.priority))
    })
}

fn tree(game: &Game, file: &mut DataFile) {
    let old = file.old.clone();
    let records: BTreeMap<u32, &Value> = data::records(&old).into_iter().collect();
    let mut last =
        records.values().filter_map(|record| data::number(record, "order").ok()).max().unwrap_or(0);
    for entry in &game.maps {
        let path = |field: &str| format!("{}/{field}", entry.number);
        if let Some(record) = records.get(&entry.number) {
            if let Some(name) = entry.name(data::text(record, "name")) {
                file.change(&path("name"), name);
            }
            file.change(&path("parentId"), game.parent(entry));
        } else if let Some(first) = records.keys().next().filter(|_| entry.original.is_none()) {
            last += 1;
            file.edit("", Edit::Copy(entry.number, file.original.clone(), vec![first.to_string()]));
            file.set(&path("name"), entry.map.name.as_str());
            [("id", entry.number), ("parentId", game.parent(entry)), ("order", last)]
                .into_iter()
                .for_each(|(field, value)| file.set(&path(field), value));
        }
    }
}
