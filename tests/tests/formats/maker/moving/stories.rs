//! Moved events stand, look and act as the old ones did.

use retile_formats::Output;
use retile_model::script::{Action, Callee, ItemId, Script};
use retile_model::{Document, Layout, Map, Object, Story, world};
use retile_play::{Outcome, run_page};
use retile_story::State;
use std::collections::BTreeSet;
use std::sync::Arc;

/// What is left to do by hand, but is skipped in the old game's play too.
const NOT_PLAYED: [&str; 7] = [
    "Ruby",
    "JavaScript",
    "Plugin",
    "Show ",
    "Change the weather",
    "choose the troop",
    "the test “the script",
];

fn events<'a>(old: &'a Map, new: &'a Map) -> impl Iterator<Item = (&'a Object, &'a Object)> {
    old.objects().filter(|it| it.event.is_some()).map(|was| (was, new.object(was.id).unwrap()))
}

pub fn assert_same_events(old: &Document, new: &Document) {
    for (from, to) in old.maps.iter().zip(&new.maps) {
        for (was, is) in events(from, to) {
            let facts = |map: &Map, it: &Object| {
                let pages =
                    it.event.as_ref().unwrap().pages.iter().map(|page| (page.trigger, page.movement.facing));
                (it.name.clone(), world::cell_of(Layout::new(map), it), Vec::from_iter(pages))
            };
            assert_eq!(facts(to, is), facts(from, was), "in {}", from.name);
            let targets = |document: &Document, it: &Object| {
                let find = document.map_finder();
                let fixed = it.scripts().flat_map(Script::destinations);
                Vec::from_iter(fixed.filter_map(|(map, cell)| Some((find(map)?.name.clone(), cell))))
            };
            let sorted = |mut all: Vec<(String, retile_model::Point)>| {
                all.sort_by_key(|(name, cell)| (name.clone(), cell.x, cell.y));
                all.dedup();
                all
            };
            assert_eq!(sorted(targets(new, is)), sorted(targets(old, was)), "{} in {}", was.name, from.name);
        }
    }
}

/// Whether a script, with those that it calls, left nothing to do by hand and asks only what both games ask alike.
fn is_whole(story: &Story, script: &Script, seen: &mut BTreeSet<u32>) -> bool {
    script.all().all(|command| match &command.action {
        Action::Comment(text) => {
            text.split("To do: ").skip(1).all(|it| NOT_PLAYED.iter().any(|start| it.starts_with(start)))
        }
        Action::Call(Callee::Common(number)) => {
            !seen.insert(*number) || is_whole(story, &story.common_events[number].script, seen)
        }
        Action::Shop { .. } => false,
        _ => true,
    })
}

/// An outcome by its names, since the numbers have changed.
fn told(old: &Document, story: &Story, outcome: &Outcome) -> impl PartialEq + std::fmt::Debug + use<> {
    let name = |names: &std::collections::BTreeMap<u32, String>, it: &u32| {
        names.get(it).map_or(String::new(), |it| it.trim().to_owned())
    };
    let item = |it: &ItemId| story.items.get(it).map(|it| it.name.trim().to_lowercase()).unwrap_or_default();
    let is_map = |name: &str| old.maps.iter().any(|map| map.name == name);
    let state = &outcome.state;
    let codes = retile_story::text::Codes::new(Some(story), Some(state));
    let words = |line: &String| codes.plain(line).replace(char::is_whitespace, "");
    (
        Vec::from_iter(outcome.lines.iter().map(words).filter(|line| !line.is_empty())),
        BTreeSet::from_iter(state.switches.iter().map(|it| name(&story.switches, it))),
        BTreeSet::from_iter(state.variables.iter().map(|(it, value)| (name(&story.variables, it), *value))),
        BTreeSet::from_iter(state.items.iter().map(|(it, count)| (item(it), *count))),
        // The engines differ in the most gold that a party can have, and 2000 has the least.
        (state.gold.min(999_999), Vec::from_iter(state.self_switches.iter().map(|it| it.1))),
        // The old game would stop at a transfer to a map that it does not have.
        outcome.transfer.as_ref().filter(|it| is_map(&it.name)).map(|it| (it.name.clone(), it.cell)),
    )
}

pub fn assert_same_outcomes(old: &Document, new: &Document, output: &Output) {
    let (mut compared, mut unfinished, mut differences) = (0, 0, Vec::new());
    for (from, to) in old.maps.iter().zip(&new.maps) {
        let (old_story, new_story) = (old.story_of(from).unwrap(), new.story_of(to).unwrap());
        for (was, is) in events(from, to) {
            for (old_script, new_script) in was.scripts().zip(is.scripts()).filter(|it| !it.0.is_empty()) {
                if !is_whole(new_story, new_script, &mut BTreeSet::new()) {
                    unfinished += 1;
                    continue;
                }
                let run = |document, map: &Arc<Map>, object, script, story| {
                    // The project's hero stands for the old one.
                    let mut state = State::new_game(Some(story));
                    let hero = old_story.party.first().and_then(|it| old_story.actors.get(it));
                    state.names.extend(state.party.first().copied().zip(hero.map(|it| it.name.clone())));
                    run_page(document, (map, object, script), state, &[]).unwrap()
                };
                let before = run(old, from, was, old_script, old_story);
                let after = run(new, to, is, new_script, new_story);
                // A run has no keys. It passes over the old wait for one, which in MZ is a loop that asks again.
                let is_cut = |it: &Outcome| it.skipped.iter().any(|it| it.contains("does not end"));
                let waits_for_key = old_script.all().any(|it| match &it.action {
                    Action::Other { name, .. } => name == "Wait until a Key Is Pressed",
                    other => matches!(other, Action::AskKey { waits: true, .. }),
                });
                if !(is_cut(&before) || (waits_for_key && is_cut(&after))) {
                    let (now, then) = (told(old, new_story, &after), told(old, old_story, &before));
                    if now != then {
                        differences.push(format!(
                            "event {} of {}: {now:?}, but was {then:?}",
                            was.id.get(),
                            from.name
                        ));
                    }
                    compared += 1;
                }
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    println!("{compared} pages compared, {unfinished} with something to do");
    assert!(compared > unfinished, "{compared} pages compared, {unfinished} not");
    assert!(unfinished == 0 || output.losses.iter().any(|it| it.message.starts_with("to do in event")));
}
