//! Going through all that has a class and properties. What does not change stays shared with earlier states.

use super::{ObjectType, Types, Uses};
use crate::{Attributes, Content, Document, Layer, Map, Object, Property, Shape, Tileset, Tilesets, Value};
use std::sync::Arc;

/// The class and the properties of one thing.
pub struct Described<'a> {
    pub kind: Uses,
    pub class: String,
    pub properties: Vec<Property>,
    /// The attributes of a tile object's tile.
    tile: Option<&'a Attributes>,
}

impl Described<'_> {
    pub fn object_type<'t>(&self, types: &'t Types) -> Option<&'t ObjectType> {
        let tile = self.tile.filter(|_| self.class.is_empty());
        types.find(tile.map_or(&self.class, |tile| &tile.class), self.kind)
    }

    pub fn tile_properties(&self) -> &[Property] {
        self.tile.map_or(&[], |tile| &tile.properties)
    }
}

struct Pass<'a> {
    tilesets: Tilesets,
    change: &'a mut dyn FnMut(&mut Described),
    /// Counts the things that have changed.
    changed: usize,
}

impl Pass<'_> {
    /// The new class and properties, if they differ.
    fn ask(
        &mut self,
        kind: Uses,
        (class, properties): (&str, &[Property]),
        shape: Option<&Shape>,
    ) -> Option<(String, Vec<Property>)> {
        let tile = if let Some(Shape::Tile { tile, .. }) = shape { self.tilesets.tile(*tile) } else { None };
        let tile = tile.map(|tile| &*tile.attributes);
        if class.is_empty() && properties.is_empty() && tile.is_none_or(|tile| tile.class.is_empty()) {
            return None;
        }
        let mut thing = Described { kind, class: class.to_owned(), properties: properties.to_vec(), tile };
        (self.change)(&mut thing);
        let differs = thing.class != class || thing.properties != properties;
        self.changed += usize::from(differs);
        differs.then_some((thing.class, thing.properties))
    }

    fn thing(&mut self, kind: Uses, class: &mut String, properties: &mut Vec<Property>) {
        if let Some(new) = self.ask(kind, (class, properties), None) {
            (*class, *properties) = new;
        }
    }

    /// The objects that change, by their positions.
    fn objects(&mut self, objects: &[Object]) -> Vec<(usize, Object)> {
        let changed = |(at, old): (usize, &Object)| {
            let (class, properties) =
                self.ask(Uses::OBJECT, (&old.class, &old.properties), Some(&old.shape))?;
            Some((at, Object { class, properties, ..old.clone() }))
        };
        objects.iter().enumerate().filter_map(changed).collect()
    }

    fn layers(&mut self, layers: &mut [Layer]) {
        for layer in layers {
            self.thing(Uses::LAYER, &mut layer.class, &mut layer.properties);
            match &mut layer.content {
                Content::Group(inner) => self.layers(inner),
                Content::Objects(list) => {
                    for (at, object) in self.objects(&list.objects) {
                        Arc::make_mut(&mut list.objects)[at] = object;
                    }
                }
                Content::Tiles(_) | Content::Image(_) => {}
            }
        }
    }

    fn tileset(&mut self, set: &mut Tileset) {
        self.thing(Uses::TILESET, &mut set.class, &mut set.properties);
        for tile in &mut set.tiles {
            let old = &tile.attributes;
            if let Some(new) = self.ask(Uses::TILE_OR_OBJECT, (&old.class, &old.properties), None) {
                let attributes = tile.attributes_mut();
                (attributes.class, attributes.properties) = new;
            }
            for (at, shape) in self.objects(&tile.attributes.shapes) {
                tile.attributes_mut().shapes[at] = shape;
            }
        }
        for terrains in Arc::make_mut(&mut set.terrains) {
            self.thing(Uses::TERRAIN_SET, &mut terrains.class, &mut terrains.properties);
            for terrain in &mut terrains.terrains {
                self.thing(Uses::TERRAIN, &mut terrain.class, &mut terrain.properties);
            }
        }
    }
}

/// Changes a list of properties, given the type whose fields they are.
type ListChange<'a> = &'a mut dyn FnMut(Option<&ObjectType>, &mut Vec<Property>);

impl Types {
    /// Passes the members of the classes and the items of the lists among `properties` through `change`, from the
    /// inside out.
    pub fn edit_inside(&self, properties: &mut [Property], change: ListChange) {
        for property in properties {
            let class = self.class_of(property);
            if let Value::Class(inner) | Value::List(inner) = &mut property.value {
                self.edit_inside(inner, change);
                change(class, inner);
            }
        }
    }
}

impl Document {
    /// Passes all that has a class or properties through `change`. Returns how many things that changed.
    pub fn edit_described(&mut self, change: &mut dyn FnMut(&mut Described)) -> usize {
        let mut pass = Pass { tilesets: self.tilesets.clone(), change, changed: 0 };
        for held in &mut self.maps {
            let (before, mut map) = (pass.changed, Map::clone(held));
            pass.thing(Uses::MAP, &mut map.class, &mut map.properties);
            pass.layers(&mut map.layers);
            if pass.changed > before {
                *held = Arc::new(map);
            }
        }
        for (at, held) in self.tilesets.clone().iter().enumerate() {
            let (before, mut set) = (pass.changed, Tileset::clone(held));
            pass.tileset(&mut set);
            if pass.changed > before {
                self.tilesets.edit()[at] = Arc::new(set);
            }
        }
        pass.changed
    }

    /// Passes every list of properties through `change`, also those inside classes, lists and the types' defaults.
    /// `types` says which type each has. Returns how many things that changed.
    pub fn edit_values(&mut self, types: &Types, change: ListChange) -> usize {
        for field in Arc::make_mut(&mut self.types).classes.iter_mut().flat_map(|class| &mut class.fields) {
            types.edit_inside(std::slice::from_mut(&mut field.default), change);
        }
        self.edit_described(&mut |thing| {
            types.edit_inside(&mut thing.properties, change);
            change(thing.object_type(types), &mut thing.properties);
        })
    }
}
