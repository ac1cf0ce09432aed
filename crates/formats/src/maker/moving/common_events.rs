//! The common events that moved scripts call, or start by a switch.

use super::Mover;
use super::commands::Lister;
use super::numbers::Waiting;
use super::report;
use retile_model::Trigger;
use retile_model::script::Who;
use serde_json::json;

const PLACE: &str = "Common events";

impl Mover<'_, '_> {
    /// `maps` has the old and the new number of each of the game's maps that the project has.
    pub fn add_common_events(&mut self, maps: &[(i64, i64)]) {
        let mut to_do = Vec::new();
        while let Some(Waiting { number, name, script, home }) = self.next_waiting() {
            let mut lister = Lister::new(self, home.map(|it| it.0), home.map_or(Who::This, |it| it.1));
            lister.script(script);
            let list = lister.finish();
            to_do.extend(report::item(&name, lister.to_do));
            self.project.set_list(number, list);
        }
        for (old, event) in self.numbers.story.into_iter().flat_map(|story| &story.common_events) {
            let (Some(trigger), false) = (event.trigger, event.script.is_empty()) else { continue };
            let record = &self.numbers.record;
            match (event.switch.map(|it| record.switches.get(&it)), record.common_events.get(old)) {
                (Some(Some(&switch)), Some(new)) => {
                    if let Some(own) = self.project.common_events.get_mut(new) {
                        (own.switch_id, own.trigger) =
                            (switch, if trigger == Trigger::Autorun { 1 } else { 2 });
                    }
                }
                (None, _) => to_do.push(format!(
                    "the old common event {old} “{}”: it ran on every map, with no switch",
                    event.name
                )),
                _ => {}
            }
        }
        self.report.add_to_do(PLACE, to_do);
        for (lookup, to_new) in self.numbers.map_lookups.into_iter().zip([false, true]) {
            let Some(number) = lookup else { continue };
            let scratch = self.numbers.scratch(&mut self.project);
            let mut lister = Lister::new(self, None, Who::This);
            for (from, to) in maps.iter().map(|&(old, new)| if to_new { (old, new) } else { (new, old) }) {
                lister.when(json!([1, scratch, 0, from, 0]), |it| {
                    it.put(122, json!([scratch, scratch, 0, 0, to]));
                    it.put(115, json!([]));
                });
            }
            lister.put(122, json!([scratch, scratch, 0, 0, 0]));
            let list = lister.finish();
            self.project.set_list(number, list);
        }
    }
}

impl<'a> Mover<'_, 'a> {
    /// Once the called ones are done, those follow that a switch which has been moved starts.
    fn next_waiting(&mut self) -> Option<Waiting<'a>> {
        if self.numbers.waiting.is_empty() {
            for (&old, event) in self.numbers.story.into_iter().flat_map(|story| &story.common_events) {
                let is_moved = |switch: u32| self.numbers.record.switches.contains_key(&switch);
                if event.trigger.is_some() && event.switch.is_some_and(is_moved) && !event.script.is_empty() {
                    self.numbers.common_event(&mut self.project, old);
                }
            }
        }
        self.numbers.waiting.pop()
    }
}
