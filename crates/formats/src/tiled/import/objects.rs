//! Objects, and the templates that they inherit from.

use super::files::Kind;
use crate::diagnostic::excerpt;
use crate::paths;
use crate::tiled::element::Element;
use crate::tiled::error::{Fault, Read};
use crate::tiled::kept::{self, Kept};
use crate::tiled::properties;
use crate::tiled::words::{ACROSS, DOWN, ID, colour};
use retile_model::scene::{Object, ObjectId, Shape, Text};
use retile_model::{Document, Position, limits};

pub(super) struct Template {
    pub path: String,
    /// The file of its tile, with that tileset's first global id.
    pub tileset: Option<(String, u32)>,
    pub object: Element,
}

#[derive(Default)]
pub(super) struct Templates {
    list: Vec<Template>,
    index: paths::Index,
}

impl Templates {
    /// Those of earlier drops.
    pub fn new(document: &Document) -> Self {
        let mut templates = Self::default();
        for (path, source) in document.sources().iter().filter(|(_, source)| source.format == ID) {
            let kind = Kind::of(path, &source.bytes).filter(|kind| *kind == Kind::Template);
            if let Some(Ok(root)) = kind.map(|kind| kind.parse(&source.bytes, &mut |_| Ok(()))) {
                templates.add(path, root);
            }
        }
        templates
    }

    pub fn add(&mut self, path: &str, mut root: Element) {
        let named = |set: &Element| Some((set.get("source")?.to_owned(), set.get("firstgid")?.parse().ok()?));
        let (tileset, mut object) =
            (root.child("tileset").and_then(named), root.take_child("object").unwrap_or_default());
        object.attributes.retain(|(name, _)| !["id", "x", "y", "template"].contains(&name.as_str()));
        self.index.add(path, self.list.len());
        self.list.push(Template { path: path.to_owned(), tileset, object });
    }

    pub fn find(&self, reference: &str, from: &str) -> Option<&Template> {
        self.list.get(self.index.find(reference, from)?)
    }
}

/// Gives an object what it leaves to its template, and returns that.
pub(super) fn inherit(object: &mut Element, template: &Element) -> Element {
    let mut inherited = Element::new("inherited");
    let states = |name: &str| object.get(name).is_some() || (name == "type" && object.get("class").is_some());
    inherited.attributes = template.attributes.iter().filter(|(name, _)| !states(name)).cloned().collect();
    let has_shape = object.children.iter().any(|child| child.tag != "properties");
    for child in &template.children {
        if child.tag == "properties" {
            let own = || object.child("properties").into_iter().flat_map(|list| &list.children);
            let is_new = |it: &&Element| own().all(|own| own.get("name") != it.get("name"));
            inherited =
                inherited.wrapping("properties", child.children.iter().filter(is_new).cloned().collect());
        } else if !has_shape {
            inherited.children.push(child.clone());
        }
    }
    object.attributes.extend(inherited.attributes.iter().cloned());
    object.children.splice(0..0, inherited.children.iter().cloned());
    inherited
}

/// Tiled 1.9 alone spells it `class`.
pub(super) fn take_class(element: &mut Element, notes: &mut Element) -> String {
    let usual = element.take_text("type");
    element.take("class").inspect(|_| notes.set("class", "class")).unwrap_or(usual)
}

/// One of a tile's collision shapes.
pub(super) fn shape(mut element: Element, position: u32) -> Read<Object> {
    let id = element.take_number("id")?.unwrap_or(position);
    read(element, ObjectId::new(id), kept::new_notes())
}

pub(super) fn read(mut element: Element, id: ObjectId, mut notes: Element) -> Read<Object> {
    let shape = take_shape(&mut element)?;
    let mut object = Object::new(id, shape, element.take_pair(["x", "y"], Position::ZERO)?);
    (object.name, object.class) = (element.take_text("name"), take_class(&mut element, &mut notes));
    object.size = element.take_pair(["width", "height"], Position::ZERO)?;
    object.rotation = element.take_number("rotation")?.unwrap_or(0.0).into();
    object.visible = element.take_switch("visible", true)?;
    object.properties = properties::take(&mut element)?;
    object.remainder = Kept { rest: element, notes }.into_remainder(None);
    Ok(object)
}

fn take_shape(object: &mut Element) -> Read<Shape> {
    let Some(mut shape) = object.take_children(&["ellipse", "point", "polygon", "polyline", "text"]).pop()
    else {
        return Ok(Shape::Rectangle);
    };
    Ok(match shape.tag.as_str() {
        "ellipse" => Shape::Ellipse,
        "point" => Shape::Point,
        "polygon" => Shape::Polygon(points(&mut shape)?),
        "polyline" => Shape::Line(points(&mut shape)?),
        _ => Shape::Text(Box::new(text(shape)?)),
    })
}

fn points(shape: &mut Element) -> Read<Vec<Position>> {
    let text = shape.take_text("points");
    if text.split_whitespace().nth(limits::OUTLINE_POINTS).is_some() {
        return Err(Fault::ManyPoints.on(shape.line));
    }
    let point = |text: &str| {
        text.split_once(',').and_then(|(x, y)| Some(Position::new(x.parse().ok()?, y.parse().ok()?)))
    };
    let wrong = |text: &str| Fault::Wrong("points", excerpt(text, 40)).on(shape.line);
    text.split_whitespace().map(|text| point(text).ok_or_else(|| wrong(text))).collect()
}

fn text(mut element: Element) -> Read<Text> {
    let mut text = Text::new(&element.text);
    text.font = element.take("fontfamily").unwrap_or(text.font);
    text.pixel_size = element.take_number("pixelsize")?.unwrap_or(text.pixel_size);
    text.colour = element.take_as("color", colour)?.unwrap_or(text.colour);
    for (name, value) in [
        ("wrap", &mut text.wraps),
        ("bold", &mut text.bold),
        ("italic", &mut text.italic),
        ("underline", &mut text.underlined),
        ("strikeout", &mut text.struck_out),
        ("kerning", &mut text.kerning),
    ] {
        *value = element.take_switch(name, *value)?;
    }
    text.align = [element.take_choice("halign", &ACROSS)?, element.take_choice("valign", &DOWN)?]
        .map(Option::unwrap_or_default);
    Ok(text)
}
