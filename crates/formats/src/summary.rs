//! Sums up messages that say the same about many files, for the command's output and the page's lists.

use crate::diagnostic::name_list_up_to;
use crate::{Diagnostic, Severity, Subject, missing};
use retile_model::OrderBy;
use std::collections::{BTreeMap, BTreeSet};

/// Up to this many like messages are each shown.
const MOST_ALIKE: usize = 5;

/// Whether a word of a message is the name of a file.
fn is_file(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic))
}

fn words(message: &str) -> impl Iterator<Item = &str> {
    message.split(' ').map(|word| word.trim_end_matches([',', '.', ';', ':']))
}

/// A message without its numbers, names and plurals.
fn wording(diagnostic: &Diagnostic) -> String {
    if diagnostic.subject == Subject::MissingFiles {
        return String::new();
    }
    let unquoted = diagnostic.message.split(['“', '”']).step_by(2);
    let plain = unquoted.flat_map(words).filter(|word| !is_file(word) && !word.contains(char::is_numeric));
    plain.map(|word| word.trim_end_matches('s')).collect()
}

/// The first of many like messages stands for all, and names the files of the others.
pub fn summed_up(diagnostics: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut groups = BTreeMap::<(Severity, String), Vec<usize>>::new();
    for (position, diagnostic) in diagnostics.iter().enumerate() {
        groups.entry((diagnostic.severity, wording(diagnostic))).or_default().push(position);
    }
    let mut shown = Vec::new();
    for group in groups.into_values() {
        match group
            .split_first()
            .filter(|it| group.len() > MOST_ALIKE && diagnostics[*it.0].subject != Subject::ToDo)
        {
            Some((&first, others)) => {
                let others = Vec::from_iter(others.iter().map(|&at| &diagnostics[at]));
                shown.push((first, standing_for(&diagnostics[first], &others)));
            }
            None => shown.extend(group.iter().map(|&at| (at, diagnostics[at].clone()))),
        }
    }
    shown.sort_unstable_by_key(|(position, _)| *position);
    shown.into_iter().map(|(_, diagnostic)| diagnostic).collect()
}

fn standing_for(first: &Diagnostic, others: &[&Diagnostic]) -> Diagnostic {
    // The user has to find the files that the other messages name, so each is listed once.
    let mut named: BTreeSet<&str> = words(&first.message).collect();
    let mut listed = BTreeSet::new();
    let entries = others.iter().filter_map(|other| {
        let new = Vec::from_iter(words(&other.message).filter(|word| is_file(word) && named.insert(word)));
        match listed.insert(&other.file) {
            _ if !new.is_empty() => Some(format!("{} ({})", other.file, new.join(", "))),
            is_new => is_new.then(|| other.file.clone()),
        }
    });
    let most = if first.subject == Subject::MissingFiles { missing::MOST_NAMES } else { 8 };
    let mut entries = Vec::from_iter(entries);
    entries.order_by(|entry| !entry.ends_with(')'));
    let message =
        format!("{} {} more like this: {}.", first.message, others.len(), name_list_up_to(most, entries));
    Diagnostic { message, ..first.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_like_messages_become_one_and_the_others_stay_in_order() {
        let edge =
            |n: usize| Diagnostic::warning(&format!("{n}.png"), format!("{n}×9 px leaves {n} edges out."));
        let (before, after) =
            (Diagnostic::note("a", "one thing."), Diagnostic::error("b", "7×9 px leaves 7 edges out."));
        let all =
            Vec::from_iter([before.clone()].into_iter().chain((1..=100).map(edge)).chain([after.clone()]));
        let [first, summary, last] = &summed_up(&all)[..] else { panic!("not three messages") };
        assert_eq!((first, last), (&before, &after));
        assert!(
            summary
                .to_string()
                .starts_with("1.png: 1×9 px leaves 1 edges out. 99 more like this: 2.png, 3.png")
        );
        assert!(summary.message.ends_with("9.png and 91 more."));
        assert_eq!(summed_up(&all[..6]), all[..6]);
    }

    #[test]
    fn a_summary_of_missing_files_names_each_and_still_asks_for_them() {
        let asks = |n: usize| missing::warning(&format!("{n}.tmx"), &[&format!("art{}.png", n / 7)]);
        let [summary] = &summed_up(&Vec::from_iter((0..14).map(asks)))[..] else { panic!("not one message") };
        assert!(missing::asks_for_files(summary));
        assert_eq!(["art0.png", "art1.png"].map(|name| summary.message.matches(name).count()), [1, 1]);
    }
}
