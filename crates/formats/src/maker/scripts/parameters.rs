//! The numbers of a command, which every version spells alike.

use retile_model::script::{Amount, Comparison, Condition, Operand, Operation, Slots, Turn};
use retile_model::{Point, Trigger};

/// A cell further out than this is on no map, and sums with it must not overflow.
const FAR: i64 = 1 << 20;
/// No editor has more switches or variables than this. The limit keeps a damaged range from taking hours to set.
const LONGEST_RANGE: u32 = 1 << 16;

pub(in crate::maker) const COMPARISONS: [Comparison; 6] = [
    Comparison::Equal,
    Comparison::AtLeast,
    Comparison::AtMost,
    Comparison::Over,
    Comparison::Under,
    Comparison::Unequal,
];

pub(in crate::maker) const OPERATIONS: [Operation; 6] = [
    Operation::Set,
    Operation::Add,
    Operation::Subtract,
    Operation::Multiply,
    Operation::Divide,
    Operation::Remainder,
];

pub(in crate::maker) const TRIGGERS: [Trigger; 5] =
    [Trigger::ActionKey, Trigger::PlayerTouch, Trigger::EventTouch, Trigger::Autorun, Trigger::Parallel];

/// The turns of a route that come after those to the four sides.
pub(in crate::maker) const TURNS: [Turn; 7] = [
    Turn::Right,
    Turn::Left,
    Turn::Around,
    Turn::RightOrLeft,
    Turn::Random,
    Turn::TowardsPlayer,
    Turn::AwayFromPlayer,
];

/// The entry of a table that a file names by its position.
pub(in crate::maker) fn pick<T: Copy>(table: &[T], position: i64) -> Option<T> {
    table.get(usize::try_from(position).ok()?).copied()
}

/// The number of a switch, an item or the like. 0 stands for none.
pub(in crate::maker) fn id(number: i64) -> u32 {
    number.try_into().unwrap_or(0)
}

pub(in crate::maker) fn byte(number: i64) -> u8 {
    number.clamp(0, 255) as u8
}

pub(in crate::maker) fn unkept(words: impl Into<String>, holds: bool) -> Condition {
    Condition::Other { words: words.into(), holds }
}

/// Each method takes the position of the first parameter that it reads.
pub(in crate::maker) trait Parameters {
    /// A parameter that is absent or no number is 0.
    fn int(&self, at: usize) -> i64;

    fn id(&self, at: usize) -> u32 {
        id(self.int(at))
    }

    fn byte(&self, at: usize) -> u8 {
        byte(self.int(at))
    }

    fn point(&self, at: usize) -> Point {
        let [x, y] = [at, at + 1].map(|at| self.int(at).clamp(-FAR, FAR) as i32);
        Point::new(x, y)
    }

    fn variables<const N: usize>(&self, at: usize) -> [u32; N] {
        std::array::from_fn(|step| self.id(at + step))
    }

    fn range(&self, at: usize) -> Slots {
        Slots::Range(self.id(at), self.id(at + 1).min(self.id(at).saturating_add(LONGEST_RANGE)))
    }

    /// A number or a variable, as the parameter at `mode` says.
    fn operand(&self, mode: usize, at: usize) -> Operand {
        if self.int(mode) == 0 { Operand::Number(self.int(at)) } else { Operand::Variable(self.id(at)) }
    }

    /// An x and a y, after the parameter that says whether they are variables.
    fn pair(&self, mode: usize) -> [Operand; 2] {
        [1, 2].map(|step| self.operand(mode, mode + step))
    }

    /// Whether it is lost, whether a variable holds it, and the number.
    fn amount(&self, at: usize) -> Amount {
        Amount { count: self.operand(at + 1, at + 2), lost: self.int(at) != 0 }
    }

    /// A variable, whether it is compared with another, that or a number, and the comparison.
    fn variable_test(&self, at: usize) -> Option<Condition> {
        let comparison = pick(&COMPARISONS, self.int(at + 3))?;
        Some(Condition::Variable { variable: self.id(at), comparison, to: self.operand(at + 1, at + 2) })
    }
}
