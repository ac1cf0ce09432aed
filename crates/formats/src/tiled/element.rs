//! The XML tree in Tiled's terms. Reading takes out of it what the model holds, and writing leaves out defaults.

use super::error::{Fault, Read};
use crate::diagnostic::excerpt;
use crate::reading::Spend;
use crate::xml::{self, Element, Strictness};
use retile_model::{Position, Rgb, Size};
use std::{fmt::Display, str::FromStr};

/// Roughly the bytes that the tree and the model together hold for one element.
const ELEMENT_BYTES: u64 = 400;

pub(super) fn parse(text: &str, spend: Spend) -> Read<Element> {
    // XML asks for this, and it shows in text of several lines.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let accept = |element: &mut Element| {
        let is_indent =
            !["text", "property", "item"].contains(&&*element.tag) && element.text.trim().is_empty();
        if is_indent || !element.children.is_empty() {
            element.text = String::new();
        }
        spend(ELEMENT_BYTES).map_err(|cause| Fault::from(cause).on(element.line))
    };
    Ok(xml::parse(&text, Strictness::Strict, accept)?.0)
}

impl Element {
    pub(super) fn is_empty(&self) -> bool {
        self.attributes.is_empty() && self.children.is_empty() && self.text.is_empty()
    }

    pub(super) fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// Leaves out a value that Tiled assumes anyway.
    pub(super) fn unless<T: Display + PartialEq>(self, name: &str, value: T, assumed: T) -> Self {
        if value == assumed { self } else { self.with(name, value) }
    }

    pub(super) fn switch(self, name: &str, value: bool, assumed: bool) -> Self {
        self.unless(name, u8::from(value), u8::from(assumed))
    }

    pub(super) fn maybe(self, name: &str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |element, value| element.with(name, value))
    }

    pub(super) fn pair(self, [x, y]: [&str; 2], value: Position, assumed: Position) -> Self {
        self.unless(x, value.x(), assumed.x()).unless(y, value.y(), assumed.y())
    }

    pub(super) fn linked(self, name: &'static str, path: &str) -> Self {
        Self { link: Some(Box::new((name, path.to_owned()))), ..self.with(name, path) }
    }

    /// Gives an `<image>` its transparent colour.
    pub(super) fn keyed(self, key: Option<Rgb>) -> Self {
        self.maybe("trans", key.map(|key| key.to_string()[1..].to_owned()))
    }

    /// Adds an element that holds `items`, if there are any.
    pub(super) fn wrapping(self, tag: &str, items: Vec<Self>) -> Self {
        self.holding((!items.is_empty()).then(|| Self::new(tag).holding(items)))
    }

    pub(super) fn take(&mut self, name: &str) -> Option<String> {
        let position = self.attributes.iter().position(|(own, _)| own == name)?;
        Some(self.attributes.remove(position).1)
    }

    /// Takes an attribute only if `read` understands it.
    pub(super) fn take_if<T>(&mut self, name: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        self.get(name).and_then(read).inspect(|_| drop(self.take(name)))
    }

    pub(super) fn take_text(&mut self, name: &str) -> String {
        self.take(name).unwrap_or_default()
    }

    /// Takes and parses an attribute. An empty value counts as absent.
    pub(super) fn take_as<T>(
        &mut self,
        name: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Read<Option<T>> {
        let text = self.take(name).filter(|text| !text.trim().is_empty());
        let wrong = |text: &str| Fault::Wrong(name, excerpt(text, 40)).on(self.line);
        text.map(|text| read(text.trim()).ok_or_else(|| wrong(&text))).transpose()
    }

    pub(super) fn take_number<T: FromStr>(&mut self, name: &'static str) -> Read<Option<T>> {
        self.take_as(name, super::words::number)
    }

    pub(super) fn take_switch(&mut self, name: &'static str, assumed: bool) -> Read<bool> {
        Ok(self.take_number::<i32>(name)?.map_or(assumed, |number| number != 0))
    }

    pub(super) fn take_choice<T: Copy>(
        &mut self,
        name: &'static str,
        choices: &[(T, &str)],
    ) -> Read<Option<T>> {
        self.take_as(name, |text| choices.iter().find(|choice| choice.1 == text).map(|choice| choice.0))
    }

    pub(super) fn take_pair(&mut self, [x, y]: [&'static str; 2], assumed: Position) -> Read<Position> {
        Ok(Position::new(
            self.take_number(x)?.unwrap_or(assumed.x()),
            self.take_number(y)?.unwrap_or(assumed.y()),
        ))
    }

    pub(super) fn take_size(&mut self, names: [&'static str; 2]) -> Read<Size> {
        let [width, height] =
            names.map(|name| self.take_number(name)?.ok_or(Fault::Absent(name).on(self.line)));
        Ok(Size::new(width?, height?))
    }

    pub(super) fn take_child(&mut self, tag: &str) -> Option<Self> {
        Some(self.children.remove(self.children.iter().position(|child| child.tag == tag)?))
    }

    pub(super) fn take_children(&mut self, tags: &[&str]) -> Vec<Self> {
        self.children.extract_if(.., |child| tags.contains(&child.tag.as_str())).collect()
    }
}
