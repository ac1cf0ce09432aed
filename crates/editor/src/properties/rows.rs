//! Properties as the inspector lists them: the fields of the owner's type, then its further properties.

use retile_model::types::{Entry, Field, Types, entries};
use retile_model::{Document, Owner, Property, Value, limits};

/// How many owners are searched for properties to list.
const LISTED_OWNERS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct PropertyRow {
    /// The positions of the classes and lists around the property, and then its own.
    pub path: Vec<usize>,
    pub property: Property,
    /// Whether the value is the owner's own, rather than a default.
    pub is_set: bool,
    pub field: Option<Field>,
}

/// The fields that all of some owners have, and their properties: each name once, with the value of the first
/// that has it.
pub fn joint_properties(document: &Document, owners: &[Owner]) -> (Vec<Field>, Vec<Property>) {
    let Some((&first, others)) = owners.split_first() else { return Default::default() };
    let (mut fields, mut joint) = (document.fields(first), document.properties(first).to_vec());
    for &owner in others.iter().take(LISTED_OWNERS) {
        let class = document.type_of_owner(owner);
        fields.retain(|field| class.is_some_and(|class| class.field(&field.default.name).is_some()));
        for property in document.properties(owner) {
            if joint.iter().all(|it| it.name != property.name) {
                joint.push(property.clone());
            }
        }
    }
    (fields, joint)
}

/// An entry's property. A file that was not written by Tiled may not say which enum a field's value is of.
pub(super) fn with_field_type(entry: Entry) -> Property {
    let mut property = entry.property.clone();
    let same_kind = |field: &&Field| {
        std::mem::discriminant(&field.default.value) == std::mem::discriminant(&entry.property.value)
    };
    if let Some(field) = entry.field.filter(same_kind).filter(|_| property.type_name.is_empty()) {
        property.type_name.clone_from(&field.default.type_name);
    }
    property
}

/// The first `most` rows.
pub fn property_rows(types: &Types, fields: &[Field], own: &[Property], most: usize) -> Vec<PropertyRow> {
    let mut rows = Vec::new();
    add_rows(types, entries(fields, own), (&[], true), most, &mut rows);
    rows
}

fn add_rows(
    types: &Types,
    all: Vec<Entry>,
    outer: (&[usize], bool),
    most: usize,
    rows: &mut Vec<PropertyRow>,
) {
    for (position, entry) in all.into_iter().enumerate() {
        if rows.len() >= most {
            return;
        }
        let (path, is_set) = ([outer.0, &[position]].concat(), outer.1 && entry.own.is_some());
        let property = with_field_type(entry);
        let members = types.members_of(&property);
        rows.push(PropertyRow { path: path.clone(), property, is_set, field: entry.field.cloned() });
        if let (Value::Class(inner) | Value::List(inner), ..=limits::PROPERTY_DEPTH) =
            (&entry.property.value, path.len())
        {
            add_rows(types, entries(members, inner), (&path, is_set), most, rows);
        }
    }
}
