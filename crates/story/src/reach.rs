//! Which scripts can come to a transfer. Most cannot, and their paths need not be followed.

use retile_model::script::{Action, Callee, Command, Destination, Script, Who};
use retile_model::{Map, Object, Story};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// The object whose script runs, with all that it can call.
#[derive(Clone, Copy)]
pub(crate) struct Caller<'a> {
    pub story: Option<&'a Story>,
    pub map: &'a Map,
    pub object: &'a Object,
}

impl<'a> Caller<'a> {
    pub fn called(self, callee: &Callee) -> Option<&'a Script> {
        let (object, page) = match *callee {
            Callee::Common(number) => return Some(&self.story?.common_events.get(&number)?.script),
            Callee::Page { event: Who::This, page } => (self.object, page),
            Callee::Page { event: Who::Event(id), page } => {
                (self.map.objects().find(|it| it.id.get() == id)?, page)
            }
            Callee::Page { .. } | Callee::PageByVariables(_) => return None,
        };
        Some(&object.event.as_ref()?.pages.get((page as usize).checked_sub(1)?)?.script)
    }
}

/// The transfers and calls of each script that has been looked at, since many pages call the same long ones.
#[derive(Default)]
pub(crate) struct Reach<'a>(FxHashMap<*const Command, Vec<&'a Action>>);

impl<'a> Reach<'a> {
    /// The variables that the transfers of a script, and of all that it calls, read. `None` if there is no transfer.
    pub fn carriers(&mut self, caller: Caller<'a>, script: &'a Script) -> Option<BTreeSet<u32>> {
        let (mut open, mut seen, mut carriers) = (vec![script], FxHashSet::default(), None::<BTreeSet<u32>>);
        while let Some(script) = open.pop() {
            let actions = self.0.entry(script.as_ptr()).or_insert_with(|| {
                let mut called = FxHashSet::default();
                let matters = |action: &&Action| match action {
                    Action::Call(Callee::Common(number)) => called.insert(*number),
                    _ => matches!(action, Action::Transfer { .. } | Action::Call(_)),
                };
                script.all().map(|command| &command.action).filter(matters).collect()
            });
            for action in actions {
                match action {
                    Action::Call(callee) => {
                        open.extend(caller.called(callee).filter(|it| seen.insert(it.as_ptr())))
                    }
                    Action::Transfer { to: Destination::Variables(all), .. } => {
                        carriers.get_or_insert_default().extend(all)
                    }
                    _ => _ = carriers.get_or_insert_default(),
                }
            }
        }
        carriers
    }
}
