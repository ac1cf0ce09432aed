//! A layer's cells in the map's picture, in any projection: what the pointer is over, what is in view, and which
//! cells make a line or lie around another.

use super::bounds::{Bounds, distance, scaled};
use super::outlines;
use retile_model::{Grid, LayerId, Layout, Map, Point, Position, Projection, Rect, Size, Stagger, pace};

/// The steps to the cells at each edge and corner of a square one, clockwise from the top.
pub(super) const AROUND: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    layout: Layout,
    cells: Size,
    tile: Size,
    /// The layer's offset, in pixels.
    offset: Position,
}

impl Lattice {
    pub fn new(map: &Map) -> Self {
        Self { layout: Layout::new(map), cells: map.size, tile: map.tile_size, offset: Position::ZERO }
    }

    /// The lattice of a layer, moved by its offset and by those of its groups.
    pub fn of_layer(map: &Map, layer: Option<LayerId>) -> Self {
        let found = map.flat_layers().into_iter().find(|it| Some(it.layer.id) == layer);
        Self { offset: found.map_or(Position::ZERO, |it| it.offset), ..Self::new(map) }
    }

    pub fn layout(self) -> Layout {
        self.layout
    }

    pub fn tile(self) -> Size {
        self.tile
    }

    pub fn is_orthogonal(self) -> bool {
        self.layout.projection() == Projection::Orthogonal
    }

    pub fn stagger(self) -> Option<Stagger> {
        match self.layout.projection() {
            Projection::Staggered(stagger) | Projection::Hexagonal(stagger, _) => Some(stagger),
            _ => None,
        }
    }

    /// The cell at a place of the picture. It may lie outside the map.
    pub fn cell_at(self, at: Position) -> Point {
        self.layout.cell_at(at - self.offset)
    }

    /// Which quarter of its cell's box a place is in, from 0 to 3 in reading order.
    pub fn quarter_at(self, at: Position) -> u8 {
        let centre = self.centre(self.cell_at(at));
        u8::from(at.x() >= centre.x()) + 2 * u8::from(at.y() >= centre.y())
    }

    pub fn centre(self, cell: Point) -> Position {
        self.layout.cell_centre(cell) + self.offset
    }

    pub fn cell_box(self, cell: Point) -> Bounds {
        let min = self.layout.cell_origin(cell) + self.offset;
        Bounds { min, max: min + Position::new(self.tile.width.into(), self.tile.height.into()) }
    }

    pub fn cell_outline(self, cell: Point) -> Vec<Position> {
        self.layout.cell_outline(cell).into_iter().map(|corner| corner + self.offset).collect()
    }

    /// The place at shares of a cell's two axes, which on an isometric map are those of its diamond.
    pub fn within_cell(self, cell: Point, across: f64, down: f64) -> Position {
        match self.layout.projection() {
            Projection::Isometric | Projection::Staggered(_) => {
                self.cell_box(cell).at(0.5 + (across - down) / 2.0, (across + down) / 2.0)
            }
            Projection::Oblique(_) => {
                let cells = Position::from(cell) + Position::new(across, down);
                self.layout.to_picture(cells.times(self.tile.into())) + self.offset
            }
            _ => self.cell_box(cell).at(across, down),
        }
    }

    /// The cells of the map that may show in a part of the picture.
    pub fn cells_in(self, view: Bounds) -> Option<Rect> {
        let corners = Bounds::around(view.corners().map(|corner| self.cell_at(corner).into()));
        let spanned = Rect::spanning(corners.min.rounded(), corners.max.rounded());
        spanned
            .intersection(self.cells.rect().grown(1))?
            .grown(self.stagger().is_some().into())
            .intersection(self.cells.rect())
    }

    /// The sides that an area of cells shares with no cell inside it.
    pub fn border(self, area: Rect) -> Vec<(Position, Position)> {
        if self.stagger().is_none() {
            let (near, far) = (area.origin(), Point::new(area.right(), area.bottom()));
            let corners = [near, Point::new(far.x, near.y), far, Point::new(near.x, far.y)];
            return outlines::sides(&corners.map(|cell| self.within_cell(cell, 0.0, 0.0)), true).collect();
        }
        self.border_where(area, |cell| area.contains(cell))
    }

    /// The border of a set of cells on a staggered or hexagonal map. Only cells at the edge of `area` may be left out.
    pub(super) fn border_where(
        self,
        area: Rect,
        includes: impl Fn(Point) -> bool,
    ) -> Vec<(Position, Position)> {
        let outer_sides = |cell: Point| {
            let is_outer = |&(from, to): &(Position, Position)| {
                let beyond = scaled(from + to, 0.75) - scaled(self.centre(cell), 0.5);
                !includes(self.cell_at(beyond))
            };
            outlines::sides(&self.cell_outline(cell), true).filter(is_outer).collect::<Vec<_>>()
        };
        let inner = (area.width > 2 && area.height > 2)
            .then(|| Rect::new(area.x + 1, area.y + 1, area.width - 2, area.height - 2));
        let near_edge = [area].into_iter().chain(inner).flat_map(outlines::border);
        near_edge.filter(|&cell| includes(cell)).flat_map(outer_sides).collect()
    }

    /// The lines between the cells of an area, each once.
    pub fn grid_lines(self, area: Rect) -> Vec<(Position, Position)> {
        if self.stagger().is_some() {
            // Going clockwise, a side that two cells share runs up in one of them and down in the other.
            let is_own = |(from, to): &(Position, Position)| (to.y(), to.x()) > (from.y(), from.x());
            let own_sides =
                |cell| outlines::sides(&self.cell_outline(cell), true).filter(is_own).collect::<Vec<_>>();
            let outer = self.border(area).into_iter().filter(|side| !is_own(side));
            return area.points().flat_map(own_sides).chain(outer).collect();
        }
        let corner = |x, y| self.within_cell(Point::new(x, y), 0.0, 0.0);
        let columns = (area.x..=area.right()).map(|x| (corner(x, area.y), corner(x, area.bottom())));
        columns
            .chain((area.y..=area.bottom()).map(|y| (corner(area.x, y), corner(area.right(), y))))
            .collect()
    }

    /// The cells of a line that looks straight, both ends included.
    pub(super) fn line(self, from: Point, to: Point) -> Vec<Point> {
        if self.stagger().is_none() {
            return from.line_to(to).collect();
        }
        let (start, end) = (self.centre(from), self.centre(to));
        let steps =
            (3.0 * distance(start, end) / f64::from(self.tile.width.min(self.tile.height).max(1))).ceil();
        // A line that runs exactly along the cells' sides must fall to one side of them.
        let nudge = Position::new(0.001, 0.002);
        let cell =
            |step: u32| self.cell_at(start + nudge + scaled(end - start, f64::from(step) / steps.max(1.0)));
        let mut cells: Vec<_> = (0..=steps as u32).map(cell).collect();
        cells.dedup();
        cells
    }

    /// The cells at each edge and corner of one, in the order of a tile's terrain marks. As in Tiled, the “top” edge of
    /// a staggered or hexagonal cell is its upper right one.
    pub(super) fn around(self, cell: Point) -> [Point; 8] {
        let Some(stagger) = self.stagger() else { return AROUND.map(|(x, y)| cell.offset(x, y)) };
        let (on, back) = (i32::from(stagger.shifts(cell)), i32::from(stagger.shifts(cell)) - 1);
        let steps = match stagger.shifts_columns() {
            true => [(1, back), (2, 0), (1, on), (0, 1), (-1, on), (-2, 0), (-1, back), (0, -1)],
            false => [(on, -1), (1, 0), (on, 1), (0, 2), (back, 1), (-1, 0), (back, -1), (0, -2)],
        };
        steps.map(|(x, y)| cell.offset(x, y))
    }

    /// The areas within `bounds` that are joined to `start` by their sides, through cells that `belong`.
    pub(super) async fn flood(
        self,
        start: Point,
        bounds: Rect,
        belongs: impl Fn(Point) -> bool,
    ) -> Vec<Rect> {
        if self.stagger().is_none() {
            return outlines::flood(start, bounds, belongs).await;
        }
        let (mut seen, mut due) = (Grid::<bool>::new(self.cells), vec![start]);
        let (mut pacer, mut rows) = (pace::Pacer::new(bounds.size().area()), Vec::<Rect>::new());
        while let Some(cell) = due.pop() {
            if bounds.contains(cell) && !seen.get(cell) && belongs(cell) {
                seen.set(cell, true);
                due.extend(self.layout.neighbours(cell));
                pacer.count(1).await;
            }
        }
        pace::each_filled(&seen, &mut |cell, _| match rows.last_mut() {
            Some(row) if Point::new(row.right(), row.y) == cell => row.width += 1,
            _ => rows.push(Rect::spanning(cell, cell)),
        })
        .await;
        rows
    }
}
