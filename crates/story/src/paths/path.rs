//! One way through a script, with what is known at its end.

use retile_model::script::{Condition, Operand, Slots};
use retile_model::{Fact, Guard};
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub(super) struct Path {
    pub guards: Vec<Guard>,
    /// The switches and variables that were set on the way.
    pub known: BTreeMap<Fact, i64>,
    pub has_talked: bool,
    pub has_left: bool,
}

impl Path {
    pub fn has_chosen(&self) -> bool {
        self.guards.iter().any(|guard| matches!(guard, Guard::Chosen(_)))
    }

    pub fn variable(&self, variable: u32) -> Option<i64> {
        self.known.get(&Fact::Variable(variable)).copied()
    }

    pub fn set(&mut self, slots: Slots, fact: fn(u32) -> Fact, change: &dyn Fn(Option<i64>) -> Option<i64>) {
        match slots {
            Slots::Range(first, last) if last.saturating_sub(first) < 16 => {
                for fact in (first..=last).map(fact) {
                    let new = change(self.known.remove(&fact));
                    self.known.extend(new.map(|new| (fact, new)));
                }
            }
            Slots::Range(first, last) => self.known.retain(|it, _| !(fact(first)..=fact(last)).contains(it)),
            Slots::ByVariable(_) => self.known.clear(),
        }
    }

    /// This path as it goes on behind a guard. `None` if what it has set rules the guard out.
    pub fn behind(&self, guard: &Guard) -> Option<Self> {
        let decided = |condition: &Condition| match *condition {
            Condition::Switch { switch, on } => Some((*self.known.get(&Fact::Switch(switch))? != 0) == on),
            Condition::Variable { variable, comparison, to: Operand::Number(to) } => {
                Some(comparison.holds(self.variable(variable)?, to))
            }
            _ => None,
        };
        let passes = match guard {
            Guard::Holds(condition) => decided(condition),
            Guard::Fails(condition) => decided(condition).map(|holds| !holds),
            Guard::Chosen(_) | Guard::After(_) => None,
        };
        let mut path = (passes != Some(false)).then(|| self.clone())?;
        path.guards.extend(passes.is_none().then(|| guard.clone()));
        Some(path)
    }
}
