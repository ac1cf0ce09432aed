//! Reads orthogonal `.tmx` maps and `.tsx` tilesets.

mod cells;
mod map;
mod objects;
mod prepare;
mod tileset;

use crate::diagnostic::name_list;
use crate::reading::Reading;
use crate::{InputFile, paths};
use quick_xml::events::Event;
use retile_model::{Property, Real, TilesetId, Value};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Cursor};
use std::path::Path;
use tiled::PropertyValue;

const FORMAT: &str = "Tiled";

/// What the model cannot hold, each as the subject of “… was not kept”.
type Losses = BTreeSet<&'static str>;

/// The name of a Tiled file's root element.
fn root(file: &InputFile) -> Option<&'static str> {
    let start = crate::text::unicode(&file.bytes[..file.bytes.len().min(4096)]);
    let mut xml = quick_xml::Reader::from_str(Some(start.trim_start()).filter(|text| text.starts_with('<'))?);
    let tag = loop {
        match xml.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => break tag,
            Event::Eof => return None,
            _ => {}
        }
    };
    let has_tiles = matches!(tag.try_get_attribute("tilewidth"), Ok(Some(_)));
    let extension = paths::extension(&file.path);
    let roots = [("map", "tmx"), ("tileset", "tsx"), ("template", "tx")];
    let found = roots.into_iter().find(|root| root.0 == tag.name().0 && (root.1 == extension || has_tiles));
    found.map(|(name, _)| name)
}

pub(crate) fn read(reading: &mut Reading) {
    let files = reading.claim(|file| root(file).is_some());
    let mut import = Import::default();
    for (index, file) in files.iter().filter(|(_, file)| root(file) == Some("tileset")) {
        reading.attempt(&file.path, |reading| {
            let prepared = prepare::prepare(&file.bytes, &mut |bytes| reading.spend(bytes))?;
            let id = tileset::read(reading, &file.path, prepared.xml, true)?;
            report(reading, &file.path, &prepared.has_terrains.then_some(TERRAINS).into_iter().collect());
            import.files.insert(*index, id);
            Ok::<(), String>(())
        });
    }
    for (_, file) in &files {
        match root(file) {
            Some("map") => reading.attempt(&file.path, |reading| map::read(reading, &mut import, file)),
            Some("template") if files.len() == 1 => {
                reading.fail(
                    &file.path,
                    "this is an object template. Open it with the map that uses it".to_owned(),
                );
            }
            _ => {}
        }
    }
}

const TERRAINS: &str = "terrains";

/// The tilesets that this drop has opened.
#[derive(Default)]
struct Import {
    files: BTreeMap<usize, TilesetId>,
    /// By folder and XML: older projects embed the same tileset in every map.
    embedded: HashMap<(String, Vec<u8>), TilesetId>,
}

fn report(reading: &mut Reading, path: &str, losses: &Losses) {
    if !losses.is_empty() {
        let losses: Vec<&str> = losses.iter().copied().collect();
        reading.warn(path, format!("Retile cannot hold, and so left out: {}.", losses.join("; ")));
    }
}

/// Serves the crate a prepared file, then the templates that it asks for.
struct Files<'a> {
    reading: &'a mut Reading,
    path: &'a str,
    first: Option<Vec<u8>>,
    absent: Vec<String>,
}

impl tiled::ResourceReader for Files<'_> {
    type Resource = Cursor<Vec<u8>>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        let reference = path.to_string_lossy();
        let xml = match (self.first.take(), self.reading.find(&reference, self.path)) {
            (Some(xml), _) => xml,
            (_, Some(index)) => {
                let bytes = self.reading.files[index].bytes.clone();
                self.reading.spend(bytes.len() as u64).map_err(io::Error::other)?;
                prepare::prepare(&bytes, &mut |bytes| self.reading.spend(bytes))
                    .map_err(io::Error::other)?
                    .xml
            }
            _ => {
                self.absent.push(reference.into_owned());
                b"<template><object/></template>".to_vec()
            }
        };
        Ok(Cursor::new(xml))
    }
}

type Loader<'a> = tiled::Loader<tiled::DefaultResourceCache, Files<'a>>;

/// Runs the crate on prepared XML. The paths in what it returns are as the file spells them.
fn load<T>(
    reading: &mut Reading,
    path: &str,
    xml: Vec<u8>,
    parse: fn(&mut Loader) -> tiled::Result<T>,
) -> Result<T, String> {
    let mut loader =
        tiled::Loader::with_reader(Files { reading, path, first: Some(xml), absent: Vec::new() });
    let parsed = parse(&mut loader).map_err(|cause| format!("the file cannot be read: {cause}"))?;
    let absent = loader.into_inner().1.absent;
    if !absent.is_empty() {
        reading.warn(
            path,
            format!("objects have only their own fields, for want of the template {}.", name_list(absent)),
        );
    }
    Ok(parsed)
}

/// By name, after the owner's class if it has one. Members of a class or list become `outer.inner`.
fn properties(class: &str, properties: &tiled::Properties, losses: &mut Losses) -> Vec<Property> {
    fn add(list: &mut Vec<Property>, name: String, value: &PropertyValue, losses: &mut Losses) {
        let value = match value {
            PropertyValue::BoolValue(value) => Value::Bool(*value),
            PropertyValue::IntValue(value) => Value::Integer((*value).into()),
            PropertyValue::FloatValue(value) => {
                Real::try_from(*value).map_or(Value::Text(value.to_string()), Value::Real)
            }
            PropertyValue::ColorValue(colour) => Value::Colour(rgba(*colour)),
            PropertyValue::StringValue(text) => Value::Text(text.clone()),
            PropertyValue::FileValue(path) => Value::File(path.clone()),
            PropertyValue::ObjectValue(id) => {
                losses.insert("the links of object properties, which became numbers");
                Value::Integer((*id).into())
            }
            PropertyValue::ListValue(items) => {
                return items
                    .iter()
                    .zip(1..)
                    .for_each(|(item, n)| add(list, format!("{name}.{n}"), item, losses));
            }
            PropertyValue::ClassValue { properties, .. } => {
                return properties
                    .iter()
                    .for_each(|(inner, item)| add(list, format!("{name}.{inner}"), item, losses));
            }
        };
        list.push(Property { name, value });
    }
    let mut list = Vec::new();
    properties.iter().for_each(|(name, value)| add(&mut list, name.clone(), value, losses));
    list.sort_by_key(|property| property.name.clone());
    if !class.is_empty() {
        list.insert(0, super::attributes::text("class", class));
    }
    list
}

fn rgba(tiled::Color { red, green, blue, alpha }: tiled::Color) -> [u8; 4] {
    [red, green, blue, alpha]
}
