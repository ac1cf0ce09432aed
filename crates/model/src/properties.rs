//! Properties with all of Tiled's types.
//!
//! Maps, tile layers, tilesets and tiles keep the plain ones in their own lists of [`Property`]. The others lie
//! in the document, and [`crate::Document::properties`] joins the two.

use crate::scene::ObjectId;
use crate::{LayerId, MapId, Number, Property, Real, Rgba, TileId, TilesetId, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypedProperty {
    pub name: String,
    /// The user's own class or enumeration that the value belongs to, or empty.
    pub type_name: String,
    pub value: TypedValue,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TypedValue {
    Bool(bool),
    Integer(i64),
    Number(Number),
    Text(String),
    /// `None` while no colour is chosen.
    Colour(Option<Rgba>),
    File(String),
    /// An object of the same map.
    Object(Option<ObjectId>),
    Class(Vec<TypedProperty>),
    /// Its items have no names.
    List(Vec<TypedProperty>),
}

/// What has a list of plain properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Owner {
    Map(MapId),
    /// A layer of any kind.
    Layer(MapId, LayerId),
    Object(MapId, ObjectId),
    Tileset(TilesetId),
    Tile(TileId),
}

/// The properties that a plain list cannot hold, each with its position among all of its owner's.
pub type RichProperties = Vec<(usize, TypedProperty)>;

impl TypedProperty {
    pub fn new(name: impl Into<String>, value: TypedValue) -> Self {
        Self { name: name.into(), type_name: String::new(), value }
    }

    /// The plain ones of a list, and the others with their positions.
    #[doc(hidden)]
    pub fn split(all: Vec<Self>) -> (Vec<Property>, RichProperties) {
        split(all)
    }

    /// `None` where a [`Property`] would lose something.
    pub fn plain(&self) -> Option<Property> {
        let value = match &self.value {
            TypedValue::Bool(value) => Value::Bool(*value),
            TypedValue::Integer(value) => Value::Integer(*value),
            TypedValue::Number(value) => Value::Real(Real::try_from(value.get() as f32).ok()?),
            TypedValue::Text(text) => Value::Text(text.clone()),
            TypedValue::Colour(colour) => Value::Colour((*colour)?),
            TypedValue::File(path) => Value::File(path.clone()),
            TypedValue::Object(_) | TypedValue::Class(_) | TypedValue::List(_) => return None,
        };
        Some(Property::new(&self.name, value)).filter(|plain| Self::from(plain) == *self)
    }
}

impl From<&Property> for TypedProperty {
    fn from(property: &Property) -> Self {
        let value = match &property.value {
            Value::Bool(value) => TypedValue::Bool(*value),
            Value::Integer(value) => TypedValue::Integer(*value),
            // By way of its digits, so that 0.1 does not become 0.10000000149.
            Value::Real(value) => TypedValue::Number(value.0.to_string().parse().unwrap_or(0.0).into()),
            Value::Text(text) => TypedValue::Text(text.clone()),
            Value::Colour(colour) => TypedValue::Colour(Some(*colour)),
            Value::File(path) => TypedValue::File(path.clone()),
        };
        Self::new(&property.name, value)
    }
}

pub(crate) fn join(plain: &[Property], rich: &[(usize, TypedProperty)]) -> Vec<TypedProperty> {
    let mut all: Vec<_> = plain.iter().map(TypedProperty::from).collect();
    for (position, property) in rich {
        all.insert(all.len().min(*position), property.clone());
    }
    all
}

pub(crate) fn split(all: Vec<TypedProperty>) -> (Vec<Property>, RichProperties) {
    let (mut plain, mut rich) = (Vec::new(), Vec::new());
    for (position, property) in all.into_iter().enumerate() {
        match property.plain() {
            Some(property) => plain.push(property),
            None => rich.push((position, property)),
        }
    }
    (plain, rich)
}
