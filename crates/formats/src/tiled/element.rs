//! A file of Tiled's as a tree, in the terms of its XML. Reading takes out of it what the model holds.

use super::error::{Fault, Read};
use crate::diagnostic::excerpt;
use retile_model::{Position, Size};
use std::{fmt::Display, str::FromStr};

#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// 0 where it is not known.
    pub line: usize,
    /// An attribute that names another file of an export, with that file's path in the export.
    pub link: Option<(&'static str, String)>,
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.to_owned(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.attributes.is_empty() && self.children.is_empty() && self.text.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn set(&mut self, name: &str, value: impl Display) {
        match self.attributes.iter_mut().find(|(own, _)| own == name) {
            Some((_, old)) => *old = value.to_string(),
            None => self.attributes.push((name.to_owned(), value.to_string())),
        }
    }

    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.set(name, value);
        self
    }

    /// Leaves out a value that Tiled assumes anyway.
    pub fn unless<T: Display + PartialEq>(self, name: &str, value: T, assumed: T) -> Self {
        if value == assumed { self } else { self.with(name, value) }
    }

    pub fn switch(self, name: &str, value: bool, assumed: bool) -> Self {
        self.unless(name, u8::from(value), u8::from(assumed))
    }

    pub fn maybe(self, name: &str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |element, value| element.with(name, value))
    }

    pub fn pair(self, [x, y]: [&str; 2], value: Position, assumed: Position) -> Self {
        self.unless(x, value.x(), assumed.x()).unless(y, value.y(), assumed.y())
    }

    pub fn linked(self, name: &'static str, path: &str) -> Self {
        Self { link: Some((name, path.to_owned())), ..self.with(name, path) }
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Adds an element that holds `items`, if there are any.
    pub fn wrapping(self, tag: &str, items: Vec<Self>) -> Self {
        self.holding((!items.is_empty()).then(|| Self::new(tag).holding(items)))
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let position = self.attributes.iter().position(|(own, _)| own == name)?;
        Some(self.attributes.remove(position).1)
    }

    pub fn take_text(&mut self, name: &str) -> String {
        self.take(name).unwrap_or_default()
    }

    /// An empty value counts as none.
    pub fn take_as<T>(&mut self, name: &'static str, read: impl Fn(&str) -> Option<T>) -> Read<Option<T>> {
        let text = self.take(name).filter(|text| !text.trim().is_empty());
        let wrong = |text: &str| Fault::Wrong(name, excerpt(text, 40)).on(self.line);
        text.map(|text| read(text.trim()).ok_or_else(|| wrong(&text))).transpose()
    }

    pub fn take_number<T: FromStr>(&mut self, name: &'static str) -> Read<Option<T>> {
        self.take_as(name, |text| text.parse().ok())
    }

    pub fn take_switch(&mut self, name: &'static str, assumed: bool) -> Read<bool> {
        Ok(self.take_number::<i32>(name)?.map_or(assumed, |number| number != 0))
    }

    pub fn take_choice<T: Copy>(&mut self, name: &'static str, choices: &[(T, &str)]) -> Read<Option<T>> {
        self.take_as(name, |text| choices.iter().find(|choice| choice.1 == text).map(|choice| choice.0))
    }

    pub fn take_pair(&mut self, [x, y]: [&'static str; 2], assumed: Position) -> Read<Position> {
        Ok(Position::new(
            self.take_number(x)?.unwrap_or(assumed.x()),
            self.take_number(y)?.unwrap_or(assumed.y()),
        ))
    }

    pub fn take_size(&mut self, names: [&'static str; 2]) -> Read<Size> {
        let [width, height] =
            names.map(|name| self.take_number(name)?.ok_or(Fault::Absent(name).on(self.line)));
        Ok(Size::new(width?, height?))
    }

    pub fn take_child(&mut self, tag: &str) -> Option<Self> {
        Some(self.children.remove(self.children.iter().position(|child| child.tag == tag)?))
    }

    pub fn take_children(&mut self, tags: &[&str]) -> Vec<Self> {
        self.children.extract_if(.., |child| tags.contains(&child.tag.as_str())).collect()
    }
}
