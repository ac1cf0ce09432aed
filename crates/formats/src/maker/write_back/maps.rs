//! Writes a map of XP or later back into its file.

use super::cells;
use super::data_file::{DataFile, Edit, keys};
use super::games::{self, Entry, Game};
use super::pictures;
use crate::losses::Tally;
use crate::maker::error::DataError;
use crate::maker::version::{Use, Version};
use crate::maker::{
    data,
    events::{EVENT_FIELDS, cell_of},
    maps::MAP_FIELDS,
};
use retile_model::{Blob, Property, Size, Value as Typed};
use serde_json::Value;
use std::collections::BTreeMap;

/// Returns the new file, and the size that the map had in the old one.
pub(super) fn write<'a>(
    game: &Game<'a>,
    entry: &Entry<'a>,
    template: &Blob,
    lost: &mut Tally<'a>,
) -> Result<(Vec<u8>, Size), DataError> {
    let (mut file, map) = (DataFile::open(template)?, entry.map);
    let stated = Size::new(data::number(&file.old, "width")?, data::number(&file.old, "height")?);
    write_cells(game, entry, stated, &mut file, lost);
    if game.version != Version::Vx {
        file.change("tilesetId", entry.set.0);
    }

    let mut fields = changed_fields(&file.old, &MAP_FIELDS, &map.properties, &map.name, lost);
    if entry.settings.is_none() {
        file.set("encounterList", Vec::<Value>::new());
        // RPG Maker's editor refuses a map with 0 steps between battles.
        fields.retain(|(name, value)| name != "encounterStep" || *value != 0);
    }
    fields.into_iter().for_each(|(path, value)| file.set(&path, value));
    let old = data::text(&file.old, "parallaxName").to_owned();
    let new = game
        .parallax(entry)
        .map_or("", |(_, image)| pictures::name(game.version, Use::Parallax, image, &old));
    // Otherwise the property of that name decides.
    if new != old && (entry.settings.is_some() || !new.is_empty()) {
        file.change("parallaxName", new);
    }
    write_events(game, entry, &mut file, lost)?;
    Ok((file.to_bytes()?, stated))
}

fn write_cells<'a>(
    game: &Game<'a>,
    entry: &Entry<'a>,
    stated: Size,
    file: &mut DataFile,
    lost: &mut Tally<'a>,
) {
    let map = entry.map;
    let is_blank = || map.tile_layers().all(|layer| layer.cells().is_empty());
    let keeps_size = entry.settings.is_some()
        && (stated == map.size || (stated.max(Size::square(1)) == map.size && is_blank()));
    let stored = if keeps_size { &file.old["data"] } else { &Value::Null };
    let old = |place: usize| {
        data::whole(&stored[place]).and_then(|number| u16::try_from(number).ok()).filter(|_| keeps_size)
    };
    let mut numbers = cells::numbers(game, entry, &old, lost);
    let (tiles, area) = (numbers.len(), map.size.area() as usize);
    let marks = || {
        map.size
            .rect()
            .points()
            .map(|at| (u16::from(map.shadows.get(at)), u16::from(map.regions.get(at))))
            .enumerate()
    };
    let with = |place: usize, mask: u16, bits: u16| old(place).unwrap_or(0) & !mask | bits;
    match game.version {
        Version::Mv => {
            numbers.extend(marks().map(|(index, (shadow, _))| with(tiles + index, 0xf, shadow)));
            numbers.extend(marks().map(|(index, (_, region))| with(tiles + area + index, 0xff, region)));
        }
        Version::VxAce => numbers.extend(
            marks().map(|(index, (shadow, region))| with(tiles + index, 0xff0f, region << 8 | shadow)),
        ),
        _ => {}
    }
    let changed = numbers
        .into_iter()
        .enumerate()
        .filter(|&(place, number)| old(place).unwrap_or(0) != number)
        .collect();
    let sides = (!keeps_size).then_some([map.size.width, map.size.height, game.version.planes().1 as u32]);
    file.edit("data", Edit::Cells(sides, changed));
    if !keeps_size {
        file.change("width", map.size.width);
        file.change("height", map.size.height);
    }
}

/// Reverses [`data::properties`]: returns the fields of a record whose properties were changed.
fn changed_fields<'a>(
    record: &Value,
    held: &[&str],
    properties: &[Property],
    owner: &'a str,
    lost: &mut Tally<'a>,
) -> Vec<(String, Value)> {
    let before = data::properties(record, held);
    let gone = before
        .iter()
        .filter(|old| properties.iter().all(|new| new.name != old.name))
        .map(|old| (&old.name, None));
    let changed =
        properties.iter().filter(|new| !before.contains(new)).map(|new| (&new.name, Some(&new.value)));
    let (mut fields, mut unfit) = (Vec::new(), 0usize);
    for (name, value) in gone.chain(changed) {
        let is_sound = record[name].get("pitch").is_some();
        let new: Value = match (if is_sound { &record[name]["name"] } else { &record[name] }, value) {
            _ if held.contains(&name.as_str()) || name.contains('/') => Value::Null,
            (Value::Bool(_), None) => false.into(),
            (Value::Bool(_), Some(Typed::Bool(is_on))) => (*is_on).into(),
            (Value::Number(_), None) => 0.into(),
            (Value::Number(_), Some(Typed::Integer(number))) => (*number).into(),
            (Value::String(_), None) => "".into(),
            (Value::String(_), Some(Typed::Text(text))) => text.as_str().into(),
            _ => Value::Null,
        };
        match new {
            Value::Null => unfit += 1,
            new => fields.push((if is_sound { format!("{name}/name") } else { name.clone() }, new)),
        }
    }
    lost.add(owner, unfit, "value", UNFIT_PROPERTIES);
    fields
}

pub(super) const UNFIT_PROPERTIES: &str = "properties that the game has no field for are not kept";

fn write_events<'a>(
    game: &Game<'a>,
    entry: &Entry<'a>,
    file: &mut DataFile,
    lost: &mut Tally<'a>,
) -> Result<(), DataError> {
    let (events, old) = (games::events(game, entry, lost), file.old["events"].clone());
    let records: BTreeMap<u32, &Value> = data::records(&old).into_iter().collect();
    for (&id, record) in &records {
        // An event with no position was never read, so the user cannot have deleted it.
        let was_read = cell_of(record).is_some() || entry.settings.is_none();
        if was_read && events.iter().all(|event| event.id != id) {
            file.edit("events", Edit::Remove(id));
        }
    }
    for event in events {
        let source = event
            .copy_of
            .map(|(bytes, id)| data::parse_kept(bytes).map(|source| (source, id)))
            .transpose()?;
        let record = match &source {
            Some((source, id)) => {
                data::records(&source["events"]).into_iter().find(|it| it.0 == *id).map(|it| it.1)
            }
            None => records.get(&event.id).copied(),
        };
        let Some(record) = record else { continue };
        let mut fields =
            changed_fields(record, &EVENT_FIELDS, &event.object.properties, &entry.map.name, lost);
        fields.retain(|(name, _)| name != "id");
        if let Some((bytes, id)) = event.copy_of {
            file.edit("events", Edit::Copy(event.id, bytes.clone(), keys(&format!("events/{id}"))));
            fields.push(("id".to_owned(), event.id.into()));
        }
        if cell_of(record) != Some(event.cell) {
            fields.extend([("x".to_owned(), event.cell.x.into()), ("y".to_owned(), event.cell.y.into())]);
        }
        if data::text(record, "name") != event.name {
            fields.push(("name".to_owned(), event.name.into()));
        }
        fields.into_iter().for_each(|(name, value)| file.set(&format!("events/{}/{name}", event.id), value));
    }
    Ok(())
}
