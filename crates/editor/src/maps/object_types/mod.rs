//! Defining object types. Each change follows through to all that has the type, on every map and on locked layers
//! too, as a change to a tile does.

mod enums;
mod fields;
mod instances;

pub use enums::{EnumEdit, enum_users};
pub use fields::{FieldEdit, field_values};
pub use instances::{instance, instances, type_label};

use super::lookup::{checked_name, copy_name, find_map, first_free, gone, item};
use crate::{Editor, Refusal};
use retile_model::types::{Field, ObjectType, TypeOrigin, TypeShape, Types, Uses};
use retile_model::{Document, MapId, ObjectId, Property, Rgb, Shape, Size, TileId, redirect_references};
use std::sync::Arc;

/// The colours of new types, in turn.
const COLOURS: [[u8; 3]; 8] = [
    [255, 99, 99],
    [99, 199, 77],
    [77, 166, 255],
    [254, 174, 52],
    [200, 120, 255],
    [44, 222, 222],
    [255, 130, 200],
    [200, 160, 110],
];

#[derive(Clone, Debug)]
pub enum TypeEdit {
    Rename(String),
    Colour(Rgb),
    Picture(Option<TileId>),
    /// Also takes the picture away.
    Shape(TypeShape),
    Size(Size),
    /// The type's objects stay as plain ones that hold all their values, unless they go with it.
    Delete {
        with_objects: bool,
    },
}

fn types_mut(document: &mut Document) -> &mut Types {
    Arc::make_mut(&mut document.types)
}

fn class_mut(document: &mut Document, at: usize) -> Result<&mut ObjectType, Refusal> {
    item(&mut types_mut(document).classes, at, "type")
}

/// Whether `found` is the very type `class`. Tiled lets two share a name if they are for different things.
fn is(found: Option<&ObjectType>, class: &ObjectType) -> bool {
    found.is_some_and(|found| std::ptr::eq(found, class))
}

/// A name for a type or an enum that is called `old` now.
fn free_name(types: &Types, name: &str, old: &str) -> Result<String, Refusal> {
    checked_name("type", name, types.names().filter(|other| *other != old))
}

/// `stem`, or else `stem 2` and so on.
fn unused_name(types: &Types, stem: &str) -> String {
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    first_free([stem.to_owned()].into_iter().chain(numbered), types.names())
}

/// Passes every property through `change`, the types' defaults too.
fn edit_properties(document: &mut Document, change: &mut dyn FnMut(&mut Property)) {
    let types = document.types.clone();
    document.edit_values(&types, &mut |_, list| list.iter_mut().for_each(&mut *change));
    let fields = types_mut(document).classes.iter_mut().flat_map(|class| &mut class.fields);
    fields.for_each(|field| change(&mut field.default));
}

/// Puts another name, or none, wherever a type is named.
fn rename_uses(document: &mut Document, at: usize, name: &str) {
    let types = document.types.clone();
    let class = &types.classes[at];
    document.edit_described(&mut |thing| {
        if !thing.class.is_empty() && is(thing.object_type(&types), class) {
            name.clone_into(&mut thing.class);
        }
    });
    edit_properties(document, &mut |property| {
        if is(types.class_of(property), class) {
            name.clone_into(&mut property.type_name);
        }
    });
    let fields = types_mut(document).classes.iter_mut().flat_map(|class| &mut class.fields);
    fields.filter(|field| field.target == class.name).for_each(|field| name.clone_into(&mut field.target));
}

fn delete(document: &mut Document, at: usize) {
    let types = document.types.clone();
    let class = &types.classes[at];
    document.edit_described(&mut |thing| {
        if is(thing.object_type(&types), class) {
            thing.properties = types.filled(&class.fields_under(thing.tile_properties()), &thing.properties);
        }
    });
    edit_properties(document, &mut |property| {
        if is(types.class_of(property), class) {
            *property = types.filled(&[], std::slice::from_ref(property)).remove(0);
        }
    });
    rename_uses(document, at, "");
    types_mut(document).classes.remove(at);
}

fn add(document: &mut Document, class: ObjectType) -> usize {
    types_mut(document).classes.push(class);
    document.types.classes.len() - 1
}

fn blank(types: &Types, stem: &str) -> ObjectType {
    ObjectType::new(&unused_name(types, stem), Rgb(COLOURS[types.classes.len() % COLOURS.len()]).opaque())
}

impl Editor {
    /// Returns the type's position.
    pub fn new_type(&mut self) -> Result<usize, Refusal> {
        self.edit("New type", |document| Ok(add(document, blank(&document.types, "Type"))))
    }

    pub fn duplicate_type(&mut self, at: usize) -> Result<usize, Refusal> {
        self.edit("Duplicate type", |document| {
            let original = class_mut(document, at)?.clone();
            let name = copy_name(&original.name, document.types.names());
            Ok(add(document, ObjectType { name, origin: TypeOrigin::default(), ..original }))
        })
    }

    /// Makes a type with an object's class, look and size. Its properties become the fields and their defaults.
    /// The object keeps them as its own values, since many games read only the map's file.
    pub fn type_from_object(&mut self, map: MapId, id: ObjectId) -> Result<usize, Refusal> {
        self.edit("New type", |document| {
            let object = find_map(document, map)?.object(id).ok_or_else(|| gone("object"))?;
            let stem = [document.class_of(object), object.name.trim()].into_iter().find(|it| !it.is_empty());
            let mut class = blank(&document.types, stem.unwrap_or("Type"));
            match object.shape {
                Shape::Tile { tile, .. } => class.tile = Some(tile),
                Shape::Ellipse => class.shape = TypeShape::Ellipse,
                Shape::Point => class.shape = TypeShape::Point,
                _ => {}
            }
            let size = object.size.rounded();
            let size = Size::new(size.x.max(0) as u32, size.y.max(0) as u32);
            class.size = retile_model::limits::check_tile(size).is_ok().then_some(size);
            let own_fields = document.type_of(object).map_or(&[][..], |old| &old.fields);
            let mut defaults = document.types.filled(own_fields, &object.properties);
            // A default cannot point to an object, which is on one map only.
            redirect_references(&mut defaults, &|_| None);
            for default in defaults {
                if class.field(&default.name).is_none() {
                    class.fields.push(Field::new(default));
                }
            }
            let mut inner = Editor::new(document.clone());
            inner.change_objects("", map, &[id].into(), |object| {
                object.class.clone_from(&class.name);
                Ok(())
            })?;
            *document = inner.document().clone();
            Ok(add(document, class))
        })
    }

    pub fn edit_type(&mut self, at: usize, edit: &TypeEdit) -> Result<(), Refusal> {
        let step = match edit {
            TypeEdit::Rename(_) => "Rename type",
            TypeEdit::Delete { .. } => "Delete type",
            _ => "Change type",
        };
        self.edit(step, |document| {
            let mut new = class_mut(document, at)?.clone();
            match *edit {
                TypeEdit::Rename(ref name) => {
                    new.name = free_name(&document.types, name, &new.name)?;
                    rename_uses(document, at, &new.name);
                    class_mut(document, at)?.name = new.name;
                    return Ok(());
                }
                TypeEdit::Delete { with_objects } => {
                    if with_objects {
                        instances::delete_all(document, at)?;
                    }
                    delete(document, at);
                    return Ok(());
                }
                TypeEdit::Colour(colour) => new.colour = colour.opaque(),
                TypeEdit::Picture(Some(tile)) if document.tilesets.tile(tile).is_none() => {
                    return Err(gone("tile"));
                }
                TypeEdit::Picture(tile) => (new.tile, new.size) = (tile, None),
                TypeEdit::Shape(shape) => (new.tile, new.shape) = (None, shape),
                TypeEdit::Size(size) => new.size = Some(size),
            }
            if new.uses.meets(Uses::OBJECT) {
                instances::restyle(document, at, &new);
            }
            *class_mut(document, at)? = new;
            Ok(())
        })
    }
}
