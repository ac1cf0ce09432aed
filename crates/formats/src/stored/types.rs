//! Object types and enums.

use super::form::{Form, is_default};
use super::properties::Property;
use super::values::{Id, Rgba, Size};
use retile_model::types as model;
use serde::{Deserialize, Serialize};

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Types {
    classes: Vec<ObjectType>,
    enums: Vec<Enum>,
}
convert!(Types { classes, enums });

#[derive(PartialEq, Serialize, Deserialize)]
struct ObjectType {
    name: String,
    colour: Rgba,
    uses: u8,
    tile: Option<Id>,
    shape: TypeShape,
    size: Option<Size>,
    fields: Vec<Field>,
    origin: TypeOrigin,
}
convert!(ObjectType { name, colour, uses, tile, shape, size, fields, origin });

forms! {
    model::Uses as u8: |uses| uses.0, |bits| model::Uses(bits);
}

#[derive(PartialEq, Serialize, Deserialize)]
enum TypeShape {
    Rectangle,
    Ellipse,
    Point,
}
convert!(TypeShape = Rectangle | Ellipse | Point);

#[derive(PartialEq, Serialize, Deserialize)]
struct Field {
    default: Property,
    #[serde(default, skip_serializing_if = "is_default")]
    limits: [Option<f64>; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    target: String,
}
convert!(Field { default, limits, target });

#[derive(PartialEq, Serialize, Deserialize)]
struct Enum {
    name: String,
    values: Vec<String>,
    by_number: bool,
    is_flags: bool,
    origin: TypeOrigin,
}
convert!(Enum { name, values, by_number, is_flags, origin });

#[derive(PartialEq, Serialize, Deserialize)]
struct TypeOrigin {
    path: String,
    name: String,
}
convert!(TypeOrigin { path, name });
