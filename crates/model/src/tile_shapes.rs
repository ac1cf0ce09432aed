//! A tile's collision shapes, and the zones that some of them outline.

use crate::{
    Collision, Object, ObjectId, Orientation, Point, Position, Property, Rect, Shape, Size, Tile, Value,
};

/// The property that makes a shape a one-way platform. Tiled has no field for it, and importers for engines use this name.
const ONE_WAY: &str = "one_way";

pub const ZONES: [Collision; 5] =
    [Collision::Full, Collision::TopLeft, Collision::TopRight, Collision::BottomRight, Collision::BottomLeft];

pub fn rectangle(area: Rect) -> Object {
    Object {
        size: area.size().into(),
        ..Object::new(ObjectId::new(1), Shape::Rectangle, area.origin().into())
    }
}

pub fn polygon(corners: &[Position]) -> Object {
    let at = corners.first().copied().unwrap_or_default();
    Object::new(ObjectId::new(1), Shape::Polygon(corners.iter().map(|&corner| corner - at).collect()), at)
}

pub fn zone_corners(zone: Collision, area: Rect) -> Vec<Position> {
    let corner = |&(x, y): &(u8, u8)| {
        Point::new([area.x, area.right()][usize::from(x)], [area.y, area.bottom()][usize::from(y)])
    };
    zone.outline().iter().map(|at| corner(at).into()).collect()
}

pub fn zone_shape(zone: Collision, area: Rect) -> Object {
    match zone {
        Collision::None | Collision::Full => rectangle(area),
        _ => polygon(&zone_corners(zone, area)),
    }
}

/// The zone of `area` that some shapes outline to the nearest pixel, if any. A zone blocks from every side, so a
/// one-way shape is none.
pub fn zone_of(shapes: &[Object], area: Rect) -> Collision {
    let [object] = shapes else { return Collision::None };
    let points = Vec::from_iter(object.flat_outline().into_iter().map(Position::rounded));
    let is_it = |zone: &Collision| {
        let corners = zone_corners(*zone, area);
        corners.len() == points.len() && corners.iter().all(|at| points.contains(&at.rounded()))
    };
    ZONES.into_iter().find(is_it).filter(|_| object.is_closed() && !object.is_one_way()).unwrap_or_default()
}

/// The shapes of a tile whose size is `own`, once its picture is turned or flipped and then stretched to `drawn`.
pub fn fitted(shapes: &[Object], own: Size, orientation: Orientation, drawn: Size) -> Vec<Object> {
    if orientation.with_sixths(0) == Orientation::UPRIGHT && own == drawn {
        return shapes.to_vec();
    }
    let (own, room) = (Position::from(own), Position::from(orientation.size(own)));
    let place = |at: Position| {
        let (x, y) = match orientation.quarter_turns() {
            0 => (at.x(), at.y()),
            1 => (own.y() - at.y(), at.x()),
            2 => (own.x() - at.x(), own.y() - at.y()),
            _ => (at.y(), own.x() - at.x()),
        };
        let x = if orientation.flips_horizontally() { room.x() - x } else { x };
        let y = if orientation.flips_vertically() { room.y() - y } else { y };
        Position::new(x * f64::from(drawn.width) / room.x(), y * f64::from(drawn.height) / room.y())
    };
    let fit = |object: &Object| {
        let has_points = matches!(object.shape, Shape::Polygon(_) | Shape::Line(_));
        if object.shape == Shape::Point || (!has_points && object.rotation.get() == 0.0) {
            let (a, b) = (place(object.at), place(object.at + object.size));
            let at = Position::new(a.x().min(b.x()), a.y().min(b.y()));
            return Object { at, size: a + b - at - at, ..object.clone() };
        }
        let Object { at, size, rotation, shape, .. } =
            polygon(&Vec::from_iter(object.flat_outline().into_iter().map(place)));
        let shape = match shape {
            Shape::Polygon(points) if !object.is_closed() => Shape::Line(points),
            closed => closed,
        };
        Object { at, size, rotation, shape, ..object.clone() }
    };
    shapes.iter().map(fit).collect()
}

impl Object {
    /// Its outline where no projection applies, as on a tile.
    pub fn flat_outline(&self) -> Vec<Position> {
        let corners = self.corners(Position::ZERO).into_iter();
        corners.map(|corner| self.at + corner.turned(self.rotation.get())).collect()
    }

    /// Whether, as a collision shape, it stops only what comes from above, however its tile is turned.
    pub fn is_one_way(&self) -> bool {
        self.properties.iter().any(|it| it.name == ONE_WAY && it.value == Value::Bool(true))
    }

    pub fn set_one_way(&mut self, is_one_way: bool) {
        if self.is_one_way() != is_one_way {
            self.properties.retain(|it| it.name != ONE_WAY);
            self.properties.extend(is_one_way.then(|| Property::new(ONE_WAY, Value::Bool(true))));
        }
    }
}

impl Tile {
    /// The shapes that were drawn on it. Earlier releases kept those when the tile was given another zone, which
    /// overrules them.
    pub fn drawn_shapes(&self) -> &[Object] {
        let own = &self.attributes;
        let stand = !own.shapes.is_empty() && zone_of(&own.shapes, self.size().rect()) == own.collision;
        if stand { &own.shapes } else { &[] }
    }

    /// The shapes that were drawn on it, unless its zone says as much.
    pub fn free_shapes(&self) -> &[Object] {
        if self.attributes.collision.is_none() { self.drawn_shapes() } else { &[] }
    }

    /// The shapes that were drawn on it, or else its zone as a shape.
    pub fn collision_shapes(&self) -> Vec<Object> {
        match (self.drawn_shapes(), self.attributes.collision) {
            ([], zone) if !zone.is_none() => vec![zone_shape(zone, self.size().rect())],
            (shapes, _) => shapes.to_vec(),
        }
    }

    /// Its zone becomes the one that the shapes outline, or none.
    pub fn set_shapes(&mut self, shapes: Vec<Object>) {
        let zone = zone_of(&shapes, self.size().rect());
        let own = self.attributes_mut();
        (own.shapes, own.collision) = (shapes, zone);
    }
}
