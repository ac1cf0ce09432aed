//! A static site with every map of a game, its markers, its items and a search. The files in `site` go out as they
//! are, and `site/types.js` describes the data that is written here.

mod contents;
mod items;
mod levels;
mod notes;

use crate::descriptor::{Format, Purpose, Writer};
use crate::diagnostic::name_list;
use crate::losses::Holds;
use crate::saving::settings::Kind;
use crate::saving::{Setting, Writing, project_stem, report_missing_on};
use crate::{Diagnostic, counted, paths};
use contents::Contents;
use retile_model::world::{World, map_tree};
use retile_model::{Document, Map, MapId, Point, Rect, pace};
use retile_render::Thumbnails;
use retile_story::markers::{self, map_title};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

const TITLE: Setting =
    Setting::new("title", "Title", Kind::Text, "The atlas's title; without it, the game's");
const CREDIT: Setting = Setting::new(
    "credit",
    "Credit line",
    Kind::Text,
    "A line on who made it; without it, the project's author",
);
const NO_DIALOGUE: Setting = Setting::new(
    "no-dialogue",
    "Leave out the dialogue",
    Kind::Flag,
    "Leave out what people and signs say, and the conditions of doors and chests, against spoilers",
);

pub(crate) const DESCRIPTOR: Format = Format {
    id: "atlas",
    reader: None,
    writer: Some(Writer {
        name: "Atlas (a website)",
        about: "A site to publish: every map with its doors, chests, shops and people, and a search. Unzip it and \
                open index.html.",
        purpose: Purpose::Game,
        settings: &[&TITLE, &CREDIT, &NO_DIALOGUE],
        one_file: None,
        holds: Holds::Pictures,
        write,
    }),
};

macro_rules! site {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("site/", $name)))),*] };
}

const SITE: &[(&str, &str)] = site![
    "atlas.css",
    "common.js",
    "sheet.js",
    "overlays.js",
    "stage.js",
    "scenes.js",
    "panels.js",
    "search.js",
    "main.js"
];
const PAGE: &str = include_str!("site/index.html");

/// The name of each map in links and files.
type Keys = BTreeMap<MapId, String>;

fn write(mut writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document, scope, settings, .. } = writing;
    let chosen = Vec::from_iter(scope.maps_of(document).into_iter().filter(|map| !map.hidden));
    let (mut keys, mut pictures, mut thumbnails) = (keys(document), BTreeMap::new(), Thumbnails::default());
    for (done, map) in chosen.iter().enumerate() {
        let span = (done as f32 / chosen.len() as f32, (done + 1) as f32 / chosen.len() as f32);
        if let Some(picture) = levels::write(&mut writing, map, &keys[&map.id], &mut thumbnails, span)? {
            report_missing_on(document, map, true, writing.output);
            pictures.insert(map.id, picture);
        }
    }
    keys.retain(|id, _| pictures.contains_key(id));
    let (shown, blank): (Vec<&Map>, Vec<&Map>) = chosen.iter().partition(|map| keys.contains_key(&map.id));
    let Some(first) = first_reached(document, &keys).or(shown.first().copied()) else {
        return Err(Diagnostic::error("", "an atlas needs a map that shows something, and none is chosen."));
    };

    let mut contents = Contents::new(document, &chosen, &keys, settings.flag(&NO_DIALOGUE));
    let mut maps = Vec::new();
    for (map, parent) in tree(document, &keys) {
        let mut entry = pictures.remove(&map.id).unwrap_or_default();
        entry["key"] = json!(keys[&map.id]);
        entry["name"] = json!(map_title(map));
        entry["parent"] = json!(parent);
        entry["notes"] = notes::of(map);
        entry["markers"] = contents.markers(map);
        entry["neighbours"] = contents.neighbours(map);
        maps.push(compact(entry));
    }
    let (items, talks) = contents.finish(&blank);
    let story_title = document.story_of(first).map_or("", |story| &story.title);
    let title = first_given(&[settings.text(&TITLE), &document.name, story_title, project_stem(document)]);
    let kind = |kind: markers::Kind| {
        let [one, many] = kind.names();
        json!({ "id": contents::kind_id(kind), "one": one, "many": many, "colour": kind.colour().0 })
    };
    let data = json!({
        "title": title,
        "credit": first_given(&[settings.text(&CREDIT), &document.author]),
        "first": keys[&first.id],
        "kinds": markers::Kind::ALL.map(kind),
        "world": world(document, &shown, &keys),
    });
    let data =
        format!("const ATLAS = {data};\nATLAS.maps = {};\nATLAS.items = {items};\n", Value::Array(maps));

    let output = writing.output;
    output.add(
        "index.html".to_owned(),
        PAGE.replace("{title}", &quick_xml::escape::escape(title)).into_bytes(),
    );
    SITE.iter().for_each(|(name, text)| output.add(format!("site/{name}"), text.as_bytes().to_vec()));
    output.add("data/atlas.js".to_owned(), data.into_bytes());
    output.add("data/talks.js".to_owned(), format!("ATLAS.talks = {talks};\n").into_bytes());
    if !blank.is_empty() {
        let names = name_list(blank.iter().map(|map| map_title(map)));
        let message = format!("left out {}: {names}.", counted(blank.len(), "blank map"));
        output.losses.push(Diagnostic::note("", message));
    }
    let rights = "the art and the words stay their owners’, so ask them before you publish the atlas.";
    output.losses.push(Diagnostic::note("", rights));
    Ok(())
}

fn first_given<'a>(texts: &[&'a str]) -> &'a str {
    texts.iter().map(|text| text.trim()).find(|text| !text.is_empty()).unwrap_or_default()
}

/// The map with a key that is the fewest doors from the game's start, which is often a blank map with an intro.
fn first_reached<'a>(document: &'a Document, keys: &Keys) -> Option<&'a Map> {
    let starts = document.maps.iter().map(|map| &**map).filter(|map| map.start.is_some());
    let (mut waiting, mut seen, find) = (VecDeque::from_iter(starts), BTreeSet::new(), document.map_finder());
    while let Some(map) = waiting.pop_front() {
        if keys.contains_key(&map.id) {
            return Some(map);
        }
        if seen.insert(map.id) {
            waiting.extend(map.exits().filter_map(|(_, exit)| find(&exit.map)));
        }
    }
    None
}

/// Keys are plain letters, which every host serves. They come from all maps, so that links outlast a new choice.
fn keys(document: &Document) -> Keys {
    let (mut taken, mut copies) = (BTreeSet::new(), BTreeMap::new());
    let key = |map: &Map| {
        let name = if map.path.is_empty() { &map.name } else { paths::stem(&map.path) }.to_ascii_lowercase();
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let mut stem = Vec::from_iter(words).join("-");
        stem.truncate(60);
        let stem = if stem.is_empty() { "map".to_owned() } else { stem };
        let (mut key, copy) = (stem.clone(), copies.entry(stem.clone()).or_insert(1));
        while !taken.insert(key.clone()) {
            *copy += 1;
            key = format!("{stem}-{copy}");
        }
        (map.id, key)
    };
    document.maps.iter().map(|map| &**map).map(key).collect()
}

/// The maps that have keys, in the order of the game's tree, each with the key of the nearest such map above it.
fn tree<'a>(document: &'a Document, keys: &'a Keys) -> Vec<(&'a Map, Option<&'a String>)> {
    let (mut nearest, mut rows) = (BTreeMap::new(), Vec::new());
    for row in map_tree(document) {
        let (own, above) = (keys.get(&row.map.id), row.parent.and_then(|parent| *nearest.get(&parent)?));
        nearest.insert(row.map.id, own.or(above));
        rows.extend(own.map(|_| (row.map, above)));
    }
    rows
}

fn world(document: &Document, maps: &[&Map], keys: &Keys) -> Value {
    let World { places, doors, size } = pace::finish(World::of(document, maps));
    let places = places.iter().map(|place| json!({ "map": keys[&place.map], "area": area(place.area) }));
    let doors = doors.iter().map(|it| json!({ "ends": it.ends.map(point), "isGuarded": it.is_guarded }));
    json!({ "area": area(size.rect()), "places": Value::from_iter(places), "doors": Value::from_iter(doors) })
}

fn area(rect: Rect) -> Value {
    json!([rect.x, rect.y, rect.width, rect.height])
}

fn point(at: Point) -> Value {
    json!([at.x, at.y])
}

/// An object without its empty fields.
fn compact(mut object: Value) -> Value {
    let is_empty = |value: &Value| match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        _ => false,
    };
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !is_empty(value));
    }
    object
}
