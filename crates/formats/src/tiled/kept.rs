//! Keeps the parts of an element that the model does not hold, as a [`Remainder`], to write them back.

use super::element;
use crate::xml::{self, Element};
use retile_model::{OrderBy, Property, Remainder};

/// The child of a kept element that holds Retile's notes on how the file was spelled. It is never exported.
const NOTES: &str = "retile";
/// Attributes that nobody would miss in another format.
const SPELLING: [&str; 7] = ["version", "tiledversion", "compressionlevel", "x", "y", "width", "height"];

pub(super) struct Kept {
    /// The attributes and children that were not read.
    pub rest: Element,
    pub notes: Element,
}

pub(super) fn new_notes() -> Element {
    Element::new(NOTES)
}

impl Kept {
    pub fn into_remainder(self, number: Option<u32>) -> Remainder {
        let Self { rest, notes } = self;
        let says_more = |(name, _): &(String, String)| !SPELLING.contains(&name.as_str());
        let report_as_loss = !rest.children.is_empty() || rest.attributes.iter().any(says_more);
        let is_empty = rest.is_empty() && notes.is_empty();
        let markup = if is_empty { String::new() } else { xml::fragment(&rest.holding([notes])) };
        Remainder { number, markup, report_as_loss }
    }

    pub fn of(remainder: &Remainder) -> Self {
        let parsed = Some(&remainder.markup).filter(|text| !text.is_empty());
        let mut rest = parsed.and_then(|text| element::parse(text, &mut |_| Ok(())).ok()).unwrap_or_default();
        let notes = rest.children.pop_if(|last| last.tag == NOTES).unwrap_or_default();
        Self { rest, notes }
    }

    pub fn number(&self, note: &str) -> Option<u32> {
        self.notes.get(note)?.parse().ok()
    }

    /// Puts the kept attributes and children back into an element that was written from the model.
    pub fn restore(self, mut element: Element) -> Element {
        for (name, value) in self.rest.attributes {
            if name == "version" || element.get(&name).is_none() {
                element.set(&name, value);
            }
        }
        // Tiled wants its settings before the tiles and layers.
        element.children.splice(0..0, self.rest.children);
        element
    }
}

/// The remainder of an element that needs no notes.
pub(super) fn remainder(rest: Element, number: Option<u32>) -> Remainder {
    Kept { rest, notes: new_notes() }.into_remainder(number)
}

/// Whether a map or a tileset was read from one of Tiled's files.
pub(super) fn is_from_tiled(remainder: &Remainder) -> bool {
    !remainder.markup.is_empty()
}

/// Notes the order of a file's tiles or properties, where the model does not keep it.
pub(super) fn note_order(notes: &mut Element, names: impl Iterator<Item = String>) {
    notes
        .children
        .push(Element::new("order").holding(names.map(|name| Element::new("of").with("name", name))));
}

pub(super) fn noted_order(notes: &Element) -> impl Iterator<Item = &str> {
    notes.child("order").into_iter().flat_map(|order| &order.children).filter_map(|entry| entry.get("name"))
}

/// Puts properties back into the order of their file. New ones come last.
pub(super) fn sort_as_noted(properties: &mut [Property], notes: &Element) {
    properties.order_by(|it| noted_order(notes).position(|name| name == it.name).unwrap_or(usize::MAX));
}

/// The path of the template that an object is an instance of.
pub(crate) fn template_of(object: &retile_model::Object) -> Option<String> {
    Kept::of(&object.remainder).notes.take("template")
}
