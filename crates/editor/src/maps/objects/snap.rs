//! Where a dragged or placed object comes to rest.

use crate::maps::bounds::{distance, scaled};
use crate::maps::lattice::Lattice;
use crate::maps::outlines::sides;
use retile_model::{Position, Projection};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Snap {
    #[default]
    Cells,
    HalfCells,
    Pixels,
}

impl Snap {
    pub const ALL: [(Self, &'static str); 3] =
        [(Self::Cells, "Cells"), (Self::HalfCells, "Half cells"), (Self::Pixels, "Pixels")];

    /// Holding Ctrl switches snapping on or off.
    pub(super) fn switched(self, control: bool) -> Self {
        match (self, control) {
            (_, false) => self,
            (Self::Pixels, true) => Self::Cells,
            (_, true) => Self::Pixels,
        }
    }

    /// Points snap to half cells, since a point marks the middle of a cell as often as its corner.
    pub(super) fn for_points(self) -> Self {
        if self == Self::Cells { Self::HalfCells } else { self }
    }

    /// The nearest place on the grid. Both are in map pixels.
    pub(super) fn apply(self, lattice: Lattice, at: Position) -> Position {
        if self == Self::Pixels {
            return at.rounded().into();
        }
        if lattice.stagger().is_some() {
            let cell = lattice.cell_at(at);
            let mut places = lattice.cell_outline(cell);
            if self == Self::HalfCells {
                places.extend(sides(&places.clone(), true).map(|(from, to)| scaled(from + to, 0.5)));
            }
            let nearer = |a: &Position, b: &Position| distance(*a, at).total_cmp(&distance(*b, at));
            return places.into_iter().chain([lattice.centre(cell)]).min_by(nearer).unwrap_or(at);
        }
        let step = scaled(cell_size(lattice), if self == Self::Cells { 1.0 } else { 0.5 });
        Position::new((at.x() / step.x()).round(), (at.y() / step.y()).round()).times(step)
    }
}

/// The size of a cell in map pixels.
pub(in crate::maps) fn cell_size(lattice: Lattice) -> Position {
    let tile = lattice.tile();
    let across =
        if lattice.layout().projection() == Projection::Isometric { tile.height } else { tile.width };
    Position::new(across.into(), tile.height.into())
}

/// Rounds away the last digits that turning and scaling leave.
pub(super) fn rounded_off(at: Position) -> Position {
    Position::new((at.x() * 1000.0).round() / 1000.0 + 0.0, (at.y() * 1000.0).round() / 1000.0 + 0.0)
}
