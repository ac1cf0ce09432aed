//! Words for operands and conditions.

use super::{Link, Phrase, Words, on_or_off, phrase};
use retile_model::script::{Comparison, Condition, Operand, Slots};
use retile_model::{Exit, Guard};

impl Words<'_> {
    pub fn operand(&self, operand: &Operand) -> Phrase {
        match *operand {
            Operand::Number(number) => number.to_string().into(),
            Operand::Variable(variable) => self.variable(variable),
            Operand::ByVariable(variable) => self.numbered_by("variable", variable),
            Operand::Random(least, most) => format!("a random number from {least} to {most}").into(),
            Operand::ItemCount(item) => phrase!["the party’s count of ", self.item(item)],
            Operand::Gold => "the party’s money".into(),
            Operand::PartySize => "the size of the party".into(),
            Operand::Member(position) => {
                format!("the number of party member {}", u64::from(position) + 1).into()
            }
            Operand::MapNumber => "this map’s number".into(),
            Operand::X(who) => phrase!["the x of ", self.who(who)],
            Operand::Y(who) => phrase!["the y of ", self.who(who)],
            Operand::Direction(who) => phrase!["the direction of ", self.who(who)],
            Operand::Steps => "the number of steps".into(),
            Operand::Code(ref code) => format!("the script “{code}”").into(),
            Operand::Other(ref words) => words.as_str().into(),
        }
    }

    /// A clause to follow “If”, such as “Gate open is on”.
    pub fn condition(&self, condition: &Condition) -> Phrase {
        match condition {
            Condition::Switch { switch, on } => phrase![self.switch(*switch), " is ", on_or_off(*on)],
            Condition::SelfSwitch { letter, on } => {
                format!("self switch {letter} is {}", on_or_off(*on)).into()
            }
            Condition::Variable { variable, comparison, to } => {
                phrase![self.variable(*variable), " is ", compared(*comparison), self.operand(to)]
            }
            Condition::Gold { comparison, amount } => {
                format!("the party’s money is {}{amount} {}", compared(*comparison), self.currency()).into()
            }
            Condition::Item { item, held } => {
                phrase![if *held { "the party has " } else { "the party has no " }, self.item(*item)]
            }
            Condition::InParty(actor) => phrase![self.actor(*actor), " is in the party"],
            Condition::ActorNamed { actor, name } => {
                phrase![self.actor(*actor), format!(" is named “{name}”")]
            }
            Condition::Faces { who, facing } => phrase![self.who(*who), " faces ", facing.name()],
            Condition::StartedByKey => "the action key started this".into(),
            Condition::Code(code) => format!("the script “{code}” holds").into(),
            Condition::Other { words, holds: _ } => match words.split_once(' ') {
                Some((article @ ("The" | "A"), rest)) => format!("{} {rest}", article.to_lowercase()).into(),
                _ => words.as_str().into(),
            },
        }
    }

    /// Conditions that all have to hold. It is empty for none.
    pub fn conditions(&self, conditions: &[Condition]) -> Phrase {
        Phrase::joined(&mut conditions.iter().map(|condition| self.condition(condition)), " and ")
    }

    /// What has to be true or happen before a door is passed. It is empty where nothing has to.
    pub fn guards(&self, exit: &Exit) -> Phrase {
        let guard = |guard: &Guard| match guard {
            Guard::Holds(condition) => self.condition(condition),
            Guard::Fails(condition) => match opposite(condition) {
                Some(opposite) => self.condition(&opposite),
                None => phrase!["it is not so that ", self.condition(condition)],
            },
            Guard::Chosen(choice) => format!("the player picks “{}”", self.codes().plain(choice)).into(),
            Guard::After(outcome) => phrase!["after ", outcome.as_str()],
        };
        let ways =
            exit.scripted.iter().map(|it| &it.ways).filter(|ways| ways.iter().all(|way| !way.is_empty()));
        let add = |all: Phrase, next: &Guard| match next {
            _ if all.0.is_empty() => guard(next),
            Guard::After(_) => phrase![all, ", ", guard(next)],
            _ => phrase![all, " and ", guard(next)],
        };
        Phrase::joined(&mut ways.flatten().map(|way| way.iter().fold(Phrase::default(), add)), "; or ")
    }

    /// `link` is [`Link::Switch`] or [`Link::Variable`].
    pub(super) fn slots(&self, slots: Slots, link: fn(u32) -> Link) -> Phrase {
        let [one, many] =
            if link(0) == Link::Switch(0) { ["switch", "switches"] } else { ["variable", "variables"] };
        match slots {
            Slots::Range(first, last) if first == last => self.link(link(first)),
            Slots::Range(first, last) => {
                phrase!["the ", many, " from ", self.link(link(first)), " through ", self.link(link(last))]
            }
            Slots::ByVariable(variable) => self.numbered_by(one, variable),
        }
    }

    pub(super) fn numbered_by(&self, kind: &str, variable: u32) -> Phrase {
        phrase!["the ", kind, " numbered by ", self.variable(variable)]
    }

    pub(super) fn actor_by(&self, number: &Operand) -> Phrase {
        match number {
            Operand::Number(number) => self.actor((*number).try_into().unwrap_or(0)),
            other => phrase!["the actor numbered by ", self.operand(other)],
        }
    }

    /// A battle's enemies. `None` stands for those that roam the map.
    pub fn troop(&self, troop: Option<&Operand>) -> Phrase {
        match troop {
            None => "this map’s enemies".into(),
            Some(&Operand::Number(number)) => {
                let number = number.try_into().unwrap_or(0);
                super::name_or(self.story.and_then(|story| story.troops.get(&number)), "Troop", number).into()
            }
            Some(other) => phrase!["the troop numbered by ", self.operand(other)],
        }
    }

    pub(super) fn pair(&self, [x, y]: &[Operand; 2]) -> Phrase {
        phrase!["(", self.operand(x), ", ", self.operand(y), ")"]
    }
}

fn opposite(condition: &Condition) -> Option<Condition> {
    let mut opposite = condition.clone();
    match &mut opposite {
        Condition::Switch { on, .. }
        | Condition::SelfSwitch { on, .. }
        | Condition::Item { held: on, .. } => *on ^= true,
        Condition::Variable { comparison, .. } | Condition::Gold { comparison, .. } => {
            use Comparison::*;
            *comparison = match comparison {
                Equal => Unequal,
                Unequal => Equal,
                AtLeast => Under,
                Under => AtLeast,
                AtMost => Over,
                Over => AtMost,
            };
        }
        _ => return None,
    }
    Some(opposite)
}

fn compared(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "",
        Comparison::AtLeast => "at least ",
        Comparison::AtMost => "at most ",
        Comparison::Over => "over ",
        Comparison::Under => "under ",
        Comparison::Unequal => "not ",
    }
}
