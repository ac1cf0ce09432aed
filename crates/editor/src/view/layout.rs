//! Tiles in rows with gaps between them, as pages and palettes show them.

use super::camera::{Area, Camera, Spot};
use retile_model::{Point, Rect, Size};

/// Where places lie, in the content's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub columns: u32,
    pub count: usize,
    pub tile: Size,
    pub margin: u32,
    pub gap: u32,
}

impl Layout {
    /// Tiles with a thin gap between them, so that each can be told from its neighbours.
    pub fn spaced(columns: u32, count: usize, tile: Size) -> Self {
        Self { columns, count, tile, margin: 0, gap: (tile.width.max(tile.height) / 24).max(1) }
    }

    /// The same places, moved apart so that each has room above it for its number.
    pub fn captioned(self) -> Self {
        let gap = (self.tile.width.max(self.tile.height) * 3).div_ceil(8);
        Self { margin: gap, gap, ..self }
    }

    pub fn step(self) -> Size {
        Size::new(self.tile.width + self.gap, self.tile.height + self.gap).max(Size::square(1))
    }

    pub fn grid(self) -> Size {
        Size::new(self.columns, (self.count as u32).div_ceil(self.columns.max(1)))
    }

    pub fn size(self) -> Size {
        let length = |count: u32, step: u32| (count * step + self.margin).saturating_sub(self.gap);
        Size::new(
            length(self.grid().width, self.step().width),
            length(self.grid().height, self.step().height),
        )
    }

    pub fn place(self, index: usize) -> Point {
        let columns = self.columns.max(1) as usize;
        Point::new((index % columns) as i32, (index / columns) as i32)
    }

    pub fn index(self, place: Point) -> Option<usize> {
        let index = || place.y as usize * self.columns as usize + place.x as usize;
        self.grid().rect().contains(place).then(index).filter(|&index| index < self.count)
    }

    /// The column and row at a spot, which may lie outside the grid.
    pub fn place_at(self, (x, y): Spot) -> Point {
        Camera::cell_at((x - f64::from(self.margin), y - f64::from(self.margin)), self.step())
    }

    pub fn nearest_place(self, spot: Spot) -> Point {
        let (place, grid) = (self.place_at(spot), self.grid());
        Point::new(place.x.min(grid.width as i32 - 1).max(0), place.y.min(grid.height as i32 - 1).max(0))
    }

    pub fn rect(self, place: Point) -> Rect {
        let (step, margin) = (self.step(), self.margin as i32);
        Rect::at(
            Point::new(margin + place.x * step.width as i32, margin + place.y * step.height as i32),
            self.tile,
        )
    }

    pub fn area(self, camera: Camera, place: Point) -> Area {
        camera.area(self.rect(place), Size::square(1))
    }

    /// The rectangle that some places cover, with the gaps between them.
    pub fn span(self, camera: Camera, places: Rect) -> Area {
        let last = Point::new(places.right() - 1, places.bottom() - 1);
        camera.area(self.rect(places.origin()).union(self.rect(last)), Size::square(1))
    }

    pub fn visible_places(self, camera: Camera, view: Size) -> Option<Rect> {
        let corner = |x: u32, y: u32| self.place_at(camera.content((x.into(), y.into())));
        Rect::spanning(corner(0, 0), corner(view.width, view.height)).intersection(self.grid().rect())
    }

    /// The indices of the places in view.
    pub fn visible(self, camera: Camera, view: Size) -> Vec<usize> {
        let places = self.visible_places(camera, view);
        places.into_iter().flat_map(Rect::points).filter_map(|place| self.index(place)).collect()
    }

    /// The indices in view that get a label `label` pixels large. Where the places are smaller than that,
    /// columns and rows are skipped, so that no two labels touch.
    pub fn labelled(self, camera: Camera, view: Size, (width, height): (f64, f64)) -> Vec<usize> {
        let every = |label: f64, step: u32| ((label / (f64::from(step) * camera.zoom)).ceil() as i32).max(1);
        let (columns, rows) = (every(width, self.step().width), every(height, self.step().height));
        let mut indices = self.visible(camera, view);
        indices.retain(|&index| self.place(index).x % columns == 0 && self.place(index).y % rows == 0);
        indices
    }
}
