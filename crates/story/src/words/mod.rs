//! Scripts in plain words.

mod actions;
mod effects;
mod outline;
mod phrase;
mod routes;
mod values;

pub use actions::language_name;
pub use outline::{Part, Row, outline};
pub(crate) use phrase::phrase;
pub use phrase::{Link, Phrase, Span};

use crate::text::Codes;
use retile_model::paths::stem;
use retile_model::script::{ItemId, ItemKind, Who};
use retile_model::{CommonEvent, Document, Map, MapLink, Object, ObjectId, Page, Point, Story, Trigger};
use std::rc::Rc;

/// It gives a position rather than a reference, so that words for a long borrow also serve a shorter one.
type MapFinder<'a> = dyn Fn(&MapLink) -> Option<usize> + 'a;

/// Puts the scripts of one map, or a game's common events, into words. Make one with [`Words::new`], and take those
/// for many maps from it.
#[derive(Clone)]
pub struct Words<'a> {
    pub document: &'a Document,
    pub story: Option<&'a Story>,
    pub map: Option<&'a Map>,
    finder: Rc<MapFinder<'a>>,
}

impl<'a> Words<'a> {
    pub fn new(document: &'a Document) -> Self {
        let (find, ids) = (document.map_finder(), document.maps.iter().map(|map| map.id));
        let positions = rustc_hash::FxHashMap::from_iter(ids.zip(0_usize..));
        let finder = Rc::new(move |link: &MapLink| positions.get(&find(link)?.id).copied());
        Self { document, story: None, map: None, finder }
    }

    pub fn on_map(&self, map: &'a Map) -> Self {
        Self { story: self.document.story_of(map), map: Some(map), ..self.clone() }
    }

    /// For common events, which belong to no map.
    pub fn in_story(&self, story: &'a Story) -> Self {
        Self { story: Some(story), map: None, ..self.clone() }
    }

    /// Reads the codes in messages, with the names of a new game, and variables by their names.
    pub fn codes(&self) -> Codes<'a> {
        Codes::new(self.story, None)
    }

    pub fn find_map(&self, link: &MapLink) -> Option<&'a Map> {
        Some(&self.document.maps[(self.finder)(link)?])
    }

    pub fn switch(&self, number: u32) -> Phrase {
        self.link(Link::Switch(number))
    }

    pub fn variable(&self, number: u32) -> Phrase {
        self.link(Link::Variable(number))
    }

    pub fn item(&self, item: ItemId) -> Phrase {
        self.link(Link::Item(item))
    }

    pub fn actor(&self, number: u32) -> Phrase {
        self.link(Link::Actor(number))
    }

    pub fn link(&self, link: Link) -> Phrase {
        Phrase::linked(self.name(link), link)
    }

    /// A thing's name, or its kind and number where it has none.
    pub fn name(&self, link: Link) -> String {
        match link {
            Link::Map(map, cell) => {
                let name = self.document.map(map).map_or("a deleted map", |map| &map.name);
                name.to_owned() + &cell.map(cell_after_name).unwrap_or_default()
            }
            Link::Event(map, id) => {
                let map = self.map.filter(|it| it.id == map).or_else(|| self.document.map(map));
                map.and_then(|map| map.object(id)).map_or_else(|| format!("Event {}", id.get()), object_name)
            }
            _ => name_in(self.story, link),
        }
    }

    /// “Harbour (9, 13)”. A map that is not open goes by its file's name, and is no link.
    pub fn place(&self, link: &MapLink, cell: Point) -> Phrase {
        let at = cell_after_name(cell);
        match (self.find_map(link), link) {
            (Some(map), _) => Phrase::linked(map.name.clone() + &at, Link::Map(map.id, Some(cell))),
            (None, MapLink::Map(_)) => phrase!["a deleted map", at],
            (None, MapLink::File { path, number }) if path.is_empty() => format!("map {number}{at}").into(),
            (None, MapLink::File { path, .. }) => phrase![stem(path), at],
        }
    }

    pub fn who(&self, who: Who) -> Phrase {
        match (who, self.map) {
            (Who::Player, _) => "the player".into(),
            (Who::This, _) => "this event".into(),
            (Who::Vehicle(number), _) => {
                ["the boat", "the ship", "the airship"][usize::from(number).min(2)].into()
            }
            (Who::Event(id), Some(map)) if map.object(ObjectId::new(id)).is_some() => {
                self.link(Link::Event(map.id, ObjectId::new(id)))
            }
            (Who::Event(id), _) => format!("event {id}").into(),
        }
    }

    /// What starts a page and how its event moves: “Action key · Wanders about”.
    pub fn behaviour(&self, page: &Page) -> Phrase {
        let parts = [Some(trigger_name(page.trigger).into()), self.movement(&page.movement)];
        Phrase::joined(&mut parts.into_iter().flatten(), " · ")
    }

    /// What starts a common event.
    pub fn start(&self, event: &CommonEvent) -> Phrase {
        match (event.trigger, event.switch) {
            (None, _) => "Runs when it is called".into(),
            (Some(trigger), None) => trigger_name(trigger).into(),
            (Some(trigger), Some(switch)) => {
                phrase![trigger_name(trigger), " while ", self.switch(switch), " is on"]
            }
        }
    }

    /// The price of an item in the database.
    pub fn price(&self, item: ItemId) -> Option<u32> {
        Some(self.story?.items.get(&item)?.price)
    }

    /// What the game calls its money.
    pub fn currency(&self) -> &'a str {
        self.story.map(|story| story.currency.trim()).filter(|it| !it.is_empty()).unwrap_or("gold")
    }
}

/// What starts a script.
pub fn trigger_name(trigger: Trigger) -> &'static str {
    match trigger {
        Trigger::ActionKey => "Action key",
        Trigger::PlayerTouch => "Player touch",
        Trigger::EventTouch => "Event touch",
        Trigger::Autorun => "Starts by itself",
        Trigger::Parallel => "Runs in parallel",
    }
}

/// The name of something in a game's database.
pub(crate) fn name_in(story: Option<&Story>, link: Link) -> String {
    match link {
        Link::Switch(n) => name_or(story.and_then(|it| it.switches.get(&n)), "Switch", n),
        Link::Variable(n) => name_or(story.and_then(|it| it.variables.get(&n)), "Variable", n),
        Link::Actor(n) => name_or(story.and_then(|it| Some(&it.actors.get(&n)?.name)), "Actor", n),
        Link::Common(n) => {
            name_or(story.and_then(|it| Some(&it.common_events.get(&n)?.name)), "Common event", n)
        }
        Link::Item(item) => {
            name_or(story.and_then(|it| Some(&it.items.get(&item)?.name)), kind_name(item.kind), item.number)
        }
        Link::Map(..) | Link::Event(..) => String::new(),
    }
}

pub fn object_name(object: &Object) -> String {
    name_or(Some(&object.name), if object.event.is_some() { "Event" } else { "Object" }, object.id.get())
}

pub fn kind_name(kind: ItemKind) -> &'static str {
    match kind {
        ItemKind::Item => "Item",
        ItemKind::Weapon => "Weapon",
        ItemKind::Armour => "Armour",
    }
}

fn name_or(name: Option<&String>, kind: &str, number: u32) -> String {
    let name = name.map(|name| name.trim()).filter(|name| !name.is_empty());
    name.map_or_else(|| format!("{kind} {number}"), str::to_owned)
}

fn cell_after_name(cell: Point) -> String {
    format!(" ({}, {})", cell.x, cell.y)
}

fn seconds(milliseconds: u32) -> String {
    format!("{} s", (f64::from(milliseconds) / 10.0).round() / 100.0)
}

fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

fn and_wait(waits: bool) -> &'static str {
    if waits { ", and wait" } else { "" }
}
