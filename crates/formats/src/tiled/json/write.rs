use super::{IMAGE, LAYERS, LISTS, MARKS, WRAPPED};
use crate::tiled::element::Element;
use serde_json::{Value, json, value::RawValue};
use std::collections::BTreeMap;

/// Attributes that are text even where they look like a number.
const TEXTS: [&str; 9] =
    ["name", "class", "type", "source", "template", "version", "tiledversion", "fontfamily", "propertytype"];
const SWITCHES: [&str; 15] = [
    "visible",
    "locked",
    "infinite",
    "repeatx",
    "repeaty",
    "wrap",
    "bold",
    "italic",
    "underline",
    "strikeout",
    "kerning",
    "hflip",
    "vflip",
    "rotate",
    "preferuntransformed",
];

#[derive(serde::Serialize)]
#[serde(untagged)]
enum Json {
    Plain(Value),
    /// Cells stay text, which takes a tenth of the memory of values.
    Cells(Box<RawValue>),
    List(Vec<Json>),
    Record(BTreeMap<String, Json>),
}

pub(in crate::tiled) fn print(root: &Element) -> Vec<u8> {
    let mut fields = fields(root);
    fields.insert("type".to_owned(), Json::Plain(json!(root.tag)));
    let mut bytes = serde_json::to_vec(&fields).expect("all keys are text");
    bytes.push(b'\n');
    bytes
}

fn number(text: &str) -> Value {
    text.parse().map_or_else(|_| json!(text), Value::Number)
}

/// What XML leaves out, but engines expect in JSON.
fn assumed(tag: &str) -> Value {
    match (tag, LAYERS.iter().find(|layer| layer.0 == tag)) {
        (_, Some((_, kind))) => {
            json!({ "type": kind, "name": "", "x": 0, "y": 0, "opacity": 1, "visible": true })
        }
        ("object", _) => {
            json!({ "name": "", "type": "", "width": 0, "height": 0, "rotation": 0, "visible": true })
        }
        _ => Value::Null,
    }
}

fn fields(element: &Element) -> BTreeMap<String, Json> {
    let tag = element.tag.as_str();
    let mut fields = BTreeMap::new();
    if let (Value::Object(assumed), None) = (assumed(tag), element.get("template")) {
        fields.extend(assumed.into_iter().map(|(name, value)| (name, Json::Plain(value))));
    }
    let lists: &[&str] = match tag {
        "map" => &["layers", "tilesets"],
        "group" => &["layers"],
        "objectgroup" => &["objects"],
        _ => &[],
    };
    fields.extend(lists.iter().map(|&name| (name.to_owned(), Json::List(Vec::new()))));
    for (name, text) in &element.attributes {
        let value = match name.as_str() {
            "wangid" => text.split(',').map(number).collect(),
            name if SWITCHES.contains(&name) => json!(text != "0"),
            name if TEXTS.contains(&name) => json!(text),
            _ => number(text),
        };
        fields.insert(name.clone(), Json::Plain(value));
    }
    match tag {
        "chunk" => fields.extend([("data".to_owned(), cells(&element.text))]),
        "text" => fields.extend([("text".to_owned(), Json::Plain(json!(element.text)))]),
        _ => {}
    }
    element.children.iter().for_each(|child| add_child(&mut fields, tag, child));
    fields
}

fn record(element: &Element) -> Json {
    Json::Record(fields(element))
}

fn cells(lines: &str) -> Json {
    RawValue::from_string(format!("[{lines}]")).map_or(Json::Plain(Value::Null), Json::Cells)
}

fn add_child(fields: &mut BTreeMap<String, Json>, outer: &str, child: &Element) {
    let tag = child.tag.as_str();
    let list = match outer {
        "map" | "group" if LAYERS.iter().any(|layer| layer.0 == tag) => Some("layers"),
        "template" => None,
        _ => LISTS.iter().find(|list| list.1 == tag).map(|list| list.0),
    };
    if let Some(Json::List(items)) =
        list.map(|name| fields.entry(name.to_owned()).or_insert(Json::List(Vec::new())))
    {
        return items.push(record(child));
    }
    let records = || Json::List(child.children.iter().map(record).collect());
    let (name, value) = match tag {
        "properties" => (tag, Json::Plain(child.children.iter().map(property).collect())),
        "data" if child.text.is_empty() => ("chunks", records()),
        "data" => (tag, cells(&child.text)),
        "polygon" | "polyline" => {
            let points =
                child.get("points").unwrap_or_default().split(' ').filter_map(|point| point.split_once(','));
            (tag, Json::Plain(points.map(|(x, y)| json!({ "x": number(x), "y": number(y) })).collect()))
        }
        "image" => {
            let field = |(field, name): (&str, &str)| {
                let value = match (name, child.get(name)?) {
                    ("source", path) => json!(path),
                    ("trans", digits) => json!(format!("#{digits}")),
                    (_, side) => number(side),
                };
                Some((field.to_owned(), Json::Plain(value)))
            };
            return fields.extend(IMAGE.into_iter().filter_map(field));
        }
        _ if MARKS.contains(&tag) => (tag, Json::Plain(json!(true))),
        _ if WRAPPED.iter().any(|list| list.0 == tag) => (tag, records()),
        _ => (tag, record(child)),
    };
    fields.insert(name.to_owned(), value);
}

fn property(element: &Element) -> Value {
    let (kind, text) =
        (element.get("type").unwrap_or("string"), element.get("value").unwrap_or(&element.text));
    let value = match kind {
        "bool" => json!(text == "true"),
        "int" | "float" | "object" => number(text),
        "list" => element.children.iter().map(property).collect(),
        "class" => {
            let members = element.children.iter().flat_map(|list| &list.children);
            let member =
                |it: &Element| (it.get("name").unwrap_or_default().to_owned(), property(it)["value"].take());
            Value::Object(members.map(member).collect())
        }
        _ => json!(text),
    };
    let mut record = json!({ "type": kind, "value": value });
    for name in ["name", "propertytype"] {
        element.get(name).into_iter().for_each(|text| record[name] = json!(text));
    }
    record
}
