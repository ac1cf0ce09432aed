//! Mending scripts: a line, a choice, a gift, a door's target, and something to say.

use super::lookup::{find_map, gone};
use crate::{Editor, Refusal};
use retile_model::script::{Action, Destination, ItemId, Message, Operand, Script};
use retile_model::{Exit, MapId, MapLink, ObjectId, Point};
use retile_story::{Address, Home};
use std::sync::Arc;

/// The most of an item that one command can give in any RPG Maker.
pub const MOST_GIVEN: i64 = 9999;

/// Something that leads to a fixed cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Door {
    Transfer(Address),
    /// An object that leads somewhere without a script.
    Plain(MapId, ObjectId),
}

type Done = Result<(), Refusal>;

impl Editor {
    /// Gives a message other lines, with the game's codes in them. A message that was made here goes when it is emptied.
    pub fn set_message(&mut self, at: Address, text: &str) -> Done {
        let lines = lines_of(text);
        if lines.is_empty() {
            return self.change_script("Remove line", at.home, &mut |script| {
                let command = script.all().nth(at.command).ok_or_else(|| gone("line"))?;
                let is_made_here = command.line.is_none() && matches!(command.action, Action::Say(_));
                let position = script.iter().position(|it| is_made_here && std::ptr::eq(it, command));
                script.commands_mut().remove(position.ok_or("a message of the game needs some text")?);
                Ok(())
            });
        }
        self.change_command("Edit line", at, &mut |action| {
            let Action::Say(message) = action else { return Err(gone("line")) };
            // Games pad their messages with blank lines, which alone are no edit.
            if lines_of(&message.lines.join("\n")) != lines {
                message.lines.clone_from(&lines);
            }
            Ok(())
        })
    }

    /// Has a script start with a message.
    pub fn add_message(&mut self, home: Home, text: &str) -> Done {
        let message = Message { lines: lines_of(text), ..Message::default() };
        message.lines.first().ok_or("type something to say")?;
        self.change_script("Add line", home, &mut |script| {
            script.commands_mut().insert(0, Action::Say(Box::new(message.clone())).into());
            Ok(())
        })
    }

    pub fn set_choice(&mut self, at: Address, position: usize, text: &str) -> Done {
        let text = lines_of(text).join(" ");
        (!text.is_empty()).then_some(()).ok_or("a choice needs some text")?;
        self.change_command("Edit choice", at, &mut |action| {
            let Action::Choose { choices, .. } = action else { return Err(gone("choice")) };
            choices.get_mut(position).ok_or_else(|| gone("choice"))?.text.clone_from(&text);
            Ok(())
        })
    }

    /// Changes what a command gives or takes. Without a count, it keeps its own, which a variable may hold.
    pub fn set_gift(&mut self, at: Address, new: ItemId, count: Option<i64>) -> Done {
        if count.is_some_and(|count| !(1..=MOST_GIVEN).contains(&count)) {
            return Err(format!("the count has to be from 1 to {MOST_GIVEN}").into());
        }
        let story = at.home.story(self.document()).and_then(|story| self.document().stories.get(story));
        let is_known = story.is_none_or(|story| story.items.is_empty() || story.items.contains_key(&new));
        self.change_command("Edit gift", at, &mut |action| {
            let Action::Give { item, amount } = action else { return Err(gone("gift")) };
            if *item != new && (!is_known || new.number == 0) {
                return Err("the game has no such item".into());
            }
            *item = new;
            count.into_iter().for_each(|count| amount.count = Operand::Number(count));
            Ok(())
        })
    }

    pub fn set_door_target(&mut self, door: Door, target: MapId, cell: Point) -> Done {
        const STEP: &str = "Change door";
        let map = find_map(self.document(), target)?;
        if !map.size.rect().contains(cell) {
            return Err(format!("that map has {} cells, counted from 0", map.size).into());
        }
        match door {
            Door::Plain(map, object) => self.change_objects(STEP, map, &[object].into(), |object| {
                object.exits.retain(|exit| exit.scripted.is_some());
                object.exits.insert(0, Exit::new(MapLink::Map(target), cell));
                Ok(())
            }),
            Door::Transfer(at) => {
                // A game's scripts name its maps by their files, and so keep their number when a map is closed.
                let file = MapLink::File { path: map.path.clone(), number: map.number };
                let has_file = self.document().map_finder()(&file).is_some_and(|found| found.id == target);
                let link = if has_file { file } else { MapLink::Map(target) };
                self.change_command(STEP, at, &mut |action| {
                    let Action::Transfer { to, .. } = action else { return Err(gone("door")) };
                    *to = Destination::Cell(link.clone(), cell);
                    Ok(())
                })
            }
        }
    }

    fn change_command(
        &mut self,
        step: &str,
        at: Address,
        change: &mut dyn FnMut(&mut Action) -> Done,
    ) -> Done {
        self.change_script(step, at.home, &mut |script| {
            let (mut position, mut done) = (0, Err(gone("command")));
            script.edit_all(&mut |action| {
                if position == at.command {
                    done = change(action);
                }
                position += 1;
            });
            done
        })
    }

    fn change_script(&mut self, step: &str, home: Home, change: &mut dyn FnMut(&mut Script) -> Done) -> Done {
        match home {
            Home::Object { map, object, page } => {
                self.change_objects(step, map, &[object].into(), |object| {
                    let Some(page) = page else { return change(&mut object.script) };
                    let page =
                        object.event.as_mut().and_then(|event| Arc::make_mut(event).pages.get_mut(page));
                    change(&mut page.ok_or_else(|| gone("page"))?.script)
                })
            }
            Home::Common { story, number } => self.edit(step, |document| {
                let story = document.stories.get_mut(story).map(Arc::make_mut);
                let event = story.and_then(|story| story.common_events.get_mut(&number));
                change(&mut event.ok_or_else(|| gone("common event"))?.script)
            }),
        }
    }
}

/// The lines of typed text, without blank ones at the end.
fn lines_of(text: &str) -> Vec<String> {
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
    lines
}
