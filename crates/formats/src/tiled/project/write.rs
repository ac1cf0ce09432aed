use super::extras::{self, TilePlace};
use super::{TYPES, USES, items, read, text};
use crate::tiled::{json, properties};
use crate::xml::Element;
use retile_model::types::{Enum, ObjectType, TypeOrigin, Types};
use retile_model::{Document, Property, Value as Held};
use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Value, json};

/// What Tiled needs of a project besides its types.
pub(in crate::tiled) const NEW_PROJECT: &[u8] =
    br#"{"automappingRulesFile": "", "commands": [], "extensionsPath": "extensions", "folders": ["."]}"#;

/// Sets the fields of a record that `new` has. A null removes one.
fn overlaid(old: &Value, new: Value) -> Value {
    let mut fields = old.as_object().cloned().unwrap_or_default();
    for (name, value) in new.as_object().cloned().unwrap_or_default() {
        _ = if value.is_null() { fields.remove(&name) } else { fields.insert(name, value) };
    }
    Value::Object(fields)
}

fn member(types: &Types, default: &Property, old_members: &[Value]) -> Value {
    let old = old_members.iter().rfind(|it| text(&it["name"]) == default.name).unwrap_or(&Value::Null);
    let mut as_read = read::member(old).ok().filter(|_| old.is_object());
    as_read.iter_mut().for_each(|it| read::restore_members(types, it));
    if as_read.as_ref() == Some(default) {
        return old.clone();
    }
    let new = json::print_property(&properties::write(Element::new("property"), default));
    let (kind, class, value) = (&new["type"], &new["propertytype"], &new["value"]);
    overlaid(old, json!({ "name": default.name, "type": kind, "propertyType": class, "value": value }))
}

/// What an entry does not state stays unstated while it has not changed.
fn class_entry(types: &Types, class: &ObjectType, old: &Value) -> Value {
    let as_read = read::class(old, "").ok().flatten();
    let mut new = json!({ "type": "class", "name": class.name });
    if as_read.as_ref().is_none_or(|it| it.colour != class.colour) {
        new["color"] = json!(Held::Colour(Some(class.colour)).to_string());
    }
    if as_read.as_ref().is_none_or(|it| it.uses != class.uses) {
        new["useAs"] = USES.iter().filter(|it| it.0.meets(class.uses)).map(|it| it.1).collect();
    }
    if as_read.is_none_or(|it| !it.fields.is_empty()) || !class.fields.is_empty() {
        let old_members = items(&old["members"]);
        new["members"] =
            class.fields.iter().map(|field| member(types, &field.default, old_members)).collect();
    }
    overlaid(old, new)
}

fn enum_entry(list: &Enum, old: &Value) -> Value {
    if read::enumeration(old, &list.origin.path).as_ref() == Some(list) {
        return old.clone();
    }
    let storage = if list.by_number { "int" } else { "string" };
    let Enum { name, values, is_flags, .. } = list;
    let new = json!({ "type": "enum", "name": name, "storageType": storage, "values": values, "valuesAsFlags": is_flags });
    overlaid(old, new)
}

/// The project that was read from `path`, with the document's types. Those that were made here go into it if
/// `takes_new`. A file whose types have not changed keeps its bytes.
pub(in crate::tiled) fn with_types(
    document: &Document,
    (path, bytes): (&str, &[u8]),
    takes_new: bool,
    place: TilePlace,
) -> Vec<u8> {
    let parsed = serde_json::from_str(&crate::text::unicode(bytes)).ok();
    let Some(original) = parsed.filter(Value::is_object) else { return bytes.to_vec() };
    let types = &*document.types;
    let belongs = |origin: &TypeOrigin| origin.path == path || (takes_new && origin.path.is_empty());
    let all_classes = Vec::from_iter(types.classes.iter().filter(|it| belongs(&it.origin)));
    let (mut classes, mut enums) =
        (all_classes.clone(), Vec::from_iter(types.enums.iter().filter(|it| belongs(&it.origin))));
    let origins = || types.classes.iter().map(|it| &it.origin).chain(types.enums.iter().map(|it| &it.origin));

    let mut entries = Vec::new();
    for old in items(&original[TYPES]) {
        let name = text(&old["name"]);
        let is_it = |origin: &TypeOrigin| origin.path == path && origin.name == name;
        let (is_class, is_enum) = (old["type"] == "class", read::enumeration(old, path).is_some());
        if let Some(at) = classes.iter().position(|it| is_class && is_it(&it.origin)) {
            entries.push(class_entry(types, classes.remove(at), old));
        } else if let Some(at) = enums.iter().position(|it| is_enum && is_it(&it.origin)) {
            entries.push(enum_entry(enums.remove(at), old));
        } else if !(is_class || is_enum) || origins().any(|it| it.name == name && it.path != path) {
            // The entry is of an unknown kind, or another project's type has taken its place. It was not deleted.
            entries.push(old.clone());
        }
    }
    let last_id = items(&original[TYPES]).iter().filter_map(|it| it["id"].as_u64()).max().unwrap_or(0);
    let mut ids = (1..).map(|step| json!({ "id": last_id.saturating_add(step) }));
    entries.extend(classes.iter().zip(&mut ids).map(|(class, id)| class_entry(types, class, &id)));
    entries.extend(enums.iter().zip(&mut ids).map(|(list, id)| enum_entry(list, &id)));

    let mut project = original.clone();
    if entries != items(&original[TYPES]) {
        project[TYPES] = entries.into();
    }
    extras::write(document, &mut project, &all_classes, place);
    if project == original { bytes.to_vec() } else { printed(&project) }
}

/// Indents as Tiled does, so that version control shows only what has changed.
fn printed(project: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut printer = Serializer::with_formatter(&mut bytes, PrettyFormatter::with_indent(b"    "));
    project.serialize(&mut printer).expect("all keys are text");
    let mut text = String::new();
    for line in String::from_utf8_lossy(&bytes).lines() {
        // Tiled closes an empty list or record on a line of its own.
        let end = line.trim_end_matches(',');
        let (head, tail) = line.split_at(end.len() - usize::from(end.ends_with("[]") || end.ends_with("{}")));
        let indent = &line[..line.len() - line.trim_start().len()];
        text.extend(if head.len() < end.len() {
            [head, "\n", indent, tail, "\n"]
        } else {
            [line, "", "", "", "\n"]
        });
    }
    text.into_bytes()
}
