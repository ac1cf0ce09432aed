//! The fields of a type.

use super::{class_mut, is, types_mut, unused_name};
use crate::maps::lookup::{gone, item, reorder};
use crate::properties::{PropertyEdit, converted, parse_number};
use crate::{Editor, Refusal};
use retile_model::types::{Enum, Field, ObjectType, Types};
use retile_model::{Document, Number, Property, Value, object_references};

/// In place of a field's type, `None` stands for an enum that is made for it.
#[derive(Clone, Debug)]
pub enum FieldEdit {
    Rename(String),
    /// Values that the new type can hold are converted, and the others go back to the default.
    Retype(Option<Property>),
    /// Edits the default, by a path that starts with 0.
    Default(Vec<usize>, PropertyEdit),
    /// Sets the least (0) or the greatest (1) value from text. Values beyond it are brought to it.
    Limit(usize, String),
    Target(String),
    MoveTo(usize),
    Delete,
}

/// Passes a field's value through `change` wherever one is set, and removes those that it returns false for.
/// Returns how many things that changed.
fn follow(document: &mut Document, at: usize, name: &str, change: &dyn Fn(&mut Property) -> bool) -> usize {
    let types = document.types.clone();
    document.edit_values(&types, &mut |class, list| {
        if is(class, &types.classes[at]) {
            list.retain_mut(|property| property.name != name || change(property));
        }
    })
}

/// How many things have a value of their own for a field.
pub fn field_values(document: &Document, at: usize, field: usize) -> usize {
    let field = document.types.classes.get(at).and_then(|class| class.fields.get(field));
    field.map_or(0, |field| follow(&mut document.clone(), at, &field.default.name, &|_| false))
}

fn checked_name(class: &ObjectType, name: &str, old: Option<&str>) -> Result<String, Refusal> {
    match name.trim() {
        "" => Err("a field needs a name".into()),
        name if Some(name) != old && class.field(name).is_some() => {
            Err(format!("another field is already called “{name}”").into())
        }
        name => Ok(name.to_owned()),
    }
}

fn holds(types: &Types, property: &Property, class: &ObjectType, seen: &mut Vec<String>) -> bool {
    let Some(inner) = types.class_of(property).filter(|it| !seen.contains(&it.name)) else { return false };
    seen.push(inner.name.clone());
    std::ptr::eq(inner, class) || inner.fields.iter().any(|field| holds(types, &field.default, class, seen))
}

/// The default that a field starts with.
fn start(
    document: &mut Document,
    at: usize,
    name: &str,
    kind: Option<Property>,
) -> Result<Property, Refusal> {
    let kind = kind.unwrap_or_else(|| {
        let mut letters = name.chars();
        let stem = String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
        let type_name = unused_name(&document.types, &stem);
        types_mut(document).enums.push(Enum { name: type_name.clone(), ..Enum::default() });
        Property { type_name, ..Property::new("", Value::Text(String::new())) }
    });
    if holds(&document.types, &kind, &document.types.classes[at], &mut Vec::new()) {
        return Err("a type cannot hold itself. To point to another object, use the type Object".into());
    }
    Ok(Property { name: name.to_owned(), ..kind })
}

fn limit(field: &mut Field, end: usize, text: &str) -> Result<(), Refusal> {
    let number = (!text.trim().is_empty()).then(|| parse_number(text)).transpose()?;
    if matches!(field.default.value, Value::Integer(_)) && number.is_some_and(|it| it.fract() != 0.0) {
        return Err("enter a whole number".into());
    }
    *item(&mut field.limits, end, "limit")? = number.map(Number::from);
    if matches!(field.limits, [Some(least), Some(greatest)] if least > greatest) {
        return Err("the least value cannot be above the greatest".into());
    }
    field.default.value = field.limited(&field.default.value);
    Ok(())
}

impl Editor {
    /// `kind` has the type and the default. With none, an enum is made for the field.
    pub fn add_field(&mut self, at: usize, name: &str, kind: Option<Property>) -> Result<(), Refusal> {
        self.edit("Add field", |document| {
            let name = checked_name(class_mut(document, at)?, name, None)?;
            let mut default = start(document, at, &name, kind)?;
            retile_model::redirect_references(std::slice::from_mut(&mut default), &|_| None);
            class_mut(document, at)?.fields.push(Field::new(default));
            Ok(())
        })
    }

    /// Returns how many things had values that changed with the field.
    pub fn edit_field(&mut self, at: usize, position: usize, edit: &FieldEdit) -> Result<usize, Refusal> {
        let step = match edit {
            FieldEdit::Rename(_) => "Rename field",
            FieldEdit::Default(..) => "Set default",
            FieldEdit::Delete => "Delete field",
            _ => "Change field",
        };
        self.edit(step, |document| {
            let types = document.types.clone();
            let class = types.classes.get(at).ok_or_else(|| gone("type"))?;
            let mut field = class.fields.get(position).ok_or_else(|| gone("field"))?.clone();
            let (old, mut changed) = (field.default.name.clone(), 0);
            match edit {
                FieldEdit::Rename(name) => {
                    let name = checked_name(class, name, Some(&old))?;
                    if name != old && follow(&mut document.clone(), at, &name, &|_| false) > 0 {
                        return Err(format!("some of its objects already have a property “{name}”").into());
                    }
                    follow(document, at, &old, &|own| {
                        own.name.clone_from(&name);
                        true
                    });
                    field.default.name = name;
                }
                FieldEdit::Retype(kind) => {
                    let kind = start(document, at, &old, kind.clone())?;
                    let now = document.types.clone();
                    let convert = |own: &Property| converted(&now, own, &kind);
                    changed = follow(document, at, &old, &|own| convert(own).map(|new| *own = new).is_some());
                    field = Field::new(convert(&field.default).unwrap_or_else(|| kind.clone()));
                }
                FieldEdit::Default(path, edit) => {
                    let mut own = vec![field.default.clone()];
                    edit.apply(document, std::slice::from_ref(&field), &mut own, path)?;
                    let mut points = false;
                    object_references(&own, &mut |_| points = true);
                    match own.pop().filter(|it| own.is_empty() && it.name == old) {
                        _ if points => return Err("a default cannot point to an object".into()),
                        Some(default) => field.default = default,
                        None => return Err("a field needs a default".into()),
                    }
                }
                FieldEdit::Limit(end, text) => {
                    limit(&mut field, *end, text)?;
                    changed = follow(document, at, &old, &|own| {
                        own.value = field.limited(&own.value);
                        true
                    });
                }
                FieldEdit::Target(name) => field.target.clone_from(name),
                FieldEdit::MoveTo(to) => {
                    return reorder(&mut class_mut(document, at)?.fields, position, *to, "field").map(|()| 0);
                }
                FieldEdit::Delete => {
                    changed = follow(document, at, &old, &|_| false);
                    class_mut(document, at)?.fields.remove(position);
                    return Ok(changed);
                }
            }
            class_mut(document, at)?.fields[position] = field;
            Ok(changed)
        })
    }
}
