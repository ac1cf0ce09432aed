//! Writes the edits of scripts into the files of 2000 and 2003.

use super::games::{Game, PlacedRecord};
use super::lcf_scripts::set_script;
use super::script_edits::{self, Editable, Listing, Unwritten};
use crate::CodePage;
use crate::maker::lcf::fields::{common_event, database, event, map, page};
use crate::maker::lcf::records::{self, Line, Parsed, Record};
use crate::maker::lcf::scripts::{codes, gift, role};
use crate::maker::scripts::parameters::Parameters;
use retile_model::Story;
use retile_model::script::{Action, Choice, Destination, ItemKind, Message, Script};
use std::collections::BTreeMap;

pub(super) struct LcfCommands<'a> {
    game: &'a Game<'a>,
    code_page: CodePage,
    unwritten: &'a mut Unwritten,
}

impl<'a> LcfCommands<'a> {
    pub fn new(game: &'a Game<'a>, unwritten: &'a mut Unwritten) -> Self {
        Self { game, code_page: game.code_page(), unwritten }
    }

    /// `record` already has the map's events, with the scripts that they were opened with.
    pub fn write_map(mut self, record: &mut Record, placed: &[PlacedRecord]) -> Parsed<()> {
        let events: BTreeMap<_, _> = placed.iter().map(|it| (it.id as i32, &it.object.event)).collect();
        record.edit_each(map::EVENTS, |id, record| {
            let mut pages = events.get(&id).into_iter().flat_map(|it| it.iter()).flat_map(|it| &it.pages);
            record.edit_each(event::PAGES, |_, record| {
                pages.next().map_or(Ok(()), |new| self.script(record, page::COMMANDS, &new.script))
            })
        })
    }

    pub fn write_common_events(mut self, record: &mut Record, story: &Story) -> Parsed<()> {
        // Damaged common events were left out, and go back as they are.
        if story.common_events.is_empty() {
            return Ok(());
        }
        record.edit_each(database::COMMON_EVENTS, |number, record| {
            let new = story.common_events.get(&(number as u32)).filter(|it| !it.script.is_empty());
            new.map_or(Ok(()), |new| self.script(record, common_event::COMMANDS, &new.script))
        })
    }

    fn script(&mut self, record: &mut Record, field: i32, script: &Script) -> Parsed<()> {
        let mut file = records::Script::parse(record.bytes(field))?;
        let listing =
            Listing { heads: file.lines.iter().map(|line| (line.code, line.indent)).collect(), role };
        let (mut is_changed, mut replacements) = (false, Vec::new());
        for command in listing.editable(script, self.unwritten) {
            let (lines, at) = (&mut file.lines, command.lines.start);
            match (command.action, lines[command.lines.clone()].first().map(|line| line.code)) {
                (Action::Say(message), None | Some(codes::TEXT)) => {
                    let new = self.say(&lines[command.lines.clone()], message, command.indent);
                    replacements.extend(new.map(|new| (command.lines, new)));
                }
                (Action::Choose { choices, .. }, Some(codes::CHOICES)) => {
                    is_changed |= self.choose(lines, &listing, &command, choices);
                }
                (Action::Give { .. }, Some(codes::ITEMS))
                | (Action::Transfer { .. }, Some(codes::TRANSFER)) => {
                    if let Some(new) = self.numbers(&lines[at], command.action) {
                        let numbers = &mut lines[at].numbers;
                        numbers.splice(..new.len().min(numbers.len()), new);
                        is_changed = true;
                    }
                }
                _ => self.unwritten.commands += 1,
            }
        }
        if is_changed || !replacements.is_empty() {
            // Lines come and go from the end, so that the places of the others hold.
            replacements.into_iter().rev().for_each(|(old, new)| drop(file.lines.splice(old, new)));
            let bytes = file.to_bytes();
            set_script(record, field, bytes);
        }
        Ok(())
    }

    /// Returns `None`, and counts the text, if the game would not show it as it is.
    fn encode(&mut self, text: &str) -> Option<Vec<u8>> {
        let bytes = self.code_page.write(text).filter(|bytes| self.code_page.read(bytes) == text);
        self.unwritten.texts += usize::from(bytes.is_none());
        bytes
    }

    /// Returns `None` for a message that stays as it was.
    fn say<'b>(&mut self, old: &[Line<'b>], message: &Message, indent: i32) -> Option<Vec<Line<'b>>> {
        let said: Vec<String> = old.iter().map(|line| self.code_page.read(&line.text)).collect();
        self.unwritten.commands += usize::from(!message.speaker.is_empty());
        if !old.is_empty() && said == message.lines {
            return None;
        }
        let line = |(starts, text): (bool, &str)| {
            // A line that was not edited keeps even bytes that mean nothing in the code page.
            let kept = said.iter().position(|it| it == text).map(|at| old[at].text.clone());
            let text = kept.or_else(|| self.encode(text).map(Into::into))?;
            Some(Line {
                code: if starts { codes::TEXT } else { codes::MORE_TEXT },
                indent,
                text,
                numbers: Vec::new(),
            })
        };
        script_edits::in_boxes(script_edits::single_lines(&message.lines, &said), old.len())
            .map(line)
            .collect()
    }

    /// Returns whether a text has changed. The command's own line repeats them all, for the editor to show.
    fn choose(
        &mut self,
        lines: &mut [Line],
        listing: &Listing,
        command: &Editable,
        choices: &[Choice],
    ) -> bool {
        let mut branches = listing.branch_lines(command);
        branches.retain(|&at| lines[at].int(0) < codes::CANCELLED);
        self.unwritten.commands += usize::from(branches.len() != choices.len());
        let mut is_changed = false;
        for (&at, choice) in branches.iter().zip(choices) {
            if self.code_page.read(&lines[at].text) != choice.text
                && let Some(bytes) = self.encode(&choice.text)
            {
                (lines[at].text, is_changed) = (bytes.into(), true);
            }
        }
        if is_changed {
            let all = Vec::from_iter(branches.iter().map(|&at| &*lines[at].text)).join(&b'/');
            lines[command.lines.start].text = all.into();
        }
        is_changed
    }

    /// The first numbers of a gift or a transfer, if they have changed.
    fn numbers(&mut self, old: &Line, action: &Action) -> Option<Vec<i32>> {
        match action {
            Action::Give { item, amount } if gift(old) != *action => {
                let numbers = script_edits::amount_numbers(amount).filter(|_| item.kind == ItemKind::Item);
                self.unwritten.commands += usize::from(numbers.is_none());
                numbers.map(|[is_lost, mode, count]| vec![is_lost, 0, item.number as i32, mode, count])
            }
            Action::Transfer { to: Destination::Cell(link, cell), .. } => {
                let map = script_edits::map_number(self.game, link, old.id(0));
                self.unwritten.doors += usize::from(map.is_none());
                map.filter(|&map| (map, *cell) != (old.id(0), old.point(1)))
                    .map(|map| vec![map as i32, cell.x, cell.y])
            }
            _ => None,
        }
    }
}
