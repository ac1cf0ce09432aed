//! Tiled's objects as the model's, and as the data of cells where Retile exported that.

use super::{Losses, properties};
use crate::tiled::attributes::{Unclaimed, integer, text};
use crate::tiled::{CODE, COLLISION, OF_LAYER, REGION, TILE_TYPE};
use retile_model::{
    Code, CodeGroup, CodeId, Collision, Map, MapObject, ObjectKind, Point, Project, Rect, VectorType,
};
use std::sync::Arc;
use tiled::{ObjectData, ObjectShape};

const ELLIPSE_CORNERS: u8 = 16;

/// In the layer's pixels, and whether they close.
fn outline(object: &ObjectData) -> (Vec<Point>, bool) {
    let (corners, closed) = match object.shape {
        ObjectShape::Polygon { ref points } => (points.clone(), true),
        ObjectShape::Polyline { ref points } => (points.clone(), false),
        ObjectShape::Ellipse { width, height } => {
            let corner = |step: u8| {
                let (sine, cosine) =
                    (f32::from(step) * std::f32::consts::TAU / f32::from(ELLIPSE_CORNERS)).sin_cos();
                (width * (1.0 + cosine) / 2.0, height * (1.0 + sine) / 2.0)
            };
            ((0..ELLIPSE_CORNERS).map(corner).collect(), true)
        }
        ObjectShape::Rect { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. }
            if width != 0.0 || height != 0.0 =>
        {
            // A tile object stands on its position; the others hang from it.
            let top = if object.tile_data().is_some() { -height } else { 0.0 };
            (vec![(0.0, top), (width, top), (width, top + height), (0.0, top + height)], true)
        }
        _ => (vec![(0.0, 0.0)], false),
    };
    let (sine, cosine) = object.rotation.to_radians().sin_cos();
    let place = |(x, y): (f32, f32)| {
        Point::new(
            (object.x + x * cosine - y * sine).round() as i32,
            (object.y + x * sine + y * cosine).round() as i32,
        )
    };
    (corners.into_iter().map(place).collect(), closed)
}

fn bounds(points: &[Point]) -> Rect {
    let range = |along: fn(&Point) -> i32| (points.iter().map(along).min(), points.iter().map(along).max());
    let ((Some(left), Some(right)), (Some(top), Some(bottom))) = (range(|at| at.x), range(|at| at.y)) else {
        return Rect::default();
    };
    Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
}

/// The zone of `area` that an object outlines exactly.
pub(super) fn zone(object: &ObjectData, area: Rect) -> Option<Collision> {
    use Collision::*;
    let (points, closed) = outline(object);
    let corner = |&(x, y): &(u8, u8)| {
        Point::new([area.x, area.right()][usize::from(x)], [area.y, area.bottom()][usize::from(y)])
    };
    [Full, TopLeft, TopRight, BottomRight, BottomLeft].into_iter().find(|zone| {
        closed
            && zone.outline().len() == points.len()
            && zone.outline().iter().all(|at| points.contains(&corner(at)))
    })
}

/// `shift` is in pixels.
pub(super) fn convert(
    object: &ObjectData,
    group: &str,
    shift: Point,
    map: &Map,
    losses: &mut Losses,
) -> MapObject {
    use ObjectKind::*;
    let (points, closed) = outline(object);
    let own = [Vector(VectorType(0)), Program, Sprite, Light, Image, Event, Shape]
        .into_iter()
        .find(|kind| kind.name() == object.user_type);
    let mut rest =
        Unclaimed(properties(if own.is_some() { "" } else { &object.user_type }, &object.properties, losses));
    let kind = match own {
        Some(Vector(_)) => Vector(VectorType(rest.integer("vector_type").unwrap_or(0))),
        own => own.unwrap_or(Shape),
    };
    let layer =
        rest.text(OF_LAYER).and_then(|name| Some(map.layers.iter().find(|layer| layer.name == name)?.id));
    if own.is_none() && !rest.0.iter().any(|property| property.name == "object_layer") {
        rest.0.push(text("object_layer", group));
    }
    match &object.shape {
        ObjectShape::Text { text: words, .. } => {
            rest.0.push(text("text", words));
            losses.insert("the look of text objects");
        }
        ObjectShape::Ellipse { .. } | ObjectShape::Capsule { .. } => {
            losses.insert("the curves of round objects, which became polygons");
        }
        _ => {}
    }
    if let Some(tile) = object.tile_data() {
        rest.0.push(integer("gid", i64::from(tile.id()) + 1));
        losses.insert("the pictures of tile objects, which became outlines");
    }
    let points = points.into_iter().map(|at| at.offset(shift.x, shift.y)).collect();
    MapObject { kind, name: object.name.clone(), layer, points, closed, properties: rest.0 }
}

/// Writes an object into the cells that it covers, on the layer at `position`. False if it does not stand for
/// data of that `kind`, or if it covers more than the `room` that is left: objects may overlap without end.
pub(super) fn apply(
    project: &mut Project,
    map: &mut Map,
    position: Option<usize>,
    kind: &str,
    object: &ObjectData,
    room: &mut u64,
) -> bool {
    let area = bounds(&outline(object).0);
    let (width, height) = (map.tile_size.width, map.tile_size.height);
    let cells = Rect::new(
        area.x / width as i32,
        area.y / height as i32,
        area.width.div_ceil(width),
        area.height.div_ceil(height),
    );
    let cells = cells.intersection(map.size.rect());
    let Some(cells) = cells.filter(|cells| cells.size().area() <= *room) else { return false };
    *room -= cells.size().area();
    let mut fields = Unclaimed(properties("", &object.properties, &mut Losses::new()));
    let value = fields.integer::<u8>("value");
    if let (REGION, Some(region)) = (kind, value) {
        cells.points().for_each(|at| map.regions.set(at, region));
        return true;
    }
    let Some(layer) = position.map(|position| &mut map.layers[position]) else { return false };
    let collision = zone(object, area).filter(|_| kind == COLLISION);
    let tile_type = value.filter(|_| kind == TILE_TYPE);
    let code = fields.text("value").filter(|value| kind == CODE && !value.is_empty());
    let code = code.and_then(|value| {
        code_id(project, value, &object.name, fields.text("description").unwrap_or_default())
    });
    for at in cells.points() {
        let mut cell = layer.cells.get(at);
        cell.collision = collision.unwrap_or(cell.collision);
        cell.tile_type = tile_type.unwrap_or(cell.tile_type);
        cell.codes.iter_mut().filter(|place| place.is_none()).take(1).for_each(|place| *place = code);
        layer.cells.set(at, cell);
    }
    collision.is_some() || tile_type.is_some() || code.is_some()
}

/// The project's code with this value, which is added if there is none.
fn code_id(project: &mut Project, value: String, name: &str, description: String) -> Option<CodeId> {
    if let Some(code) = project.codes().find(|code| code.value == value) {
        return Some(code.id);
    }
    let id = project.free_code_id()?;
    let groups = Arc::make_mut(&mut project.code_groups);
    if !groups.iter().any(|group| group.name == super::FORMAT) {
        groups.push(CodeGroup { name: super::FORMAT.to_owned(), ..CodeGroup::default() });
    }
    let group = groups.iter_mut().find(|group| group.name == super::FORMAT)?;
    group.codes.push(Code { id, value, name: name.to_owned(), description });
    Some(id)
}
