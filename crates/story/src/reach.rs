//! Which scripts can come to a transfer. Most cannot, and their paths need not be followed.

use retile_model::script::{Action, Callee, Command, Destination, Script, Who};
use retile_model::{Map, Object, OrderBy, Story};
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

/// What a script comes to, with all the common events that it calls.
#[derive(Default)]
struct Summary<'a> {
    /// The variables that its transfers read. `None` if it has no transfer.
    carriers: Option<BTreeSet<u32>>,
    /// Which scripts these are depends on the caller.
    pages: Vec<&'a Callee>,
}

impl<'a> Summary<'a> {
    fn add(&mut self, Summary { carriers, pages }: &Summary<'a>) {
        carriers.iter().for_each(|all| self.carriers.get_or_insert_default().extend(all));
        self.pages.extend(pages);
    }
}

/// What is known of each script that has been looked at, since many pages call the same long ones.
#[derive(Default)]
pub(crate) struct Reach<'a> {
    /// Each script's own transfers and calls.
    actions: FxHashMap<*const Command, Vec<&'a Action>>,
    common_events: FxHashMap<*const Command, Summary<'a>>,
}

impl<'a> Reach<'a> {
    /// The variables that the transfers of a script, and of all that it calls, read. `None` if there is no transfer.
    pub fn carriers(&mut self, caller: Caller<'a>, script: &'a Script) -> Option<BTreeSet<u32>> {
        let (mut open, mut seen, mut found) = (vec![script], FxHashSet::default(), Summary::default());
        while let Some(script) = open.pop() {
            for common in self.add_own(caller, script, &mut found) {
                if seen.insert(common.as_ptr()) {
                    found.add(self.of_common_event(caller, common));
                }
            }
            let pages = found.pages.drain(..).filter_map(|page| caller.called(page));
            open.extend(pages.filter(|page| seen.insert(page.as_ptr())));
        }
        found.carriers
    }

    fn of_common_event(&mut self, caller: Caller<'a>, script: &'a Script) -> &Summary<'a> {
        if !self.common_events.contains_key(&script.as_ptr()) {
            let (mut open, mut seen, mut found) = (vec![script], FxHashSet::default(), Summary::default());
            while let Some(script) = open.pop() {
                if let Some(known) = self.common_events.get(&script.as_ptr()) {
                    found.add(known);
                    continue;
                }
                let called = self.add_own(caller, script, &mut found);
                open.extend(called.into_iter().filter(|it| seen.insert(it.as_ptr())));
            }
            found.pages.order_by(|page| std::ptr::from_ref(*page));
            found.pages.dedup_by_key(|page| std::ptr::from_ref(*page));
            self.common_events.insert(script.as_ptr(), found);
        }
        &self.common_events[&script.as_ptr()]
    }

    /// Adds what a script does itself, and returns the common events that it calls.
    fn add_own(
        &mut self,
        caller: Caller<'a>,
        script: &'a Script,
        found: &mut Summary<'a>,
    ) -> Vec<&'a Script> {
        let actions = self.actions.entry(script.as_ptr()).or_insert_with(|| {
            let mut called = FxHashSet::default();
            let matters = |action: &&Action| match action {
                Action::Call(Callee::Common(number)) => called.insert(*number),
                _ => matches!(action, Action::Transfer { .. } | Action::Call(_)),
            };
            script.all().map(|command| &command.action).filter(matters).collect()
        });
        let mut common_events = Vec::new();
        for &action in actions.iter() {
            match action {
                Action::Call(callee @ Callee::Common(_)) => common_events.extend(caller.called(callee)),
                Action::Call(page) => found.pages.push(page),
                Action::Transfer { to: Destination::Variables(all), .. } => {
                    found.carriers.get_or_insert_default().extend(all)
                }
                _ => _ = found.carriers.get_or_insert_default(),
            }
        }
        common_events
    }
}
