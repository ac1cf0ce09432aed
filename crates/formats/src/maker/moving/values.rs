//! The conditions, operands and text of MV's and MZ's commands.

use super::commands::{Lister, direction};
use retile_model::SourceFormat;
use retile_model::script::*;
use serde_json::{Value, json};

/// The most switches or variables that an editor lets one command set.
const MOST_SLOTS: usize = 9999;

impl Lister<'_, '_, '_> {
    /// The parameters of a branch, and whether it tests the opposite. What cannot be tested gets a fixed answer.
    pub fn test(&mut self, condition: &Condition) -> (Value, bool) {
        self.own_test(condition).unwrap_or_else(|| {
            let holds = match condition {
                Condition::Other { holds, .. } => *holds,
                Condition::InParty(actor) => {
                    self.words.story.is_some_and(|story| story.party.contains(actor))
                }
                _ => *condition == Condition::StartedByKey,
            };
            let what = self.words.condition(condition);
            self.leave(&format!("the test “{what}” is always {holds}"));
            (json!([12, holds.to_string()]), false)
        })
    }

    fn own_test(&mut self, condition: &Condition) -> Option<(Value, bool)> {
        let test = match condition {
            Condition::Switch { switch, on } => json!([0, self.switch(*switch), u8::from(!on)]),
            Condition::SelfSwitch { letter, on } => json!([2, letter, u8::from(!on)]),
            Condition::Variable { variable, comparison, to } => {
                let [kind, to] = self.simple(to)?;
                json!([1, self.variable(*variable), kind, to, *comparison as u8])
            }
            Condition::Gold { comparison, amount } => match comparison {
                Comparison::AtLeast => json!([7, amount, 0]),
                Comparison::AtMost => json!([7, amount, 1]),
                Comparison::Under => json!([7, amount, 2]),
                Comparison::Over => return Some((json!([7, amount, 1]), true)),
                Comparison::Equal | Comparison::Unequal => return None,
            },
            Condition::Item { item, held } => {
                return Some((json!([8 + item.kind as u8, self.item(*item), false]), !held));
            }
            Condition::InParty(actor) => json!([4, self.actor(*actor)?, 0]),
            Condition::ActorNamed { actor, name } => json!([4, self.actor(*actor)?, 1, name]),
            Condition::Faces { who, facing } => json!([6, self.who(*who)?, direction(*facing)]),
            Condition::Other { words, holds: _ } => return self.other_test(words),
            Condition::StartedByKey | Condition::Code(_) => return None,
        };
        Some((test, false))
    }

    /// 0 and a number, or 1 and a variable.
    pub fn simple(&mut self, operand: &Operand) -> Option<[i64; 2]> {
        match *operand {
            Operand::Number(number) => Some([0, number]),
            Operand::Variable(variable) => Some([1, self.variable(variable).into()]),
            _ => None,
        }
    }

    /// 0 and two numbers, or 1 and two variables.
    pub fn pair(&mut self, [x, y]: &[Operand; 2]) -> Option<[i64; 3]> {
        let ([kind, x], [other_kind, y]) = (self.simple(x)?, self.simple(y)?);
        (kind == other_kind).then_some([kind, x, y])
    }

    pub fn amount(&mut self, before: &[Value], amount: &Amount, after: &[Value]) -> Option<Value> {
        let [kind, count] = self.simple(&amount.count)?;
        Some([before, &[json!(u8::from(amount.lost)), json!(kind), json!(count)], after].concat().into())
    }

    /// The new numbers of a range, as the first and last of each unbroken run.
    fn runs(&mut self, slots: Slots, new: fn(&mut Self, u32) -> u32) -> Option<Vec<(u32, u32)>> {
        let Slots::Range(first, last) = slots else { return None };
        let numbers = Vec::from_iter((first..=last).take(MOST_SLOTS).map(|old| new(self, old)));
        Some(numbers.chunk_by(|one, next| one + 1 == *next).map(|run| (run[0], run[run.len() - 1])).collect())
    }

    pub fn set_switches(&mut self, switches: Slots, to: Switching) -> Option<()> {
        for (first, last) in self.runs(switches, Self::switch)? {
            if to != Switching::Toggle {
                self.put(121, json!([first, last, u8::from(to == Switching::Off)]));
            }
            for one in (first..=last).filter(|_| to == Switching::Toggle) {
                self.either(
                    json!([0, one, 0]),
                    |it| it.put(121, json!([one, one, 1])),
                    |it| it.put(121, json!([one, one, 0])),
                );
            }
        }
        Some(())
    }

    pub fn set_variables(&mut self, variables: Slots, operation: Operation, operand: &Operand) -> Option<()> {
        let runs = self.runs(variables, Self::variable)?;
        let mut scratch = None;
        let value: Vec<i64> = match *operand {
            Operand::Number(_) | Operand::Variable(_) => self.simple(operand)?.into(),
            Operand::Random(least, greatest) => vec![2, least, greatest],
            Operand::ItemCount(item) => vec![3, item.kind as i64, self.item(item).into(), 0],
            Operand::X(who) => vec![3, 5, self.who(who)?, 0],
            Operand::Y(who) => vec![3, 5, self.who(who)?, 1],
            Operand::Direction(who) => vec![3, 5, self.who(who)?, 2],
            Operand::PartySize => vec![3, 7, 1, 0],
            Operand::Gold => vec![3, 7, 2, 0],
            Operand::Steps => vec![3, 7, 3, 0],
            Operand::MapNumber => {
                let (numbers, project) = (&mut self.mover.numbers, &mut self.mover.project);
                let (own, lookup) =
                    (*scratch.insert(numbers.scratch(project)), numbers.map_lookup(project, false));
                self.put(122, json!([own, own, 0, 3, 7, 0, 0]));
                self.put(117, json!([lookup]));
                vec![1, own.into()]
            }
            Operand::Other(ref words) => [3].into_iter().chain(self.other_value(words)?).collect(),
            Operand::Member(_) | Operand::ByVariable(_) | Operand::Code(_) => return None,
        };
        for (first, last) in runs {
            self.put(122, json!([&[first.into(), last.into(), operation as i64][..], &value].concat()));
        }
        scratch.into_iter().for_each(|it| self.put(122, json!([it, it, 0, 0, 0])));
        Some(())
    }

    /// A line with its codes as MV and MZ have them. The text of other programs has no codes.
    pub fn text(&mut self, line: &str) -> String {
        use SourceFormat::*;
        let format = self.format();
        if !matches!(format, Maker2000 | MakerXp | MakerVx | MakerVxAce | MakerMv) {
            return line.replace('\\', "\\\\");
        }
        let (mut new, mut rest) = (String::new(), line);
        while let Some((before, code)) = rest.split_once('\\') {
            let mut letters = code.chars();
            let (letter, after) = (letters.next(), letters.as_str());
            let bracketed = after.strip_prefix('[').and_then(|it| it.split_once(']'));
            let numbered =
                bracketed.and_then(|(digits, rest)| Some((digits.trim().parse::<u32>().ok()?, rest)));
            let replacement;
            (replacement, rest) = match (letter.map(|it| it.to_ascii_uppercase()), numbered) {
                (Some('V'), Some((old, rest))) => (format!("\\V[{}]", self.variable(old)), rest),
                (Some('N'), Some((old, rest))) => (self.actor_name(old), rest),
                // What stands in the brackets, such as another variable, still gives the old game's number.
                (Some(letter @ ('V' | 'N')), _) if bracketed.is_some() => {
                    self.leave("a text names a variable or an actor by something other than its number");
                    (format!("\\{letter}"), after)
                }
                (Some('S'), Some((_, rest))) if format == Maker2000 => (String::new(), rest),
                (Some('_'), _) if format == Maker2000 => (" ".to_owned(), after),
                (Some('G'), _) if matches!(format, MakerXp | MakerVx) => ("\\$".to_owned(), after),
                _ => (['\\'].into_iter().chain(letter).collect(), after),
            };
            new.extend([before, &replacement]);
        }
        new + rest
    }

    fn actor_name(&self, old: u32) -> String {
        // In 2000, actor 0 is whoever leads the party.
        match self.actor(old) {
            _ if old == 0 => "\\P[1]".to_owned(),
            Some(new) => format!("\\N[{new}]"),
            None => self.words.actor(old).to_string().replace('\\', "\\\\"),
        }
    }
}
