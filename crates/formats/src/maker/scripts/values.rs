//! The conditions and operands of XP and later.

use super::lines::{Line, facing};
use super::parameters::{Parameters, id, pick, unkept};
use crate::maker::data::{self, int};
use crate::maker::version::Version;
use retile_model::script::{Comparison, Condition, ItemId, ItemKind, Operand};
use serde_json::Value;

pub(super) const ITEM_KINDS: [ItemKind; 3] = [ItemKind::Item, ItemKind::Weapon, ItemKind::Armour];

pub(in crate::maker) fn page_conditions(record: &Value) -> Vec<Condition> {
    let number = |field| id(int(record, field));
    let condition = |flag: &str| match flag {
        "switch1Valid" => Condition::Switch { switch: number("switch1Id"), on: true },
        "switch2Valid" => Condition::Switch { switch: number("switch2Id"), on: true },
        "variableValid" => Condition::Variable {
            variable: number("variableId"),
            comparison: Comparison::AtLeast,
            to: Operand::Number(int(record, "variableValue")),
        },
        "selfSwitchValid" => {
            let letter = data::text(record, "selfSwitchCh").chars().next().unwrap_or('A');
            Condition::SelfSwitch { letter, on: true }
        }
        "itemValid" => {
            Condition::Item { item: ItemId { kind: ItemKind::Item, number: number("itemId") }, held: true }
        }
        _ => Condition::InParty(number("actorId")),
    };
    let flags =
        ["switch1Valid", "switch2Valid", "variableValid", "selfSwitchValid", "itemValid", "actorValid"];
    flags.into_iter().filter(|flag| record[flag] == true).map(condition).collect()
}

/// The test of a conditional branch. The engines take one that they do not know for false.
pub(super) fn condition(line: &Line, version: Version) -> Condition {
    known_condition(line, version).unwrap_or_else(|| unkept(format!("Test {} holds", line.int(0)), false))
}

fn known_condition(line: &Line, version: Version) -> Option<Condition> {
    let (subject, is_first) = (line.id(1), line.int(2) == 0);
    Some(match line.int(0) {
        0 => Condition::Switch { switch: subject, on: is_first },
        1 => line.variable_test(1)?,
        2 => Condition::SelfSwitch { letter: line.letter(1), on: is_first },
        // A timer that is not running passes neither test.
        3 => unkept(
            format!("The timer has at {} {subject} s left", if is_first { "least" } else { "most" }),
            false,
        ),
        4 => actor_condition(line, version)?,
        5 if is_first => unkept(format!("Enemy {} has appeared", line.int(1).saturating_add(1)), false),
        5 => unkept(format!("Enemy {} has state {}", line.int(1).saturating_add(1), line.id(3)), false),
        6 => Condition::Faces { who: line.who(1), facing: facing(line.int(2))? },
        7 => Condition::Gold {
            comparison: pick(&[Comparison::AtLeast, Comparison::AtMost, Comparison::Under], line.int(2))?,
            amount: line.int(1),
        },
        kind @ 8..=10 => Condition::Item {
            item: ItemId { kind: pick(&ITEM_KINDS, kind - 8)?, number: subject },
            held: true,
        },
        11 => unkept(format!("The {} button is pressed", button(line)), false),
        12 => Condition::Code(line.text(1).to_owned()),
        13 => {
            unkept(format!("The party is in the {}", pick(&["boat", "ship", "airship"], line.int(1))?), false)
        }
        _ => return None,
    })
}

/// XP and VX number their buttons, and later versions name them.
fn button<'a>(line: &Line<'a>) -> &'a str {
    let numbered = || {
        let letters = ["A", "B", "C", "X", "Y", "Z", "L", "R"];
        pick(&letters, i64::from(line.id(1)) - 11).or(facing(line.int(1)).map(|it| it.name()))
    };
    line.get(1).as_str().or_else(numbered).unwrap_or("unknown")
}

fn actor_condition(line: &Line, version: Version) -> Option<Condition> {
    let tests = ["has class", "knows skill", "holds weapon", "wears armour", "has state"];
    let actor = line.id(1);
    Some(match line.int(2) {
        0 => Condition::InParty(actor),
        1 => Condition::ActorNamed { actor, name: line.text(3).to_owned() },
        test => {
            // XP and VX cannot ask for the class.
            let test = pick(&tests[usize::from(version < Version::VxAce)..], test.checked_sub(2)?)?;
            unkept(format!("Actor {actor} {test} {}", line.id(3)), false)
        }
    })
}

/// What a command that sets variables takes its value from.
pub(super) fn operand(line: &Line, version: Version) -> Option<Operand> {
    Some(match (line.int(3), version >= Version::VxAce) {
        (0 | 1, _) => line.operand(3, 4),
        (2, _) => Operand::Random(line.int(4), line.int(5)),
        (3, true) => game_data(line, line.int(4), 5)?,
        (4, true) => Operand::Code(line.text(4).to_owned()),
        // XP and VX have the kinds of game data among the kinds of operand, and fewer of them.
        (kind @ 3..=7, false) => game_data(line, pick(&[0, 3, 4, 5, 7], kind - 3)?, 4)?,
        _ => return None,
    })
}

/// `kind` is as VX Ace numbers it, and `at` is the position of its first parameter.
fn game_data(line: &Line, kind: i64, at: usize) -> Option<Operand> {
    let (subject, detail) = (line.id(at), line.int(at + 1));
    let of = |names: &[&str], whose: &str, number: u32| {
        Operand::Other(format!("{} of {whose} {number}", pick(names, detail).unwrap_or("a statistic")))
    };
    Some(match (kind, detail) {
        (0..=2, _) => Operand::ItemCount(ItemId { kind: pick(&ITEM_KINDS, kind)?, number: subject }),
        (3, _) => of(
            &["the level", "the experience", "the HP", "the MP", "the most HP", "the most MP"],
            "actor",
            subject,
        ),
        (4, _) => of(&["the HP", "the MP", "the most HP", "the most MP"], "enemy", subject.saturating_add(1)),
        (5, 0) => Operand::X(line.who(at)),
        (5, 1) => Operand::Y(line.who(at)),
        (5, 2) => Operand::Direction(line.who(at)),
        (5, 3 | 4) => Operand::Other("a place on the screen".to_owned()),
        (5, _) => Operand::Other("a terrain tag".to_owned()),
        (6, _) => Operand::Member(subject),
        (7, _) => match subject {
            0 => Operand::MapNumber,
            1 => Operand::PartySize,
            2 => Operand::Gold,
            3 => Operand::Steps,
            _ => {
                let counts =
                    ["seconds played", "seconds on the timer", "saves", "battles", "victories", "escapes"];
                Operand::Other(format!("the number of {}", counts.get(subject as usize - 4)?))
            }
        },
        (8, _) => Operand::Other("a fact about the last action in battle".to_owned()),
        _ => return None,
    })
}
