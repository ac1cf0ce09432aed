//! The text of `.tres` and `.tscn` files.

use retile_model::{ObjectId, Point, Position, Property, Rect, Rgba, Size, Value};
use std::collections::HashMap;
use std::fmt::{Display, Write};

/// A string of a resource. Godot misreads an escape of anything but ASCII there.
pub(super) fn quoted(text: &str) -> String {
    quoted_with(text, |letter| letter.is_ascii_control())
}

pub(super) fn quoted_with(text: &str, is_escaped: fn(char) -> bool) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            // Godot's strings end at a zero.
            '\0' => quoted.push(char::REPLACEMENT_CHARACTER),
            '\n' => quoted.push_str("\\n"),
            _ if is_escaped(letter) => _ = write!(quoted, "\\u{:04x}", u32::from(letter)),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

pub(super) fn vector(at: Position) -> String {
    format!("Vector2({}, {})", at.x(), at.y())
}

pub(super) fn whole_vector(at: Point) -> String {
    format!("Vector2i({}, {})", at.x, at.y)
}

pub(super) fn whole_size(size: Size) -> String {
    format!("Vector2i({}, {})", size.width, size.height)
}

pub(super) fn rectangle(area: Rect) -> String {
    format!("Rect2({}, {}, {}, {})", area.x, area.y, area.width, area.height)
}

pub(super) fn points(points: impl IntoIterator<Item = Position>) -> String {
    format!("PackedVector2Array({})", joined(points.into_iter().map(|at| format!("{}, {}", at.x(), at.y()))))
}

/// `opacity` multiplies the colour's alpha.
pub(super) fn colour(colour: Rgba, opacity: f64) -> String {
    let [red, green, blue, alpha] = colour.map(|channel| f32::from(channel) / 255.0);
    format!("Color({red}, {green}, {blue}, {})", alpha * opacity as f32)
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

pub(super) fn dictionary(properties: &[Property]) -> String {
    let entry = |property: &Property| format!("{}: {}", quoted(&property.name), literal(&property.value).1);
    format!("{{{}}}", joined(properties.iter().map(entry)))
}

/// Godot's number for a value's type, and the value.
pub(super) fn literal(value: &Value) -> (u8, String) {
    match value {
        Value::Bool(is_on) => (1, is_on.to_string()),
        Value::Integer(number) => (2, number.to_string()),
        Value::Object(id) => (2, id.map_or(0, ObjectId::get).to_string()),
        Value::Number(number) => (3, format!("{:?}", number.get())),
        Value::Text(text) | Value::File(text) => (4, quoted(text)),
        Value::Colour(chosen) => (20, colour(chosen.unwrap_or_default(), 1.0)),
        Value::Class(members) => (27, dictionary(members)),
        Value::List(items) => (28, format!("[{}]", joined(items.iter().map(|item| literal(&item.value).1)))),
    }
}

/// Lines of `name = value`.
#[derive(Default)]
pub(super) struct Fields(pub String);

impl Fields {
    pub fn set(&mut self, name: impl Display, value: impl Display) -> &mut Self {
        let _ = writeln!(self.0, "{name} = {value}");
        self
    }

    pub fn set_if(&mut self, is_needed: bool, name: impl Display, value: impl Display) -> &mut Self {
        if is_needed { self.set(name, value) } else { self }
    }

    /// Sets a field that is false by default.
    pub fn flag(&mut self, is_on: bool, name: &str) -> &mut Self {
        self.set_if(is_on, name, true)
    }

    pub fn position(&mut self, at: Position) -> &mut Self {
        self.set_if(at != Position::ZERO, "position", vector(at))
    }

    /// Metadata must be named as variables are, so users' properties go into one dictionary.
    pub fn properties(&mut self, class: &str, properties: &[Property]) -> &mut Self {
        self.set_if(!class.is_empty(), "metadata/class", quoted(class));
        self.set_if(!properties.is_empty(), "metadata/properties", dictionary(properties))
    }
}

#[derive(Default)]
pub(super) struct File {
    externals: String,
    /// The id of each external resource, by its `res://` path.
    external_ids: HashMap<String, usize>,
    inner: String,
    inner_count: usize,
    /// The inner resources that are shared, by their text.
    shared: HashMap<String, String>,
    /// The lines that end a scene.
    editables: String,
    pub body: Fields,
    /// Counts the nodes that asked for each path, to number their namesakes.
    nodes: HashMap<String, u32>,
}

/// The path of a scene's root.
pub(super) const ROOT: &str = ".";

impl File {
    pub fn external(&mut self, kind: &str, path: &str) -> String {
        let next = self.external_ids.len() + 1;
        let id = *self.external_ids.entry(path.to_owned()).or_insert_with(|| {
            let _ = writeln!(
                self.externals,
                "[ext_resource type=\"{kind}\" path={} id=\"{next}\"]",
                quoted(path)
            );
            next
        });
        format!("ExtResource(\"{id}\")")
    }

    /// Gives the present node or resource a script.
    pub fn script(&mut self, path: &str) {
        let script = self.external("Script", path);
        self.body.set("script", script);
    }

    /// Adds a resource inside the file. Equal ones are written once.
    pub fn inner(&mut self, kind: &str, fields: &Fields) -> String {
        let key = format!("{kind}{}", fields.0);
        let known = self.shared.get(&key).cloned().unwrap_or_else(|| self.own_inner(kind, fields));
        self.shared.entry(key).or_insert(known).clone()
    }

    /// Adds a resource inside the file that nothing shares, so that an edit of it changes nothing else.
    pub fn own_inner(&mut self, kind: &str, fields: &Fields) -> String {
        self.inner_count += 1;
        let _ =
            writeln!(self.inner, "[sub_resource type=\"{kind}\" id=\"{}\"]\n{}", self.inner_count, fields.0);
        format!("SubResource(\"{}\")", self.inner_count)
    }

    pub fn root(&mut self, name: &str) -> &mut Fields {
        self.root_with(name, "type=\"Node2D\"")
    }

    /// `rest` ends the root's heading.
    pub fn root_with(&mut self, name: &str, rest: &str) -> &mut Fields {
        let _ = writeln!(self.body.0, "[node name={} {rest}]", quoted(&node_name(name, "Map")));
        &mut self.body
    }

    /// Has the editor keep what the scene sets on the children of an instance.
    pub fn make_editable(&mut self, path: &str) {
        let _ = write!(self.editables, "\n[editable path={}]\n", quoted(path));
    }

    /// Starts a node, whose fields follow in the body, and returns its path. `rest` ends its heading.
    pub fn node_with(&mut self, parent: &str, name: &str, rest: &str) -> String {
        let (wanted, path) = (node_name(name, "Node"), |name: &str| {
            if parent == ROOT { name.to_owned() } else { format!("{parent}/{name}") }
        });
        let mut name = wanted.clone();
        while self.nodes.contains_key(&path(&name)) {
            name = format!(
                "{wanted} {}",
                self.nodes.entry(path(&wanted)).and_modify(|count| *count += 1).or_default()
            );
        }
        self.nodes.insert(path(&name), 1);
        let _ = writeln!(self.body.0, "\n[node name={} parent={} {rest}]", quoted(&name), quoted(parent));
        path(&name)
    }

    pub fn node(&mut self, parent: &str, name: &str, kind: &str) -> String {
        self.node_with(parent, name, &format!("type=\"{kind}\""))
    }

    pub fn into_scene(self) -> Vec<u8> {
        self.finish("gd_scene", "")
    }

    /// `kind` is such as `type="TileSet"`.
    pub fn into_resource(self, kind: &str) -> Vec<u8> {
        self.finish(&format!("gd_resource {kind}"), "[resource]\n")
    }

    fn finish(self, heading: &str, opening: &str) -> Vec<u8> {
        let Self { externals, inner, body: Fields(body), editables, .. } = self;
        format!("[{heading} format=3]\n\n{externals}\n{inner}{opening}{body}{editables}").into_bytes()
    }
}

fn node_name(text: &str, otherwise: &str) -> String {
    let name = text.replace(|letter: char| letter.is_control() || ".:@/\"%".contains(letter), "_");
    if name.trim().is_empty() { otherwise } else { name.trim() }.to_owned()
}
