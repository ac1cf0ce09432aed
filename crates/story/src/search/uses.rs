//! Who sets and tests a switch, and who gives, sells or wants an item.

use super::folding::one_line;
use super::{Group, Hit, Target, Thing, is_same_name};
use crate::Home;
use crate::calls::{Call, calls};
use crate::words::{Link, Phrase, Words};
use retile_model::script::{Action, Condition, Route, Script, Slots, Step, Wander};
use retile_model::{Document, Page, pace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Sets,
    Gives,
    Sells,
    Takes,
    Wants,
    Tests,
    Calls,
    Leads,
    Reads,
}

/// The key and title of each role.
const ROLES: [(&str, &str); 9] = [
    ("sets", "Set by"),
    ("gives", "Given by"),
    ("sells", "Sold by"),
    ("takes", "Taken by"),
    ("wants", "Wanted by"),
    ("tests", "Tested by"),
    ("calls", "Called by"),
    ("leads", "Reached from"),
    ("reads", "Also used by"),
];

/// Every use of a thing in one game, by its role. `story` is the game's position, or `None` for maps that have none.
pub async fn where_used(document: &Document, story: Option<usize>, thing: &Thing) -> Vec<Group> {
    let words = Words::new(document);
    let groups = ROLES.map(|(key, title)| Group { key, title, hits: Vec::new() });
    let mut uses = Uses { thing, groups, words: words.clone(), steps: 0 };
    for map in &document.maps {
        if document.story_position(map) != story && !matches!(thing, Thing::Map(_)) {
            continue;
        }
        uses.words = words.on_map(map);
        for object in map.objects() {
            for (home, script) in Home::all_of(map.id, object) {
                if let (Home::Object { page: Some(page), .. }, Some(event)) = (home, &object.event) {
                    uses.in_page(home, &event.pages[page]);
                }
                uses.in_script(home, script).await;
            }
            for exit in
                object.exits.iter().filter(|exit| exit.scripted.is_none() && matches!(thing, Thing::Map(_)))
            {
                let place = words.place(&exit.map, exit.cell);
                if uses.is_in(&place) {
                    let home = Home::Object { map: map.id, object: object.id, page: None };
                    uses.add(Role::Leads, home, None, &format!("Go to {place}"));
                }
            }
        }
    }
    if let Some((story, game)) = story.zip(super::story_at(document, story)) {
        uses.words = words.in_story(game);
        for (&number, event) in &game.common_events {
            let home = Home::Common { story, number };
            if let Some(switch) =
                event.switch.filter(|&it| event.trigger.is_some() && *thing == Thing::Switch(it))
            {
                uses.add(Role::Tests, home, None, &format!("Runs while {} is on", uses.words.switch(switch)));
            }
            uses.in_script(home, &event.script).await;
        }
    }
    uses.groups.into_iter().filter(|group| !group.hits.is_empty()).collect()
}

struct Uses<'a> {
    thing: &'a Thing,
    words: Words<'a>,
    groups: [Group; ROLES.len()],
    steps: usize,
}

impl Uses<'_> {
    fn add(&mut self, role: Role, home: Home, command: Option<usize>, text: &str) {
        let hit = Hit { target: Target::Script(home, command), text: one_line(text).into() };
        self.groups[role as usize].hits.push(hit);
    }

    fn is(&self, link: Link) -> bool {
        Thing::of(link).as_ref() == Some(self.thing)
    }

    fn is_in(&self, phrase: &Phrase) -> bool {
        phrase.links().any(|link| self.is(link))
    }

    fn testing(&self) -> Role {
        if matches!(self.thing, Thing::Item(_) | Thing::Symbol(_)) { Role::Wants } else { Role::Tests }
    }

    fn in_page(&mut self, home: Home, page: &Page) {
        let conditions = self.words.conditions(&page.conditions);
        if self.is_in(&conditions) {
            self.add(self.testing(), home, None, &format!("This page needs: {conditions}"));
        }
        if matches!(&page.movement.wander, Wander::Route(route) if self.is_set_on(route)) {
            self.add(
                Role::Sets,
                home,
                None,
                &self.words.movement(&page.movement).unwrap_or_default().to_string(),
            );
        }
    }

    fn is_set_on(&self, route: &Route) -> bool {
        route
            .steps
            .iter()
            .any(|step| matches!(*step, Step::SetSwitch { switch, .. } if self.is(Link::Switch(switch))))
    }

    async fn in_script(&mut self, home: Home, script: &Script) {
        for (position, command) in script.all().enumerate() {
            if let Some(role) = self.role(&command.action) {
                let text = match &command.action {
                    Action::Choose { choices, .. } => {
                        Vec::from_iter(choices.iter().map(|it| self.words.codes().plain(&it.text)))
                            .join(" / ")
                    }
                    action => self.words.action(action).to_string(),
                };
                self.add(role, home, Some(position), &text);
            }
            self.steps += 1;
            if self.steps.is_multiple_of(256) {
                pace::pause(0, 1).await;
            }
        }
    }

    /// A command that uses the thing in several ways counts once, by the way that changes it.
    fn role(&self, action: &Action) -> Option<Role> {
        let covers =
            |slots: &Slots, number: u32| matches!(*slots, Slots::Range(a, b) if (a..=b).contains(&number));
        let is_set = match (action, self.thing) {
            (Action::SetSwitches { switches: slots, .. }, Thing::Switch(number))
            | (Action::SetVariables { variables: slots, .. }, Thing::Variable(number)) => {
                covers(slots, *number)
            }
            (Action::Move { route, .. }, _) => return self.is_set_on(route).then_some(Role::Sets),
            (Action::RememberPlace(variables), Thing::Variable(number)) => variables.contains(number),
            (
                Action::AskNumber { variable, .. }
                | Action::AskItem { variable }
                | Action::AskKey { variable, .. },
                Thing::Variable(number),
            ) => variable == number,
            _ => false,
        };
        if is_set {
            return Some(Role::Sets);
        }
        if let Some(role) =
            crate::calls::source_of(action).and_then(|source| self.role_in_source(source, action))
        {
            return Some(role);
        }
        let says =
            |text: &str| text.contains('\\') && self.words.codes().line(text).links().any(|it| self.is(it));
        let is_used = match action {
            Action::Say(message) => message.lines.iter().chain([&message.speaker]).any(|line| says(line)),
            Action::Choose { choices, .. } => choices.iter().any(|choice| says(&choice.text)),
            Action::Comment(_) | Action::Code { .. } | Action::Other { .. } | Action::Play(_) => false,
            // Whatever a command's words link to is what it uses.
            _ => self.is_in(&self.words.action(action)),
        };
        is_used.then(|| match (action, self.thing) {
            (Action::If { .. }, _) => self.testing(),
            (Action::Give { amount, .. }, Thing::Item(_)) if amount.lost => Role::Takes,
            (Action::Give { .. }, Thing::Item(_)) => Role::Gives,
            (Action::Shop { .. }, _) => Role::Sells,
            (Action::Call(_), Thing::Common(_)) => Role::Calls,
            (Action::Transfer { .. }, Thing::Map(_)) => Role::Leads,
            _ => Role::Reads,
        })
    }

    fn role_in_source(&self, source: &str, action: &Action) -> Option<Role> {
        let is_tested = matches!(action, Action::If { condition: Condition::Code(_), .. });
        let access = |sets: bool| match (sets, is_tested) {
            (true, _) => Role::Sets,
            (false, true) => Role::Tests,
            (false, false) => Role::Reads,
        };
        let role = |call: Call| match (&call, self.thing) {
            (Call::Switch { number, sets }, Thing::Switch(wanted))
            | (Call::Variable { number, sets }, Thing::Variable(wanted)) => {
                (number == wanted).then(|| access(*sets))
            }
            (_, Thing::Symbol(wanted)) if call.items().iter().any(|item| is_same_name(item, wanted)) => {
                Some(match call {
                    Call::Gives { .. } => Role::Gives,
                    Call::Takes { .. } => Role::Takes,
                    Call::Sells(_) => Role::Sells,
                    _ => Role::Wants,
                })
            }
            _ => None,
        };
        calls(source).into_iter().filter_map(role).min_by_key(|role| *role as u8)
    }
}
