//! Where a map's cells and objects lie in its picture, in each projection. The rules are Tiled's.

use crate::{Alignment, Map, Object, Point, Position, Shape, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Projection {
    #[default]
    Orthogonal,
    Isometric,
    Staggered(Stagger),
    /// The number is the length of the two sides that run along the shifted rows' or columns' joints.
    Hexagonal(Stagger, u32),
    /// Each row lies `x` pixels right of the one above, and each column `y` pixels below the one to its left.
    Oblique(Point),
}

/// Which rows or columns are shifted by half a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stagger {
    #[default]
    OddRows,
    EvenRows,
    OddColumns,
    EvenColumns,
}

impl Stagger {
    pub fn new(columns: bool, even: bool) -> Self {
        [Self::OddRows, Self::EvenRows, Self::OddColumns, Self::EvenColumns]
            [2 * usize::from(columns) + usize::from(even)]
    }

    pub fn shifts_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    pub fn shifts_even(self) -> bool {
        matches!(self, Self::EvenRows | Self::EvenColumns)
    }

    pub fn shifts(self, cell: Point) -> bool {
        let line = if self.shifts_columns() { cell.x } else { cell.y };
        (line & 1 == 0) == self.shifts_even()
    }
}

/// The order in which the cells of an orthogonal map are drawn: along each row, then row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderOrder {
    #[default]
    RightDown,
    RightUp,
    LeftDown,
    LeftUp,
}

/// A map's geometry. *Picture pixels* start at the top left of the box around all cells. *Map pixels*, in which objects
/// are placed, are the same except on an oblique map, where they are skewed, and on an isometric map, where they run
/// along its axes, a tile's height to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    projection: Projection,
    cells: Size,
    tile: Size,
}

/// The measures of a staggered or hexagonal grid.
struct Hexagons {
    stagger: Stagger,
    /// The width and height of the flat sides.
    flat: Position,
    /// The width and height of the slanted sides.
    slant: Position,
}

impl Hexagons {
    /// The distance from one row or column to the next, where they interlock.
    fn step(&self) -> Position {
        self.flat + self.slant
    }

    fn size(&self) -> Position {
        self.step() + self.slant
    }
}

impl Layout {
    pub fn new(map: &Map) -> Self {
        Self { projection: map.projection, cells: map.size, tile: map.tile_size.max(Size::square(1)) }
    }

    pub fn projection(self) -> Projection {
        self.projection
    }

    fn tile(self) -> (f64, f64) {
        (self.tile.width.into(), self.tile.height.into())
    }

    /// How far right each row starts, and how far down each column, compared with the one before.
    fn skew(self) -> Position {
        if let Projection::Oblique(skew) = self.projection { skew.into() } else { Position::ZERO }
    }

    /// Where the top left corner of an oblique map lies in its picture. A skew to the left or upwards moves it.
    pub fn corner(self) -> Position {
        let whole = self.skew().times(Position::new(self.cells.height.into(), self.cells.width.into()));
        Position::new(0.0 - whole.x().min(0.0), 0.0 - whole.y().min(0.0))
    }

    /// Where image layers hang from, if a file calls the top left cell `first_cell` and states so many `rows`.
    pub fn image_origin(self, first_cell: Point, rows: u32) -> Position {
        let across = if self.projection == Projection::Isometric { self.tile().0 / 2.0 } else { 0.0 };
        self.to_picture(Position::ZERO)
            - self.cell_step(first_cell)
            - Position::new(across * f64::from(rows), 0.0)
    }

    fn hexagons(self) -> Option<Hexagons> {
        let (stagger, side) = match self.projection {
            Projection::Staggered(stagger) => (stagger, 0),
            Projection::Hexagonal(stagger, side) => (stagger, side),
            _ => return None,
        };
        let (across, down) = if stagger.shifts_columns() { (side, 0) } else { (0, side) };
        let slant = |length: u32, flat: u32| f64::from((length & !1).max(2).saturating_sub(flat) / 2);
        Some(Hexagons {
            stagger,
            flat: Position::new(across.into(), down.into()),
            slant: Position::new(slant(self.tile.width, across), slant(self.tile.height, down)),
        })
    }

    /// The size of the box around all cells.
    pub fn pixel_size(self) -> Size {
        let (columns, rows) = (f64::from(self.cells.width), f64::from(self.cells.height));
        let (width, height) = self.tile();
        let (width, height) = match self.hexagons() {
            Some(grid) => {
                let (step, size) = (grid.step(), grid.size());
                let spill = |lines: f64, half: f64| if lines > 1.0 { half } else { 0.0 };
                if grid.stagger.shifts_columns() {
                    (columns * step.x() + grid.slant.x(), rows * size.y() + spill(columns, step.y()))
                } else {
                    (columns * size.x() + spill(rows, step.x()), rows * step.y() + grid.slant.y())
                }
            }
            None if self.projection == Projection::Isometric => {
                ((columns + rows) * width / 2.0, (columns + rows) * height / 2.0)
            }
            None => {
                let skew = self.skew();
                (columns * width + rows * skew.x().abs(), rows * height + columns * skew.y().abs())
            }
        };
        Size::new(width as u32, height as u32)
    }

    /// The top left of the box around a cell, in picture pixels. An oblique cell shares only its bottom left corner
    /// with the box, in which its tile stands.
    pub fn cell_origin(self, cell: Point) -> Position {
        let (x, y, (width, height)) = (f64::from(cell.x), f64::from(cell.y), self.tile());
        match self.hexagons() {
            Some(grid) => {
                let (step, size) = (grid.step(), grid.size());
                let shift = f64::from(u8::from(grid.stagger.shifts(cell)));
                if grid.stagger.shifts_columns() {
                    Position::new(x * step.x(), y * size.y() + shift * step.y())
                } else {
                    Position::new(x * size.x() + shift * step.x(), y * step.y())
                }
            }
            None if self.projection == Projection::Isometric => {
                self.to_picture(Position::new(x * height, y * height)) - Position::new(width / 2.0, 0.0)
            }
            None => {
                self.to_picture(Position::new(x * width, (y + 1.0) * height)) - Position::new(0.0, height)
            }
        }
    }

    /// How far cells move in the picture when they go so many columns and rows on, and shifted lines stay shifted.
    pub fn cell_step(self, cells: Point) -> Position {
        // Twice the way ends on a line that is shifted as the first one is.
        (self.cell_origin(cells + cells) - self.cell_origin(Point::default())).times(Position::new(0.5, 0.5))
    }

    pub fn cell_centre(self, cell: Point) -> Position {
        let (width, height) = self.tile();
        let lean = self.skew().times(Position::new(-0.5, 0.5));
        self.cell_origin(cell) + Position::new(width / 2.0, height / 2.0) + lean
    }

    /// A cell's corners, clockwise, in picture pixels.
    pub fn cell_outline(self, cell: Point) -> Vec<Position> {
        let (width, height) = self.tile();
        if let Projection::Oblique(_) = self.projection {
            let corner = |(x, y)| self.to_picture(Position::from(cell.offset(x, y)).times(self.tile.into()));
            return [(0, 0), (1, 0), (1, 1), (0, 1)].map(corner).to_vec();
        }
        let (size, slant) = match self.hexagons() {
            Some(grid) => (grid.size(), grid.slant),
            None if self.projection == Projection::Isometric => {
                (Position::new(width, height), Position::new(width / 2.0, height / 2.0))
            }
            None => (Position::new(width, height), Position::ZERO),
        };
        let (right, bottom, x, y) = (size.x(), size.y(), slant.x(), slant.y());
        let octagon = [
            (x, 0.0),
            (right - x, 0.0),
            (right, y),
            (right, bottom - y),
            (right - x, bottom),
            (x, bottom),
            (0.0, bottom - y),
            (0.0, y),
        ];
        let mut corners = octagon.map(|(x, y)| self.cell_origin(cell) + Position::new(x, y)).to_vec();
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        corners
    }

    /// The cell under a picture pixel. It may lie outside the map.
    pub fn cell_at(self, at: Position) -> Point {
        let floor = |x: f64, y: f64| Point::new(x.floor() as i32, y.floor() as i32);
        let (width, height) = self.tile();
        let Some(grid) = self.hexagons() else {
            let across = if self.projection == Projection::Isometric { height } else { width };
            let at = self.to_map(at);
            return floor(at.x() / across, at.y() / height);
        };
        let (step, size) = (grid.step(), grid.size());
        let near = match grid.stagger.shifts_columns() {
            true => floor(at.x() / step.x(), at.y() / size.y()),
            false => floor(at.x() / size.x(), at.y() / step.y()),
        };
        let holds = |&cell: &Point| {
            let corners = self.cell_outline(cell);
            corners.iter().zip(corners.iter().cycle().skip(1)).all(|(&from, &to)| {
                let (side, reach) = (to - from, at - from);
                side.x() * reach.y() >= side.y() * reach.x()
            })
        };
        [(0, 0), (-1, 0), (0, -1), (-1, -1)]
            .map(|(x, y)| near.offset(x, y))
            .into_iter()
            .find(holds)
            .unwrap_or(near)
    }

    /// The cells that share a side with one. They may lie outside the map.
    pub fn neighbours(self, cell: Point) -> Vec<Point> {
        let Some(Hexagons { stagger, .. }) = self.hexagons() else {
            return [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| cell.offset(x, y)).to_vec();
        };
        let back = i32::from(stagger.shifts(cell)) - 1;
        let mut steps = vec![(back, -1), (back + 1, -1), (back, 1), (back + 1, 1)];
        if matches!(self.projection, Projection::Hexagonal(..)) {
            steps.extend([(-1, 0), (1, 0)]);
        }
        let step = |(x, y)| if stagger.shifts_columns() { cell.offset(y, x) } else { cell.offset(x, y) };
        steps.into_iter().map(step).collect()
    }

    /// Converts map pixels to picture pixels.
    pub fn to_picture(self, at: Position) -> Position {
        let (width, height) = self.tile();
        if let Projection::Oblique(_) = self.projection {
            return at + self.skew().times(Position::new(at.y() / height, at.x() / width)) + self.corner();
        } else if self.projection != Projection::Isometric {
            return at;
        }
        let across = (at.x() - at.y()) / height + f64::from(self.cells.height);
        Position::new(across * width / 2.0, (at.x() + at.y()) / 2.0)
    }

    /// Converts picture pixels to map pixels.
    pub fn to_map(self, at: Position) -> Position {
        let (width, height) = self.tile();
        if let Projection::Oblique(_) = self.projection {
            let (at, skew) = (at - self.corner(), self.skew());
            let area = width * height - skew.x() * skew.y();
            let (x, y) = (at.x() * height - at.y() * skew.x(), at.y() * width - at.x() * skew.y());
            return Position::new(x * width / area, y * height / area);
        } else if self.projection != Projection::Isometric {
            return at;
        }
        let across = (at.x() / width - f64::from(self.cells.height) / 2.0) * height;
        Position::new(at.y() + across, at.y() - across)
    }

    /// The alignment of tile objects whose tileset states none.
    pub fn usual_alignment(self) -> Alignment {
        if self.projection == Projection::Isometric { Alignment::Bottom } else { Alignment::BottomLeft }
    }

    /// An object's outline in picture pixels. Tiles and text stand upright, and other shapes lie on the ground.
    pub fn outline(self, object: &Object, alignment: Option<Alignment>) -> Vec<Position> {
        let pivot = self.to_picture(object.at);
        let upright = matches!(object.shape, Shape::Tile { .. } | Shape::Text(_));
        let place = |corner: Position| {
            let reach = if upright { corner } else { self.to_picture(object.at + corner) - pivot };
            pivot + reach.turned(object.rotation.get())
        };
        object.corners(alignment.unwrap_or(self.usual_alignment()).anchor()).into_iter().map(place).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_every_projection_a_cell_is_found_under_its_corners_and_shares_a_side_with_its_neighbours() {
        let staggers =
            [(false, false), (false, true), (true, false), (true, true)].map(|(a, b)| Stagger::new(a, b));
        let shifted =
            staggers.into_iter().flat_map(|it| [Projection::Staggered(it), Projection::Hexagonal(it, 8)]);
        let oblique = [(4, 0), (-40, 3), (5, -7)].map(|(x, y)| Projection::Oblique(Point::new(x, y)));
        for projection in shifted.chain(oblique).chain([Projection::Orthogonal, Projection::Isometric]) {
            let layout = Layout { projection, cells: Size::new(5, 4), tile: Size::new(32, 16) };
            for cell in layout.cells.rect().points() {
                let (centre, corners) = (layout.cell_centre(cell), layout.cell_outline(cell));
                for &corner in &corners {
                    let just_inside = centre + (corner - centre).times(Position::new(0.9, 0.9));
                    assert_eq!(layout.cell_at(just_inside), cell, "{projection:?}");
                    assert!(layout.pixel_size().rect().grown(1).contains(corner.rounded()), "{projection:?}");
                }
                assert_eq!(layout.neighbours(cell).len(), corners.len(), "{projection:?}");
                for neighbour in layout.neighbours(cell) {
                    let shared = layout.cell_outline(neighbour).into_iter().filter(|it| corners.contains(it));
                    assert_eq!(shared.count(), 2, "{projection:?}");
                }
            }
        }
    }
}
