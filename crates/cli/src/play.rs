//! `retile play`.

use crate::arguments::Play;
use crate::report::{self, Failure};
use crate::{adjust, choose};
use retile_formats::counted;
use retile_model::script::Script;
use retile_model::{Document, Map, Object, ObjectId};
use retile_play::{Outcome, run_page};
use retile_story::State;
use retile_story::text::Codes;
use retile_story::words::{Link, Words};
use std::sync::Arc;

pub fn run(arguments: &Play) -> Result<(), Failure> {
    let inputs = adjust::open(&arguments.source)?;
    let document = &inputs.document;
    let map = find_map(document, arguments.map.as_deref())?;
    let object = map.object(ObjectId::new(arguments.event)).ok_or_else(|| {
        Failure::Usage(format!("“{}” has no event or object {}", map.name, arguments.event))
    })?;
    let state = State::chosen(document.story_of(map));
    let (page, script) = find_page(map, object, arguments.page, &state)?;
    let outcome = run_page(document, (map, object, script), state, &arguments.choose)
        .map_err(|cause| Failure::Usage(format!("--choose: {cause}")))?;
    report::warn(&inputs.diagnostics);
    report::print(&match arguments.json {
        true => format!("{}\n", outcome.row(map.number, object.id.get(), page)),
        false => lines(document, map, &outcome).iter().map(|line| report::plain(line) + "\n").collect(),
    })
}

/// A number means the map that the game itself calls so, where there is just one.
fn find_map<'a>(document: &'a Document, wanted: Option<&str>) -> Result<&'a Arc<Map>, Failure> {
    let number = wanted.and_then(|text| text.parse().ok()).filter(|number| *number > 0);
    let numbered = document.maps.iter().filter(|map| Some(map.number) == number);
    if let [only] = Vec::from_iter(numbered)[..] {
        return Ok(only);
    }
    let id = choose::map(document, wanted)?.id;
    Ok(document.maps.iter().find(|map| map.id == id).expect("the chosen map is the document's"))
}

/// The page that was asked for, or else the one that the event has, with its number from 1.
fn find_page<'a>(
    map: &Map,
    object: &'a Object,
    wanted: Option<usize>,
    state: &State,
) -> Result<(usize, &'a Script), Failure> {
    let scripts = match &object.event {
        Some(event) => Vec::from_iter(event.pages.iter().map(|page| &page.script)),
        None => vec![&object.script],
    };
    let shown = object.event.as_ref().map_or(Some(0), |event| state.page_of((map.id, object.id), event));
    let page = wanted.or(shown.map(|position| position + 1));
    page.and_then(|page| Some((page, *scripts.get(page.checked_sub(1)?)?))).ok_or_else(|| {
        let (id, pages) = (object.id.get(), counted(scripts.len(), "page"));
        Failure::Usage(match page {
            Some(page) => format!("event {id} has {pages}, so there is no page {page}"),
            None => {
                format!("no page of event {id} has its conditions met; choose from its {pages} with --page")
            }
        })
    })
}

fn lines(document: &Document, map: &Map, outcome: &Outcome) -> Vec<String> {
    let Outcome { choices, lines, state, transfer, skipped } = outcome;
    let (words, codes) = (Words::new(document).on_map(map), Codes::new(document.story_of(map), Some(state)));
    let mut all = Vec::from_iter(lines.iter().map(|line| format!("> {}", codes.plain(line))));
    all.extend(choices.iter().map(|choice| format!("Answered {choice}")));
    all.extend(state.switches.iter().map(|&switch| format!("{} is on", words.name(Link::Switch(switch)))));
    all.extend(state.self_switches.iter().map(|(_, letter)| format!("Self switch {letter} is on")));
    all.extend(
        state.variables.iter().map(|(&at, value)| format!("{} is {value}", words.name(Link::Variable(at)))),
    );
    all.extend((state.gold != 0).then(|| format!("The party has {} {}", state.gold, words.currency())));
    all.extend(
        state
            .items
            .iter()
            .map(|(&it, count)| format!("The party has {count} × {}", words.name(Link::Item(it)))),
    );
    all.extend(transfer.iter().map(|it| format!("Went to {} ({}, {})", it.name, it.cell.x, it.cell.y)));
    all.extend(skipped.iter().cloned());
    if all.is_empty() {
        all.push("Nothing was said or changed.".to_owned());
    }
    all
}
