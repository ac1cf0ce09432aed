//! `retile search`.

use crate::adjust;
use crate::arguments::{Search, Sought};
use crate::report::{self, Failure};
use retile_model::paths::stem;
use retile_model::script::{ItemId, ItemKind};
use retile_model::{Document, pace};
use retile_story::Whereabouts;
use retile_story::search::{Group, Hit, Index, Target, Thing, is_same_name, where_used};
use serde_json::{Value, json};

pub fn run(arguments: &Search) -> Result<(), Failure> {
    if arguments.sought.text.as_ref().is_some_and(|text| text.trim().is_empty()) {
        return Err(Failure::Usage("--text needs some words to search for".to_owned()));
    }
    let inputs = adjust::open(&arguments.source)?;
    let document = &inputs.document;
    let groups = match &arguments.sought.text {
        Some(text) => pace::finish(Index::default().updated(document)).search(text),
        None => uses(document, &arguments.sought)?,
    };
    if arguments.json {
        let hits =
            groups.iter().flat_map(|group| group.hits.iter().map(|hit| hit_json(document, group, hit)));
        return report::print(&format!("{:#}\n", json!({ "hits": Vec::from_iter(hits) })));
    }
    let mut lines = Vec::from_iter(groups.is_empty().then(|| "Nothing was found.".to_owned()));
    for group in &groups {
        lines.push(format!("{} ({})", group.title, group.hits.len()));
        lines.extend(group.hits.iter().map(|hit| format!("  {}: {}", hit.target.label(document), hit.text)));
    }
    report::print(&String::from_iter(lines.iter().map(|line| report::plain(line) + "\n")))
}

/// The uses of whatever has the wanted name or number, in every game.
fn uses(document: &Document, sought: &Sought) -> Result<Vec<Group>, Failure> {
    let (kind, wanted, numbered): (_, _, fn(u32) -> Thing) = match sought {
        Sought { switch: Some(name), .. } => ("switch", name.as_str(), Thing::Switch),
        Sought { variable: Some(name), .. } => ("variable", name, Thing::Variable),
        _ => {
            let item = |number| Thing::Item(ItemId { kind: ItemKind::Item, number });
            ("item", sought.item.as_deref().unwrap_or_default(), item)
        }
    };
    let is_of_kind = |thing: &Thing| std::mem::discriminant(thing) == std::mem::discriminant(&numbered(0));
    let (mut groups, mut is_known) = (Vec::new(), false);
    for story in (0..document.stories.len()).map(Some).chain([None]) {
        let named = story.into_iter().flat_map(|story| Thing::all_in(&document.stories[story]));
        let named =
            Vec::from_iter(named.filter(|(thing, name)| is_of_kind(thing) && is_same_name(name, wanted)));
        let has_exact = named.iter().any(|(_, name)| *name == wanted);
        let mut things = match wanted.parse() {
            Ok(number) => vec![numbered(number)],
            Err(_) => named.into_iter().filter(|it| !has_exact || it.1 == wanted).map(|it| it.0).collect(),
        };
        is_known |= !things.is_empty();
        things.extend((kind == "item").then(|| Thing::Symbol(wanted.to_owned())));
        groups.extend(things.iter().flat_map(|thing| pace::finish(where_used(document, story, thing))));
    }
    if groups.is_empty() && !is_known {
        return Err(Failure::Usage(format!("there is no {kind} “{wanted}”; --text finds names by a part")));
    }
    Ok(groups)
}

fn hit_json(document: &Document, group: &Group, hit: &Hit) -> Value {
    let (place, map, number) = match &hit.target {
        Target::Script(home, _) => (Whereabouts::of(document, *home), None, None),
        Target::Thing(_, Thing::Map(map)) => (None, document.map(*map), None),
        Target::Thing(_, Thing::Symbol(_)) => (None, None, None),
        Target::Thing(_, Thing::Item(item)) => (None, None, Some(item.number)),
        Target::Thing(_, Thing::Switch(n) | Thing::Variable(n) | Thing::Actor(n) | Thing::Common(n)) => {
            (None, None, Some(*n))
        }
    };
    let place = place.as_ref();
    let (map, cell) = (map.or(place.and_then(|it| it.map)), place.and_then(|it| it.cell));
    json!({
        "kind": group.key,
        "text": *hit.text,
        "number": number,
        "map": map.map(|map| &map.name),
        "file": map.map(|map| stem(&map.path)),
        "event": place.filter(|it| it.map.is_some()).map(|it| it.number),
        "common_event": place.filter(|it| it.map.is_none()).map(|it| it.number),
        "name": place.map(|it| &it.name),
        "page": place.and_then(|it| it.page),
        "x": cell.map(|cell| cell.x),
        "y": cell.map(|cell| cell.y),
    })
}
