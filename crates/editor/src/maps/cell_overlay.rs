//! Very many coloured cells as one small picture. A canvas takes too long to draw them one by one.

use super::bounds::Bounds;
use super::lattice::Lattice;
use retile_model::{Bitmap, Point, Position, Projection, Rect, Rgba, Size};

/// Each cell is drawn as a brick: an upright rectangle around its centre that meets those of its neighbours. On an
/// orthogonal map, that is the cell itself.
pub struct CellOverlay {
    /// A brick is 2×2 pixels, since rows or columns may be shifted by half of one.
    pub bitmap: Bitmap,
    /// Where the bitmap lies in the map's picture.
    pub bounds: Bounds,
}

impl CellOverlay {
    /// Returns `None` if there are no cells.
    pub fn of(lattice: Lattice, cells: &[(Point, Rgba)]) -> Option<Self> {
        let origin = lattice.centre(Point::default());
        let step = |x: i32, y: i32| lattice.centre(Point::new(x, y)) - origin;
        // The next cell to the right of a diamond is a column on and a row back.
        let right = step(1, -i32::from(lattice.layout().projection() == Projection::Isometric));
        // Bricks grow with a steep skew, so that the bitmap stays near the size of the map.
        let (across, down) = (right.x().max(step(0, 1).x().abs()), step(0, 1).y().max(right.y().abs() / 2.0));
        let pixel = Position::new(across.max(1.0) / 2.0, down.max(0.5) / 2.0);
        let brick = |cell: Point| {
            let centre = step(cell.x, cell.y);
            let centre = Position::new(centre.x() / pixel.x(), centre.y() / pixel.y()).rounded();
            Rect::at(centre.offset(-1, -1), Size::square(2))
        };
        let bricks = Vec::from_iter(cells.iter().map(|&(cell, colour)| (brick(cell), colour)));
        let whole = bricks.iter().map(|(brick, _)| *brick).reduce(Rect::union)?;
        let mut bitmap = Bitmap::new(whole.size());
        for (brick, colour) in bricks {
            brick.points().for_each(|at| bitmap.set(at - whole.origin(), colour));
        }
        let corners = [whole.origin(), Point::new(whole.right(), whole.bottom())];
        Some(Self { bitmap, bounds: Bounds::around(corners.map(|at| origin + pixel.times(at.into()))) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use retile_model::{Map, MapId, Stagger, TRANSPARENT};
    use std::num::NonZeroU32;

    #[test]
    fn each_cell_has_a_brick_of_its_own_around_its_centre_and_none_leaves_a_gap() {
        let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
        let shifted =
            staggers.into_iter().flat_map(|it| [Projection::Staggered(it), Projection::Hexagonal(it, 8)]);
        for projection in shifted.chain([Projection::Orthogonal, Projection::Isometric]) {
            for tile in [Size::new(32, 16), Size::new(27, 33)] {
                let map = Map::new(MapId(NonZeroU32::MIN), "", Size::square(40), tile);
                let lattice = Lattice::new(&Map { projection, ..map });
                let area = Rect::new(21, 30, 7, 6);
                let cells = Vec::from_iter(area.points().map(|at| (at, [at.x as u8, at.y as u8, 0, 255])));
                let CellOverlay { bitmap, bounds } = CellOverlay::of(lattice, &cells).unwrap();
                let colour_at = |at: Position| {
                    let (reach, size) = (at - bounds.min, bounds.size());
                    let x = reach.x() / size.x() * f64::from(bitmap.size().width);
                    let y = reach.y() / size.y() * f64::from(bitmap.size().height);
                    bitmap.get(Point::new(x.floor() as i32, y.floor() as i32))
                };
                for &(cell, colour) in &cells {
                    for (x, y) in [(-2.0, -2.0), (2.0, 2.0)] {
                        assert_eq!(
                            colour_at(lattice.centre(cell) + Position::new(x, y)),
                            colour,
                            "{projection:?}"
                        );
                    }
                    assert_eq!(
                        bitmap.pixels().iter().filter(|it| **it == colour).count(),
                        4,
                        "{projection:?}"
                    );
                }
                for corner in lattice.cell_outline(Point::new(24, 33)) {
                    assert_ne!(colour_at(corner), TRANSPARENT, "{projection:?}");
                }
            }
        }
    }
}
