use super::{IMAGE, LAYERS, LISTS, MARKS, WRAPPED};
use crate::tiled::error::Read;
use crate::xml::Element;
use retile_model::limits;
use serde_json::Value;
use std::borrow::Cow;

/// Each group and each list of properties is two levels of JSON, and a few more lie around and between them.
const DEEPEST: usize = 2 * (limits::GROUP_DEPTH + limits::PROPERTY_DEPTH) + 16;
/// A list of cells of at least this many bytes is read as text.
const LONG_LIST: usize = 1 << 16;

/// Turns long lists of cells into CSV strings. As values, those of the largest maps would be over the limit of memory.
fn with_cells_as_text(text: &str) -> Cow<'_, str> {
    const KEY: &str = "\"data\"";
    let mut changed = Cow::Borrowed(text);
    for (start, _) in text.match_indices(KEY) {
        let after = text[start + KEY.len()..].trim_start().strip_prefix(':').map(str::trim_start);
        let Some(list) = after.and_then(|it| it.strip_prefix('[')) else { continue };
        let length = list.bytes().take_while(|it| matches!(it, b'0'..=b'9' | b',' | b'.' | 0..=b' ')).count();
        if length >= LONG_LIST && list[length..].starts_with(']') {
            let (first, cells) = (text.len() - list.len(), list[..length].replace(|it| it < ' ', " "));
            changed.to_mut().replace_range(first - 1..=first + length, &format!("\"{cells}\""));
        }
    }
    changed
}

pub(in crate::tiled) fn parse(text: &str, root: &str) -> Read<Element> {
    let text = with_cells_as_text(text);
    crate::json::check_limits_to(DEEPEST, &text)?;
    let mut root = element(root, &serde_json::from_str(&text)?);
    root.take("type");
    Ok(root)
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(on) => u8::from(*on).to_string(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(","),
        Value::Null => String::new(),
        _ => value.to_string(),
    }
}

/// A list's items. Before Tiled 1.2 some lists were records, whose keys go into the attribute `key`.
fn items(tag: &str, key: &str, list: &Value) -> Vec<Element> {
    let keyed = list.as_object().into_iter().flatten().map(|(name, item)| element(tag, item).with(key, name));
    keyed.chain(list.as_array().into_iter().flatten().map(|item| element(tag, item))).collect()
}

fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|it| it.is_ascii_alphanumeric() || "_-.".contains(it))
}

fn element(tag: &str, record: &Value) -> Element {
    let (mut own, mut image, mut data) = (Element::new(tag), Element::new("image"), Element::new("data"));
    let lookup =
        |table: &[(&str, &'static str)], key: &str| table.iter().find(|it| it.0 == key).map(|it| it.1);
    for (key, value) in record.as_object().into_iter().flatten().filter(|(key, _)| is_name(key)) {
        match (tag, key.as_str()) {
            (_, "properties") => own.children.push(Element::new(key).holding(properties(value))),
            (_, "layers") => own.children.extend(value.as_array().into_iter().flatten().map(layer)),
            ("layer", "data") => data.text = text(value),
            ("layer", "encoding" | "compression") => data.set(key, text(value)),
            ("layer", "chunks") => data.children = items("chunk", "", value),
            ("layer", "startx" | "starty") | ("objectgroup", "type") | (_, "propertytypes") => {}
            ("chunk", "data") | ("text", "text") => own.text = text(value),
            ("object", "polygon" | "polyline") => {
                own.children.push(Element::new(key).with("points", points(value)))
            }
            ("object", mark) if MARKS.contains(&mark) => {
                own.children.extend((*value == true).then(|| Element::new(mark)));
            }
            ("tileset", "terrains") => {
                own.children.push(Element::new("terraintypes").holding(items("terrain", "name", value)));
            }
            _ => match (lookup(&IMAGE, key), lookup(&LISTS, key), lookup(&WRAPPED, key)) {
                (Some(name), ..) => image.set(name, text(value)),
                (_, Some(inner), _) => own.children.extend(items(inner, "id", value)),
                (.., Some(inner)) => own.children.push(Element::new(key).holding(items(inner, "id", value))),
                _ if value.is_object() => own.children.push(element(key, value)),
                _ if value[0].is_object() => own.children.extend(items(key, "", value)),
                _ => own.attributes.push((key.clone(), text(value))),
            },
        }
    }
    if !data.is_empty() && data.get("encoding").is_none() {
        data.set("encoding", "csv");
    }
    let has_image = image.get("source").is_some_and(|source| !source.is_empty());
    own.holding(has_image.then_some(image)).holding((!data.is_empty()).then_some(data))
}

fn layer(record: &Value) -> Element {
    let kind = LAYERS.iter().find(|(_, kind)| record["type"] == *kind);
    let mut layer = element(kind.map_or("unknownlayer", |(tag, _)| tag), record);
    layer.take("type");
    layer
}

fn points(list: &Value) -> String {
    let point = |at: &Value| format!("{},{}", at["x"], at["y"]);
    list.as_array().into_iter().flatten().map(point).collect::<Vec<_>>().join(" ")
}

fn properties(list: &Value) -> Vec<Element> {
    let bare = |(name, value)| property(Element::new("property").with("name", name), &Value::Null, value);
    let full =
        |it: &Value| property(Element::new("property").with("name", text(&it["name"])), it, &it["value"]);
    list.as_object()
        .into_iter()
        .flatten()
        .map(bare)
        .chain(list.as_array().into_iter().flatten().map(full))
        .collect()
}

/// A property without its name. `stated` has its `type` and `propertytype`.
pub(in crate::tiled) fn read_property(stated: &Value, value: &Value) -> Element {
    property(Element::new("property"), stated, value)
}

/// The members of a class state no type, so theirs is that of their value.
fn property(element: Element, stated: &Value, value: &Value) -> Element {
    let shown = match value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_i64() => "int",
        Value::Number(_) => "float",
        Value::Object(_) => "class",
        Value::Array(_) => "list",
        _ => "string",
    };
    let element = element.with("type", stated["type"].as_str().unwrap_or(shown));
    let element = element.maybe("propertytype", stated["propertytype"].as_str());
    match value {
        Value::Object(_) => element.wrapping("properties", properties(value)),
        Value::Array(items) => {
            element.holding(items.iter().map(|it| property(Element::new("item"), it, &it["value"])))
        }
        Value::Bool(on) => element.with("value", on),
        _ => element.with("value", text(value)),
    }
}
