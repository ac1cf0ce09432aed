//! Where scripts live.

use crate::words::{Link, Words};
use retile_model::script::{Action, Script};
use retile_model::{Document, Layout, Map, MapId, Object, ObjectId, Point, world};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    /// A page of an object's event, from 0, or with `None` the object's own script.
    Object { map: MapId, object: ObjectId, page: Option<usize> },
    /// `story` is a position in [`Document::stories`].
    Common { story: usize, number: u32 },
}

/// A command, by its position in [`Script::all`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub home: Home,
    pub command: usize,
}

impl Home {
    /// The scripts of an object: its pages, and then its own, which may be empty.
    pub fn all_of(map: MapId, object: &Object) -> impl Iterator<Item = (Self, &Script)> {
        let pages = object.event.iter().flat_map(|event| event.pages.iter().enumerate());
        let scripts =
            pages.map(|(position, page)| (Some(position), &page.script)).chain([(None, &object.script)]);
        scripts.map(move |(page, script)| (Self::Object { map, object: object.id, page }, script))
    }

    pub fn script(self, document: &Document) -> Option<&Script> {
        match self {
            Self::Object { map, object, page: _ } => {
                Self::all_of(map, document.map(map)?.object(object)?).find(|it| it.0 == self).map(|it| it.1)
            }
            Self::Common { story, number } => {
                Some(&document.stories.get(story)?.common_events.get(&number)?.script)
            }
        }
    }

    /// The position of its game's story.
    pub fn story(self, document: &Document) -> Option<usize> {
        match self {
            Self::Object { map, .. } => document.story_position(document.map(map)?),
            Self::Common { story, .. } => Some(story),
        }
    }
}

impl Address {
    pub fn action(self, document: &Document) -> Option<&Action> {
        Some(&self.home.script(document)?.all().nth(self.command)?.action)
    }
}

/// A home as people name it.
#[derive(Clone, Debug, Default)]
pub struct Whereabouts<'a> {
    pub map: Option<&'a Map>,
    /// The id of the object, or the number of the common event.
    pub number: u32,
    pub name: String,
    /// From 1.
    pub page: Option<usize>,
    pub cell: Option<Point>,
}

impl<'a> Whereabouts<'a> {
    pub fn of_object(map: &'a Map, object: &Object, page: Option<usize>) -> Self {
        Self {
            map: Some(map),
            number: object.id.get(),
            name: crate::words::object_name(object),
            page: page.map(|page| page + 1),
            cell: Some(world::cell_of(Layout::new(map), object)),
        }
    }

    /// `None` once it is deleted.
    pub fn of(document: &'a Document, home: Home) -> Option<Self> {
        Some(match home {
            Home::Object { map, object, page } => {
                let map = document.map(map)?;
                Self::of_object(map, map.object(object)?, page)
            }
            Home::Common { story, number } => {
                let name = crate::words::name_in(Some(document.stories.get(story)?), Link::Common(number));
                Self { number, name, ..Self::default() }
            }
        })
    }
}

/// “Harbour (9, 13) · Guard, page 2”.
impl std::fmt::Display for Whereabouts<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.map.zip(self.cell) {
            Some((map, cell)) => write!(f, "{} ({}, {}) · {}", map.name, cell.x, cell.y, self.name)?,
            None => write!(f, "Common event {} · {}", self.number, self.name)?,
        }
        self.page.filter(|page| *page > 1).map_or(Ok(()), |page| write!(f, ", page {page}"))
    }
}

impl Words<'_> {
    pub fn at(&self, home: Home) -> Self {
        let words = match home {
            Home::Object { map, .. } => self.document.map(map).map(|map| self.on_map(map)),
            Home::Common { story, .. } => self.document.stories.get(story).map(|story| self.in_story(story)),
        };
        words.unwrap_or_else(|| self.clone())
    }
}
