//! The conditions and operands of 2000 and 2003.

use super::Scripts;
use crate::maker::figures::CLOCKWISE;
use crate::maker::lcf::fields::condition;
use crate::maker::lcf::records::{Line, Record};
use crate::maker::scripts::parameters::{COMPARISONS, Parameters, id, pick, unkept};
use retile_model::script::{Comparison, Condition, ItemId, ItemKind, Operand, Slots, Who};

pub(super) fn item(number: u32) -> ItemId {
    ItemId { kind: ItemKind::Item, number }
}

pub(in crate::maker::lcf) fn page_conditions(record: &Record) -> Vec<Condition> {
    let number = |field: i32| id(record.number(field, 1).into());
    let condition = |bit: usize| match bit {
        0 | 1 => Condition::Switch { switch: number(condition::SWITCHES[bit]), on: true },
        2 => Condition::Variable {
            variable: number(condition::VARIABLE),
            comparison: COMPARISONS[record.number(condition::COMPARISON, 1).clamp(0, 5) as usize],
            to: Operand::Number(record.number(condition::VALUE, 0).into()),
        },
        3 => Condition::Item { item: item(number(condition::ITEM)), held: true },
        4 => Condition::InParty(number(condition::ACTOR)),
        _ => timer(bit - 4, record.number(condition::TIMERS[bit - 5], 0).into(), false),
    };
    (0..7).filter(|bit| record.number(condition::FLAGS, 0) >> bit & 1 == 1).map(condition).collect()
}

/// A timer stands at 0 in a new game.
fn timer(which: usize, seconds: i64, at_least: bool) -> Condition {
    let words = format!("Timer {which} has at {} {seconds} s left", if at_least { "least" } else { "most" });
    unkept(words, !at_least || seconds <= 0)
}

impl Scripts<'_> {
    /// The test of a conditional branch. The engine takes one that it does not know for false.
    pub(super) fn condition(&self, line: &Line) -> Condition {
        self.known_condition(line).unwrap_or_else(|| unkept(format!("Test {} holds", line.int(0)), false))
    }

    fn known_condition(&self, line: &Line) -> Option<Condition> {
        let (subject, is_first) = (line.id(1), line.int(2) == 0);
        Some(match (line.int(0), line.int(2)) {
            (0, _) => Condition::Switch { switch: subject, on: is_first },
            (1, _) => line.variable_test(1)?,
            (2, _) => timer(1, line.int(1), is_first),
            (3, _) => Condition::Gold {
                comparison: if is_first { Comparison::AtLeast } else { Comparison::AtMost },
                amount: line.int(1),
            },
            (4, _) => Condition::Item { item: item(subject), held: is_first },
            (5, 0) => Condition::InParty(subject),
            (5, 1) => Condition::ActorNamed { actor: subject, name: self.text(line) },
            (5, test) => {
                let tests = [
                    "has a level of at least",
                    "has HP of at least",
                    "knows skill",
                    "wears item",
                    "has state",
                ];
                let words = format!("Actor {subject} {} {}", pick(&tests, test - 2)?, line.int(3));
                unkept(words, test < 4 && line.int(3) <= 1)
            }
            (6, direction) => Condition::Faces { who: line.who(1), facing: pick(&CLOCKWISE, direction)? },
            (7, _) => unkept(
                format!("The party is in the {}", pick(&["boat", "ship", "airship"], line.int(1))?),
                false,
            ),
            (8, _) => Condition::StartedByKey,
            (9, _) => unkept("The music has played through once", false),
            (10, _) => timer(2, line.int(1), is_first),
            (11, _) => {
                let facts = [
                    "A saved game exists",
                    "This is a test play",
                    "Battles wait",
                    "The game fills the screen",
                ];
                unkept(pick(&facts, line.int(1))?, false)
            }
            _ => return None,
        })
    }
}

/// The switches or variables that a command sets.
pub(super) fn slots(line: &Line) -> Option<Slots> {
    pick(&[Slots::Range(line.id(1), line.id(1)), line.range(1), Slots::ByVariable(line.id(1))], line.int(0))
}

/// What a command that sets variables takes its value from.
pub(super) fn operand(line: &Line) -> Option<Operand> {
    let (subject, detail) = (line.id(5), line.int(6));
    let of = |names: &[&str], whose: &str, number: u32| {
        Operand::Other(format!("{} of {whose} {number}", pick(names, detail).unwrap_or("a statistic")))
    };
    Some(match (line.int(4), detail) {
        (0 | 1, _) => line.operand(4, 5),
        (2, _) => Operand::ByVariable(subject),
        (3, _) => Operand::Random(line.int(5).min(detail), line.int(5).max(detail)),
        (4, 0) => Operand::ItemCount(item(subject)),
        (4, _) => Operand::Other(format!("how many of item {subject} are worn")),
        (5, _) => of(
            &["the level", "the experience", "the HP", "the MP", "the most HP", "the most MP"],
            "actor",
            subject,
        ),
        (6, 0) if matches!(line.who(5), Who::Vehicle(_)) => Operand::Other("the map of a vehicle".to_owned()),
        (6, 0) => Operand::MapNumber,
        (6, 1) => Operand::X(line.who(5)),
        (6, 2) => Operand::Y(line.who(5)),
        (6, 3) => Operand::Direction(line.who(5)),
        (6, 4 | 5) => Operand::Other("a place on the screen".to_owned()),
        (7, _) if subject == 0 => Operand::Gold,
        (7, _) if subject == 2 => Operand::PartySize,
        (7, _) => {
            let counts = [
                "",
                "seconds on timer 1",
                "",
                "saves",
                "battles",
                "victories",
                "defeats",
                "escapes",
                "ticks of the music",
                "seconds on timer 2",
            ];
            Operand::Other(format!("the number of {}", counts.get(subject as usize)?))
        }
        (8, _) => of(&["the HP", "the MP", "the most HP", "the most MP"], "enemy", subject.saturating_add(1)),
        _ => return None,
    })
}
