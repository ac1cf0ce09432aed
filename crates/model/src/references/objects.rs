//! What refers to an object: the properties of its map, of the map's layers and of other objects.

use crate::{ObjectId, Property, Value};

/// Visits each reference among some properties, also inside classes and lists.
pub fn object_references(properties: &[Property], visit: &mut dyn FnMut(ObjectId)) {
    for property in properties {
        match &property.value {
            Value::Object(Some(id)) => visit(*id),
            Value::Class(inner) | Value::List(inner) => object_references(inner, visit),
            _ => {}
        }
    }
}

/// Has each reference among some properties point to another object, or to none.
pub fn redirect_references(properties: &mut [Property], to: &dyn Fn(ObjectId) -> Option<ObjectId>) {
    for property in properties {
        match &mut property.value {
            Value::Object(target) => *target = target.and_then(to),
            Value::Class(inner) | Value::List(inner) => redirect_references(inner, to),
            _ => {}
        }
    }
}
