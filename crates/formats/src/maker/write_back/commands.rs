//! Writes the edits of scripts into the files of XP and later.

use super::data_file::{DataFile, Edit, NewLine};
use super::games::{Game, PlacedRecord};
use super::script_edits::{self, Editable, Listing, Unwritten};
use crate::maker::error::DataError;
use crate::maker::map_file::MapFile;
use crate::maker::scripts::parameters::Parameters;
use crate::maker::scripts::{Line, codes, gift, lines_of, role};
use crate::maker::version::Version;
use crate::maker::{data, events};
use crate::reading::InputFile;
use retile_model::script::{Action, Amount, Choice, Destination, ItemId, ItemKind, Message, Script};
use retile_model::{Blob, Story};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The position of MZ's speaker among the parameters of a text.
const SPEAKER: usize = 4;

/// The edits for one file.
pub(super) struct Commands<'a> {
    game: &'a Game<'a>,
    unwritten: &'a mut Unwritten,
    edits: Vec<(String, Edit)>,
}

impl<'a> Commands<'a> {
    pub fn new(game: &'a Game<'a>, unwritten: &'a mut Unwritten) -> Self {
        Self { game, unwritten, edits: Vec::new() }
    }

    /// `file` already has the map's events, with the scripts that they were opened with.
    pub fn write_map(mut self, file: &InputFile, placed: &[PlacedRecord]) -> Result<Blob, DataError> {
        let map = MapFile::of_kept(file)?.record;
        let records = BTreeMap::from_iter(data::records(&map["events"]));
        for PlacedRecord { id, object, .. } in placed {
            let pages = object.event.iter().flat_map(|event| &event.pages);
            let old = records.get(id).into_iter().flat_map(|record| events::pages_of(record));
            for (position, (page, old)) in pages.zip(old).enumerate() {
                self.script(&format!("events/{id}/pages/{position}/list"), old, &page.script);
            }
        }
        self.apply(&file.bytes)
    }

    pub fn write_common_events(mut self, bytes: &Blob, story: &Story) -> Result<Blob, DataError> {
        // A damaged file gave no common events, and goes back as it is.
        let records = data::parse_kept(bytes).unwrap_or_default();
        for (number, old) in data::records(&records) {
            if let Some(event) = story.common_events.get(&number) {
                self.script(&format!("{number}/list"), old, &event.script);
            }
        }
        self.apply(bytes)
    }

    fn apply(self, bytes: &Blob) -> Result<Blob, DataError> {
        if self.edits.is_empty() {
            return Ok(bytes.clone());
        }
        let mut file = DataFile::open(bytes)?;
        self.edits.into_iter().for_each(|(path, edit)| file.edit(&path, edit));
        Ok(file.to_bytes()?.into())
    }

    fn script(&mut self, path: &str, holder: &Value, script: &Script) {
        let lines = lines_of(holder);
        let listing = Listing { heads: lines.iter().map(|line| (line.code, line.indent)).collect(), role };
        let mut replacements = Vec::new();
        for command in listing.editable(script, self.unwritten) {
            let (old, at) = (&lines[command.lines.clone()], command.lines.start);
            let new = match (command.action, old.first().map(|line| line.code)) {
                (Action::Say(message), None | Some(codes::TEXT | codes::SCROLLING_TEXT)) => {
                    self.say(old, message, command.indent)
                }
                (Action::Give { item, amount }, Some(_))
                    if gift(&old[0]).as_ref() != Some(command.action) =>
                {
                    self.give(&old[0], *item, amount)
                }
                (Action::Give { .. }, _) => None,
                (Action::Choose { choices, .. }, Some(codes::CHOICES)) => {
                    self.choose(path, (&lines, &listing), &command, choices);
                    None
                }
                (Action::Transfer { to: Destination::Cell(link, cell), .. }, Some(codes::TRANSFER))
                    if old[0].int(0) == 0 =>
                {
                    let (old, map) = (&old[0], script_edits::map_number(self.game, link, old[0].id(1)));
                    self.unwritten.doors += usize::from(map.is_none());
                    if let Some(map) = map.filter(|&map| (map, *cell) != (old.id(1), old.point(2))) {
                        for (position, number) in (1..).zip([map as i32, cell.x, cell.y]) {
                            self.set(format!("{path}/{at}/parameters/{position}"), number.into());
                        }
                    }
                    None
                }
                _ => {
                    self.unwritten.commands += 1;
                    None
                }
            };
            replacements.extend(new.map(|new| Edit::replacing(at, old, new, self.game.version)));
        }
        // Lines come and go from the end, so that the places of the others hold.
        self.edits.extend(replacements.into_iter().rev().map(|edit| (path.to_owned(), edit)));
    }

    fn set(&mut self, path: String, value: Value) {
        self.edits.push((path, Edit::Set(value)));
    }

    /// Returns `None` for a message that is as it was.
    fn say(&mut self, old: &[Line], message: &Message, indent: i32) -> Option<Vec<NewLine>> {
        let version = self.game.version;
        let said = old.iter().skip((version != Version::Xp).into());
        let said: Vec<String> = said.map(|line| line.text(0).to_owned()).collect();
        let is_renamed = message.speaker != old.first().map_or("", |line| line.text(SPEAKER));
        self.unwritten.commands += usize::from(is_renamed && version != Version::Mv);
        if !old.is_empty() && said == message.lines && !is_renamed {
            return None;
        }
        let (code, texts) = (
            old.first().map_or(codes::TEXT, |it| it.code),
            script_edits::single_lines(&message.lines, &said),
        );
        let line = |(starts, text): (bool, &str)| NewLine {
            code: if starts { code } else { code + codes::MORE },
            indent,
            parameters: vec![text.into()],
        };
        if version == Version::Xp {
            return Some(script_edits::in_boxes(texts, old.len()).map(line).collect());
        }
        // A new message has no face, and the usual box at the bottom.
        let usual = || vec![json!(""), json!(0), json!(0), json!(2)];
        let mut parameters = old.first().map_or_else(usual, |line| line.parameters.to_vec());
        if is_renamed && version == Version::Mv {
            parameters.resize(parameters.len().max(SPEAKER + 1), json!(0));
            parameters[SPEAKER] = message.speaker.as_str().into();
        }
        let texts = texts.into_iter().map(|text| line((false, text)));
        Some([NewLine { code, indent, parameters }].into_iter().chain(texts).collect())
    }

    fn give(&mut self, old: &Line, item: ItemId, amount: &Amount) -> Option<Vec<NewLine>> {
        let numbers = script_edits::amount_numbers(amount).filter(|_| gift(old).is_some());
        self.unwritten.commands += usize::from(numbers.is_none());
        let mut parameters = vec![json!(item.number)];
        parameters.extend(numbers?.map(Value::from));
        // From VX on, a further parameter says whether what is worn can be taken too.
        if item.kind != ItemKind::Item && self.game.version != Version::Xp {
            parameters.push(json!(*old.get(4) == true));
        }
        Some(vec![NewLine { code: codes::ITEMS + item.kind as i32, indent: old.indent, parameters }])
    }

    /// The line that starts a choice's branch repeats its text, for the editor to show.
    fn choose(
        &mut self,
        path: &str,
        (lines, listing): (&[Line], &Listing),
        command: &Editable,
        choices: &[Choice],
    ) {
        let at = command.lines.start;
        self.unwritten.commands += usize::from(lines[at].choices().count() != choices.len());
        for (position, (old, new)) in lines[at].choices().zip(choices).enumerate() {
            if old == new.text {
                continue;
            }
            self.set(format!("{path}/{at}/parameters/0/{position}"), new.text.as_str().into());
            let is_its = |&at: &usize| lines[at].code == codes::CHOICE && lines[at].int(0) == position as i64;
            for branch in listing.branch_lines(command).into_iter().filter(is_its) {
                self.set(format!("{path}/{branch}/parameters/1"), new.text.as_str().into());
            }
        }
    }
}
