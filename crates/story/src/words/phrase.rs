//! Words of which some lead somewhere.

use retile_model::script::ItemId;
use retile_model::{MapId, ObjectId, Point};
use std::fmt;

/// What a name in a script stands for. Numbers are those of the script's own game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    Switch(u32),
    Variable(u32),
    Item(ItemId),
    Actor(u32),
    Common(u32),
    Map(MapId, Option<Point>),
    Event(MapId, ObjectId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub text: String,
    pub link: Option<Link>,
}

/// It prints as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phrase(pub Vec<Span>);

/// Joins text and phrases into one phrase.
macro_rules! phrase {
    ($($part:expr),+ $(,)?) => {
        $crate::words::Phrase::default()$(.and($part.into()))+
    };
}
pub(crate) use phrase;

impl Phrase {
    pub fn linked(text: String, link: Link) -> Self {
        Self(vec![Span { text, link: Some(link) }])
    }

    pub fn and(mut self, more: Self) -> Self {
        for span in more.0 {
            match self.0.last_mut() {
                Some(last) if last.link.is_none() && span.link.is_none() => last.text.push_str(&span.text),
                _ => self.0.push(span),
            }
        }
        self
    }

    pub fn joined(parts: &mut dyn Iterator<Item = Self>, between: &str) -> Self {
        parts.reduce(|all, part| phrase![all, between, part]).unwrap_or_default()
    }

    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.0.iter().filter_map(|span| span.link)
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(if text.is_empty() { Vec::new() } else { vec![Span { text, link: None }] })
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}
