//! The numbers that a game's things were given. A line in a new tileset's note keeps them, so that a later move of the
//! same game adds to this one rather than repeating it.

use super::project::{Project, Table};
use crate::maker::data;
use crate::saving::stem_or_name;
use retile_model::{Document, Map};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const MARK: &str = "Retile: ";

/// Each table leads from the old numbers to the new.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// The maps go by [`map_key`].
    pub maps: BTreeMap<u32, u32>,
    pub switches: BTreeMap<u32, u32>,
    pub variables: BTreeMap<u32, u32>,
    pub common_events: BTreeMap<u32, u32>,
    /// Items, weapons and armour.
    pub items: [BTreeMap<u32, u32>; 3],
}

/// Tells a map again, whatever folder its game is opened from.
pub(super) fn map_key(document: &Document, map: &Map) -> u32 {
    let title = document.story_of(map).map_or("", |story| &story.title);
    let (stem, size) = (stem_or_name(&map.path, &map.name).to_lowercase(), map.size);
    crc32fast::hash(format!("{title}\n{}\n{stem}\n{}\n{size}", map.format.name(), map.name).as_bytes())
}

impl Record {
    /// The latest record that has any of a game's maps, without what has since been deleted from the project.
    pub fn find(project: &Project, keys: &BTreeSet<u32>) -> Self {
        let notes =
            data::records(project.old(Table::Tilesets)).into_iter().map(|(_, it)| data::text(it, "note"));
        let lines = notes.flat_map(str::lines).filter_map(|line| line.strip_prefix(MARK));
        let mut records = lines.filter_map(|line| serde_json::from_str::<Self>(line).ok());
        let mut record = records.rfind(|it| it.maps.keys().any(|key| keys.contains(key))).unwrap_or_default();
        let system = project.old(Table::System);
        let [items, weapons, armour] = &mut record.items;
        for (numbers, list) in [
            (&mut record.maps, project.old(Table::MapInfos)),
            (&mut record.switches, &system["switches"]),
            (&mut record.variables, &system["variables"]),
            (&mut record.common_events, project.old(Table::CommonEvents)),
            (items, project.old(Table::Items)),
            (weapons, project.old(Table::Weapons)),
            (armour, project.old(Table::Armors)),
        ] {
            numbers.retain(|_, new| !list[*new as usize].is_null());
        }
        record
    }

    pub fn note(&self) -> String {
        let line = serde_json::to_string(self).unwrap_or_default();
        format!(
            "The next line says what Retile has moved. Keep it to move more of that game later.\n{MARK}{line}"
        )
    }
}
