//! Reading and changing the values that scripts speak of.

use crate::game::Game;
use crate::people::PLAYER;
use crate::threads::Thread;
use retile_model::script::{Amount, Condition, ItemId, Operand, Slots, Who};
use retile_story::Engine;
use retile_story::EventId;
use std::ops::RangeInclusive;

const MOST_OF_AN_ITEM: i64 = 99;
/// No editor has more switches or variables than this, so a longer range is damaged.
const LONGEST_RANGE: u32 = 10_000;

impl Game {
    /// Someone's position in `people`. `this` is the running event, whose map may have been left.
    pub(crate) fn find(&self, who: Who, this: Option<EventId>) -> Option<usize> {
        let id = match who {
            Who::Player => return Some(PLAYER),
            Who::Vehicle(_) => return None,
            Who::This => this.filter(|(map, _)| *map == self.map.id)?.1.get(),
            // From VX Ace on, a script that has left its map has no hold on the events of the new one.
            Who::Event(_) if self.engine >= Engine::VxAce && this.is_some_and(|it| it.0 != self.map.id) => {
                return None;
            }
            Who::Event(id) => id,
        };
        let found = self.events().binary_search_by_key(&id, |person| person.object.id.get());
        found.ok().map(|position| position + 1)
    }

    /// `None`, which is logged, for a value that Retile cannot know.
    pub(crate) fn value(&mut self, thread: &mut Thread, operand: &Operand) -> Option<i64> {
        let this = thread.cursor.event();
        let person = |who: Who| self.find(who, this).map(|index| &self.people[index]);
        Some(match *operand {
            Operand::Random(from, to) => self.chance.i64(from.min(to)..=from.max(to)),
            Operand::MapNumber => self.map.number.into(),
            Operand::Steps => self.walk.steps.into(),
            Operand::X(who) => person(who).map_or(0, |it| it.at.x.into()),
            Operand::Y(who) => person(who).map_or(0, |it| it.at.y.into()),
            Operand::Direction(who) => person(who).map_or(0, |it| 2 + 2 * it.facing as i64),
            Operand::Code(ref text) => {
                self.skip_source(thread, "a value from the script", text);
                return None;
            }
            Operand::Other(ref words) => {
                self.skip(thread, words);
                return None;
            }
            _ => return self.state.value(operand),
        })
    }

    /// What is gained, or with a minus sign lost.
    pub(crate) fn amount(&mut self, thread: &mut Thread, amount: &Amount) -> i64 {
        let count = self.value(thread, &amount.count).unwrap_or(0);
        if amount.lost { count.saturating_neg() } else { count }
    }

    /// A variable's value, as the number of something.
    pub(crate) fn number_in(&self, variable: u32) -> u32 {
        self.state.variable(variable).try_into().unwrap_or(0)
    }

    pub(crate) fn slots(&self, thread: &mut Thread, slots: Slots) -> RangeInclusive<u32> {
        let (first, last) = match slots {
            Slots::Range(first, last) => (first, last.min(first.saturating_add(LONGEST_RANGE))),
            Slots::ByVariable(variable) => (self.number_in(variable), self.number_in(variable)),
        };
        thread.work += last.saturating_sub(first);
        first.max(1)..=last
    }

    pub(crate) fn holds(&mut self, thread: &mut Thread, condition: &Condition) -> bool {
        match condition {
            Condition::Variable { variable, comparison, to } => {
                let other = self.value(thread, to).unwrap_or(0);
                comparison.holds(self.state.variable(*variable), other)
            }
            Condition::Faces { who, facing } => self
                .find(*who, thread.cursor.event())
                .is_some_and(|index| self.people[index].facing == *facing),
            Condition::StartedByKey => thread.is_started_by_key,
            Condition::Code(text) | Condition::Other { words: text, holds: false } => {
                self.guess(thread, text)
            }
            _ => self.state.holds(condition, thread.cursor.event()) == Some(true),
        }
    }

    pub(crate) fn gain_gold(&mut self, amount: i64) {
        self.state.gold = self.state.gold.saturating_add(amount).clamp(0, self.engine.most_gold());
    }

    pub(crate) fn has_room_for(&self, item: ItemId) -> bool {
        self.state.count(item) < MOST_OF_AN_ITEM
    }

    pub(crate) fn gain_item(&mut self, item: ItemId, amount: i64) {
        match self.state.count(item).saturating_add(amount).clamp(0, MOST_OF_AN_ITEM) {
            count if count == 0 || item.number == 0 => self.state.items.remove(&item),
            count => self.state.items.insert(item, count),
        };
    }

    pub(crate) fn change_party(&mut self, actor: u32, joins: bool) {
        let (party, actors) = (&mut self.state.party, &self.story.actors);
        let (leader, exists) = (party.first().copied(), actors.is_empty() || actors.contains_key(&actor));
        if !joins {
            party.retain(|member| *member != actor);
        } else if exists && !party.contains(&actor) && party.len() < self.engine.largest_party() {
            party.push(actor);
        }
        if party.first().copied() != leader {
            self.dress_player();
        }
    }
}
