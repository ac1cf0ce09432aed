//! The square grid that a map has in the project.

use retile_model::{Layout, Map, Point, Position, Projection, Size};

#[derive(Clone, Copy)]
pub(super) struct NewGrid {
    pub size: Size,
    /// The pixels of an old cell at the project's scale.
    pub old_cell: Size,
    layout: Layout,
    /// The old pixels along a new cell's side, where the map's picture is cut up anew.
    step: Option<f64>,
}

impl NewGrid {
    /// A map of diamonds or hexagons keeps its picture, and gets a grid as high as its cells.
    pub fn of(map: &Map, side: u32) -> Self {
        let layout = Layout::new(map);
        if map.projection == Projection::Orthogonal {
            return Self { size: map.size, old_cell: Size::square(side), layout, step: None };
        }
        let (step, pixels) = (map.tile_size.height.max(1), layout.pixel_size());
        let size = Size::new(pixels.width.div_ceil(step), pixels.height.div_ceil(step));
        let old_cell = Size::new((map.tile_size.width * side).div_ceil(step), side);
        Self { size, old_cell, layout, step: Some(step.into()) }
    }

    pub fn is_cut_anew(self) -> bool {
        self.step.is_some()
    }

    pub fn new_cell(self, old: Point) -> Point {
        let Some(step) = self.step else { return old };
        let centre = self.layout.cell_centre(old);
        Point::new((centre.x() / step) as i32, (centre.y() / step) as i32)
    }

    pub fn old_cell_at(self, new: Point) -> Point {
        let Some(step) = self.step else { return new };
        self.layout.cell_at((Position::from(new) + Position::HALF).times(Position::new(step, step)))
    }
}
