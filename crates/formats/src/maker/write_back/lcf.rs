//! Writes a game of 2000 or 2003 back into its files.

use super::database::numbered_flags;
use super::games::{self, Entry, Game};
use super::lcf_commands::LcfCommands;
use super::maps::UNFIT_PROPERTIES;
use super::places::Places;
use super::script_edits::Unwritten;
use super::{cells, lcf_scripts, pictures, saves};
use crate::CodePage;
use crate::losses::Tally;
use crate::maker::error::DataError;
use crate::maker::lcf::fields::{self, NAME, chipset, database, event, start, tree};
use crate::maker::lcf::records::{Cursor, Parsed, Record, array_bytes, push_number, push_numbers};
use crate::maker::lcf::{Kind, TreeFile, passage_of, size_of_map};
use crate::maker::passage;
use crate::maker::sets::default_name;
use crate::maker::version::Use;
use crate::reading::InputFile;
use retile_model::maker::Flags;
use retile_model::{Size, Tileset};

/// Writes names in the code page that they were read in.
struct Names<'a, 'b> {
    code_page: CodePage,
    lost: &'b mut Tally<'a>,
}

impl<'a, 'b> Names<'a, 'b> {
    fn of(game: &Game, lost: &'b mut Tally<'a>) -> Self {
        Self { code_page: game.code_page(), lost }
    }

    fn set(&mut self, record: &mut Record, id: i32, name: &'a str) {
        match self.code_page.write(name) {
            _ if self.code_page.read(record.bytes(id)) == name => {}
            Some(bytes) => record.set(id, bytes),
            None => self.lost.add(
                name,
                true,
                "name",
                "names with letters that the game's encoding lacks are not kept",
            ),
        }
    }
}

fn word_bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Replaces the record after a file's header. An unchanged record keeps even numbers that are spelled oddly.
fn with_record(original: &[u8], record: &Record) -> Parsed<Vec<u8>> {
    let mut rest = Cursor::of_file(original)?;
    let header = &original[..original.len() - rest.0.len()];
    let (old, new) = (rest.record()?.to_bytes(), record.to_bytes());
    Ok(if old == new { original.to_vec() } else { [header, &new, rest.0].concat() })
}

/// Writes a map's looping and its panorama.
fn write_settings<'a>(game: &Game<'a>, entry: &Entry<'a>, record: &mut Record, names: &mut Names<'a, '_>) {
    let [across, down] = entry.map.loops.map(i32::from);
    let scroll_type = record.number(fields::map::SCROLL_TYPE, 0) & !3 | across << 1 | down;
    record.set_number(fields::map::SCROLL_TYPE, scroll_type, 0);
    let old = names.code_page.read(record.bytes(fields::map::PANORAMA));
    match game.parallax(entry) {
        Some((_, image)) => {
            if pictures::name(game.version, Use::Parallax, image, &old) != old {
                let name = pictures::name(game.version, Use::Parallax, image, "");
                names.set(record, fields::map::PANORAMA, name);
            }
            if record.number(fields::map::HAS_PANORAMA, 0) == 0 {
                record.set_number(fields::map::HAS_PANORAMA, 1, 0);
            }
        }
        None if old.is_empty() => {}
        None => record.set_number(fields::map::HAS_PANORAMA, 0, 0),
    }
}

/// Changes the record of a map's file.
pub(super) fn edit_map(
    file: &[u8],
    edit: impl FnOnce(&mut Record) -> Parsed<()>,
) -> Result<Vec<u8>, DataError> {
    let mut record = Cursor::of_file(file)?.record()?;
    edit(&mut record)?;
    Ok(with_record(file, &record)?)
}

/// Returns the new file, and the size that the map had in the old one.
pub(super) fn map<'a>(
    game: &Game<'a>,
    entry: &Entry<'a>,
    lost: &mut Tally<'a>,
) -> Result<(Vec<u8>, Size), DataError> {
    let blank = b"\x0aLcfMapUnit\0";
    let original = entry.settings.as_ref().map_or(&blank[..], |file| &file.bytes);
    let (mut record, map) = (Cursor::of_file(original)?.record()?, entry.map);
    let (area, planes) = (map.size.area() as usize, fields::map::LAYERS.map(|id| record.words(id)));
    let stated = size_of_map(&record);
    let keeps_size = stated == map.size;
    let old = |place: usize| planes.get(place / area)?.get(place % area).copied().filter(|_| keeps_size);
    let numbers = cells::numbers(game, entry, &old, lost);
    for ((id, new), old) in fields::map::LAYERS.into_iter().zip(numbers.chunks(area)).zip(&planes) {
        if !keeps_size || !old.starts_with(new) {
            record.set(id, word_bytes(new));
        }
    }
    for ((id, default), side) in fields::map::SIDES.into_iter().zip([map.size.width, map.size.height]) {
        record.set_number(id, side as i32, default);
    }
    record.set_number(fields::map::CHIPSET, entry.set.0 as i32, 1);
    let events = games::events(game, entry, lost);
    let properties = map.properties.len() + events.iter().map(|it| it.object.properties.len()).sum::<usize>();
    lost.add(&map.name, properties, "value", UNFIT_PROPERTIES);
    let mut names = Names::of(game, lost);
    write_settings(game, entry, &mut record, &mut names);
    record.edit_array(fields::map::EVENTS, |records| {
        records.retain(|(id, _)| events.iter().any(|it| it.id as i32 == *id && it.copy_of.is_none()));
        for placed in &events {
            let id = placed.id as i32;
            if let Some((file, from)) = placed.copy_of {
                let source = Cursor::of_file(file)?.record()?;
                let copy = source.array(fields::map::EVENTS)?.into_iter().find(|(id, _)| *id == from as i32);
                copy.into_iter().for_each(|(_, copy)| {
                    records.insert(records.partition_point(|it| it.0 < id), (id, copy.into_owned()))
                });
            }
            let Some((_, record)) = records.iter_mut().find(|it| it.0 == id) else { continue };
            record.set_number(event::X, placed.cell.x, 0);
            record.set_number(event::Y, placed.cell.y, 0);
            names.set(record, NAME, placed.name);
        }
        Ok(())
    })?;
    Ok((with_record(original, &record)?, stated))
}

/// Writes the database or the tree.
pub(super) fn file<'a>(
    game: &Game<'a>,
    source: &InputFile,
    places: &mut Places,
    lost: &mut Tally<'a>,
) -> Result<Vec<u8>, DataError> {
    let mut names = Names::of(game, lost);
    if Kind::of(&source.path, &source.bytes) == Some(Kind::Tree) {
        return Ok(map_tree(game, &source.bytes, &mut names, places)?);
    }
    let mut record = Cursor::of_file(&source.bytes)?.record()?;
    record.edit_array(database::CHIPSETS, |records| {
        for (number, record) in records {
            let Some(set) = game.sets.get(&(*number as u32)) else { continue };
            if set.name != default_name(*number as u32) && !game.maps.is_empty() {
                names.set(record, NAME, &set.name);
            }
            write_passages(set, record);
        }
        Ok(())
    })?;
    let (old, mut unwritten) = (record.bytes(database::COMMON_EVENTS).to_vec(), Unwritten::default());
    if !places.is_idle() {
        lcf_scripts::follow_common_events(&mut record, places)?;
    }
    if let Some(story) = game.story() {
        LcfCommands::new(game, &mut unwritten).write_common_events(&mut record, story)?;
    }
    unwritten.report(&game.document.name, lost);
    if record.bytes(database::COMMON_EVENTS) != old {
        let mut system = record.record(database::SYSTEM)?;
        saves::count_database_save(&mut system, record.bytes(database::COMMON_EVENTS));
        let system = system.to_bytes();
        record.set(database::SYSTEM, system);
    }
    Ok(with_record(&source.bytes, &record)?)
}

/// All the shapes of an autotile share one byte, so any of them that was changed decides it.
fn write_passages(set: &Tileset, record: &mut Record) {
    let old = record.clone();
    for (number, flags, priority) in numbered_flags(set) {
        let (byte, (is_upper, place)) = (passage_of(&old, number), passage::chipset_place(number));
        if passage::from_chipset(number, byte) != (flags.with(Flags::TERRAIN, 0), priority) {
            let (id, length) = (chipset::PASSAGES[usize::from(is_upper)], if is_upper { 144 } else { 162 });
            let mut bytes = record.bytes(id).to_vec();
            bytes.extend((is_upper && bytes.is_empty()).then_some(0x1f));
            bytes.resize(bytes.len().max(length), 0x0f);
            bytes[place] = passage::to_chipset(byte, flags, priority);
            record.set(id, bytes);
        }
        let tag = u16::from(flags.terrain_tag());
        if !is_upper && tag > 0 && old.words(chipset::TERRAINS).get(place).copied().unwrap_or(1) != tag {
            let mut terrains = record.words(chipset::TERRAINS);
            terrains.resize(terrains.len().max(162), 1);
            terrains[place] = tag;
            record.set(chipset::TERRAINS, word_bytes(&terrains));
        }
    }
}

fn map_tree<'a>(
    game: &Game<'a>,
    original: &[u8],
    names: &mut Names<'a, '_>,
    places: &mut Places,
) -> Parsed<Vec<u8>> {
    let TreeFile { mut entries, mut order, mut rest } = TreeFile::parse(original)?;
    let (last_edited, mut starts) = (rest.number().unwrap_or(0), rest.record().unwrap_or_default());
    let old = (array_bytes(&entries), starts.to_bytes());
    for entry in &game.maps {
        let (number, parent) = (entry.number as i32, game.parent(entry) as i32);
        if entry.original.is_none() {
            // The tree holds a map's music, battles and rights to save, which a copy keeps.
            let copied = entry.settings.as_ref().and_then(|file| crate::maker::data::map_number(&file.path));
            let copied = entries.iter().find(|it| Some(it.0 as u32) == copied);
            let mut record = copied.map_or(Record::closed(), |it| it.1.clone());
            let above = entries.iter().find(|it| it.0 == parent).map_or(0, |it| it.1.number(tree::DEPTH, 0));
            record.set_number(tree::DEPTH, above + 1, 0);
            record.set_number(tree::KIND, 1, 0);
            entries.insert(entries.partition_point(|it| it.0 < number), (number, record));
            // The order lists each map before its children.
            let at = order.iter().position(|&it| it == parent && parent > 0);
            order.insert(at.map_or(order.len(), |at| at + 1), number);
        }
        let Some((_, record)) = entries.iter_mut().find(|it| it.0 == number) else { continue };
        if entry.name(&names.code_page.read(record.bytes(NAME))).is_some() {
            names.set(record, NAME, &entry.map.name);
        }
        record.set_number(tree::PARENT, parent, 0);
    }
    match game.start(starts.number(start::PARTY, 0) as u32, names.lost) {
        Some((map, cell)) => lcf_scripts::set_start(&mut starts, start::PARTY, map, cell),
        None => lcf_scripts::follow_start(&mut starts, start::PARTY, places),
    }
    lcf_scripts::follow_vehicles(&mut starts, places);
    entries.iter_mut().for_each(|(_, entry)| lcf_scripts::follow_area(entry, places));
    let new = (array_bytes(&entries), starts.to_bytes());
    if new == old {
        return Ok(original.to_vec());
    }
    let mut bytes = [&original[..original.len() - Cursor::of_file(original)?.0.len()], &new.0].concat();
    push_numbers(&mut bytes, &order);
    push_number(&mut bytes, last_edited);
    Ok([&bytes, &new.1, rest.0].concat())
}
