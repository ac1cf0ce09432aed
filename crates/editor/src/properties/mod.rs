//! Editing the properties of maps, layers, tilesets, tiles and objects, with all of Tiled's types.

mod rows;
mod values;

pub use rows::{PropertyRow, joint_properties, property_rows};
pub(crate) use values::converted;
pub use values::{colour_text, kind_name, kinds, parse_colour, parse_number, value_text};

use crate::{Editor, Refusal};
use retile_model::types::{Field, entries};
use retile_model::{Document, Map, Owner, Property, Value};
use rows::with_field_type;
use values::parse_value;

const GONE: &str = "that property is no longer there";

#[derive(Clone, Debug)]
pub enum PropertyEdit {
    /// Adds to the class or list at the path or, with an empty path, to the owner itself.
    Add(Property),
    SetValue(String),
    /// Gives a new name, and a new class or enumeration of the user's own.
    Rename(String, String),
    /// A field goes back to its default.
    Remove,
}

/// Where a list of properties is.
#[derive(Clone, Copy)]
struct Place<'a> {
    document: &'a Document,
    /// The map whose objects references point to.
    map: Option<&'a Map>,
    fields: &'a [Field],
    /// Whether the properties are a list's items, which have no names.
    is_list: bool,
}

impl Place<'_> {
    fn checked_name(self, all: &[Property], name: &str, own: Option<usize>) -> Result<String, Refusal> {
        let is_taken = |name: &str| {
            entries(self.fields, all)
                .iter()
                .any(|it| it.property.name == name && (own.is_none() || it.own != own))
        };
        match name.trim() {
            _ if self.is_list => Ok(String::new()),
            "" => Err("a property needs a name".into()),
            name if is_taken(name) => Err(format!("another property is already called “{name}”").into()),
            name => Ok(name.to_owned()),
        }
    }

    /// Refuses a value that its enum or its field does not allow.
    fn check(self, property: &Property, field: Option<&Field>) -> Result<(), Refusal> {
        let list = self.document.types.enum_of(property);
        if let Some(list) = list.filter(|list| !list.is_flags && list.chosen(&property.value).is_empty()) {
            return Err(format!("that is not a value of “{}”", list.name).into());
        }
        let Some(field) = field else { return Ok(()) };
        if field.limited(&property.value) != property.value {
            return Err(match field.limits.map(|limit| limit.map(|it| it.get())) {
                [Some(least), Some(greatest)] => format!("enter a number from {least} to {greatest}"),
                [Some(least), None] => format!("enter a number of at least {least}"),
                [_, greatest] => format!("enter a number of at most {}", greatest.unwrap_or_default()),
            }
            .into());
        }
        let target = if let Value::Object(Some(id)) = property.value {
            self.map.and_then(|map| map.object(id))
        } else {
            None
        };
        if target.is_some_and(|it| !field.target.is_empty() && self.document.class_of(it) != field.target) {
            return Err(
                format!("“{}” points only to objects of the type “{}”", property.name, field.target).into()
            );
        }
        Ok(())
    }
}

impl PropertyEdit {
    fn step(&self) -> &'static str {
        match self {
            Self::Add(_) => "Add property",
            Self::SetValue(_) => "Set property",
            Self::Rename(..) => "Rename property",
            Self::Remove => "Remove property",
        }
    }

    /// Edits properties that are on no map.
    pub(crate) fn apply(
        &self,
        document: &Document,
        fields: &[Field],
        own: &mut Vec<Property>,
        path: &[usize],
    ) -> Result<(), Refusal> {
        self.apply_in(Place { document, map: None, fields, is_list: false }, own, path)
    }

    fn apply_in(&self, place: Place, all: &mut Vec<Property>, path: &[usize]) -> Result<(), Refusal> {
        let Some((&position, rest)) = path.split_first() else {
            let Self::Add(property) = self else { return Err(GONE.into()) };
            all.push(Property { name: place.checked_name(all, &property.name, None)?, ..property.clone() });
            return Ok(());
        };
        let entry = *entries(place.fields, all).get(position).ok_or(GONE)?;
        let (mut property, own, field) = (with_field_type(entry), entry.own, entry.field.cloned());
        match (self, rest) {
            (Self::SetValue(text), []) => {
                property.value = parse_value(&property.value, text)?;
                place.check(&property, field.as_ref())?;
            }
            (Self::Rename(..), []) if field.is_some() => return Err("a field is renamed in its type".into()),
            (Self::Rename(name, class), []) => {
                (property.name, property.type_name) =
                    (place.checked_name(all, name, own)?, class.trim().to_owned());
            }
            (Self::Remove, []) => {
                own.into_iter().for_each(|at| _ = all.remove(at));
                return Ok(());
            }
            _ => {
                let fields = place.document.types.members_of(&property);
                let is_list = matches!(property.value, Value::List(_));
                let (Value::Class(inner) | Value::List(inner)) = &mut property.value else {
                    return Err(GONE.into());
                };
                self.apply_in(Place { fields, is_list, ..place }, inner, rest)?;
            }
        }
        match own {
            Some(at) => all[at] = property,
            None => all.push(property),
        }
        Ok(())
    }
}

impl Editor {
    /// Edits the property at a path of [`property_rows`], for every owner.
    pub fn edit_property(
        &mut self,
        owners: &[Owner],
        path: &[usize],
        edit: &PropertyEdit,
    ) -> Result<(), Refusal> {
        let document = self.document();
        let (fields, mut joint) = joint_properties(document, owners);
        let entry = path.first().and_then(|&at| entries(&fields, &joint).get(at).copied());
        let (old_name, position) =
            (entry.map(|it| it.property.name.clone()), entry.and_then(|it| it.own).unwrap_or(joint.len()));
        let map = match owners.first() {
            Some(Owner::Map(map) | Owner::Layer(map, _) | Owner::Object(map, _)) => document.map(*map),
            _ => None,
        };
        edit.apply_in(Place { document, map, fields: &fields, is_list: false }, &mut joint, path)?;
        let is_whole = path.len() == 1;
        let new = joint.get(position).filter(|_| !(is_whole && matches!(edit, PropertyEdit::Remove)));
        let update = |own: &mut Vec<Property>| {
            let name = old_name.as_ref().or(new.map(|it| &it.name));
            match (own.iter().position(|it| Some(&it.name) == name), new) {
                _ if owners.len() == 1 => own.clone_from(&joint),
                // Renaming leaves each owner its own value.
                (found, Some(new)) if is_whole && matches!(edit, PropertyEdit::Rename(..)) => {
                    found.into_iter().for_each(|at| {
                        (own[at].name, own[at].type_name) = (new.name.clone(), new.type_name.clone())
                    });
                }
                (Some(at), Some(new)) => own[at] = new.clone(),
                (None, Some(new)) => own.push(new.clone()),
                (Some(at), None) => _ = own.remove(at),
                (None, None) => {}
            }
        };
        if let Some(&Owner::Object(map, _)) = owners.first() {
            let ids =
                owners.iter().filter_map(|it| if let Owner::Object(_, id) = it { Some(*id) } else { None });
            return self.change_objects(edit.step(), map, &ids.collect(), |object| {
                update(&mut object.properties);
                Ok(())
            });
        }
        self.edit(edit.step(), |document| {
            owners.iter().try_for_each(|&owner| document.properties_mut(owner).map(update).ok_or(GONE.into()))
        })
    }
}
