//! Typed properties, read and written.

use super::element::Element;
use super::error::{Fault, Read};
use super::words::{colour, colour_text, distinct};
use retile_model::scene::ObjectId;
use retile_model::{TypedProperty, TypedValue, limits};
use std::collections::BTreeSet;

pub(super) fn take(owner: &mut Element) -> Read<Vec<TypedProperty>> {
    take_members(owner, 1)
}

fn take_members(owner: &mut Element, depth: usize) -> Read<Vec<TypedProperty>> {
    let lists = owner.take_children(&["properties"]);
    lists.into_iter().flat_map(|list| list.children).map(|element| read(element, depth)).collect()
}

fn read(mut element: Element, depth: usize) -> Read<TypedProperty> {
    if depth > limits::PROPERTY_DEPTH {
        return Err(Fault::DeepProperties.on(element.line));
    }
    let text = element.take("value").unwrap_or_else(|| std::mem::take(&mut element.text));
    let digits = if text.trim().is_empty() { "0" } else { text.trim() };
    let value = match element.take_text("type").as_str() {
        "bool" => Some(TypedValue::Bool(!["0", "false"].contains(&digits))),
        "int" => digits.parse().ok().map(TypedValue::Integer),
        "float" => {
            digits.parse().ok().filter(|it: &f64| it.is_finite()).map(|it| TypedValue::Number(it.into()))
        }
        "color" => Some(TypedValue::Colour(colour(&text))),
        "file" => Some(TypedValue::File(text.clone())),
        "object" => digits.parse().ok().map(|id| TypedValue::Object((id > 0).then(|| ObjectId::new(id)))),
        "class" => Some(TypedValue::Class(take_members(&mut element, depth + 1)?)),
        "list" => {
            let items = element.take_children(&["item"]).into_iter().map(|item| read(item, depth + 1));
            Some(TypedValue::List(items.collect::<Read<_>>()?))
        }
        _ => None,
    };
    // A value that is not of its type stays as the text that it is.
    let mut property = TypedProperty::new(element.take_text("name"), value.unwrap_or(TypedValue::Text(text)));
    property.type_name = element.take_text("propertytype");
    Ok(property)
}

impl Element {
    /// Tiled keeps one value a name, so a repeated name gets a number.
    pub fn properties(self, properties: &[TypedProperty]) -> Self {
        let mut names = BTreeSet::new();
        let named = |it: &TypedProperty| {
            write(Self::new("property").with("name", distinct(&it.name, &mut names)), it)
        };
        self.wrapping("properties", properties.iter().map(named).collect())
    }
}

fn write(element: Element, property: &TypedProperty) -> Element {
    let typed = |kind: &str| {
        element.clone().unless("type", kind, "string").unless("propertytype", property.type_name.as_str(), "")
    };
    match &property.value {
        TypedValue::Bool(on) => typed("bool").with("value", on),
        // Tiled's whole numbers have 32 bits.
        TypedValue::Integer(whole) => {
            typed(if i32::try_from(*whole).is_ok() { "int" } else { "string" }).with("value", whole)
        }
        TypedValue::Number(number) => typed("float").with("value", number.get()),
        TypedValue::Text(text) => typed("string").with("value", text),
        TypedValue::Colour(it) => {
            typed("color").with("value", it.map(|it| colour_text(it, true)).unwrap_or_default())
        }
        TypedValue::File(path) => typed("file").with("value", path),
        TypedValue::Object(id) => typed("object").with("value", id.map_or(0, ObjectId::get)),
        TypedValue::Class(members) => typed("class").properties(members),
        TypedValue::List(items) => {
            typed("list").holding(items.iter().map(|item| write(Element::new("item"), item)))
        }
        _ => element,
    }
}
