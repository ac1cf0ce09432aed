//! Hundreds of pages may call one long common event. Its paths are followed once for all that enter it alike.

use super::path::Path;
use super::{Finder, Reached, talking};
use retile_model::Fact;
use retile_model::script::{Command, Script};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// All that the paths through a common event depend on, unless it asks about its caller.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    script: *const Command,
    known: BTreeMap<Fact, i64>,
    carriers: BTreeSet<u32>,
    has_talked: bool,
    has_left: bool,
    is_talked_to: bool,
}

/// The guards here are only those that were met inside the common event.
struct Outcome {
    reached: Vec<Reached>,
    left: Vec<Path>,
    steps: usize,
}

#[derive(Default)]
pub(crate) struct Followed(BTreeMap<Entry, Rc<Outcome>>);

impl<'a> Finder<'a, '_> {
    /// Does as [`Finder::call`], for a common event that the page itself calls.
    pub(super) fn call_common(&mut self, script: &'a Script, path: Path) -> Vec<Path> {
        let Outcome { reached, left, steps } = &*self.outcome(script, &path);
        self.steps += steps;
        for Reached { map, cell, ways } in reached {
            for way in ways {
                let way = way.iter().filter(|&guard| !(path.has_chosen() && *guard == talking()));
                self.add_way(map.clone(), *cell, path.guards.iter().chain(way).cloned().collect());
            }
        }
        let go_on =
            |inner: &Path| Path { guards: [&path.guards[..], &inner.guards].concat(), ..inner.clone() };
        left.iter().map(go_on).collect()
    }

    fn outcome(&mut self, script: &'a Script, path: &Path) -> Rc<Outcome> {
        let entry = Entry {
            script: script.as_ptr(),
            known: path.known.clone(),
            carriers: self.carriers.clone(),
            has_talked: path.has_talked,
            has_left: path.has_left,
            is_talked_to: self.start.is_talked_to,
        };
        if let Some(outcome) = self.followed.0.get(&entry) {
            return outcome.clone();
        }
        let mut inner = Finder::new(self.caller, self.start, self.carriers.clone(), self.followed);
        inner.calling.clone_from(&self.calling);
        let left = inner.call(script, vec![Path { guards: Vec::new(), ..path.clone() }]);
        let Finder { reached, steps, asked_about_caller, .. } = inner;
        let outcome = Rc::new(Outcome { reached, left, steps });
        if !asked_about_caller {
            self.followed.0.insert(entry, outcome.clone());
        }
        outcome
    }
}
