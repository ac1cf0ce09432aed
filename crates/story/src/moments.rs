//! Showing a game as it is at a moment that the user chooses.

use crate::State;
use retile_model::script::{Action, Callee, Condition, Operand, Script};
use retile_model::{Document, Event, Fact, Layer, Map, Story};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

fn facts_of(condition: &Condition) -> [Option<Fact>; 2] {
    match *condition {
        Condition::Switch { switch, .. } => [Some(Fact::Switch(switch)), None],
        Condition::Variable { variable, ref to, .. } => {
            let other = if let Operand::Variable(other) = *to { Some(Fact::Variable(other)) } else { None };
            [Some(Fact::Variable(variable)), other]
        }
        Condition::Item { item, .. } => [Some(Fact::Item(item)), None],
        Condition::InParty(actor) => [Some(Fact::Member(actor)), None],
        Condition::Gold { .. } => [Some(Fact::Gold), None],
        _ => [None, None],
    }
}

fn page_facts(event: &Event) -> impl Iterator<Item = Fact> {
    event.pages.iter().flat_map(|page| &page.conditions).flat_map(facts_of).flatten()
}

/// What a map's pages, scripts and their common events look at, each with how many events' pages depend on it.
pub fn looked_at(map: &Map, story: Option<&Story>) -> BTreeMap<Fact, usize> {
    let mut facts = BTreeMap::new();
    for event in map.objects().filter_map(|object| object.event.as_deref()) {
        BTreeSet::from_iter(page_facts(event)).into_iter().for_each(|it| *facts.entry(it).or_default() += 1);
    }
    let (mut open, mut called): (Vec<&Script>, _) = (
        map.objects().flat_map(|object| object.scripts()).filter(|it| !it.is_empty()).collect(),
        BTreeSet::new(),
    );
    while let Some(script) = open.pop() {
        for command in script.all() {
            match &command.action {
                Action::If { condition, .. } => {
                    facts_of(condition)
                        .into_iter()
                        .flatten()
                        .for_each(|fact| _ = facts.entry(fact).or_default());
                }
                Action::Call(Callee::Common(number)) if called.insert(*number) => {
                    open.extend(story.and_then(|story| story.common_events.get(number)).map(|it| &it.script));
                }
                _ => {}
            }
        }
    }
    facts
}

/// Sets one fact of a game, and gives each event that looks at it the page that it then has.
pub fn set_fact(document: &mut Document, story: usize, fact: Fact, value: i64) {
    let Some(game) = document.stories.get_mut(story).map(Arc::make_mut) else { return };
    if value == State::new_game(Some(game)).get(fact) {
        game.moment.remove(&fact);
    } else {
        game.moment.insert(fact, value);
    }
    turn_pages(document, story, &|event| page_facts(event).any(|it| it == fact));
}

/// Shows a game as it is when it is new, also where pages were chosen one by one.
pub fn back_to_new_game(document: &mut Document, story: usize) {
    document.stories.get_mut(story).into_iter().for_each(|game| Arc::make_mut(game).moment.clear());
    turn_pages(document, story, &|_| true);
}

fn turn_pages(document: &mut Document, story: usize, is_affected: &dyn Fn(&Event) -> bool) {
    let before = document.clone();
    let state = State::chosen(before.stories.get(story).map(Arc::as_ref));
    for map in document.maps.iter_mut().filter(|map| before.story_position(map) == Some(story)) {
        let id = map.id;
        let turned = map.objects().filter_map(|object| {
            let event = object.event.as_deref().filter(|event| is_affected(event))?;
            Some((object.id, state.page_of((id, object.id), event))).filter(|new| new.1 != event.shown)
        });
        let turned = BTreeMap::from_iter(turned);
        if turned.is_empty() {
            continue;
        }
        for object in Arc::make_mut(map).leaves_mut().filter_map(Layer::objects_mut).flatten() {
            if let (Some(&page), Some(event)) = (turned.get(&object.id), &mut object.event) {
                Arc::make_mut(event).shown = page;
            }
        }
    }
}
