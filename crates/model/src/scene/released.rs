//! Between a scene's objects and [`Map::objects`], which is how programs that use a bare project see them.

use super::{Layout, Object, Scene, SceneLayer, Shape};
use crate::{Drawing, Point, Property, Value};
use crate::{LayerId, Map, MapObject, Position, Real, TypedProperty};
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

/// Gives the tile layers inside groups the visibility and opacity that they are drawn with.
pub(crate) fn lower_groups(map: &mut Arc<Map>, scene: &Scene) {
    let grouped = scene.flat_layers(map).into_iter().filter(|layer| layer.group.is_some());
    let looks: Vec<_> = grouped.filter_map(|it| Some((it.tiles?.0, it.shown, it.opacity))).collect();
    for (position, shown, opacity) in looks {
        let layer = &mut Arc::make_mut(map).layers[position];
        (layer.visible, layer.opacity) = (shown, Real(opacity as f32));
    }
}

/// Gives the map the outlines and plain properties of its scene's objects.
pub(crate) fn lower_objects(map: &mut Map, scene: &Scene) {
    let layout = Layout::new(map, scene);
    let lower = |object: &Object| {
        let points: Vec<_> = layout.outline(object, None).into_iter().map(Position::rounded).collect();
        let class = Some(&object.class).filter(|class| !class.is_empty());
        let class = class.map(|class| Property::new("class", Value::Text(class.clone())));
        MapObject {
            kind: object.kind,
            name: object.name.clone(),
            layer: object.storey,
            points,
            closed: object.is_closed(),
            properties: class
                .into_iter()
                .chain(object.properties.iter().filter_map(TypedProperty::plain))
                .collect(),
        }
    };
    Arc::make_mut(&mut map.objects).extend(scene.objects().map(lower));
}

/// Whether the offsets of a map's tilesets do what [`Drawing::TopLeft`] does. Each comes with its tiles' height.
pub(crate) fn hangs_from_the_top(map: &Map, offsets: impl Iterator<Item = (Point, u32)>) -> bool {
    let mut shifted = offsets.filter(|(offset, _)| *offset != Point::default()).peekable();
    let lift = |height: u32| Point::new(0, height as i32 - map.tile_size.height as i32);
    map.drawing == Drawing::BottomLeft
        && shifted.peek().is_some()
        && shifted.all(|(offset, height)| offset == lift(height))
}
