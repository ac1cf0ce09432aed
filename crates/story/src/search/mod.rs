//! Searching a game's text, and listing where its switches, variables and items are used.

mod folding;
mod index;
mod uses;

pub use folding::excerpt;
pub use index::Index;
pub use uses::where_used;

use crate::words::{Link, kind_name, name_in};
use crate::{Home, Whereabouts};
use retile_model::paths::stem;
use retile_model::script::ItemId;
use retile_model::{Document, MapId, Story};
use std::sync::Arc;

/// Something that scripts use.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    Switch(u32),
    Variable(u32),
    Item(ItemId),
    /// An item of Pokémon Essentials.
    Symbol(String),
    Actor(u32),
    Common(u32),
    Map(MapId),
}

/// Where a hit leads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The position of its game in [`Document::stories`], and the thing.
    Thing(Option<usize>, Thing),
    /// A command of a script, or with `None` the event or page itself.
    Script(Home, Option<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hit {
    pub target: Target,
    /// One line, as the player reads it.
    pub text: Arc<str>,
}

/// Hits of one kind, or uses in one role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// One word for programs, which never changes.
    pub key: &'static str,
    pub title: &'static str,
    pub hits: Vec<Hit>,
}

impl Thing {
    /// `None` for an event, which scripts only move.
    pub fn of(link: Link) -> Option<Self> {
        Some(match link {
            Link::Switch(number) => Self::Switch(number),
            Link::Variable(number) => Self::Variable(number),
            Link::Item(item) => Self::Item(item),
            Link::Actor(number) => Self::Actor(number),
            Link::Common(number) => Self::Common(number),
            Link::Map(map, _) => Self::Map(map),
            Link::Event(..) => return None,
        })
    }

    pub fn name(&self, document: &Document, story: Option<usize>) -> String {
        let link = match *self {
            Self::Switch(number) => Link::Switch(number),
            Self::Variable(number) => Link::Variable(number),
            Self::Item(item) => Link::Item(item),
            Self::Actor(number) => Link::Actor(number),
            Self::Common(number) => Link::Common(number),
            Self::Symbol(ref symbol) => return symbol.clone(),
            Self::Map(map) => return document.map(map).map_or("A deleted map", |map| &map.name).to_owned(),
        };
        name_in(story_at(document, story), link)
    }

    /// Its kind and number, such as “Switch 12”.
    pub fn label(&self, document: &Document) -> String {
        match self {
            Self::Item(item) => format!("{} {}", kind_name(item.kind), item.number),
            Self::Symbol(_) => "Item in script calls".to_owned(),
            Self::Map(map) => {
                document.map(*map).map(|map| format!("Map of {} cells", map.size)).unwrap_or_default()
            }
            _ => self.name(document, None),
        }
    }

    /// Everything in a game's database that has a name.
    pub fn all_in(story: &Story) -> impl Iterator<Item = (Self, &str)> {
        let switches = story.switches.iter().map(|(&number, name)| (Self::Switch(number), name));
        let variables = story.variables.iter().map(|(&number, name)| (Self::Variable(number), name));
        let items = story.items.iter().map(|(&id, item)| (Self::Item(id), &item.name));
        let actors = story.actors.iter().map(|(&number, actor)| (Self::Actor(number), &actor.name));
        let common = story.common_events.iter().map(|(&number, event)| (Self::Common(number), &event.name));
        let all = switches.chain(variables).chain(items).chain(actors).chain(common);
        all.map(|(thing, name)| (thing, name.trim())).filter(|(_, name)| !name.is_empty())
    }
}

impl Target {
    /// Says where it is, or what it is.
    pub fn label(&self, document: &Document) -> String {
        match self {
            Self::Thing(story, thing) => match story_at(document, *story)
                .filter(|_| document.stories.len() > 1)
            {
                Some(game) if game.title.is_empty() => format!("{} · {}", thing.label(document), game.folder),
                Some(game) => format!("{} · {}", thing.label(document), game.title),
                None => thing.label(document),
            },
            Self::Script(home, _) => {
                Whereabouts::of(document, *home).map(|it| it.to_string()).unwrap_or_default()
            }
        }
    }
}

fn story_at(document: &Document, position: Option<usize>) -> Option<&Story> {
    document.stories.get(position?).map(Arc::as_ref)
}

/// A map's name, with its file's where that is another: “Harbour (Map022)”.
pub fn map_title(map: &retile_model::Map) -> String {
    match stem(&map.path) {
        stem if stem.is_empty() || stem == map.name => map.name.clone(),
        stem => format!("{} ({stem})", map.name),
    }
}

/// Whether two names differ in no more than letter case, accents and punctuation, as `POKEBALL` and “Poké Ball” do.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let letters = |name| folding::folded(name).replace(|letter: char| !letter.is_alphanumeric(), "");
    one == other || Some(letters(one)).filter(|it| !it.is_empty()) == Some(letters(other))
}
