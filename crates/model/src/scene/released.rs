//! Between a scene's objects and [`Map::objects`], which is how programs that use a bare project see them.

use super::{Layout, Object, Scene, SceneLayer, Shape};
use crate::{LayerId, Map, MapObject, ObjectKind, Position, TypedProperty};
use std::sync::Arc;

/// Moves the map's objects into a new layer at the top of its scene.
pub(crate) fn lift_objects(map: &mut Map, scene: &mut Scene, layer: LayerId) {
    let lift = |old: &MapObject| {
        let at = old.points.first().map_or(Position::ZERO, |&point| point.into());
        let points = old.points.iter().map(|&point| Position::from(point) - at).collect();
        let shape = match (old.points.len(), old.closed) {
            (_, true) => Shape::Polygon(points),
            (1, false) => Shape::Point,
            (_, false) => Shape::Line(points),
        };
        Object {
            name: old.name.clone(),
            kind: old.kind,
            storey: old.layer,
            properties: old.properties.iter().map(TypedProperty::from).collect(),
            ..Object::new(scene.new_object_id(), shape, at)
        }
    };
    let objects = std::mem::take(&mut map.objects).iter().map(lift).collect();
    scene.layers.push(SceneLayer::of_objects(layer, "Objects", objects));
}

/// Gives the map the outlines and plain properties of its scene's objects.
pub(crate) fn lower_objects(map: &mut Map, scene: &Scene) {
    let layout = Layout::new(map, scene);
    let lower = |object: &Object| {
        let mut points: Vec<_> = layout.outline(object, None).into_iter().map(Position::rounded).collect();
        // An event is marked by the corner of its cell.
        let is_marker = object.kind == ObjectKind::Event && object.shape == Shape::Rectangle;
        if is_marker {
            points.truncate(1);
        }
        MapObject {
            kind: object.kind,
            name: object.name.clone(),
            layer: object.storey,
            points,
            closed: object.is_closed() && !is_marker,
            properties: object.properties.iter().filter_map(TypedProperty::plain).collect(),
        }
    };
    Arc::make_mut(&mut map.objects).extend(scene.objects().map(lower));
}
