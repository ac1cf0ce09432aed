//! The objects that have a type.

use super::is;
use crate::Refusal;
use crate::maps::bounds::Bounds;
use crate::maps::lattice::Lattice;
use crate::maps::objects::{cell_size, object_title, remove_objects};
use retile_model::types::{ObjectType, TypeShape};
use retile_model::{Document, Layer, Layout, Map, MapId, Object, ObjectId, Position, Shape};
use std::collections::BTreeSet;

/// A new object of a type, as it would be on a map.
pub fn instance(document: &Document, class: &ObjectType, map: &Map) -> Object {
    let tile = class.tile.and_then(|tile| document.tilesets.tile(tile));
    let shape = match (tile, class.shape) {
        (Some(tile), _) => Shape::Tile { tile: tile.id, shape: 0, orientation: Default::default() },
        (None, TypeShape::Rectangle) => Shape::Rectangle,
        (None, TypeShape::Ellipse) => Shape::Ellipse,
        (None, TypeShape::Point) => Shape::Point,
    };
    let size = match class.size.or(tile.map(|tile| tile.size())) {
        _ if shape == Shape::Point => Position::ZERO,
        Some(size) => size.into(),
        None => cell_size(Lattice::new(map)),
    };
    Object { size, class: class.name.clone(), ..Object::new(ObjectId::new(0), shape, Position::ZERO) }
}

/// The objects of the type at a position, for each map that has any.
pub fn instances(document: &Document, at: usize) -> Vec<(MapId, BTreeSet<ObjectId>)> {
    let Some(class) = document.types.classes.get(at) else { return Vec::new() };
    let on_map = |map: &Map| {
        let ids =
            BTreeSet::from_iter(map.objects().filter(|it| is(document.type_of(it), class)).map(|it| it.id));
        (!ids.is_empty()).then_some((map.id, ids))
    };
    document.maps.iter().filter_map(|map| on_map(map)).collect()
}

/// A title such as `Enemy 4`, or `Rectangle 4` for an object without a type.
pub fn type_label(document: &Document, object: &Object) -> String {
    let typed = |class: &ObjectType| format!("{} {}", class.name, object.id.get());
    document.type_of(object).map_or_else(|| object_title(object), typed)
}

pub(super) fn delete_all(document: &mut Document, at: usize) -> Result<(), Refusal> {
    instances(document, at).iter().try_for_each(|(map, ids)| remove_objects(document, *map, ids))
}

/// Gives a type's new picture, shape and size to its objects, except where one has its own. Each keeps the
/// middle of its bottom edge, so that it stays on the ground that it stood on.
pub(super) fn restyle(document: &mut Document, at: usize, new: &ObjectType) {
    let before = document.clone();
    for (id, ids) in instances(&before, at) {
        let Some(map) = before.map(id) else { continue };
        let [old, new] = [&before.types.classes[at], new].map(|class| instance(&before, class, map));
        if old == new {
            continue;
        }
        let layout = Layout::new(map);
        let foot = |object: &Object| {
            let set = before.tile_of(object).and_then(|tile| before.tilesets.locate(tile.id));
            layout.to_map(
                Bounds::around(layout.outline(object, set.and_then(|it| it.0.alignment))).at(0.5, 1.0),
            )
        };
        let layers = document.map_mut(id).into_iter().flat_map(Map::leaves_mut);
        let layers = layers.filter(|layer| layer.objects().iter().any(|it| ids.contains(&it.id)));
        for object in layers.filter_map(Layer::objects_mut).flatten().filter(|it| ids.contains(&it.id)) {
            let stood = foot(object);
            match (&mut object.shape, &old.shape, &new.shape) {
                // A tile that was flipped stays flipped.
                (
                    Shape::Tile { tile, shape, .. },
                    Shape::Tile { tile: was, .. },
                    Shape::Tile { tile: is, .. },
                ) if tile == was => (*tile, *shape) = (*is, 0),
                (Shape::Tile { tile, .. }, Shape::Tile { tile: was, .. }, _) if tile == was => {
                    object.shape = new.shape.clone()
                }
                (shape, was, is) if shape == was => *shape = is.clone(),
                _ => continue,
            }
            if object.size == old.size || new.shape == Shape::Point {
                object.size = new.size;
            }
            // The object may have had its class from its tile alone.
            if old.shape != new.shape {
                object.class.clone_from(&new.class);
            }
            object.at = object.at + (stood - foot(object));
        }
    }
}
