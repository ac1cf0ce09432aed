//! Gathers what is wrong with a game's scripts into one message.

use super::outline::Findings;
use crate::diagnostic::name_list;
use crate::maker::version::Version;
use retile_model::script::{Action, Callee, Command, Script};
use retile_model::{Story, limits};
use std::collections::{BTreeMap, BTreeSet};

/// The event that a script belongs to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::maker) enum Owner {
    /// A map's number and the event's id.
    Event(u32, u32),
    Common(u32),
}

#[derive(Default)]
pub(in crate::maker) struct Faults {
    broken: BTreeSet<Owner>,
    too_deep: BTreeSet<Owner>,
    lacking_labels: BTreeSet<Owner>,
    calls: Vec<(Owner, u32)>,
    /// The numbers of all common events, blank ones too. `None` while their file has not been read.
    pub common_events: Option<BTreeSet<u32>>,
}

impl Faults {
    /// Notes what was found in a script, and hands the script on.
    pub fn note(&mut self, owner: Owner, (script, findings): (Script, Findings)) -> Script {
        self.broken.extend(findings.has_broken_indents.then_some(owner));
        self.too_deep.extend(findings.is_too_deep.then_some(owner));
        self.lacking_labels.extend(findings.lacks_label.then_some(owner));
        self.calls.extend(findings.calls.into_iter().map(|called| (owner, called)));
        script
    }

    /// Returns `None` if nothing is wrong.
    pub fn message(self, version: Version, story: &Story) -> Option<String> {
        let is_absent = |called: &u32| self.common_events.as_ref().is_some_and(|all| !all.contains(called));
        let calling_absent = self.calls.iter().filter(|call| is_absent(&call.1)).map(|call| call.0).collect();
        let endless = if self.common_events.is_some() { endless_callers(story) } else { BTreeSet::new() };
        let too_deep = format!("Branches nested more than {} deep are not shown", limits::SCRIPT_DEPTH);
        let kinds = [
            ("Indents are broken", self.broken),
            (&too_deep, self.too_deep),
            ("A jump has no label", self.lacking_labels),
            ("An absent common event is called", calling_absent),
            ("Calls go on without end", endless),
        ];
        let name = |owner: Owner| match owner {
            Owner::Event(map, id) => format!("event {id} of {}", version.map_stem(map)),
            Owner::Common(number) => format!("common event {number}"),
        };
        let sentences = kinds.into_iter().filter(|(_, owners)| !owners.is_empty()).map(|(what, owners)| {
            format!(" {what} in {}.", name_list(Vec::from_iter(owners.into_iter().map(name))))
        });
        let sentences: String = sentences.collect();
        (!sentences.is_empty())
            .then(|| format!("some scripts have faults, and opened all the same.{sentences}"))
    }
}

/// The common events that a script calls whatever the state of the game.
fn certain_calls(script: &Script) -> BTreeSet<u32> {
    let leaves = |command: &Command| {
        matches!(command.action, Action::End | Action::Jump(_) | Action::GameOver | Action::ReturnToTitle)
    };
    let may_leave = |command: &Command| {
        leaves(command) || command.action.branches().into_iter().flat_map(Script::all).any(leaves)
    };
    let called = |command: &Command| match command.action {
        Action::Call(Callee::Common(number)) => Some(number),
        _ => None,
    };
    script.iter().take_while(|command| !may_leave(command)).filter_map(called).collect()
}

/// The common events that never return, because their calls lead round in a circle.
fn endless_callers(story: &Story) -> BTreeSet<Owner> {
    let (mut waiting, mut callers) = (BTreeMap::new(), BTreeMap::<u32, Vec<u32>>::new());
    for (&number, event) in &story.common_events {
        let mut calls = certain_calls(&event.script);
        calls.retain(|called| story.common_events.contains_key(called));
        calls.iter().for_each(|called| callers.entry(*called).or_default().push(number));
        waiting.insert(number, calls.len());
    }
    let mut returning: Vec<u32> = waiting.iter().filter(|it| *it.1 == 0).map(|it| *it.0).collect();
    while let Some(number) = returning.pop() {
        for caller in callers.remove(&number).unwrap_or_default() {
            let left = waiting.entry(caller).or_insert(1);
            *left -= 1;
            returning.extend((*left == 0).then_some(caller));
        }
    }
    waiting.into_iter().filter(|(_, left)| *left > 0).map(|(number, _)| Owner::Common(number)).collect()
}
