//! Upright boxes and distances, in pixels that may be fractions.

use retile_model::Position;
pub(super) use retile_model::outlines::{distance, nearest_on};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub min: Position,
    pub max: Position,
}

impl Bounds {
    /// The smallest box around some places.
    pub fn around(places: impl IntoIterator<Item = Position>) -> Self {
        let boxes = places.into_iter().map(|at| Self { min: at, max: at });
        boxes.reduce(Self::union).unwrap_or_default()
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            min: Position::new(self.min.x().min(other.min.x()), self.min.y().min(other.min.y())),
            max: Position::new(self.max.x().max(other.max.x()), self.max.y().max(other.max.y())),
        }
    }

    pub fn size(self) -> Position {
        self.max - self.min
    }

    /// The place at these shares of its width and height.
    pub fn at(self, across: f64, down: f64) -> Position {
        self.min + self.size().times(Position::new(across, down))
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Position; 4] {
        [self.min, self.at(1.0, 0.0), self.max, self.at(0.0, 1.0)]
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - Position::new(by, by), max: self.max + Position::new(by, by) }
    }

    pub fn meets(self, other: Self) -> bool {
        let reaches = |a: Self, b: Self| a.min.x() <= b.max.x() && a.min.y() <= b.max.y();
        reaches(self, other) && reaches(other, self)
    }

    pub fn contains(self, at: Position) -> bool {
        self.meets(Self { min: at, max: at })
    }
}

pub(super) fn scaled(position: Position, factor: f64) -> Position {
    position.times(Position::new(factor, factor))
}
