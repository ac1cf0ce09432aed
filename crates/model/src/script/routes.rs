//! How people move.

use super::Sound;
use crate::{Look, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Facing {
    #[default]
    Down,
    Left,
    Right,
    Up,
}

impl Facing {
    /// In the order of the rows of a walking sheet, from XP on.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    pub fn name(self) -> &'static str {
        ["down", "left", "right", "up"][self as usize]
    }

    pub fn offset(self) -> Point {
        [Point::new(0, 1), Point::new(-1, 0), Point::new(1, 0), Point::new(0, -1)][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}

/// How a page's event moves while no script moves it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movement {
    pub wander: Wander,
    /// From 1 to 6. Each is twice as fast as the one before, and the player walks at 4.
    pub speed: u8,
    /// How soon it moves again, on its own engine's scale. 1 is the least often.
    pub frequency: u8,
    pub facing: Facing,
    /// Whether its frames change as it walks, and while it stands.
    pub animates_walking: bool,
    pub animates_standing: bool,
    pub keeps_facing: bool,
}

impl Default for Movement {
    fn default() -> Self {
        Self {
            wander: Wander::Stays,
            speed: 3,
            frequency: 3,
            facing: Facing::Down,
            animates_walking: true,
            animates_standing: false,
            keeps_facing: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wander {
    Stays,
    Random,
    Approaches,
    Flees,
    /// Walks this way until it is stopped, and then back.
    Paces(Facing),
    Route(Route),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub steps: Vec<Step>,
    pub repeats: bool,
    /// Whether a step that is blocked is left out, rather than tried until it can be made.
    pub skips_blocked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Walk(Heading),
    /// A jump by so many cells.
    Jump(Point),
    Turn(Turn),
    Wait {
        milliseconds: u32,
    },
    SetSwitch {
        switch: u32,
        on: bool,
    },
    Speed(u8),
    Frequency(u8),
    /// 2000 and 2003 change these by one up or down.
    SpeedBy(i8),
    FrequencyBy(i8),
    AnimateWalking(bool),
    AnimateStanding(bool),
    KeepFacing(bool),
    Through(bool),
    Hidden(bool),
    OnTop(bool),
    Dress(Option<Look>),
    Opacity(u8),
    Play(Sound),
    /// Source text, which is never run.
    Code(String),
    /// A step that Retile does not understand, by its name.
    Other(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Straight(Facing),
    /// Across, and up or down.
    Diagonal(Facing, Facing),
    Random,
    TowardsPlayer,
    AwayFromPlayer,
    Forwards,
    Backwards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    To(Facing),
    Right,
    Left,
    Around,
    RightOrLeft,
    Random,
    TowardsPlayer,
    AwayFromPlayer,
}
