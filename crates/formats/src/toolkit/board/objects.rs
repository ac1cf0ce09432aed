//! A board's lights, vectors, programs and sprites, as objects.

use super::parse::{Board, Record};
use super::values::{integer, remove, storey, value};
use super::{layout, scenery};
use retile_model::{Layout, Map, Object, ObjectKind, Point, Position, Property, Shape, Value, VectorType};

fn name(properties: &[Property]) -> Option<String> {
    value(properties, layout::HANDLE).or(value(properties, layout::FILE)).map(Value::to_string)
}

pub(super) fn is_empty_slot(record: &Record) -> bool {
    name(&record.properties).is_none() && record.points.is_empty()
}

/// Whether a record becomes an image layer. An image on a layer that the board lacks stays an object.
pub(super) fn is_picture(map: &Map, record: &Record) -> bool {
    record.kind == ObjectKind::Image && storey(map, &record.properties).is_some()
}

pub(super) fn object(map: &mut Map, record: Record, board: &Board) -> Object {
    let Record { mut kind, mut points, mut properties } = record;
    if let (Some(x), Some(y)) = (integer(&properties, layout::X), integer(&properties, layout::Y)) {
        let in_pixels = board.in_pixels || kind == ObjectKind::Image;
        points.push(if in_pixels { Point::new(x, y) } else { scenery::middle(board.projection, x, y) });
    } else if points.is_empty() {
        points.push(Point::default());
    }
    let geometry = Layout::new(map);
    let on_map =
        |point: Point| Position::from(geometry.to_map(scenery::corner(board) + point.into()).rounded());
    let at = on_map(points[0]);
    let outline = Vec::from_iter(points.into_iter().map(|point| on_map(point) - at));
    let shape = match integer(&properties, layout::CLOSED).unwrap_or(0) {
        0 if outline.len() == 1 => Shape::Point,
        0 => Shape::Line(outline),
        _ => Shape::Polygon(outline),
    };
    if let ObjectKind::Vector(bits) = &mut kind {
        *bits = VectorType(integer(&properties, layout::TYPE).unwrap_or(0) as i16);
        remove(&mut properties, layout::TYPE);
    }
    let (name, storey) = (name(&properties).unwrap_or_default(), storey(map, &properties));
    for field in [layout::HANDLE, layout::X, layout::Y, layout::CLOSED]
        .into_iter()
        .chain(storey.map(|_| layout::LAYER))
    {
        remove(&mut properties, field);
    }
    Object { name, kind, storey, properties, ..Object::new(map.new_object_id(), shape, at) }
}
