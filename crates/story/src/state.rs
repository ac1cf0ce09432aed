//! A moment of a game: all that its scripts can set and test.

use retile_model::script::{Condition, ItemId, Operand};
use retile_model::{Event, Fact, Guard, MapId, ObjectId, Story};
use std::collections::{BTreeMap, BTreeSet};

/// The event that a self switch belongs to.
pub type EventId = (MapId, ObjectId);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// The switches that are on.
    pub switches: BTreeSet<u32>,
    pub self_switches: BTreeSet<(EventId, char)>,
    /// The variables that are not 0.
    pub variables: BTreeMap<u32, i64>,
    pub gold: i64,
    /// The counts that are not 0.
    pub items: BTreeMap<ItemId, i64>,
    pub party: Vec<u32>,
    /// The actors' names.
    pub names: BTreeMap<u32, String>,
}

impl State {
    pub fn new_game(story: Option<&Story>) -> Self {
        let Some(story) = story else { return Self::default() };
        let names = story.actors.iter().map(|(&number, actor)| (number, actor.name.clone())).collect();
        Self { party: story.party.clone(), names, ..Self::default() }
    }

    /// The moment that the game's maps show.
    pub fn chosen(story: Option<&Story>) -> Self {
        let mut state = Self::new_game(story);
        story.into_iter().flat_map(|story| &story.moment).for_each(|(&fact, &value)| state.set(fact, value));
        state
    }

    pub fn get(&self, fact: Fact) -> i64 {
        match fact {
            Fact::Switch(switch) => self.switches.contains(&switch).into(),
            Fact::Variable(variable) => self.variable(variable),
            Fact::Item(item) => self.count(item),
            Fact::Member(actor) => self.party.contains(&actor).into(),
            Fact::Gold => self.gold,
        }
    }

    pub fn set(&mut self, fact: Fact, value: i64) {
        match fact {
            Fact::Switch(switch) => self.set_switch(switch, value != 0),
            Fact::Variable(variable) => self.set_variable(variable, value),
            Fact::Item(item) if value > 0 => _ = self.items.insert(item, value),
            Fact::Item(item) => _ = self.items.remove(&item),
            Fact::Member(actor) if value == 0 => self.party.retain(|&member| member != actor),
            Fact::Member(actor) => self.party.extend((!self.party.contains(&actor)).then_some(actor)),
            Fact::Gold => self.gold = value.max(0),
        }
    }

    pub fn set_switch(&mut self, switch: u32, on: bool) {
        _ = if on { self.switches.insert(switch) } else { self.switches.remove(&switch) };
    }

    pub fn set_self_switch(&mut self, event: EventId, letter: char, on: bool) {
        let key = (event, letter);
        _ = if on { self.self_switches.insert(key) } else { self.self_switches.remove(&key) };
    }

    pub fn variable(&self, variable: u32) -> i64 {
        self.variables.get(&variable).copied().unwrap_or(0)
    }

    pub fn set_variable(&mut self, variable: u32, value: i64) {
        _ = if value == 0 {
            self.variables.remove(&variable)
        } else {
            self.variables.insert(variable, value)
        };
    }

    pub fn count(&self, item: ItemId) -> i64 {
        self.items.get(&item).copied().unwrap_or(0)
    }

    /// `None` for a value that depends on chance, on the map or on something that Retile does not keep.
    pub fn value(&self, operand: &Operand) -> Option<i64> {
        Some(match *operand {
            Operand::Number(number) => number,
            Operand::Variable(variable) => self.variable(variable),
            Operand::ByVariable(variable) => self.variable(self.variable(variable).try_into().unwrap_or(0)),
            Operand::ItemCount(item) => self.count(item),
            Operand::Gold => self.gold,
            Operand::PartySize => self.party.len() as i64,
            Operand::Member(position) => self.party.get(position as usize).map_or(0, |&actor| actor.into()),
            Operand::Random(..) | Operand::Code(_) | Operand::Other(_) => return None,
            Operand::MapNumber | Operand::Steps => return None,
            Operand::X(_) | Operand::Y(_) | Operand::Direction(_) => return None,
        })
    }

    /// `None` for a condition that depends on the map or is source text.
    pub fn holds(&self, condition: &Condition, event: Option<EventId>) -> Option<bool> {
        Some(match condition {
            Condition::Switch { switch, on } => self.switches.contains(switch) == *on,
            Condition::SelfSwitch { letter, on } => {
                event.is_some_and(|event| self.self_switches.contains(&(event, *letter)) == *on)
            }
            Condition::Variable { variable, comparison, to } => {
                comparison.holds(self.variable(*variable), self.value(to)?)
            }
            Condition::Gold { comparison, amount } => comparison.holds(self.gold, *amount),
            Condition::Item { item, held } => (self.count(*item) > 0) == *held,
            Condition::InParty(actor) => self.party.contains(actor),
            Condition::ActorNamed { actor, name } => self.names.get(actor) == Some(name),
            Condition::Other { holds, words: _ } => *holds,
            Condition::Faces { .. } | Condition::StartedByKey | Condition::Code(_) => return None,
        })
    }

    /// Whether the player can get past a guard. Source text counts as false.
    pub fn passes(&self, guard: &Guard, event: Option<EventId>) -> bool {
        match guard {
            Guard::Holds(Condition::Code(_)) => false,
            Guard::Holds(condition) => self.holds(condition, event) != Some(false),
            Guard::Fails(condition) => self.holds(condition, event) != Some(true),
            Guard::Chosen(_) | Guard::After(_) => true,
        }
    }

    /// The page that an event has now: the last whose conditions all hold.
    pub fn page_of(&self, id: EventId, event: &Event) -> Option<usize> {
        let holds = |condition: &Condition| self.holds(condition, Some(id)) == Some(true);
        event.pages.iter().rposition(|page| page.conditions.iter().all(holds))
    }
}
