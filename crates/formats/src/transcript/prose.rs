//! Scripts as indented text. Lines and choices stand as the game has them, with their codes.

use retile_model::script::{Action, Script};
use retile_model::{Map, Object, Shape, Story};
use retile_story::Whereabouts;
use retile_story::search::map_title;
use retile_story::words::{Link, Part, Words, outline};

#[derive(Default)]
struct Text(String);

pub(super) fn of_map(words: &Words, map: &Map) -> String {
    let mut text = Text::default();
    text.heading(&map_title(map), "=");
    let has_words = |it: &&Object| {
        it.scripts().any(|script| !script.is_empty())
            || !it.exits.is_empty()
            || matches!(it.shape, Shape::Text(_))
    };
    let mut objects = map.objects().filter(has_words).peekable();
    if objects.peek().is_none() {
        text.add(0, "", "\nNothing on this map has a script.");
    }
    for object in objects {
        let Whereabouts { number, name, cell, .. } = Whereabouts::of_object(map, object, None);
        let (kind, cell) = (object.kind.name(), cell.unwrap_or_default());
        text.heading(&format!("{name}, {kind} {number} at ({}, {})", cell.x, cell.y), "-");
        if let Shape::Text(label) = &object.shape {
            text.add(1, "| ", &label.text);
        }
        for (page, number) in object.event.iter().flat_map(|event| &event.pages).zip(1..) {
            let conditions = words.conditions(&page.conditions).to_string();
            let when = if conditions.is_empty() { "" } else { ", when " };
            text.add(0, "", &format!("Page {number}{when}{conditions} · {}", words.behaviour(page)));
            text.script(words, &page.script);
        }
        text.script(words, &object.script);
        for exit in object.exits.iter().filter(|exit| exit.scripted.is_none()) {
            text.add(1, "", &format!("Go to {}", words.place(&exit.map, exit.cell)));
        }
    }
    text.0
}

pub(super) fn of_common_events(words: &Words, story: &Story) -> String {
    let mut text = Text::default();
    let of = if story.title.is_empty() { "" } else { " of " };
    text.heading(&format!("Common events{of}{}", story.title), "=");
    for (&number, event) in story.common_events.iter().filter(|(_, event)| !event.script.is_empty()) {
        text.heading(&format!("{}, common event {number}", words.name(Link::Common(number))), "-");
        text.add(0, "", &words.start(event).to_string());
        text.script(words, &event.script);
    }
    text.0
}

impl Text {
    fn heading(&mut self, title: &str, rule: &str) {
        let gap = if self.0.is_empty() { "" } else { "\n" };
        self.add(0, "", &format!("{gap}{title}\n{}", rule.repeat(title.chars().count().min(100))));
    }

    fn add(&mut self, depth: usize, margin: &str, lines: &str) {
        for line in lines.split('\n') {
            self.0.extend([&"    ".repeat(depth), margin, line.trim_end_matches('\r'), "\n"]);
        }
    }

    fn script(&mut self, words: &Words, script: &Script) {
        for row in outline(script) {
            let depth = row.depth + 1;
            match (row.action, row.part) {
                (Action::Say(message), _) => {
                    let speaker = if message.speaker.is_empty() { "Say" } else { &message.speaker };
                    self.add(depth, "", &format!("{speaker}:"));
                    self.add(depth, "| ", &message.lines.join("\n"));
                }
                (_, Part::Choice(_)) => {
                    let cancel = if row.is_taken_by_cancel() { " (also on cancel)" } else { "" };
                    self.add(depth, "> ", &format!("{}{cancel}", row.choice().unwrap_or_default()));
                }
                _ => self.add(depth, "", &words.row(&row).to_string().replace('\n', "\n  ")),
            }
        }
    }
}
