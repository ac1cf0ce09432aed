//! What the database and the map tree of 2000 and 2003 say of the story.

use super::TreeFile;
use super::fields::{NAME, actor, common_event, database, item, music, tree};
use super::records::{Parsed, Record};
use super::scripts::{Scripts, sound};
use crate::CodePage;
use crate::maker::art::Art;
use crate::maker::figures::Pose;
use crate::maker::scripts::Owner;
use crate::maker::scripts::parameters::{TRIGGERS, byte, id, pick};
use crate::maker::story::{Draft, named};
use crate::maker::version::Use;
use crate::reading::Reading;
use retile_model::script::{ItemKind, SoundKind};
use retile_model::{Actor, CommonEvent, Item, Trigger};
use std::collections::BTreeMap;

/// Parents are followed no further than this, since a damaged tree may have a loop.
const DEEPEST: usize = 100;

/// Reads all that can be read. The error is that of the first part that is damaged.
pub(in crate::maker) fn read_database(
    draft: &mut Draft,
    reading: &mut Reading,
    art: &mut Art,
    (record, code_page): (&Record, CodePage),
) -> Parsed<()> {
    let mut outcome = Ok(());
    let mut list = |field: i32| {
        let records = record.array(field).unwrap_or_else(|cause| {
            outcome = Err(cause);
            Vec::new()
        });
        records.into_iter().map(|(number, record)| (id(number.into()), record))
    };
    let text = |record: &Record, field: i32| code_page.read(record.bytes(field));
    let [switches, variables, troops] = [database::SWITCHES, database::VARIABLES, database::TROOPS]
        .map(|field| named(list(field).map(|(number, record)| (number, text(&record, NAME)))));
    (draft.story.switches, draft.story.variables, draft.story.troops) = (switches, variables, troops);

    let item = |record: &Record| Item {
        name: text(record, NAME),
        description: text(record, item::DESCRIPTION),
        price: id(record.number(item::PRICE, 0).into()),
    };
    draft.set_items(ItemKind::Item, list(database::ITEMS).map(|(number, record)| (number, item(&record))));

    let mut reader = draft.reader(reading, art, Owner::Common(0));
    let mut actor = |record: &Record| Actor {
        name: text(record, NAME),
        look: reader
            .look(&text(record, actor::CHARSET), Pose::standing(record.number(actor::INDEX, 0).into())),
        face: reader.face(&text(record, actor::FACES), record.number(actor::FACE_INDEX, 0).into()),
    };
    let actors = list(database::ACTORS).map(|(number, record)| (number, actor(&record)));
    draft.story.actors = actors.filter(|(_, actor)| *actor != Actor::default()).collect();

    let mut events = BTreeMap::new();
    for (number, record) in list(database::COMMON_EVENTS) {
        let mut scripts = Scripts { reader: draft.reader(reading, art, Owner::Common(number)), code_page };
        let script = scripts.script(record.bytes(common_event::COMMANDS)).unwrap_or_else(|cause| {
            outcome = Err(cause);
            Default::default()
        });
        let trigger = pick(&TRIGGERS, record.number(common_event::TRIGGER, -1).into())
            .filter(|it| matches!(it, Trigger::Autorun | Trigger::Parallel));
        let has_switch = trigger.is_some() && record.number(common_event::HAS_SWITCH, 0) != 0;
        let switch = has_switch.then(|| id(record.number(common_event::SWITCH, 1).into()));
        events.insert(number, CommonEvent { name: text(&record, NAME), trigger, switch, script });
    }
    draft.set_common_events(events);

    let [terms, system] = [database::TERMS, database::SYSTEM].map(|it| record.record(it).unwrap_or_default());
    let (story, party) = (&mut draft.story, system.words(database::PARTY));
    story.party = if party.is_empty() { vec![1] } else { party.into_iter().map(u32::from).collect() };
    story.code_page = code_page.name().to_owned();
    story.currency = text(&terms, database::CURRENCY);
    story.window = art.image_for_scripts(reading, Use::Window, &text(&system, database::WINDOW));
    outcome
}

/// Reads the game's title and its maps' music. A map may have its parent's music, or leave it to its events.
pub(in crate::maker) fn read_tree(draft: &mut Draft, file: &TreeFile, code_page: CodePage) {
    let entries: BTreeMap<i32, &Record> = file.entries.iter().map(|(number, it)| (*number, it)).collect();
    draft.story.title = entries.get(&0).map(|game| code_page.read(game.bytes(NAME))).unwrap_or_default();
    let music_of = |entry: &Record| {
        let parent = |entry: &&Record| entries.get(&entry.number(tree::PARENT, 0)).copied();
        let mut line = std::iter::successors(Some(entry), parent).take(DEEPEST);
        let decider = line.find(|entry| entry.number(tree::MUSIC_KIND, 0) != 0)?;
        let record = decider.record(tree::MUSIC).ok().filter(|_| decider.number(tree::MUSIC_KIND, 0) == 2)?;
        let [volume, pitch] =
            [music::VOLUME, music::TEMPO].map(|field| byte(record.number(field, 100).into()));
        Some(vec![sound(SoundKind::Music, code_page.read(record.bytes(NAME)), volume, pitch)])
    };
    let maps = entries.iter().filter(|(number, _)| **number > 0);
    draft.story.music = maps.filter_map(|(number, entry)| Some((*number as u32, music_of(entry)?))).collect();
}
