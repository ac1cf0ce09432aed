//! A game's scripts as GDScript, over the runtime that is written beside them.

mod commands;
mod database;
mod flow;
mod names;
mod routes;
mod rules;
mod text;
mod values;

pub(super) use commands::music_entry;
pub(super) use names::snake_case;

use super::cast::Cast;
use super::events::pages_of;
use super::resource;
use super::scene::Destination;
use crate::Output;
use crate::losses::Tally;
use database::Database;
use flow::Flow;
use retile_model::script::Wander;
use retile_model::{Document, Map, MapId, Object, ObjectId, Page, SourceFormat, Story};
use retile_story::Engine;
use retile_story::words::{Link, Words, trigger_name};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use text::Text;

/// What the maps' scenes need to know of the scripts.
#[derive(Default)]
pub(super) struct Scripts {
    /// The maps whose events are played. A project holds the story of one game.
    pub played: BTreeSet<MapId>,
    /// The `res://` path of each object's script.
    pub paths: HashMap<(MapId, ObjectId), String>,
}

/// Writes the scripts of one game, one file at a time.
struct Coder<'a, 'b> {
    engine: Engine,
    database: Database<'a>,
    cast: &'b mut Cast<'a>,
    lost: &'b mut Tally<'a>,
    /// The map of the present script. For a common event, it is the map where the game starts.
    map: &'a Map,
    words: Words<'a>,
    /// What the report names for the present script.
    subject: &'a str,
    text: Text,
    has_sound: bool,
}

/// The report's kinds of what is not converted.
#[derive(Clone, Copy)]
enum Skipped {
    Source,
    Effect,
    Other,
    Value,
}

/// `maps` starts with the one where the game does.
pub(super) fn write<'a>(
    document: &'a Document,
    maps: &[&'a Map],
    scenes: &BTreeMap<MapId, Destination>,
    cast: &mut Cast<'a>,
    lost: &mut Tally<'a>,
    output: &mut Output,
) -> Scripts {
    let (Some(&first), mut scripts) = (maps.first(), Scripts::default()) else { return Scripts::default() };
    let story = maps.iter().find_map(|map| document.story_of(map));
    let is_played = |map: &&Map| document.story_of(map).zip(story).is_none_or(|(a, b)| std::ptr::eq(a, b));
    let (played, others): (Vec<&Map>, Vec<&Map>) = maps.iter().copied().partition(is_played);
    let words = Words::new(document);
    let mut coder = Coder {
        engine: Engine::of(story.map_or(SourceFormat::None, |story| story.format)),
        database: Database::new(story, &[&played[..], &others].concat()),
        cast,
        lost,
        map: first,
        words: words.clone(),
        subject: "Common events",
        text: Text::default(),
        has_sound: played.iter().any(|map| !document.music_of(map).is_empty()),
    };
    if let Some(story) = story {
        coder.words = words.in_story(story);
        coder.common_events(story, output);
    }
    for map in played {
        scripts.played.insert(map.id);
        (coder.map, coder.words, coder.subject) = (map, words.on_map(map), &map.name);
        let place = scenes[&map.id].path.trim_start_matches("res://maps/").trim_end_matches(".tscn");
        let folder = format!("events/{}/", place.replace('.', "_"));
        for object in map.objects() {
            let Some(code) = coder.event(object) else { continue };
            let (id, name) = (object.id.get(), snake_case(&object.name));
            let is_usual = name.is_empty() || name.strip_prefix("ev").is_some_and(|it| it.parse() == Ok(id));
            let stem = if is_usual { format!("event_{id}") } else { format!("{name}_{id}") };
            let path = output.path(&folder, &stem, "gd");
            scripts.paths.insert((map.id, object.id), resource(&path));
            output.add(path, code);
        }
    }
    for map in others {
        let pages: usize = map.objects().map(|object| pages_of(object).len()).sum();
        let message = "a project plays one game, so the scripts of the others are not converted";
        coder.lost.add(&map.name, pages, "event page", message);
    }
    if coder.has_sound {
        let message = "music and sounds are not copied. They play once the game's audio folder, or its Music and \
            Sound folders, have been copied to res://audio.";
        output.lose(crate::saving::project_stem(document), message);
        output.add_named("audio/", "README", "txt", include_bytes!("audio.txt").to_vec());
    }
    output.add_named("data/", "rules", "gd", rules::file(document, story, coder.engine));
    coder.database.write(coder.engine, scenes, coder.cast, first, output);
    scripts
}

impl<'a> Coder<'a, '_> {
    fn common_events(&mut self, story: &'a Story, output: &mut Output) {
        for (&number, common) in &story.common_events {
            let Some(path) = self.database.common_path(number) else { continue };
            let name = self.words.name(Link::Common(number));
            self.start_file(&format!("{name}: common event {number}."));
            Flow::write(self, "play", "", &common.script);
            output.add(path, self.text.take());
        }
    }

    fn start_file(&mut self, about: &str) {
        self.text.about(about);
        self.text.statement("extends EventScript");
    }

    /// `None` for an object that needs no script.
    fn event(&mut self, object: &Object) -> Option<Vec<u8>> {
        let pages = pages_of(object);
        let has_choice = pages.len() > 1 || pages.iter().any(|page| !page.conditions.is_empty());
        let acts = |page: &Page| !page.script.is_empty() || matches!(page.movement.wander, Wander::Route(_));
        if !has_choice && !pages.iter().any(acts) {
            return None;
        }
        let name = if object.name.trim().is_empty() { String::new() } else { format!("{}: ", object.name) };
        self.start_file(&format!("{name}{} {} on {}.", object.kind.name(), object.id.get(), self.map.name));
        if has_choice {
            self.current_page(&pages);
        }
        for (page, number) in pages.iter().zip(1..) {
            if !page.script.is_empty() {
                let about = format!("{}.", trigger_name(page.trigger));
                Flow::write(self, &format!("page_{number}"), &about, &page.script);
            }
            if let Wander::Route(route) = &page.movement.wander {
                self.text.function("", &format!("route_{number}() -> Array[Step]"));
                let steps = self.steps(route, "return ".len());
                self.text.statement(&format!("return {steps}"));
                self.text.close();
            }
        }
        Some(self.text.take())
    }

    fn current_page(&mut self, pages: &[Page]) {
        self.text.function("", "current_page() -> int");
        let fallback = pages.iter().rposition(|page| page.conditions.is_empty()).map_or(0, |index| index + 1);
        for (index, page) in pages.iter().enumerate().skip(fallback).rev() {
            let tests: Vec<String> = page.conditions.iter().map(|it| self.condition(it)).collect();
            self.text.open(&format!("if {}:", tests.join(" and ")));
            self.text.statement(&format!("return {}", index + 1));
            self.text.close();
        }
        self.text.statement(&format!("return {fallback}"));
        self.text.close();
    }

    /// Leaves a comment in place of something, and counts it under `kind`.
    fn skip(&mut self, kind: Skipped, words: &str) {
        let (unit, message) = match kind {
            Skipped::Source => ("command", "Ruby, JavaScript, RPGCode and plugin commands become comments"),
            Skipped::Effect => {
                ("command", "commands for the screen, menus and actors' stats become comments")
            }
            Skipped::Other => ("command", "other commands that Retile does not play become comments"),
            Skipped::Value => {
                ("place", "conditions and values that Retile cannot work out become constants with a comment")
            }
        };
        self.lost.add(self.subject, 1usize, unit, message);
        self.text.comment(&format!("Not converted: {words}"));
    }
}
