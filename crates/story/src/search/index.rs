//! All that can be searched for, as one folded text for each map and each database.

use super::folding::{folded, one_line};
use super::{Group, Hit, Target, Thing, map_title};
use crate::Home;
use crate::calls::{Call, calls_of, source_of};
use crate::words::{Link, Words, name_in};
use memchr::memmem::Finder;
use retile_model::script::{Action, Script};
use retile_model::{Document, Map, OrderBy, Shape, Story, pace};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// How many commands are looked at between two pauses.
const STRETCH: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Map,
    Item,
    Switch,
    Variable,
    Actor,
    Common,
    Event,
    Line,
    Offer,
    Code,
}

/// The key and title of each kind, in the order in which they are listed.
const KINDS: [(&str, &str); 10] = [
    ("map", "Maps"),
    ("item", "Items"),
    ("switch", "Switches"),
    ("variable", "Variables"),
    ("actor", "Actors"),
    ("common", "Common events"),
    ("event", "Events and objects"),
    ("line", "Dialogue"),
    ("offer", "Chests, shops and battles"),
    ("script", "Notes and source text"),
];

#[derive(Default)]
struct Part {
    /// The text of each entry, followed by a line break.
    folded: String,
    /// Each entry with the end of its text.
    entries: Vec<(usize, Kind, Hit)>,
    steps: usize,
}

/// It is cheap to clone.
#[derive(Clone, Default)]
pub struct Index {
    stories: Vec<(Arc<Story>, Arc<Part>)>,
    maps: Vec<(Arc<Map>, Arc<Part>)>,
}

impl Index {
    /// The index of a later state of the project, or of another. It shares the parts that have not changed.
    pub async fn updated(&self, document: &Document) -> Self {
        let words = Words::new(document);
        let same_stories =
            self.stories.iter().map(|it| Arc::as_ptr(&it.0)).eq(document.stories.iter().map(Arc::as_ptr));
        let mut new = Self { stories: self.stories.clone(), maps: Vec::new() };
        if !same_stories {
            new.stories.clear();
            for (position, story) in document.stories.iter().enumerate() {
                new.stories.push((story.clone(), Arc::new(Part::of_story(&words, position, story).await)));
            }
        }
        let kept = self.maps.iter().filter(|_| same_stories).map(|(map, part)| (Arc::as_ptr(map), part));
        let kept = FxHashMap::from_iter(kept);
        for (done, map) in document.maps.iter().enumerate() {
            let part = match kept.get(&Arc::as_ptr(map)) {
                Some(&part) => part.clone(),
                None => {
                    pace::pause(done, document.maps.len()).await;
                    Arc::new(Part::of_map(&words.on_map(map), map).await)
                }
            };
            new.maps.push((map.clone(), part));
        }
        new
    }

    /// Finds the words as a phrase or, if that is nowhere, each of them in any order.
    pub fn search(&self, query: &str) -> Vec<Group> {
        let phrase = folded(&one_line(query));
        let mut found = self.find(&[&phrase]);
        let numbered = self.numbered(&phrase, &found);
        found.extend(numbered.iter().map(|(rank, kind, hit)| (*rank, *kind, hit)));
        if found.is_empty() && phrase.contains(' ') {
            let mut words = Vec::from_iter(phrase.split(' '));
            words.order_by(|word| std::cmp::Reverse(word.len()));
            found = self.find(&words);
        }
        let mut groups = KINDS.map(|(key, title)| Group { key, title, hits: Vec::new() });
        // Every script that names an item of Essentials has an entry for it.
        let mut symbols = FxHashSet::default();
        for rank in 0..3 {
            for &(_, kind, hit) in found.iter().filter(|it| it.0 == rank) {
                if !matches!(hit.target, Target::Thing(_, Thing::Symbol(_))) || symbols.insert(&hit.target) {
                    groups[kind as usize].hits.push(hit.clone());
                }
            }
        }
        groups.into_iter().filter(|group| !group.hits.is_empty()).collect()
    }

    /// The entries that hold all the needles, each with its rank: 0 for the whole text, 1 for the start of a word.
    fn find(&self, needles: &[&str]) -> Vec<(u8, Kind, &Hit)> {
        let Some((first, others)) = needles.split_first().filter(|it| !it.0.is_empty()) else {
            return Vec::new();
        };
        let (finder, mut found) = (Finder::new(first), Vec::new());
        for part in self.maps.iter().map(|it| &it.1).chain(self.stories.iter().map(|it| &it.1)) {
            let mut from = 0;
            while let Some(at) = finder.find(&part.folded.as_bytes()[from..]).map(|at| at + from) {
                let position = part.entries.partition_point(|entry| entry.0 <= at);
                let start = position.checked_sub(1).map_or(0, |before| part.entries[before].0);
                let (end, kind, hit) = &part.entries[position];
                let text = &part.folded[start..end - 1];
                if others.iter().all(|word| text.contains(word)) {
                    let is_inside_a_word = part.folded[start..at].ends_with(char::is_alphanumeric);
                    let rank = if text == *first { 0 } else { 1 + u8::from(is_inside_a_word) };
                    found.push((rank, *kind, hit));
                }
                from = *end;
            }
        }
        found
    }

    /// What “switch 12”, “variable 3” or “Map022” stands for, whatever it is called.
    fn numbered(&self, phrase: &str, found: &[(u8, Kind, &Hit)]) -> Vec<(u8, Kind, Hit)> {
        let kind = phrase.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let Ok(number) = phrase[kind.len()..].parse::<u32>() else { return Vec::new() };
        let in_stories = |kind: Kind, thing: Thing, link| {
            let hit = |(position, (story, _)): (usize, &(Arc<Story>, _))| {
                let text = name_in(Some(story), link).into();
                (0, kind, Hit { target: Target::Thing(Some(position), thing.clone()), text })
            };
            Vec::from_iter(self.stories.iter().enumerate().map(hit))
        };
        let mut hits = match kind.trim_end() {
            "switch" => in_stories(Kind::Switch, Thing::Switch(number), Link::Switch(number)),
            "variable" => in_stories(Kind::Variable, Thing::Variable(number), Link::Variable(number)),
            "map" => {
                let maps =
                    self.maps.iter().filter(|(map, _)| number > 0 && map.number.try_into() == Ok(number));
                maps.filter_map(|(_, part)| part.entries.first()).map(|it| (0, it.1, it.2.clone())).collect()
            }
            _ => Vec::new(),
        };
        hits.retain(|new| found.iter().all(|old| old.2.target != new.2.target));
        hits
    }
}

impl Part {
    async fn of_story(words: &Words<'_>, position: usize, story: &Story) -> Self {
        let (mut part, words) = (Self::default(), words.in_story(story));
        for (thing, name) in Thing::all_in(story) {
            let (kind, detail) = match &thing {
                Thing::Switch(_) => (Kind::Switch, ""),
                Thing::Variable(_) => (Kind::Variable, ""),
                Thing::Actor(_) => (Kind::Actor, ""),
                Thing::Item(item) => (Kind::Item, story.items[item].description.trim()),
                _ => (Kind::Common, ""),
            };
            let text =
                if detail.is_empty() { name } else { &format!("{name}: {}", words.codes().plain(detail)) };
            part.add(kind, Target::Thing(Some(position), thing), text);
            part.step().await;
        }
        for (&number, event) in &story.common_events {
            part.add_script(&words, Home::Common { story: position, number }, &event.script).await;
        }
        part
    }

    /// The first entry is the map itself.
    async fn of_map(words: &Words<'_>, map: &Map) -> Self {
        let mut part = Self::default();
        let story = words.document.story_position(map);
        part.add(Kind::Map, Target::Thing(story, Thing::Map(map.id)), &map_title(map));
        for object in map.objects() {
            let target = Target::Script(Home::Object { map: map.id, object: object.id, page: None }, None);
            part.add(Kind::Event, target.clone(), &object.name);
            if let Shape::Text(text) = &object.shape {
                part.add(Kind::Event, target, &text.text);
            }
            for (home, script) in Home::all_of(map.id, object) {
                part.add_script(words, home, script).await;
            }
            part.step().await;
        }
        part
    }

    async fn add_script(&mut self, words: &Words<'_>, home: Home, script: &Script) {
        for (position, command) in script.all().enumerate() {
            self.add_command(words, home, position, &command.action);
            self.step().await;
        }
    }

    fn add_command(&mut self, words: &Words, home: Home, position: usize, action: &Action) {
        let target = || Target::Script(home, Some(position));
        let kind = match action {
            Action::Choose { choices, .. } => {
                return choices
                    .iter()
                    .for_each(|it| self.add(Kind::Line, target(), &words.codes().plain(&it.text)));
            }
            Action::Say(_) => Kind::Line,
            Action::Give { .. } | Action::Shop { .. } | Action::Battle { .. } => Kind::Offer,
            Action::Comment(_) | Action::Code { .. } => Kind::Code,
            _ if source_of(action).is_some() => Kind::Code,
            _ => return,
        };
        self.add(kind, target(), &words.action(action).to_string());
        for call in calls_of(action) {
            for item in call.items() {
                self.add(
                    Kind::Item,
                    Target::Thing(home.story(words.document), Thing::Symbol(item.clone())),
                    item,
                );
            }
            match call {
                Call::Says(text) => self.add(Kind::Line, target(), &words.codes().plain(&text)),
                Call::Switch { .. } | Call::Variable { .. } | Call::Wants(_) => {}
                offer => self.add(Kind::Offer, target(), &offer.to_string()),
            }
        }
    }

    fn add(&mut self, kind: Kind, target: Target, text: &str) {
        let text = one_line(text);
        if !text.is_empty() || kind == Kind::Map {
            self.folded += &folded(&text);
            self.folded.push('\n');
            self.entries.push((self.folded.len(), kind, Hit { target, text: text.into() }));
        }
    }

    async fn step(&mut self) {
        self.steps += 1;
        if self.steps.is_multiple_of(STRETCH) {
            pace::pause(0, 1).await;
        }
    }
}
