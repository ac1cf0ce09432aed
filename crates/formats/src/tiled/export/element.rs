//! One tree that prints as Tiled's XML or as its JSON.

use crate::xml::{is_allowed, push_attribute};
use retile_model::{Property, Value};
use std::collections::BTreeSet;
use std::fmt::{Display, Write};

#[derive(Clone)]
enum Field {
    Text(String),
    /// As XML spells it, and as JSON does.
    Raw(String, String),
    Child(Element),
    /// Whether XML wraps the items in an element of the field's name.
    List(bool, Vec<Element>),
    /// A child as finished XML, and as the JSON field's value.
    Verbatim(String, String),
    /// A layer's cells, as comma-separated lines.
    Cells(String),
}

#[derive(Clone)]
pub(super) struct Element {
    tag: &'static str,
    /// Each with its name in XML and in JSON. An empty name leaves it out of that form.
    fields: Vec<(&'static str, &'static str, Field)>,
}

impl Element {
    pub fn new(tag: &'static str) -> Self {
        Self { tag, fields: Vec::new() }
    }

    fn with(mut self, name: &'static str, field: Field) -> Self {
        self.fields.push((name, name, field));
        self
    }

    /// Gives the last field other names in XML and in JSON.
    pub fn named(mut self, xml: &'static str, json: &'static str) -> Self {
        if let Some(last) = self.fields.last_mut() {
            (last.0, last.1) = (xml, json);
        }
        self
    }

    pub fn text(self, name: &'static str, value: impl ToString) -> Self {
        self.with(name, Field::Text(value.to_string()))
    }

    pub fn raw(self, name: &'static str, xml: &dyn Display, json: &dyn Display) -> Self {
        self.with(name, Field::Raw(xml.to_string(), json.to_string()))
    }

    pub fn number(self, name: &'static str, value: impl Display) -> Self {
        self.raw(name, &value, &value)
    }

    pub fn switch(self, name: &'static str, value: bool) -> Self {
        self.raw(name, &u8::from(value), &value)
    }

    /// The `type` by which JSON tells elements apart.
    pub fn typed(self, kind: &str) -> Self {
        self.text("type", kind).named("", "type")
    }

    pub fn child(self, child: Self) -> Self {
        self.with(child.tag, Field::Child(child))
    }

    pub fn list(self, name: &'static str, items: Vec<Self>) -> Self {
        self.with(name, Field::List(false, items))
    }

    /// A list that XML wraps, and that both forms leave out when it is empty.
    pub fn wrapped(self, name: &'static str, items: Vec<Self>) -> Self {
        if items.is_empty() { self } else { self.with(name, Field::List(true, items)) }
    }

    pub fn verbatim(self, name: &'static str, xml: String, json: String) -> Self {
        self.with(name, Field::Verbatim(xml, json))
    }

    pub fn cells(self, lines: String) -> Self {
        self.with("data", Field::Cells(lines))
    }

    /// Tiled keeps one value a name, so a repeated name gets a number.
    pub fn properties(self, properties: &[Property]) -> Self {
        let mut names = BTreeSet::new();
        let property = |Property { name, value }: &Property| {
            let element = Self::new("property").text("name", distinct(name, &mut names));
            match value {
                Value::Bool(_) => element.text("type", "bool").number("value", value),
                Value::Integer(n) if i32::try_from(*n).is_ok() => {
                    element.text("type", "int").number("value", n)
                }
                Value::Real(_) => element.text("type", "float").number("value", value),
                Value::Colour(_) => element.text("type", "color").text("value", value),
                Value::File(_) => element.text("type", "file").text("value", value),
                Value::Integer(_) | Value::Text(_) => element.typed("string").text("value", value),
            }
        };
        self.wrapped("properties", properties.iter().map(property).collect())
    }

    /// Whether some text has control characters, which XML gets as U+FFFD.
    pub fn is_spoiled_by_xml(&self) -> bool {
        self.fields.iter().any(|(_, _, field)| match field {
            Field::Text(text) => !text.chars().all(is_allowed),
            Field::Child(child) => child.is_spoiled_by_xml(),
            Field::List(_, items) => items.iter().any(Self::is_spoiled_by_xml),
            _ => false,
        })
    }

    pub fn xml(&self) -> String {
        let mut out = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
        self.write_xml(&mut out, 0);
        out
    }

    fn write_xml(&self, out: &mut String, depth: usize) {
        let fields = || self.fields.iter().filter(|field| !field.0.is_empty());
        let _ = write!(out, "{:depth$}<{}", "", self.tag);
        for (name, _, field) in fields() {
            let (Field::Text(value) | Field::Raw(value, _)) = field else { continue };
            push_attribute(out, name, value);
        }
        out.push_str(">\n");
        let empty = out.len();
        for (name, _, field) in fields() {
            let _ = match field {
                Field::Text(_) | Field::Raw(..) => continue,
                Field::Child(child) => {
                    child.write_xml(out, depth + 1);
                    continue;
                }
                Field::List(false, items) => {
                    items.iter().for_each(|item| item.write_xml(out, depth + 1));
                    continue;
                }
                Field::List(true, items) => {
                    let _ = writeln!(out, "{:depth$} <{name}>", "");
                    items.iter().for_each(|item| item.write_xml(out, depth + 2));
                    writeln!(out, "{:depth$} </{name}>", "")
                }
                Field::Verbatim(xml, _) => writeln!(out, "{:depth$} {xml}", ""),
                Field::Cells(lines) => {
                    writeln!(out, "{:depth$} <data encoding=\"csv\">\n{lines}\n</data>", "")
                }
            };
        }
        if out.len() == empty {
            out.replace_range(empty - 2.., "/>\n");
        } else {
            let _ = writeln!(out, "{:depth$}</{}>", "", self.tag);
        }
    }

    pub fn json(&self) -> String {
        let mut out = String::new();
        self.write_json(&mut out);
        out + "\n"
    }

    fn write_json(&self, out: &mut String) {
        out.push('{');
        for (index, (_, name, field)) in self.fields.iter().filter(|field| !field.1.is_empty()).enumerate() {
            let _ = write!(out, "{}\"{name}\":", if index > 0 { "," } else { "" });
            match field {
                Field::Text(text) => out.push_str(&serde_json::to_string(text).unwrap_or_default()),
                Field::Raw(_, json) | Field::Verbatim(_, json) => out.push_str(json),
                Field::Child(child) => child.write_json(out),
                Field::Cells(lines) => drop(write!(out, "[\n{lines}]")),
                Field::List(_, items) => {
                    out.push('[');
                    for (index, item) in items.iter().enumerate() {
                        out.push_str(if index > 0 { "," } else { "" });
                        out.push_str(if item.fields.len() > 4 { "\n" } else { "" });
                        item.write_json(out);
                    }
                    out.push(']');
                }
            }
        }
        out.push('}');
    }
}

/// `name`, with a number if it is taken.
pub(super) fn distinct(name: &str, taken: &mut BTreeSet<String>) -> String {
    let numbered = (2..).map(|copy| format!("{name} {copy}"));
    std::iter::once(name.to_owned())
        .chain(numbered)
        .find(|name| taken.insert(name.clone()))
        .unwrap_or_default()
}
