//! Random edits of scripts.

use super::{Actor, Done};
use retile_editor::Editor;
use retile_editor::maps::Door;
use retile_model::Document;
use retile_model::script::{Action, ItemId};
use retile_story::{Address, Home};

impl Actor {
    pub(super) fn on_scripts(&mut self, editor: &mut Editor, document: &Document) -> Done {
        let (map, target) = (self.pick(&document.maps)?, self.pick(&document.maps)?.id);
        let object = self.pick(map.objects())?;
        let (home, script) = self.pick(Home::all_of(map.id, object))?;
        let (text, cell) = (self.name(), self.point());
        let Ok((command, chosen)) = self.pick(script.all().enumerate()) else {
            return match object.event.is_some() || self.random.bool() {
                true => editor.add_message(home, &text),
                false => editor.set_door_target(Door::Plain(map.id, object.id), target, cell),
            };
        };
        let at = Address { home, command };
        match chosen.action {
            Action::Choose { .. } => editor.set_choice(at, self.random.usize(..3), &text),
            Action::Give { item, .. } => editor.set_gift(
                at,
                ItemId { number: self.random.u32(..4), ..item },
                Some(self.random.i64(0..4)),
            ),
            Action::Transfer { .. } => editor.set_door_target(Door::Transfer(at), target, cell),
            _ => editor.set_message(at, &text),
        }
    }
}
