//! An object's own values, as the inspector shows them and takes them back.

use super::frame::keeps_to_cells;
use crate::Refusal;
use crate::properties::parse_number;
use retile_model::{Object, ObjectKind, Position, Shape, Size};

/// How far from the map's corner an object may be put, and how large it may be made, in pixels.
const FURTHEST: f64 = 16_000_000.0;
const LARGEST_TEXT: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectField {
    Name,
    Class,
    X,
    Y,
    /// An event's place, which is counted in cells.
    Column,
    Row,
    Width,
    Height,
    Rotation,
    Opacity,
    Text,
    Font,
    TextSize,
}

impl ObjectField {
    pub fn label(self) -> &'static str {
        match self {
            Self::Name => "Object name",
            Self::Class => "Object class",
            Self::X => "X",
            Self::Y => "Y",
            Self::Column => "Column",
            Self::Row => "Row",
            Self::Width => "Width",
            Self::Height => "Height",
            Self::Rotation => "Rotation",
            Self::Opacity => "Opacity (%)",
            Self::Text => "Text",
            Self::Font => "Font",
            Self::TextSize => "Text size",
        }
    }

    /// `None` where the object has no such value. `cell` is the size of the map's cells.
    pub fn get(self, object: &Object, cell: Size) -> Option<String> {
        let is_free = !keeps_to_cells(object);
        let has_size = is_free && !matches!(object.shape, Shape::Point | Shape::Polygon(_) | Shape::Line(_));
        let text = if let Shape::Text(text) = &object.shape { Some(text) } else { None };
        let number = |has: bool, value: f64| has.then(|| value.to_string());
        match self {
            Self::Name => Some(object.name.clone()),
            Self::Class => is_free.then(|| object.class.clone()),
            Self::X => number(is_free, object.at.x()),
            Self::Y => number(is_free, object.at.y()),
            Self::Column => number(!is_free, (object.at.x() / f64::from(cell.width)).round()),
            Self::Row => number(!is_free, (object.at.y() / f64::from(cell.height)).round()),
            Self::Width => number(has_size, object.size.x()),
            Self::Height => number(has_size, object.size.y()),
            Self::Rotation => number(is_free && object.shape != Shape::Point, object.rotation.get()),
            Self::Opacity => number(is_free, (object.opacity.get() * 1e4).round() / 100.0),
            Self::Text => text.map(|it| it.text.clone()),
            Self::Font => text.map(|it| it.font.clone()),
            Self::TextSize => text.map(|it| it.pixel_size.to_string()),
        }
    }

    /// An object that has no such value is left as it is.
    pub fn set(self, object: &mut Object, cell: Size, typed: &str) -> Result<(), Refusal> {
        if self.get(object, cell).is_none() {
            return Ok(());
        }
        let within = |least: f64, most: f64| {
            let number = parse_number(typed)?;
            let refusal = || Refusal::from(format!("enter a number from {least} to {most}"));
            (least..=most).contains(&number).then_some(number).ok_or_else(refusal)
        };
        let (place, length) = (|| within(-FURTHEST, FURTHEST), || within(0.0, FURTHEST));
        let (at, size) = (object.at, object.size);
        match (self, &mut object.shape) {
            (Self::Name, _) => typed.clone_into(&mut object.name),
            (Self::Class, _) => typed.trim().clone_into(&mut object.class),
            (Self::X, _) => object.at = Position::new(place()?, at.y()),
            (Self::Y, _) => object.at = Position::new(at.x(), place()?),
            (Self::Column, _) => object.at = Position::new(length()?.round() * f64::from(cell.width), at.y()),
            (Self::Row, _) => object.at = Position::new(at.x(), length()?.round() * f64::from(cell.height)),
            (Self::Width, _) => object.size = Position::new(length()?, size.y()),
            (Self::Height, _) => object.size = Position::new(size.x(), length()?),
            (Self::Rotation, _) => object.rotation = within(-360.0, 360.0)?.into(),
            (Self::Opacity, _) => object.opacity = (within(0.0, 100.0)? / 100.0).into(),
            (Self::Text, Shape::Text(text)) => typed.clone_into(&mut text.text),
            (Self::Font, Shape::Text(text)) => typed.trim().clone_into(&mut text.font),
            (Self::TextSize, Shape::Text(text)) => {
                text.pixel_size = within(1.0, LARGEST_TEXT)?.round() as u32
            }
            _ => {}
        }
        Ok(())
    }
}

/// A title such as `Rectangle 4` or `Event 12`.
pub fn object_title(object: &Object) -> String {
    let kind = match (object.kind, &object.shape) {
        (ObjectKind::Shape, Shape::Rectangle) => "rectangle",
        (ObjectKind::Shape, Shape::Ellipse) => "ellipse",
        (ObjectKind::Shape, Shape::Capsule) => "capsule",
        (ObjectKind::Shape, Shape::Point) => "point",
        (ObjectKind::Shape, Shape::Polygon(_)) => "polygon",
        (ObjectKind::Shape, Shape::Line(_)) => "line",
        (ObjectKind::Shape, Shape::Text(_)) => "text",
        (ObjectKind::Shape, _) => "tile",
        (kind, _) => kind.name(),
    };
    format!("{}{} {}", kind[..1].to_uppercase(), &kind[1..], object.id.get())
}
