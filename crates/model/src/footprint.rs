//! Which cells an object lies on, for the inspector and the walker.

use crate::outlines::{crosses, encloses, sides};
use crate::{Layout, Map, Object, Point, Position, Projection, Rect};

fn pixels(map: &Map, at: Point) -> Rect {
    let size = map.tile_size;
    Rect::at(
        Point::new(at.x.saturating_mul(size.width as i32), at.y.saturating_mul(size.height as i32)),
        size,
    )
}

/// The pixel in the middle of a cell, counted as in a [`Footprint`].
pub fn footprint_centre(map: &Map, at: Point) -> Point {
    let cell = pixels(map, at);
    cell.origin().offset(cell.width as i32 / 2, cell.height as i32 / 2)
}

/// An object's outline, in pixels that count along the map's rows and columns as if its cells were upright. That
/// makes every projection look the same.
#[derive(Debug)]
pub struct Footprint {
    pub points: Vec<Point>,
    pub closed: bool,
}

impl Footprint {
    pub fn of(map: &Map, object: &Object) -> Self {
        let layout = Layout::new(map);
        let upright = |at: Position| match map.projection {
            Projection::Orthogonal => at.rounded(),
            Projection::Oblique(_) => layout.to_map(at).rounded(),
            Projection::Isometric => {
                let stretch = f64::from(map.tile_size.width) / f64::from(map.tile_size.height.max(1));
                layout.to_map(at).times(Position::new(stretch, 1.0)).rounded()
            }
            _ => footprint_centre(map, layout.cell_at(at)),
        };
        Self {
            points: layout.outline(object, None).into_iter().map(upright).collect(),
            closed: object.is_closed(),
        }
    }

    /// Whether the object stands in a cell, runs through it or covers it.
    pub fn touches(&self, map: &Map, at: Point) -> bool {
        let Rect { x, y, width, height } = pixels(map, at);
        // An area that ends on the line before a cell, as the event next to it does, is not in it.
        let edge = u32::from(self.closed && self.points.len() > 2 && width.min(height) > 1);
        let cell = Rect::new(
            x.saturating_add_unsigned(edge),
            y.saturating_add_unsigned(edge),
            width - edge,
            height - edge,
        );
        let (right, bottom) = (cell.right() - 1, cell.bottom() - 1);
        let diagonals = [
            (cell.origin(), Point::new(right, bottom)),
            (Point::new(right, cell.y), Point::new(cell.x, bottom)),
        ];
        self.points.iter().any(|&point| cell.contains(point))
            || sides(&self.points, self.closed).any(|side| diagonals.iter().any(|&line| crosses(line, side)))
            || (self.closed && encloses(&self.points, footprint_centre(map, at)))
    }
}
