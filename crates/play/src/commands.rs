//! What each command does to a game.

use crate::cursor::MOST_CALLS;
use crate::game::Game;
use crate::log::EntryKind;
use crate::outcome::Transfer;
use crate::people::PLAYER;
use crate::skipped::effect_name;
use crate::threads::{Thread, Wait};
use crate::walk::link_name;
use retile_model::script::{
    Action, Callee, Destination, Facing, ItemId, ItemKind, Language, Operand, Route, Step, Switching, Who,
};
use retile_model::{Document, Map, MapLink, Point};
use retile_story::{Engine, ticks};
use std::sync::Arc;

fn coordinate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl Game {
    pub(crate) fn perform(&mut self, document: &Document, thread: &mut Thread, action: &Action) {
        let this = thread.cursor.event();
        match action {
            Action::Say(_)
            | Action::Choose { .. }
            | Action::AskNumber { .. }
            | Action::AskItem { .. }
            | Action::AskName { .. }
            | Action::Battle { .. }
            | Action::Shop { .. }
            | Action::Inn { .. }
            | Action::GameOver
            | Action::ReturnToTitle => self.ask(thread, action),
            &Action::AskKey { variable, codes, waits: true } => {
                thread.wait = Some(Wait::Key { variable, codes })
            }
            &Action::AskKey { variable, codes, waits: false } => {
                self.state.set_variable(variable, self.controls.code(codes, true).into());
            }
            Action::If { condition, then, otherwise } => {
                let branch = if self.holds(thread, condition) { then } else { otherwise };
                thread.cursor.enter(branch, false);
            }
            Action::Loop(body) => thread.cursor.enter(body, true),
            // 2000 does not look at which loop an end belongs to.
            Action::Break if self.engine == Engine::TwoThousand => {
                thread.work += thread.cursor.pass_next_loop_end()
            }
            Action::Break => {
                if !thread.cursor.leave_loop() && self.engine != Engine::Xp {
                    thread.cursor.end_call();
                }
            }
            Action::Jump(label) => thread.work += thread.cursor.jump(label),
            Action::End => thread.cursor.end_call(),
            Action::Call(callee) => self.call(thread, callee),
            Action::Label(_) | Action::Comment(_) => {}
            Action::SetSwitches { switches, to } => {
                for switch in self.slots(thread, *switches) {
                    let is_off = !self.state.switches.contains(&switch);
                    self.state
                        .set_switch(switch, *to == Switching::On || (*to == Switching::Toggle && is_off));
                }
            }
            Action::SetVariables { variables, operation, operand } => {
                let rolls = matches!(operand, Operand::Random(..)) && self.engine.rolls_for_each();
                let first = self.value(thread, operand);
                for variable in self.slots(thread, *variables) {
                    let Some(value) = (if rolls { self.value(thread, operand) } else { first }) else {
                        break;
                    };
                    let new = self.engine.calculate(self.state.variable(variable), *operation, value);
                    self.state.set_variable(variable, new);
                }
            }
            &Action::SetSelfSwitch { letter, on } => {
                this.into_iter().for_each(|event| self.state.set_self_switch(event, letter, on));
            }
            Action::Gold(amount) => {
                let amount = self.amount(thread, amount);
                self.gain_gold(amount);
            }
            Action::Give { item, amount } => {
                let amount = self.amount(thread, amount);
                self.gain_item(*item, amount);
            }
            Action::GiveByVariable { variable, amount } => {
                let amount = self.amount(thread, amount);
                self.gain_item(ItemId { kind: ItemKind::Item, number: self.number_in(*variable) }, amount);
            }
            Action::Party { actor, joins } => {
                let actor = self.value(thread, actor).and_then(|actor| actor.try_into().ok());
                actor.into_iter().for_each(|actor| self.change_party(actor, *joins));
            }
            Action::RenameActor { actor, name } => drop(self.state.names.insert(*actor, name.clone())),
            Action::DressActor { actor, look } => {
                self.looks.insert(*actor, *look);
                self.dress_player();
            }
            Action::SetFace(face) => self.face = *face,
            Action::ShowPlayer(shown) => self.people[PLAYER].is_hidden = !shown,
            Action::Transfer { to, facing } => self.transfer(document, thread, to, *facing),
            Action::RememberPlace(variables) => {
                let values = [self.map.number, self.walk.at.x, self.walk.at.y];
                variables
                    .iter()
                    .zip(values)
                    .for_each(|(&at, value)| self.state.set_variable(at, value.into()));
            }
            Action::Place { who, cell, facing } => {
                let [x, y] = cell.each_ref().map(|axis| coordinate(self.value(thread, axis).unwrap_or(0)));
                if let Some(index) = self.subject(thread, *who) {
                    self.put(document, index, Point::new(x, y));
                    facing.iter().for_each(|facing| self.people[index].turn(*facing));
                }
            }
            Action::Swap(one, other) => {
                if let Some((one, other)) = self.subject(thread, *one).zip(self.subject(thread, *other)) {
                    let cells = [self.people[one].at, self.people[other].at];
                    self.put(document, one, cells[1]);
                    self.put(document, other, cells[0]);
                }
            }
            Action::Move { who, route, waits } => self.send(thread, *who, route, *waits),
            Action::AwaitMoves => thread.wait = Some(Wait::AllRoutes),
            Action::HaltMoves => self.people.iter_mut().for_each(|person| person.end_errand()),
            Action::Wait { milliseconds } => thread.wait = Some(Wait::Ticks(ticks(*milliseconds))),
            Action::Erase => {
                self.find(Who::This, this).into_iter().for_each(|it| self.people[it].is_erased = true)
            }
            Action::Play(_) | Action::Silence(_) => {
                thread.work += 10;
                self.tell_once(EntryKind::Skipped, "Skipped: music and sounds.".to_owned(), None);
            }
            Action::Effect(effect) => self.skip(thread, effect_name(effect)),
            Action::Code { language: Language::Plugin, text } => {
                self.skip_source(thread, "the plugin command", text)
            }
            Action::Code { text, .. } => self.skip_source(thread, "the script", text),
            Action::Other { name, .. } => self.skip_source(thread, "the command", name),
        }
    }

    /// Finds whom a command is about, and logs a vehicle.
    fn subject(&mut self, thread: &mut Thread, who: Who) -> Option<usize> {
        if matches!(who, Who::Vehicle(_)) {
            self.skip(thread, "a move of a vehicle");
        }
        self.find(who, thread.cursor.event())
    }

    fn call(&mut self, thread: &mut Thread, callee: &Callee) {
        let this = thread.cursor.event().filter(|(map, _)| *map == self.map.id);
        let page_of = |who: Who, page: u32| {
            let object = &self.people[self.find(who, this)?].object;
            let page = object.event.as_ref()?.pages.get(page.checked_sub(1)? as usize)?;
            Some((page.script.clone(), Some((self.map.id, object.id))))
        };
        let found = match *callee {
            Callee::Common(number) => {
                self.story.common_events.get(&number).map(|it| (it.script.clone(), this))
            }
            Callee::Page { event, page } => page_of(event, page),
            Callee::PageByVariables([event, page]) => {
                page_of(Who::Event(self.number_in(event)), self.number_in(page))
            }
        };
        match (found, callee) {
            (Some((script, event)), _) => {
                if !thread.cursor.call(&script, event) {
                    self.complain(thread, &format!("was ended, since its calls went {MOST_CALLS} deep"));
                    self.silenced.insert(thread.owner);
                    thread.stop();
                }
            }
            (None, Callee::Common(number)) => {
                self.complain(thread, &format!("calls common event {number}, which is empty or not there"));
            }
            (None, _) => self.complain(thread, "calls a page that is not there"),
        }
    }

    fn send(&mut self, thread: &mut Thread, who: Who, route: &Route, waits: bool) {
        // A page that was just switched on must not take the place of what the route sets.
        self.turn_pages();
        thread.work += (route.steps.len() + self.people.len() / 4) as u32;
        let Some(index) = self.subject(thread, who) else { return };
        for step in &route.steps {
            match step {
                Step::Code(text) => self.skip_source(thread, "the script", text),
                Step::Other(name) => self.skip_source(thread, "the step", name),
                // Nobody moves while a page is run by itself, but the route's switches still count.
                &Step::SetSwitch { switch, on } if self.transfers.is_some() => {
                    self.state.set_switch(switch, on)
                }
                _ => {}
            }
        }
        self.people[index].start_errand(route);
        if waits {
            thread.wait = Some(Wait::Route((index != PLAYER).then(|| self.people[index].object.id)));
        }
    }

    fn transfer(
        &mut self,
        document: &Document,
        thread: &mut Thread,
        to: &Destination,
        facing: Option<Facing>,
    ) {
        let (link, cell) = match to {
            Destination::Cell(link, cell) => (link.clone(), *cell),
            Destination::Variables(variables) => {
                let [number, x, y] = variables.map(|variable| coordinate(self.state.variable(variable)));
                (self.link_to(document, number), Point::new(x, y))
            }
        };
        let map = document.map_finder()(&link);
        thread.wait = Some(Wait::Ticks(1));
        if let Some(transfers) = &mut self.transfers {
            let number = if let MapLink::File { number, .. } = link { number } else { 0 };
            let map = map.map_or(number, |map| map.number);
            return transfers.push(Transfer { map, name: link_name(document, &link), cell });
        }
        match map {
            Some(map) => {
                self.walk.arrive(document, map, cell);
                self.follow_walker(document);
                if self.engine == Engine::Mv {
                    // MV takes back whatever picture a route has given the player.
                    self.dress_player();
                }
                facing.into_iter().for_each(|facing| self.people[PLAYER].turn(facing));
            }
            None => self
                .complain(thread, &format!("leads to “{}”, which is not open", link_name(document, &link))),
        }
    }

    /// The map of this game that has a number.
    fn link_to(&self, document: &Document, number: i32) -> MapLink {
        let of_game = |map: &&Arc<Map>| {
            map.number == number
                && document.story_of(map).is_none_or(|story| story.folder == self.story.folder)
        };
        let found = document.maps.iter().find(of_game);
        found.map_or(MapLink::File { path: String::new(), number }, |map| MapLink::Map(map.id))
    }
}
