//! Object templates, and what objects inherit from them.

use super::kind::Kind;
use super::properties;
use super::words::number;
use crate::paths;
use crate::xml::{self, Element};
use retile_model::Document;

pub(super) struct Template {
    pub path: String,
    /// The file and the first global id of the tileset that the template's tile is in.
    pub tileset: Option<(String, u32)>,
    pub object: Element,
    /// Roughly the memory that each instance takes for what it inherits.
    weight: u64,
}

#[derive(Default)]
pub(super) struct Templates {
    pub list: Vec<Template>,
    index: paths::Index,
}

impl Templates {
    /// The templates that the document keeps.
    pub fn new(document: &Document) -> Self {
        let mut templates = Self::default();
        for (path, bytes) in Kind::Template.kept(document) {
            if let Ok(root) = Kind::Template.parse(bytes, &mut |_| Ok(())) {
                templates.add(path, root);
            }
        }
        templates
    }

    pub fn add(&mut self, path: &str, mut root: Element) {
        let named = |set: &Element| Some((set.get("source")?.to_owned(), number(set.get("firstgid")?)?));
        let (tileset, mut object) =
            (root.child("tileset").and_then(named), root.take_child("object").unwrap_or_default());
        object.attributes.retain(|(name, _)| !["id", "x", "y", "template"].contains(&name.as_str()));
        self.index.add(path, self.list.len());
        // An instance holds the text as parsed values, and again as notes that say what it has inherited.
        let weight = 4 * xml::fragment(&object).len() as u64;
        self.list.push(Template { path: path.to_owned(), tileset, object, weight });
    }

    /// The memory that the objects in an element of the file `from` will take for what they inherit.
    pub fn weight_in(&self, element: &Element, from: &str) -> u64 {
        let own = element.get("template").and_then(|reference| self.find(reference, from));
        let inner = element.children.iter().map(|child| self.weight_in(child, from));
        own.map_or(0, |template| template.weight) + inner.sum::<u64>()
    }

    pub fn find(&self, reference: &str, from: &str) -> Option<&Template> {
        self.list.get(self.index.find(reference, from)?)
    }
}

/// Fills in the fields that an object leaves to its template, and returns those fields.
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

/// Removes the fields that an object still shares with its template, except for its tile.
pub(super) fn leave_to_template(object: &mut Element, mut inherited: Element) {
    for (name, value) in inherited.attributes.iter().filter(|(name, _)| name != "gid") {
        let is_same =
            |own: &str| own == value || own.parse::<f64>().is_ok_and(|own| value.parse() == Ok(own));
        match object.get(name) {
            Some(own) if is_same(own) => drop(object.take(name)),
            Some(_) => {}
            None if ["name", "type", "class"].contains(&name.as_str()) => object.set(name, ""),
            None => object.set(name, u8::from(name == "visible" || name == "opacity")),
        }
    }
    if let (Ok(theirs), Ok(mut ours)) = (properties::take(&mut inherited), properties::take(object)) {
        ours.retain(|property| !theirs.contains(property));
        object.children.splice(0..0, Element::default().properties(&ours).children);
    }
    let shapes: Vec<String> = inherited.children.iter().map(xml::fragment).collect();
    object.children.retain(|child| !shapes.contains(&xml::fragment(child)));
}
