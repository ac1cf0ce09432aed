//! Operands and conditions as expressions.

use super::text::string;
use super::{Coder, Skipped};
use retile_model::script::{Comparison, Condition, Facing, Operand, Who};

pub(super) fn way(facing: Facing) -> String {
    facing.name().to_uppercase()
}

/// The runtime has the four self switches that the editors offer.
pub(super) fn self_switch(letter: char) -> Option<String> {
    ('A'..='D').contains(&letter).then(|| format!("self_switches.{}", letter.to_ascii_lowercase()))
}

fn sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "==",
        Comparison::AtLeast => ">=",
        Comparison::AtMost => "<=",
        Comparison::Over => ">",
        Comparison::Under => "<",
        Comparison::Unequal => "!=",
    }
}

/// GDScript cannot spell the least integer.
fn integer(number: i64) -> String {
    number.max(-i64::MAX).to_string()
}

impl Coder<'_, '_> {
    pub fn switch(&mut self, number: u32) -> String {
        format!("Game.switches.{}", self.database.switch(number))
    }

    pub fn variable(&mut self, number: u32) -> String {
        format!("Game.variables.{}", self.database.variable(number))
    }

    pub fn who(&mut self, who: Who) -> String {
        match who {
            Who::Player => "hero".to_owned(),
            Who::This => "this_event".to_owned(),
            Who::Event(id) => format!("event({id})"),
            Who::Vehicle(_) => {
                self.skip(Skipped::Value, &self.words.who(who).to_string());
                "Game.nobody".to_owned()
            }
        }
    }

    /// What cannot be converted gets a comment, so call this before the statement is written.
    pub fn operand(&mut self, operand: &Operand) -> String {
        match *operand {
            Operand::Number(number) => integer(number),
            Operand::Variable(variable) => self.variable(variable),
            Operand::ByVariable(variable) => format!("Game.variables.at({})", self.variable(variable)),
            Operand::Random(least, most) => format!("randi_range({}, {})", integer(least), integer(most)),
            Operand::ItemCount(item) => format!("Game.count({})", self.database.item(item)),
            Operand::Gold => "Game.gold".to_owned(),
            Operand::PartySize => "Game.party.size()".to_owned(),
            Operand::Member(position) => format!("Game.member({position})"),
            Operand::MapNumber => "Game.stage.number".to_owned(),
            Operand::X(who) => format!("{}.cell.x", self.who(who)),
            Operand::Y(who) => format!("{}.cell.y", self.who(who)),
            Operand::Direction(who) => format!("{}.direction", self.who(who)),
            Operand::Steps => "Game.steps".to_owned(),
            Operand::Code(_) | Operand::Other(_) => {
                self.skip(Skipped::Value, &self.words.operand(operand).to_string());
                "0".to_owned()
            }
        }
    }

    pub fn condition(&mut self, condition: &Condition) -> String {
        let is = |test: String, wanted: bool| if wanted { test } else { format!("not {test}") };
        match *condition {
            Condition::Switch { switch, on } => is(self.switch(switch), on),
            Condition::SelfSwitch { letter, on } => match self_switch(letter) {
                Some(switch) => is(switch, on),
                None => self.constant(condition, !on),
            },
            Condition::Variable { variable, comparison, ref to } => {
                format!("{} {} {}", self.variable(variable), sign(comparison), self.operand(to))
            }
            Condition::Gold { comparison, amount } => {
                format!("Game.gold {} {}", sign(comparison), integer(amount))
            }
            Condition::Item { item, held } => is(format!("Game.has({})", self.database.item(item)), held),
            Condition::InParty(actor) => format!("{} in Game.party", self.database.actor(actor)),
            Condition::ActorNamed { actor, ref name } => {
                format!("Game.name_of({}) == {}", self.database.actor(actor), string(name))
            }
            Condition::Faces { who, facing } => format!("{}.facing == {}", self.who(who), way(facing)),
            Condition::StartedByKey => "started_by_key".to_owned(),
            Condition::Code(_) => self.constant(condition, false),
            Condition::Other { holds, .. } => self.constant(condition, holds),
        }
    }

    fn constant(&mut self, condition: &Condition, holds: bool) -> String {
        self.skip(Skipped::Value, &format!("if {}", self.words.condition(condition)));
        holds.to_string()
    }
}
