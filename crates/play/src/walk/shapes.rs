//! The collision shapes of tiles, as they stop a walker who goes from the middle of one cell to that of the next.

use super::ground::{Check, Ground};
use super::obstacle::Obstacle;
use retile_model::outlines::{encloses, gap, sides};
use retile_model::{Layout, Point, Position, tile_name};
use retile_render::PlacedShape;

/// The walker is a disc with this radius, as a share of a cell's shorter side. Godot's walker is as large.
const RADIUS: f64 = 0.3;

impl Ground<'_> {
    /// Whether the walker can go straight from one cell to another, or stand in a cell if they are the same.
    pub(super) fn check_shapes(&self, from: Point, to: Point) -> Check {
        let (layout, cell) = (Layout::new(self.map), self.map.tile_size);
        let (start, end) = (layout.cell_centre(from), layout.cell_centre(to));
        let radius = RADIUS * f64::from(cell.width.min(cell.height));
        let corner = |pick: fn(f64, f64) -> f64, by: f64| {
            Position::new(pick(start.x(), end.x()) + by, pick(start.y(), end.y()) + by)
        };
        let touches = |shape: &PlacedShape, end: Position| {
            (shape.is_closed && encloses(&shape.corners, end))
                || sides(&shape.corners, shape.is_closed).any(|side| gap(side, (start, end)) < radius)
        };
        let stops = |shape: &PlacedShape| {
            touches(shape, end) && (!shape.is_one_way || (end.y() > start.y() && !touches(shape, start)))
        };
        let area = [corner(f64::min, -radius), corner(f64::max, radius)];
        let near = self.shapes.within(self.document, self.map, area, usize::MAX);
        near.into_iter().filter(stops).min_by_key(|shape| shape.is_one_way).map_or(Ok(()), |shape| {
            let tile = tile_name(self.document, shape.cell);
            Err(if shape.is_one_way { Obstacle::OneWay { tile } } else { Obstacle::Shape { tile } })
        })
    }
}
