//! A game's story while it is being read, and the parts of the database of XP and later that go into it.

use super::art::Art;
use super::data::{self, Kind, int, text};
use super::figures::Pose;
use super::scripts::parameters::{id, pick};
use super::scripts::{self, Faults, Owner, Reader};
use super::version::{Use, Version};
use crate::reading::Reading;
use retile_model::script::{ItemId, ItemKind, SoundKind};
use retile_model::{Actor, CommonEvent, Document, Item, Story, Trigger};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Draft {
    pub story: Story,
    pub faults: Faults,
}

fn position(document: &Document, folder: &str, version: Version) -> Option<usize> {
    document.stories.iter().position(|story| story.folder == folder && story.format == version.format())
}

/// Keeps the names that are not blank.
pub(super) fn named(names: impl Iterator<Item = (u32, String)>) -> BTreeMap<u32, String> {
    names.filter(|(_, name)| !name.trim().is_empty()).collect()
}

impl Draft {
    /// Starts from what earlier drops have brought of the same game.
    pub fn new(document: &Document, folder: &str, version: Version) -> Self {
        let blank = || Story {
            folder: folder.to_owned(),
            format: version.format(),
            party: vec![1],
            ..Story::default()
        };
        let earlier = position(document, folder, version).map(|at| Story::clone(&document.stories[at]));
        Self { story: earlier.unwrap_or_else(blank), faults: Faults::default() }
    }

    pub fn reader<'a>(&'a mut self, reading: &'a mut Reading, art: &'a mut Art, owner: Owner) -> Reader<'a> {
        Reader { reading, art, faults: &mut self.faults, owner }
    }

    /// Adds the story to the document, and reports the faults of its scripts under `path`.
    pub fn finish(self, reading: &mut Reading, art: &Art, path: &str) {
        let Self { mut story, faults } = self;
        faults.message(art.version, &story).into_iter().for_each(|message| reading.warn(path, message));
        art.note_pictures_of_scripts(reading, &mut story.pictures);
        let document = &mut reading.document;
        match position(document, &art.folder, art.version) {
            Some(at) => document.stories[at] = Arc::new(story),
            None => document.stories.push(Arc::new(story)),
        }
    }

    /// Takes all of a game's common events. Blank ones are left out.
    pub fn set_common_events(&mut self, mut events: BTreeMap<u32, CommonEvent>) {
        self.faults.common_events = Some(events.keys().copied().collect());
        events.retain(|_, event| !event.name.trim().is_empty() || !event.script.is_empty());
        self.story.common_events = events;
    }

    /// Takes all of a game's items of one kind. Those without a name are left out.
    pub fn set_items(&mut self, kind: ItemKind, items: impl Iterator<Item = (u32, Item)>) {
        self.story.items.retain(|item, _| item.kind != kind);
        let items = items.filter(|(_, item)| !item.name.trim().is_empty());
        self.story.items.extend(items.map(|(number, item)| (ItemId { kind, number }, item)));
    }

    /// Reads what a data file of XP or later says of the story. It passes over the kinds of file that say nothing.
    pub fn read(&mut self, reading: &mut Reading, art: &mut Art, kind: Kind, value: &Value) {
        let records = || data::records(value).into_iter();
        let name = |record: &Value| text(record, "name").to_owned();
        match kind {
            Kind::System => self.read_system(reading, art, value),
            Kind::Troops => self.story.troops = named(records().map(|(number, it)| (number, name(it)))),
            Kind::CommonEvents => {
                let event = |(number, record): (u32, &Value)| {
                    let trigger = pick(
                        &[None, Some(Trigger::Autorun), Some(Trigger::Parallel)],
                        int(record, "trigger"),
                    )
                    .flatten();
                    let script = self.reader(reading, art, Owner::Common(number)).script(record);
                    let switch = trigger.map(|_| id(int(record, "switchId")));
                    (number, CommonEvent { name: name(record), trigger, switch, script })
                };
                let events = records().map(event).collect();
                self.set_common_events(events);
            }
            Kind::Items(kind) => {
                let item = |record: &Value| Item {
                    name: name(record),
                    description: text(record, "description").to_owned(),
                    price: id(int(record, "price")),
                };
                self.set_items(kind, records().map(|(number, record)| (number, item(record))));
            }
            Kind::Actors => {
                let mut reader = self.reader(reading, art, Owner::Common(0));
                let mut actor = |record: &Value| {
                    let pose = Pose {
                        hue: int(record, "characterHue"),
                        ..Pose::standing(int(record, "characterIndex"))
                    };
                    let look = reader.look(text(record, "characterName"), pose);
                    Actor {
                        name: name(record),
                        look,
                        face: reader.face(text(record, "faceName"), int(record, "faceIndex")),
                    }
                };
                let actors = records().map(|(number, record)| (number, actor(record)));
                self.story.actors = actors.filter(|(_, actor)| *actor != Actor::default()).collect();
            }
            Kind::Tilesets | Kind::MapInfos | Kind::Map | Kind::Areas => {}
        }
    }

    fn read_system(&mut self, reading: &mut Reading, art: &mut Art, system: &Value) {
        let names = |field: &str| {
            let names = system[field].as_array().into_iter().flatten();
            named((0..).zip(names.map(|name| name.as_str().unwrap_or_default().to_owned())))
        };
        let story = &mut self.story;
        (story.switches, story.variables) = (names("switches"), names("variables"));
        if let Some(members) = system["partyMembers"].as_array() {
            story.party = members.iter().filter_map(data::whole).map(id).collect();
        }
        story.title = text(system, "gameTitle").to_owned();
        story.starts_hidden = system["optTransparent"] == true;
        let (currency, window) = match art.version {
            Version::Xp => (text(&system["words"], "gold"), text(system, "windowskinName")),
            Version::Vx => (text(&system["terms"], "gold"), "Window"),
            _ => (text(system, "currencyUnit"), "Window"),
        };
        (story.currency, story.window) =
            (currency.to_owned(), art.image_for_scripts(reading, Use::Window, window));
    }

    /// Notes what a map of XP or later plays when the player enters it.
    pub fn read_music(&mut self, number: u32, map: &Value) {
        let kinds = [("autoplayBgm", "bgm", SoundKind::Music), ("autoplayBgs", "bgs", SoundKind::Ambience)];
        let playing = kinds.into_iter().filter(|(flag, ..)| map[flag] == true);
        let sounds: Vec<_> = playing.map(|(_, field, kind)| scripts::sound(kind, &map[field])).collect();
        self.story.music.extend((!sounds.is_empty()).then_some((number, sounds)));
    }
}
