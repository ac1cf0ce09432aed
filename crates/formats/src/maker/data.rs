//! A game's data files: which is which, and their fields, whether they are Marshal or JSON.

use super::error::DataError;
use super::marshal;
use crate::{InputFile, paths};
use retile_model::script::ItemKind;
use retile_model::{OrderBy, Property, Value as Typed};
use serde_json::Value;

/// The kinds of data file, in the order in which they are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    System,
    Tilesets,
    MapInfos,
    Map,
    /// These three name cells, which follow a resized map.
    Troops,
    CommonEvents,
    Areas,
    /// Nothing of these is written back, so they are not kept.
    Actors,
    Items(ItemKind),
}

impl Kind {
    /// Recognises a file by its content, or else by its name, so that a damaged file is still reported.
    pub fn of(file: &InputFile) -> Option<Self> {
        let (bytes, has) = (file.bytes.as_slice(), crate::json::mentions);
        if let Some(kind) = Self::of_list(file) {
            return Some(kind);
        }
        let by_content = if is_marshal(file) {
            // The first class that a file names is the class of its records.
            let start = &bytes[..bytes.len().min(32)];
            [
                ("RPG::Tileset", Self::Tilesets),
                ("RPG::MapInfo", Self::MapInfos),
                ("RPG::Map", Self::Map),
                ("RPG::System", Self::System),
            ]
            .into_iter()
            .find(|(class, _)| has(start, class))
        } else if matches!(bytes.trim_ascii_start().first(), Some(b'{' | b'[' | 0xef)) {
            [
                ("\"gameTitle\"", Self::System),
                ("\"tilesetNames\"", Self::Tilesets),
                ("\"tilesetId\"", Self::Map),
                ("\"scrollX\"", Self::MapInfos),
            ]
            .into_iter()
            .find(|(field, _)| has(bytes, field))
        } else {
            None
        };
        // Many programs have a `system.json`.
        let is_system = || {
            paths::extension(&file.path) != "json"
                || has(bytes, "\"tileSize\"")
                || has(bytes, "\"gameTitle\"")
        };
        let by_name = || match paths::stem(&file.path).to_lowercase().as_str() {
            "tilesets" => Some(Self::Tilesets),
            "mapinfos" => Some(Self::MapInfos),
            "system" if is_system() => Some(Self::System),
            stem => (stem.len() >= 6 && map_number(stem).is_some()).then_some(Self::Map),
        };
        // Tiled's JSON maps may have the same names, not least those that Retile exported.
        let named_like_data = || match paths::extension(&file.path).as_str() {
            "json" => !has(bytes, "\"tilewidth\""),
            extension => ["rvdata2", "rvdata", "rxdata"].contains(&extension),
        };
        by_content.map(|(_, kind)| kind).or_else(|| by_name().filter(|_| named_like_data()))
    }

    fn of_list(file: &InputFile) -> Option<Self> {
        let (stem, extension) = (paths::stem(&file.path).to_lowercase(), paths::extension(&file.path));
        let kind = match stem.as_str() {
            "actors" => Self::Actors,
            "items" => Self::Items(ItemKind::Item),
            "weapons" => Self::Items(ItemKind::Weapon),
            "armors" => Self::Items(ItemKind::Armour),
            "troops" => Self::Troops,
            "commonevents" => Self::CommonEvents,
            "areas" if extension == "rvdata" => Self::Areas,
            _ => return None,
        };
        // A map of Tiled's may have such a name, but is no list.
        // Many programs have a list of items, but few start it with null.
        let is_list = || {
            let text = crate::text::unicode(&file.bytes);
            let items = text.trim_start().strip_prefix('[').filter(|_| extension == "json");
            items.is_some_and(|items| kind.is_kept() || items.trim_start().starts_with("null"))
        };
        (is_marshal(file) || is_list()).then_some(kind)
    }

    /// Whether the file holds tilesets or maps, or says how they fit together.
    pub fn is_scenery(self) -> bool {
        self <= Self::Map
    }

    pub fn is_kept(self) -> bool {
        self <= Self::Areas
    }
}

pub(super) fn is_marshal(file: &InputFile) -> bool {
    file.bytes.starts_with(marshal::MAGIC)
}

pub(super) fn is_json(file: &InputFile) -> bool {
    super::version::Version::of(file) == super::version::Version::Mv
}

/// Gives 12 for `Map012.json`.
pub(crate) fn map_number(path: &str) -> Option<u32> {
    paths::stem(path).to_lowercase().strip_prefix("map")?.parse().ok()
}

/// Sets `lost_letters` if the file is not all UTF-8.
pub(super) fn parse(file: &InputFile, lost_letters: &mut bool) -> Result<Value, DataError> {
    if file.bytes.is_empty() {
        return Err(DataError::Empty);
    } else if is_marshal(file) {
        return Ok(marshal::parse(&file.bytes)?);
    } else if !is_json(file) {
        return Err(DataError::NotMarshal);
    }
    let text = crate::text::unicode(&file.bytes);
    *lost_letters = text.contains("\u{fffd}");
    crate::json::check_limits(&text)?;
    Ok(serde_json::from_str(&text)?)
}

/// Parses a file that has been opened before, and so has nothing new to warn of.
pub(super) fn parse_kept(bytes: &[u8]) -> Result<Value, DataError> {
    Ok(if bytes.starts_with(marshal::MAGIC) {
        marshal::parse(bytes)?
    } else {
        serde_json::from_str(&crate::text::unicode(bytes))?
    })
}

/// Reads a whole number, also as `16.0` or `"16"`, which scripts write and the engine accepts. Null is 0 there too.
pub(super) fn whole(value: &Value) -> Option<i64> {
    if let Some(number) = value.as_i64() {
        return Some(number);
    }
    let number = match value {
        Value::Null => Some(0.0),
        Value::String(text) => text.trim().parse::<i32>().ok().map(f64::from),
        _ => value.as_f64(),
    };
    number.filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

/// A field that is absent or no number is 0.
pub(super) fn int(record: &Value, field: &str) -> i64 {
    whole(&record[field]).unwrap_or(0)
}

pub(super) fn number(record: &Value, field: &'static str) -> Result<u32, DataError> {
    let number = record.get(field).and_then(whole).and_then(|number| u32::try_from(number).ok());
    number.ok_or(DataError::NoNumber(field))
}

pub(super) fn text<'a>(record: &'a Value, field: &str) -> &'a str {
    record[field].as_str().unwrap_or_default()
}

/// The records of a list or of a Ruby hash, each with its number, in order.
pub(super) fn records(list: &Value) -> Vec<(u32, &Value)> {
    let mut records: Vec<(u32, &Value)> = match list {
        Value::Array(items) => (0..).zip(items).collect(),
        Value::Object(pairs) => {
            pairs.iter().filter_map(|(key, item)| Some((key.parse().ok()?, item))).collect()
        }
        _ => Vec::new(),
    };
    records.retain(|(_, record)| record.is_object());
    records.order_by(|(number, _)| *number);
    records
}

/// Makes properties of a record's plain fields that are not blank. The model holds those in `held` elsewhere.
pub(super) fn properties(record: &Value, held: &[&str]) -> Vec<Property> {
    let fields = record.as_object().into_iter().flatten();
    let typed = |value: &Value| match value {
        Value::Bool(true) => Some(Typed::Bool(true)),
        Value::Number(number) => number.as_i64().filter(|number| *number != 0).map(Typed::Integer),
        Value::String(text) if !text.is_empty() => Some(Typed::Text(text.clone())),
        // Music and sounds go by their names.
        Value::Object(sound) if sound.contains_key("pitch") => {
            Some(text(value, "name")).filter(|name| !name.is_empty()).map(|name| Typed::Text(name.to_owned()))
        }
        _ => None,
    };
    fields
        .filter(|(name, _)| !held.contains(&name.as_str()))
        .filter_map(|(name, value)| Some(Property::new(name, typed(value)?)))
        .collect()
}
