//! Looks up a board's fields among its properties.

use retile_model::{Property, Value};

pub(super) fn value<'a>(properties: &'a [Property], name: &str) -> Option<&'a Value> {
    properties.iter().find(|property| property.name == name).map(|property| &property.value)
}

pub(super) fn integer(properties: &[Property], name: &str) -> Option<i32> {
    match value(properties, name)? {
        Value::Integer(number) => (*number).try_into().ok(),
        _ => None,
    }
}
