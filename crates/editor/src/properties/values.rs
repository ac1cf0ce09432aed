//! The types of value, and values as text.

use crate::Refusal;
use retile_model::types::{Types, Uses};
use retile_model::{Number, ObjectId, Property, Rgba, Value};
use std::mem::discriminant;

/// A value of each type, as a new property starts.
const TYPES: [Value; 9] = [
    Value::Text(String::new()),
    Value::Bool(false),
    Value::Integer(0),
    Value::Number(Number::ZERO),
    Value::Colour(None),
    Value::File(String::new()),
    Value::Object(None),
    Value::Class(Vec::new()),
    Value::List(Vec::new()),
];

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "Yes or no",
        Value::Integer(_) => "Whole number",
        Value::Number(_) => "Number",
        Value::Colour(_) => "Colour",
        Value::File(_) => "File",
        Value::Object(_) => "Object",
        Value::Class(_) => "Class",
        Value::List(_) => "List",
        Value::Text(_) => "Text",
    }
}

/// The value as it is typed. A colour is `#rrggbb`, or `#aarrggbb` as in Tiled where it is not opaque.
pub fn value_text(value: &Value) -> String {
    match value {
        Value::Colour(colour) => colour_text(*colour),
        Value::Object(None) => String::new(),
        Value::Class(inner) | Value::List(inner) => {
            inner.iter().map(|it| value_text(&it.value)).collect::<Vec<_>>().join(", ")
        }
        _ => value.to_string(),
    }
}

pub fn colour_text(colour: Option<Rgba>) -> String {
    match colour {
        Some([red, green, blue, 255]) => format!("#{red:02x}{green:02x}{blue:02x}"),
        Some([red, green, blue, alpha]) => format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}"),
        None => String::new(),
    }
}

/// Empty text is no colour.
pub fn parse_colour(text: &str) -> Result<Option<Rgba>, Refusal> {
    let digits = text.trim().trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    match (digits.len(), number.map(u32::to_be_bytes)) {
        (0, _) => Ok(None),
        (6, Some([_, red, green, blue])) => Ok(Some([red, green, blue, 255])),
        (8, Some([alpha, red, green, blue])) => Ok(Some([red, green, blue, alpha])),
        _ => Err("write a colour as #rrggbb or #aarrggbb, or leave it empty".into()),
    }
}

pub fn parse_number(text: &str) -> Result<f64, Refusal> {
    let number = text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
    Ok(number.ok_or("enter a number")?)
}

/// Reads text as a value of the same type as `like`.
pub(super) fn parse_value(like: &Value, text: &str) -> Result<Value, Refusal> {
    Ok(match like {
        Value::Bool(_) => Value::Bool(text.trim() == "true"),
        Value::Integer(_) => Value::Integer(text.trim().parse().map_err(|_| "enter a whole number")?),
        Value::Number(_) => Value::Number(parse_number(text)?.into()),
        Value::Text(_) => Value::Text(text.to_owned()),
        Value::File(_) => Value::File(text.trim().to_owned()),
        Value::Colour(_) => Value::Colour(parse_colour(text)?),
        Value::Object(_) if matches!(text.trim(), "" | "0") => Value::Object(None),
        Value::Object(_) => {
            let number = text.trim().parse().map_err(|_| "enter an object's number, or leave it empty")?;
            Value::Object(Some(ObjectId::new(number)))
        }
        other => other.clone(),
    })
}

/// The name of a property's type, as [`kinds`] has it.
pub fn kind_name(property: &Property) -> String {
    match (property.type_name.as_str(), &property.value) {
        ("", value) => type_name(value).to_owned(),
        (name, Value::Class(_)) => format!("Class: {name}"),
        (name, _) => format!("Enum: {name}"),
    }
}

/// A nameless property of each type that there is, as a new one starts.
pub fn kinds(types: &Types) -> Vec<Property> {
    let of = |name: &String, value| Property { type_name: name.clone(), ..Property::new("", value) };
    let enums = types.enums.iter().map(|list| of(&list.name, list.value(&[])));
    let classes = types.classes.iter().filter(|class| class.uses.meets(Uses::PROPERTY));
    let classes = classes.map(|class| of(&class.name, Value::Class(Vec::new())));
    TYPES.into_iter().map(|value| Property::new("", value)).chain(enums).chain(classes).collect()
}

/// A property with its value in the type of `kind`, if that can hold it.
pub(crate) fn converted(types: &Types, old: &Property, kind: &Property) -> Option<Property> {
    let names = |list: &retile_model::types::Enum| {
        Vec::from_iter(list.chosen(&old.value).into_iter().map(|at| list.values[at].as_str())).join(",")
    };
    let text = types.enum_of(old).map_or_else(|| value_text(&old.value), names);
    let value = match (&old.value, &kind.value, types.enum_of(kind)) {
        (.., Some(list)) => list.value(&[list.values.iter().position(|it| *it == text)?]),
        (from, to, _) if discriminant(from) == discriminant(to) && old.type_name == kind.type_name => {
            from.clone()
        }
        (Value::Class(_) | Value::List(_) | Value::Object(_), ..) => return None,
        (_, Value::Class(_) | Value::List(_) | Value::Object(_), _) => return None,
        (Value::Number(number), Value::Integer(_), _) => Value::Integer(number.get().round() as i64),
        (_, Value::Bool(_), _) => Value::Bool(text.parse().ok()?),
        (_, like, _) => parse_value(like, &text).ok()?,
    };
    Some(Property { name: old.name.clone(), type_name: kind.type_name.clone(), value })
}
