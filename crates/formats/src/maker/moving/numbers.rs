//! The numbers that a game's switches, variables, items and common events take in the project.

use super::project::{Project, Table};
use super::record::Record;
use retile_model::script::{ItemId, ItemKind, Script, Who};
use retile_model::{Map, Story};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The old number of the variable that generated commands work in. No game has so many.
const SCRATCH: u32 = u32::MAX;

/// A script that has been given a common event, and is yet to be converted.
pub(super) struct Waiting<'a> {
    pub number: u32,
    /// For messages.
    pub name: String,
    pub script: &'a Script,
    /// The map and the event that it belongs to, if it is a page.
    pub home: Option<(&'a Map, Who)>,
}

/// Gives each thing a free number when it is first named.
pub(super) struct Numbers<'a> {
    pub story: Option<&'a Story>,
    pub record: Record,
    pub waiting: Vec<Waiting<'a>>,
    pages: BTreeMap<*const (), u32>,
    /// The common events that turn a map's old number into its new one, and back.
    pub map_lookups: [Option<u32>; 2],
}

/// Adds a name to the switches or the variables, and returns its number.
pub(super) fn add_name(project: &mut Project, list: &str, name: &str) -> u32 {
    let Value::Array(names) = &mut project.new_values(Table::System)[list] else { return 0 };
    names.resize(names.len().max(1), json!(""));
    names.push(json!(name));
    names.len() as u32 - 1
}

impl<'a> Numbers<'a> {
    pub fn new(story: Option<&'a Story>, record: Record) -> Self {
        Self { story, record, waiting: Vec::new(), pages: BTreeMap::new(), map_lookups: [None; 2] }
    }

    pub fn switch(&mut self, project: &mut Project, old: u32) -> u32 {
        let name = self.story.and_then(|story| story.switches.get(&old)).map_or("", String::as_str);
        *self.record.switches.entry(old).or_insert_with(|| add_name(project, "switches", name))
    }

    pub fn variable(&mut self, project: &mut Project, old: u32) -> u32 {
        let name = self.story.and_then(|story| story.variables.get(&old)).map_or("", String::as_str);
        let name = if old == SCRATCH { "Map number (Retile)" } else { name };
        *self.record.variables.entry(old).or_insert_with(|| add_name(project, "variables", name))
    }

    pub fn scratch(&mut self, project: &mut Project) -> u32 {
        self.variable(project, SCRATCH)
    }

    /// The project's item of the same name, or else a new one that has no effect yet.
    pub fn item(&mut self, project: &mut Project, old: ItemId) -> u32 {
        let item = self.story.and_then(|story| story.items.get(&old)).cloned().unwrap_or_default();
        let table = [Table::Items, Table::Weapons, Table::Armors][old.kind as usize];
        *self.record.items[old.kind as usize].entry(old.number).or_insert_with(|| {
            project.named(table, &item.name).unwrap_or_else(|| {
                let mut record = match old.kind {
                    ItemKind::Item => json!({
                        "animationId": 0, "consumable": true, "effects": [], "hitType": 0, "itypeId": 1, "occasion": 3,
                        "damage": { "critical": false, "elementId": 0, "formula": "0", "type": 0, "variance": 20 },
                        "repeats": 1, "scope": 0, "speed": 0, "successRate": 100, "tpGain": 0,
                    }),
                    ItemKind::Weapon => json!({ "animationId": 0, "etypeId": 1, "wtypeId": 0 }),
                    ItemKind::Armour => json!({ "atypeId": 0, "etypeId": 2 }),
                };
                if old.kind != ItemKind::Item {
                    (record["traits"], record["params"]) = (json!([]), json!([0, 0, 0, 0, 0, 0, 0, 0]));
                }
                (record["name"], record["description"]) = (json!(item.name), json!(item.description));
                (record["price"], record["iconIndex"], record["note"]) = (json!(item.price), json!(0), json!(""));
                project.append(table, record)
            })
        })
    }

    /// The project's actor of the same name. The hero, if there is none, becomes the project's hero.
    pub fn actor(&self, project: &Project, old: u32) -> Option<u32> {
        let story = self.story?;
        let hero = || project.old(Table::System)["partyMembers"][0].as_u64()?.try_into().ok();
        let named = story.actors.get(&old).and_then(|actor| project.named(Table::Actors, &actor.name));
        named.or_else(|| hero().filter(|_| story.party.first() == Some(&old)))
    }

    /// Returns `None` if the game has no such common event.
    pub fn common_event(&mut self, project: &mut Project, old: u32) -> Option<u32> {
        let event = self.story?.common_events.get(&old)?;
        Some(*self.record.common_events.entry(old).or_insert_with(|| {
            let number = project.add_common_event(&event.name);
            let name = format!("common event {number} “{}”", event.name);
            self.waiting.push(Waiting { number, name, script: &event.script, home: None });
            number
        }))
    }

    /// MV and MZ cannot call an event's page, so it is copied into a common event.
    pub fn page(&mut self, project: &mut Project, map: &'a Map, id: u32, page: u32) -> Option<u32> {
        let object = map.objects().find(|object| object.id.get() == id)?;
        let script = &object.event.as_ref()?.pages.get((page as usize).checked_sub(1)?)?.script;
        Some(*self.pages.entry(std::ptr::from_ref(script).cast()).or_insert_with(|| {
            let name = format!("{}: {}, page {page}", map.name, object.name);
            let number = project.add_common_event(&name);
            let name = format!("common event {number} “{name}”");
            self.waiting.push(Waiting { number, name, script, home: Some((map, Who::Event(id))) });
            number
        }))
    }

    /// Variables go on holding the old numbers of maps, so that the game's own sums and tests stay true.
    pub fn map_lookup(&mut self, project: &mut Project, to_new: bool) -> u32 {
        let name = if to_new { "Old map number to new (Retile)" } else { "New map number to old (Retile)" };
        *self.map_lookups[usize::from(to_new)].get_or_insert_with(|| project.add_common_event(name))
    }
}
