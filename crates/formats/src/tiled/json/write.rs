use super::{IMAGE, LAYERS, LISTS, MARKS, WRAPPED};
use crate::xml::Element;
use retile_model::Rect;
use serde_json::{Value, json, value::RawValue};
use std::collections::BTreeMap;
use std::rc::Rc;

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
    Printed(BTreeMap<String, Rc<RawValue>>),
}

/// A tileset that is printed once for all the maps that embed it, since its text is far smaller than its tree.
#[derive(Clone)]
pub(in crate::tiled) struct Embedded(BTreeMap<String, Rc<RawValue>>);

fn printed(value: &Json) -> Rc<RawValue> {
    serde_json::value::to_raw_value(value).expect("all keys are text").into()
}

impl Embedded {
    pub fn new(tileset: &Element) -> Self {
        Self(fields(tileset).into_iter().map(|(name, value)| (name, printed(&value))).collect())
    }

    pub fn with_first_gid(&self, gid: u32) -> Self {
        let mut own = self.clone();
        own.0.insert("firstgid".to_owned(), printed(&Json::Plain(json!(gid))));
        own
    }
}

/// The `embedded` tilesets come after those among the root's children.
pub(in crate::tiled) fn print(root: &Element, embedded: Vec<Embedded>) -> Vec<u8> {
    let mut fields = fields(root);
    if let Some(Json::List(tilesets)) = fields.get_mut("tilesets") {
        tilesets.extend(embedded.into_iter().map(|tileset| Json::Printed(tileset.0)));
    }
    fields.insert("type".to_owned(), Json::Plain(json!(root.tag)));
    let mut bytes = serde_json::to_vec(&fields).expect("all keys are text");
    bytes.push(b'\n');
    bytes
}

fn number(text: &str) -> Value {
    text.parse().map_or_else(|_| json!(text), Value::Number)
}

/// The default values that XML leaves out, but that engines expect in JSON.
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
    if tag == "text" {
        fields.insert("text".to_owned(), Json::Plain(json!(element.text)));
    }
    element.children.iter().for_each(|child| add_child(&mut fields, tag, child));
    fields
}

fn record(element: &Element) -> Json {
    Json::Record(fields(element))
}

/// Adds a layer's `<data>`, which is CSV or Base64.
fn add_cells(layer: &mut BTreeMap<String, Json>, data: &Element) {
    let is_packed = data.get("encoding") == Some("base64");
    let cells = |text: &str| match is_packed {
        true => Json::Plain(json!(text.trim())),
        false => RawValue::from_string(format!("[{text}]")).map_or(Json::Plain(Value::Null), Json::Cells),
    };
    let mut set = |name: &str, value: Json| _ = layer.insert(name.to_owned(), value);
    if is_packed {
        for name in ["encoding", "compression"] {
            set(name, Json::Plain(json!(data.get(name).unwrap_or_default())));
        }
    }
    if !data.text.is_empty() {
        return set("data", cells(&data.text));
    }
    let chunks = data.children.iter().map(|chunk| {
        let mut fields = fields(chunk);
        fields.insert("data".to_owned(), cells(&chunk.text));
        Json::Record(fields)
    });
    set("chunks", Json::List(chunks.collect()));
    // In JSON an infinite layer states the bounds of its chunks. Phaser makes room for exactly those.
    let area = |chunk: &Element| {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| chunk.get(name)?.parse().ok());
        Some(Rect::new(x?, y?, width? as u32, height? as u32))
    };
    let Rect { x, y, width, height } =
        data.children.iter().filter_map(area).reduce(Rect::union).unwrap_or_default();
    for (name, value) in
        [("startx", json!(x)), ("starty", json!(y)), ("width", json!(width)), ("height", json!(height))]
    {
        set(name, Json::Plain(value));
    }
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
        "data" => return add_cells(fields, child),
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

pub(in crate::tiled) fn property(element: &Element) -> Value {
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
