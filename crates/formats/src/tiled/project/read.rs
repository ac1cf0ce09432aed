use super::{TYPES, USES, extras, items, text};
use crate::diagnostic::name_list;
use crate::reading::{InputFile, Reading};
use crate::tiled::error::{Fault, Read};
use crate::tiled::words::colour;
use crate::tiled::{json, properties};
use retile_model::types::{Enum, Field, ObjectType, TypeOrigin, Types, Uses};
use retile_model::{Document, ObjectId, Property, Rgba, Value as Held, limits};
use serde_json::{Value, json};
use std::sync::Arc;

/// What Tiled gives a class that states no colour.
const GREY: Rgba = [160, 160, 164, 255];

pub(super) fn member(entry: &Value) -> Read<Property> {
    let stated = json!({ "type": entry["type"], "propertytype": entry["propertyType"] });
    let property = properties::read(json::read_property(&stated, &entry["value"]), 0)?;
    Ok(Property { name: text(&entry["name"]).to_owned(), ..property })
}

fn origin(entry: &Value, path: &str) -> TypeOrigin {
    TypeOrigin { path: path.to_owned(), name: text(&entry["name"]).to_owned() }
}

pub(super) fn class(entry: &Value, path: &str) -> Read<Option<ObjectType>> {
    if entry["type"] != "class" {
        return Ok(None);
    }
    let mut class = ObjectType::new(text(&entry["name"]), colour(text(&entry["color"])).unwrap_or(GREY));
    class.origin = origin(entry, path);
    class.uses = entry["useAs"].as_array().map_or(Uses::ALL, |names| {
        let named = USES.iter().filter(|it| names.iter().any(|name| name == it.1));
        Uses(named.fold(0, |bits, it| bits | it.0.0))
    });
    if items(&entry["members"]).len() > limits::TYPE_VALUES {
        return Err(Fault::LargeType(class.name));
    }
    for entry in items(&entry["members"]) {
        let default = member(entry)?;
        class.fields.retain(|field| field.default.name != default.name);
        class.fields.push(Field::new(default));
    }
    Ok(Some(class))
}

/// Before Tiled had classes, an enum did not say that it is one.
pub(super) fn enumeration(entry: &Value, path: &str) -> Option<Enum> {
    (entry.is_object() && ["enum", ""].contains(&text(&entry["type"]))).then(|| Enum {
        name: text(&entry["name"]).to_owned(),
        values: items(&entry["values"]).iter().map(|value| text(value).to_owned()).collect(),
        by_number: entry["storageType"] == "int",
        is_flags: entry["valuesAsFlags"] == true,
        origin: origin(entry, path),
    })
}

/// Adds a project's types. As when Tiled imports types, they take the place of those with the same names.
pub(in crate::tiled) fn add_types(reading: &mut Reading, file: &InputFile) -> Read<()> {
    let (json, path) = (crate::text::unicode(&file.bytes), file.path.as_str());
    crate::json::check_limits(&json)?;
    let project: Value = serde_json::from_str(&json)?;
    if reading.document.is_empty() {
        return Err(Fault::LoneProject);
    }
    let (entries, mut types) = (items(&project[TYPES]), Types::clone(&reading.document.types));
    types.classes.retain(|old| old.origin.path != path);
    types.enums.retain(|old| old.origin.path != path);
    if entries.len() + types.names().count() > limits::TYPES {
        return Err(Fault::ManyTypes);
    }
    let mut new = Types::default();
    for entry in entries {
        new.classes.extend(class(entry, path)?);
        new.enums.extend(enumeration(entry, path));
    }
    extras::read(reading, &project, &mut new.classes);
    let is_taken = |name: &String| new.names().any(|it| it == name);
    let replaced = Vec::from_iter(types.names().filter(|name| is_taken(name)).cloned());
    types.classes.retain(|old| !replaced.contains(&old.name));
    types.enums.retain(|old| !replaced.contains(&old.name));
    types.classes.append(&mut new.classes);
    types.enums.append(&mut new.enums);
    if let Some(class) = types.too_large() {
        return Err(Fault::LargeType(class.name.clone()));
    }
    reading.document.types = Arc::new(types);
    if !replaced.is_empty() {
        let names = name_list(&replaced);
        reading.warn(path, format!("its types take the place of others with the same names: {names}."));
    }
    let older = text(&project["objectTypesFile"]);
    if !older.is_empty() {
        reading.warn(path, format!("the types in “{older}” are not read. Tiled 1.9 and later move them into the project when they save it."));
    }
    Ok(())
}

/// JSON states no types for the members of a class, so that a reference looks like a number and a colour like
/// text. This gives them the types of their fields.
pub(in crate::tiled) fn restore_member_types(document: &mut Document) {
    let types = document.types.clone();
    if types.is_empty() {
        return;
    }
    let restore =
        |properties: &mut [Property]| properties.iter_mut().for_each(|it| restore_members(&types, it));
    for field in Arc::make_mut(&mut document.types).classes.iter_mut().flat_map(|class| &mut class.fields) {
        restore(std::slice::from_mut(&mut field.default));
    }
    document.edit_described(&mut |thing| restore(&mut thing.properties));
}

pub(super) fn restore_members(types: &Types, property: &mut Property) {
    let class = types.class_of(property);
    let (Held::Class(members) | Held::List(members)) = &mut property.value else { return };
    for member in members {
        let field = class.and_then(|class| class.field(&member.name)).filter(|_| member.type_name.is_empty());
        if let Some(Field { default, .. }) = field {
            member.type_name.clone_from(&default.type_name);
            match (&member.value, &default.value) {
                (Held::Integer(whole), Held::Number(_)) => {
                    member.value = Held::Number((*whole as f64).into())
                }
                (Held::Integer(id), Held::Object(_)) => {
                    member.value =
                        Held::Object(u32::try_from(*id).ok().filter(|id| *id > 0).map(ObjectId::new))
                }
                (Held::Text(path), Held::File(_)) => member.value = Held::File(path.clone()),
                (Held::Text(digits), Held::Colour(_)) => member.value = Held::Colour(colour(digits)),
                _ => {}
            }
        }
        restore_members(types, member);
    }
}
