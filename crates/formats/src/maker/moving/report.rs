//! What a move tells the user, among it the list of what is left to do by hand.

use crate::diagnostic::{Subject, excerpt, name_list_up_to};
use crate::losses::Tally;
use crate::{Diagnostic, counted};
use std::collections::{BTreeMap, BTreeSet};

/// How many different things are named for one event. Its comments have them all.
const MOST_NAMED: usize = 6;

#[derive(Default)]
pub(super) struct Report<'a> {
    pub lost: Tally<'a>,
    /// The sounds that scripts and maps play and the project lacks, as paths from `audio`.
    pub sounds: BTreeSet<String>,
    to_do: Vec<Diagnostic>,
}

/// An entry of the to-do list. `None` if there is nothing to do.
pub(super) fn item(subject: &str, things: Vec<String>) -> Option<String> {
    let mut counts = BTreeMap::<String, usize>::new();
    things.into_iter().for_each(|thing| *counts.entry(excerpt(&thing, 80)).or_default() += 1);
    let named = counts
        .iter()
        .map(|(thing, &count)| if count > 1 { format!("{thing} ({count}×)") } else { thing.clone() });
    (!counts.is_empty()).then(|| format!("{subject}: {}", name_list_up_to(MOST_NAMED, named)))
}

impl Report<'_> {
    pub fn add_to_do(&mut self, place: &str, items: Vec<String>) {
        self.to_do.extend(
            items
                .into_iter()
                .map(|item| Diagnostic::warning(place, format!("to do in {item}.")).about(Subject::ToDo)),
        );
    }

    pub fn finish(self, project: &str) -> Vec<Diagnostic> {
        let sounds = (!self.sounds.is_empty()).then(|| {
            let (count, names) = (counted(self.sounds.len(), "sound"), name_list_up_to(usize::MAX, &self.sounds));
            Diagnostic::warning(
                project,
                format!("to do: put {count} into the project's audio folder as .ogg files, since the game stops at one that it cannot find: {names}."),
            )
        });
        self.lost.report().chain(sounds).chain(self.to_do).collect()
    }
}
