//! Each projection as the shape and layout of a `TileSet`.

use super::syntax::{Fields, whole_size};
use crate::baking::Look;
use retile_model::{Document, Layout, Point, Position, Projection, Size, Stagger};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct GridShape {
    pub projection: Projection,
    /// The map's tile size.
    pub cell: Size,
}

const HEXAGON: u8 = 3;

impl GridShape {
    fn stagger(self) -> Option<Stagger> {
        match self.projection {
            Projection::Staggered(stagger) | Projection::Hexagonal(stagger, _) => Some(stagger),
            _ => None,
        }
    }

    /// Godot's `tile_shape` and `tile_size`.
    fn shape(self) -> (u8, Size) {
        let even = Size::new((self.cell.width & !1).max(2), (self.cell.height & !1).max(2));
        match self.projection {
            Projection::Isometric => (1, self.cell),
            Projection::Staggered(_) => (1, even),
            Projection::Hexagonal(stagger, side) => {
                // Godot's hexagons always step by three quarters of their length. Its shifted squares step by any.
                let step = (if stagger.shifts_columns() { even.width } else { even.height } + side) / 2;
                let (shape, length) = if step % 3 == 0 { (HEXAGON, step / 3 * 4) } else { (2, step) };
                let (across, down) = (Size { width: length, ..even }, Size { height: length, ..even });
                (shape, if stagger.shifts_columns() { across } else { down })
            }
            Projection::Orthogonal | Projection::Oblique(_) => (0, self.cell),
        }
    }

    pub fn write(self, fields: &mut Fields) {
        let (shape, size) = self.shape();
        fields.set_if(shape > 0, "tile_shape", shape).set_if(
            self.projection == Projection::Isometric,
            "tile_layout",
            5,
        );
        fields.set_if(self.stagger().is_some_and(Stagger::shifts_even), "tile_layout", 1);
        fields.set_if(self.stagger().is_some_and(Stagger::shifts_columns), "tile_offset_axis", 1);
        fields.set("tile_size", whole_size(size));
    }

    /// Where a `TileMapLayer` must lie for its cells to be where the map has them.
    pub fn layer_position(self, layout: Layout) -> Position {
        let first = match self.stagger().filter(|stagger| stagger.shifts_even()) {
            Some(stagger) if stagger.shifts_columns() => Position::new(0.5, 1.0),
            Some(_) => Position::new(1.0, 0.5),
            None => Position::HALF,
        };
        // A staggered or hexagonal map stands its tiles on cells of an even height.
        let lift = Position::new(0.0, self.stagger().map_or(0, |_| self.cell.height % 2).into());
        layout.cell_origin(Point::default()) - lift + Position::from(self.cell).times(Position::HALF)
            - Position::from(self.shape().1).times(first)
    }

    /// Lays a shape on the ground of a cell, whose sides are those of a diamond or hexagon in some projections. Its
    /// corners count in a box of `size`, and come back counted from the top left of the cell's box.
    pub fn on_cell(self, layout: Layout, corners: &[Position], size: Size) -> Vec<Position> {
        let shares =
            corners.iter().map(|at| (at.x() / f64::from(size.width), at.y() / f64::from(size.height)));
        let is_whole =
            corners.len() == 4 && shares.clone().all(|(x, y)| x.fract() == 0.0 && y.fract() == 0.0);
        let shares = shares.map(|(x, y)| match self.projection {
            Projection::Isometric | Projection::Staggered(_) => {
                Position::new(0.5 + (x - y) / 2.0, (x + y) / 2.0)
            }
            _ => Position::new(x, y),
        });
        let (cell, origin) = (Point::default(), layout.cell_origin(Point::default()));
        match is_whole {
            true => layout.cell_outline(cell).into_iter().map(|corner| corner - origin).collect(),
            false => shares.map(|at| at.times(Position::from(self.cell))).collect(),
        }
    }

    /// The names of the peering bits, clockwise from the top edge. `None` for six neighbours, which marks cannot tell.
    pub fn neighbours(self) -> Option<[&'static str; 8]> {
        match self.shape().0 {
            0 => Some([
                "top_side",
                "top_right_corner",
                "right_side",
                "bottom_right_corner",
                "bottom_side",
                "bottom_left_corner",
                "left_side",
                "top_left_corner",
            ]),
            1 => Some([
                "top_right_side",
                "right_corner",
                "bottom_right_side",
                "bottom_corner",
                "bottom_left_side",
                "left_corner",
                "top_left_side",
                "top_corner",
            ]),
            _ => None,
        }
    }

    /// A picture's place in an atlas, and its `texture_origin`. Godot centres a tile on its cell, so the place is a
    /// pixel larger where that would fall between pixels.
    pub fn placing(self, document: &Document, look: Look) -> (Size, Point) {
        let Size { width, height } = look.size;
        let room = Size::new(width + (width + self.cell.width) % 2, height + (height + self.cell.height) % 2);
        let spare = |cell: u32, own: u32| (cell as i32 - own as i32) / 2;
        (
            room,
            Point::new(spare(self.cell.width, room.width), spare(self.cell.height, room.height))
                - self.corner(document, look),
        )
    }

    /// The offset from the top left of a cell's box to the top left of its picture.
    pub fn corner(self, document: &Document, look: Look) -> Point {
        let offset = look.set(document).map_or(Point::default(), |set| set.offset);
        offset.offset(0, self.cell.height as i32 - look.size.height as i32 + look.drop)
    }
}
