//! Reads and writes typed properties.

use super::error::{Fault, Read};
use super::words::{colour, distinct, number};
use crate::xml::Element;
use retile_model::{ObjectId, Property, Value, limits};
use std::collections::BTreeSet;

pub(super) fn take(owner: &mut Element) -> Read<Vec<Property>> {
    take_members(owner, 0)
}

fn take_members(owner: &mut Element, depth: usize) -> Read<Vec<Property>> {
    let lists = owner.take_children(&["properties"]);
    lists.into_iter().flat_map(|list| list.children).map(|element| read(element, depth)).collect()
}

pub(super) fn read(mut element: Element, depth: usize) -> Read<Property> {
    if depth > limits::PROPERTY_DEPTH {
        return Err(Fault::DeepProperties.on(element.line));
    }
    let text = element.take("value").unwrap_or_else(|| std::mem::take(&mut element.text));
    let digits = if text.trim().is_empty() { "0" } else { text.trim() };
    let value = match element.take_text("type").as_str() {
        "bool" => Some(Value::Bool(!["0", "false"].contains(&digits))),
        // Tiled 1.12 writes this name of Qt's for the default of an enum that it has read from a project.
        "int" | "qlonglong" => number(digits).map(Value::Integer),
        "float" => digits.parse().ok().filter(|it: &f64| it.is_finite()).map(|it| Value::Number(it.into())),
        "color" => Some(Value::Colour(colour(&text))),
        "file" => Some(Value::File(text.clone())),
        "object" => number(digits).map(|id: u32| Value::Object((id > 0).then(|| ObjectId::new(id)))),
        "class" => Some(Value::Class(take_members(&mut element, depth + 1)?)),
        "list" => {
            let items = element.take_children(&["item"]).into_iter().map(|item| read(item, depth + 1));
            Some(Value::List(items.collect::<Read<_>>()?))
        }
        _ => None,
    };
    // A value that is not of its type stays as the text that it is.
    let mut property = Property::new(element.take_text("name"), value.unwrap_or(Value::Text(text)));
    property.type_name = element.take_text("propertytype");
    Ok(property)
}

impl Element {
    /// Tiled keeps one value a name, so a repeated name gets a number.
    pub(super) fn properties(self, properties: &[Property]) -> Self {
        let mut names = BTreeSet::new();
        let named =
            |it: &Property| write(Self::new("property").with("name", distinct(&it.name, &mut names)), it);
        self.wrapping("properties", properties.iter().map(named).collect())
    }
}

pub(super) fn write(element: Element, property: &Property) -> Element {
    let kind = match &property.value {
        Value::Bool(_) => "bool",
        // Tiled's whole numbers have 32 bits.
        Value::Integer(whole) if i32::try_from(*whole).is_ok() => "int",
        Value::Integer(_) | Value::Text(_) => "string",
        Value::Number(_) => "float",
        Value::Colour(_) => "color",
        Value::File(_) => "file",
        Value::Object(_) => "object",
        Value::Class(_) => "class",
        Value::List(_) => "list",
    };
    let element =
        element.unless("type", kind, "string").unless("propertytype", property.type_name.as_str(), "");
    match &property.value {
        Value::Class(members) => element.properties(members),
        Value::List(items) => element.holding(items.iter().map(|item| write(Element::new("item"), item))),
        value => element.with("value", value),
    }
}
