//! A map's tree of layers. Tiles are still global ids here: the map resolves them once it knows all that it needs.

use super::cells::{self, Patch};
use super::objects;
use super::tileset;
use crate::reading::Reading;
use crate::tiled::error::{Fault, Read};
use crate::tiled::kept::{self, Kept};
use crate::tiled::properties;
use crate::tiled::templates::{self, Templates};
use crate::tiled::words::{PLACE, number, take_blend, take_colour, take_opacity};
use crate::xml::Element;
use retile_model::{
    Content, ImageId, ImageLayer, Layer, Number, Object, ObjectId, ObjectLayer, Position, Size, TileLayer,
    limits,
};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const TAGS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];

pub(super) struct TileReference {
    pub gid: u32,
    /// For a tile from a template, the template's path, its tileset's file and that tileset's first global id.
    pub inherited: Option<(String, String, u32)>,
}

pub(super) struct Layers<'a> {
    path: &'a str,
    templates: &'a Templates,
    is_infinite: bool,
    count: usize,
    /// The greatest object id that the file has or that was given out since.
    pub last_object: u32,
    taken: BTreeSet<u32>,
    /// The cells of each tile layer, bottom first. The layers' own grids are still empty.
    pub tiles: Vec<Vec<Patch>>,
    pub object_tiles: BTreeMap<ObjectId, TileReference>,
    pub images: BTreeSet<ImageId>,
    pub absent_templates: BTreeSet<String>,
}

fn greatest_object_id(element: &Element) -> u32 {
    let own = element.get("id").filter(|_| element.tag == "object").and_then(number);
    let inner = element.children.iter().filter(|it| it.tag != "tileset").map(greatest_object_id);
    inner.fold(own.unwrap_or(0), u32::max)
}

impl<'a> Layers<'a> {
    pub fn new(path: &'a str, templates: &'a Templates, map: &Element, is_infinite: bool) -> Self {
        let (taken, tiles, object_tiles, images, absent_templates) = Default::default();
        let last_object = greatest_object_id(map);
        Self {
            path,
            templates,
            is_infinite,
            count: 0,
            last_object,
            taken,
            tiles,
            object_tiles,
            images,
            absent_templates,
        }
    }

    /// Takes the layers out of a map or a group. `depth` is the number of groups around them.
    pub fn take(&mut self, reading: &mut Reading, owner: &mut Element, depth: usize) -> Read<Vec<Layer>> {
        let layer = |element: Element| {
            let line = element.line;
            self.layer(reading, element, depth).map_err(|fault| fault.on(line))
        };
        owner.take_children(&TAGS).into_iter().map(layer).collect()
    }

    fn layer(&mut self, reading: &mut Reading, mut element: Element, depth: usize) -> Read<Layer> {
        self.count += 1;
        if self.count > limits::SCENE_LAYERS {
            return Err(Fault::ManyLayers);
        }
        let (id, name) = (reading.document.new_id(), element.take_text("name"));
        let (visible, locked) =
            (element.take_switch("visible", true)?, element.take_switch("locked", false)?);
        let opacity = take_opacity(&mut element)?.unwrap_or(Number::ONE);
        let properties = properties::take(&mut element)?;
        let (mut offset, mut notes) = (Position::ZERO, kept::new_notes());
        let content = match element.tag.as_str() {
            "layer" => {
                limits::check_map(Size::square(1), self.tiles.len() + 1)?;
                self.tiles.push(cells::take(&mut element, &mut notes, self.is_infinite, &mut |bytes| {
                    reading.spend(bytes)
                })?);
                Content::Tiles(TileLayer::default())
            }
            "objectgroup" => Content::Objects(self.objects(&mut element)?),
            "imagelayer" => {
                // Before Tiled 0.15 an image layer had a position and no offset.
                offset = element.take_pair(PLACE, offset)?;
                Content::Image(self.image(reading, &mut element)?)
            }
            _ if depth >= limits::GROUP_DEPTH => return Err(Fault::DeepGroups),
            _ => Content::Group(self.take(reading, &mut element, depth + 1)?),
        };
        let mut layer = Layer { visible, locked, opacity, properties, ..Layer::new(id, &name, content) };
        layer.class = element.take_text("class");
        layer.offset = element.take_pair(["offsetx", "offsety"], offset)?;
        layer.parallax = element.take_pair(["parallaxx", "parallaxy"], Position::ONE)?;
        layer.tint = take_colour(&mut element, "tintcolor");
        layer.blend = take_blend(&mut element).unwrap_or_default();
        let number = element.take_number("id")?;
        layer.remainder = Kept { rest: element, notes }.into_remainder(number);
        Ok(layer)
    }

    fn image(&mut self, reading: &mut Reading, element: &mut Element) -> Read<ImageLayer> {
        let repeats = [element.take_switch("repeatx", false)?, element.take_switch("repeaty", false)?];
        let mut layer = ImageLayer { repeats, ..ImageLayer::default() };
        if let Some(image) = element.take_child("image").filter(|image| image.get("source") != Some("")) {
            let named = tileset::image(reading, self.path, image)?;
            (layer.image, layer.key) = (Some(named.image), named.key);
            self.images.insert(named.image);
        }
        Ok(layer)
    }

    fn objects(&mut self, element: &mut Element) -> Read<ObjectLayer> {
        let objects = element.take_children(&["object"]).into_iter().map(|object| self.object(object));
        Ok(ObjectLayer {
            in_list_order: element.take_text("draworder") == "index",
            colour: take_colour(element, "color"),
            objects: Arc::new(objects.collect::<Read<_>>()?),
        })
    }

    fn object(&mut self, mut element: Element) -> Read<Object> {
        let stated = element.take_number("id")?.filter(|&id| id > 0 && self.taken.insert(id));
        let id = ObjectId::new(stated.unwrap_or_else(|| {
            self.last_object = self.last_object.saturating_add(1);
            self.last_object
        }));
        let (mut notes, mut inherited) = (kept::new_notes(), None);
        if let Some(reference) = element.take("template") {
            match self.templates.find(&reference, self.path) {
                Some(template) => {
                    let fields = templates::inherit(&mut element, &template.object);
                    let tileset = template.tileset.clone().filter(|_| fields.get("gid").is_some());
                    inherited = tileset.map(|(file, first)| (template.path.clone(), file, first));
                    notes = notes.with("template", &template.path).holding([fields]);
                }
                None => {
                    element.set("template", &reference);
                    self.absent_templates.insert(reference);
                }
            }
        }
        if let Some(gid) = element.take_number("gid")?.filter(|&gid| gid > 0) {
            self.object_tiles.insert(id, TileReference { gid, inherited });
        }
        objects::read(element, id, notes)
    }
}
