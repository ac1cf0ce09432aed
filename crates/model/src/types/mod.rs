//! Object types and enums, which Tiled calls custom types.
//!
//! A thing has a type by its class name, and holds only the values that were set on it. All others are its type's
//! defaults, so changing a default changes every object that has no value of its own.

mod defaults;
mod editing;
mod enums;

pub use defaults::{Entry, entries};
pub use editing::Described;
pub use enums::Enum;

use crate::{Document, Number, Object, Property, Rgba, Shape, Size, Tile, TileId, Value};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Types {
    pub classes: Vec<ObjectType>,
    pub enums: Vec<Enum>,
}

/// A set of the kinds of thing that can have a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Uses(pub u8);

impl Uses {
    /// The value of a property, whose members are the type's fields.
    pub const PROPERTY: Self = Self(1);
    pub const MAP: Self = Self(2);
    pub const LAYER: Self = Self(4);
    pub const OBJECT: Self = Self(8);
    pub const TILE: Self = Self(16);
    pub const TILESET: Self = Self(32);
    pub const TERRAIN: Self = Self(64);
    pub const TERRAIN_SET: Self = Self(128);
    /// A tile hands its class and its properties on to the objects that show it.
    pub const TILE_OR_OBJECT: Self = Self(Self::TILE.0 | Self::OBJECT.0);
    pub const ALL: Self = Self(u8::MAX);

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The project file that a type or an enum was read from, and its name there. Both are empty for one made here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypeOrigin {
    pub path: String,
    pub name: String,
}

/// The shape of a type's objects while it has no picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TypeShape {
    #[default]
    Rectangle,
    Ellipse,
    Point,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ObjectType {
    pub name: String,
    pub colour: Rgba,
    pub uses: Uses,
    /// The picture. With one, the type's objects are tile objects.
    pub tile: Option<TileId>,
    pub shape: TypeShape,
    /// In pixels. With none, an object is as large as the picture, or else as a cell.
    pub size: Option<Size>,
    pub fields: Vec<Field>,
    pub origin: TypeOrigin,
}

impl ObjectType {
    pub fn new(name: &str, colour: Rgba) -> Self {
        Self {
            name: name.to_owned(),
            colour,
            uses: Uses::TILE_OR_OBJECT,
            tile: None,
            shape: TypeShape::default(),
            size: None,
            fields: Vec::new(),
            origin: TypeOrigin::default(),
        }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.default.name == name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The field's name, type and default value.
    pub default: Property,
    /// The least and the greatest value of a number.
    pub limits: [Option<Number>; 2],
    /// The type of the objects that a reference may point to. Empty for any.
    pub target: String,
}

impl Field {
    pub fn new(default: Property) -> Self {
        Self { default, limits: [None; 2], target: String::new() }
    }

    /// The nearest value that is within the limits.
    pub fn limited(&self, value: &Value) -> Value {
        let least = self.limits[0].map_or(f64::NEG_INFINITY, Number::get);
        let greatest = self.limits[1].map_or(f64::INFINITY, Number::get);
        match value {
            Value::Integer(whole) => {
                Value::Integer((*whole).max(least.ceil() as i64).min(greatest.floor() as i64))
            }
            Value::Number(number) => Value::Number(number.get().max(least).min(greatest).into()),
            other => other.clone(),
        }
    }
}

impl Types {
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty() && self.enums.is_empty()
    }

    /// The type that a class name means on a kind of thing.
    pub fn find(&self, class: &str, on: Uses) -> Option<&ObjectType> {
        if class.is_empty() {
            return None;
        }
        self.classes.iter().find(|it| it.name == class && it.uses.meets(on))
    }

    /// The type whose fields are a property's members.
    pub fn class_of(&self, property: &Property) -> Option<&ObjectType> {
        matches!(property.value, Value::Class(_)).then(|| self.find(&property.type_name, Uses::PROPERTY))?
    }

    /// The enum that a property's value is chosen from.
    pub fn enum_of(&self, property: &Property) -> Option<&Enum> {
        let can_be = matches!(property.value, Value::Text(_) | Value::Integer(_));
        (can_be && !property.type_name.is_empty())
            .then(|| self.enums.iter().find(|it| it.name == property.type_name))?
    }

    /// The names of the types and of the enums, which must differ from each other.
    pub fn names(&self) -> impl Iterator<Item = &String> + Clone {
        self.classes.iter().map(|it| &it.name).chain(self.enums.iter().map(|it| &it.name))
    }
}

impl Document {
    /// The tile that a tile object shows.
    pub fn tile_of(&self, object: &Object) -> Option<&Tile> {
        if let Shape::Tile { tile, .. } = object.shape { self.tilesets.tile(tile) } else { None }
    }

    /// As in Tiled, an object without a class has that of its tile.
    pub fn class_of<'a>(&'a self, object: &'a Object) -> &'a str {
        let tile = object.class.is_empty().then(|| self.tile_of(object)).flatten();
        tile.map_or(&object.class, |tile| &tile.attributes.class)
    }

    pub fn type_of(&self, object: &Object) -> Option<&ObjectType> {
        self.types.find(self.class_of(object), Uses::OBJECT)
    }
}
