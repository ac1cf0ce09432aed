use retile_model::Point;
use retile_model::maker::Flags;
use retile_model::script::Facing;

/// The eight directions, clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
}

const TABLE: [(Direction, &str, Point, u32); 8] = [
    (Direction::Up, "up", Point::new(0, -1), Flags::UP),
    (Direction::UpRight, "up-right", Point::new(1, -1), Flags::UP_RIGHT),
    (Direction::Right, "right", Point::new(1, 0), Flags::RIGHT),
    (Direction::DownRight, "down-right", Point::new(1, 1), Flags::DOWN_RIGHT),
    (Direction::Down, "down", Point::new(0, 1), Flags::DOWN),
    (Direction::DownLeft, "down-left", Point::new(-1, 1), Flags::DOWN_LEFT),
    (Direction::Left, "left", Point::new(-1, 0), Flags::LEFT),
    (Direction::UpLeft, "up-left", Point::new(-1, -1), Flags::UP_LEFT),
];

impl From<Facing> for Direction {
    fn from(facing: Facing) -> Self {
        [Self::Down, Self::Left, Self::Right, Self::Up][facing as usize]
    }
}

impl Direction {
    /// The direction for the signs of a move right and down, as held arrow keys give them.
    pub fn of(x: i32, y: i32) -> Option<Self> {
        TABLE.iter().find(|row| row.2 == Point::new(x.signum(), y.signum())).map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn offset(self) -> Point {
        TABLE[self as usize].2
    }

    /// The RPG Maker flag that blocks this direction.
    pub(super) fn flag(self) -> u32 {
        TABLE[self as usize].3
    }

    /// Turns the direction clockwise by eighths of a circle.
    pub(super) fn turned(self, eighths: usize) -> Self {
        TABLE[(self as usize + eighths) % 8].0
    }

    pub(super) fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }
}
