//! Where the versions of RPG Maker differ in arithmetic, limits and pace.

use retile_model::SourceFormat;
use retile_model::script::Operation;

/// Every game is played at 60 ticks a second. XP's 40 frames are converted.
pub const TICK_MILLISECONDS: f64 = 1000.0 / 60.0;

pub fn ticks(milliseconds: u32) -> u32 {
    (f64::from(milliseconds) / TICK_MILLISECONDS).round() as u32
}

/// The oldest comes first. A project that is not RPG Maker's plays as MV does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    TwoThousand,
    Xp,
    Vx,
    VxAce,
    Mv,
}

impl Engine {
    pub fn of(format: SourceFormat) -> Self {
        match format {
            SourceFormat::Maker2000 => Self::TwoThousand,
            SourceFormat::MakerXp => Self::Xp,
            SourceFormat::MakerVx => Self::Vx,
            SourceFormat::MakerVxAce => Self::VxAce,
            _ => Self::Mv,
        }
    }

    /// A variable's new value.
    pub fn calculate(self, old: i64, operation: Operation, value: i64) -> i64 {
        let truncated = || (old.saturating_div(value), old.wrapping_rem(value));
        let floored = || match truncated() {
            (quotient, rest) if rest != 0 && (rest < 0) != (value < 0) => (quotient - 1, rest + value),
            exact => exact,
        };
        let new = match operation {
            Operation::Set => value,
            Operation::Add => old.saturating_add(value),
            Operation::Subtract => old.saturating_sub(value),
            Operation::Multiply => old.saturating_mul(value),
            Operation::Divide if value == 0 && self <= Self::Vx => old,
            Operation::Remainder if value == 0 && matches!(self, Self::Xp | Self::Vx) => old,
            Operation::Divide | Operation::Remainder if value == 0 => 0,
            // C rounds towards zero and Ruby down. MV rounds a quotient down, but keeps JavaScript's remainder.
            Operation::Divide if self == Self::TwoThousand => truncated().0,
            Operation::Divide => floored().0,
            Operation::Remainder if matches!(self, Self::TwoThousand | Self::Mv) => truncated().1,
            Operation::Remainder => floored().1,
        };
        let most = match self {
            Self::TwoThousand => 9_999_999,
            Self::Xp | Self::Vx => 99_999_999,
            Self::VxAce | Self::Mv => i64::MAX,
        };
        new.clamp(-most, most)
    }

    /// Whether each variable of a range gets a random number of its own.
    pub fn rolls_for_each(self) -> bool {
        matches!(self, Self::TwoThousand | Self::Mv)
    }

    pub fn most_gold(self) -> i64 {
        match self {
            Self::TwoThousand => 999_999,
            Self::Xp | Self::Vx => 9_999_999,
            Self::VxAce | Self::Mv => 99_999_999,
        }
    }

    pub fn largest_party(self) -> usize {
        if self <= Self::Vx { 4 } else { usize::MAX }
    }

    /// How many counters in a row the player can talk across.
    pub fn widest_counter(self) -> usize {
        if self == Self::TwoThousand { 3 } else { 1 }
    }

    /// How long a step takes at a speed from 1 to 6.
    pub fn step_ticks(self, speed: u8) -> u32 {
        let slowest = match self {
            Self::TwoThousand => 128,
            Self::Xp => 192,
            _ => 256,
        };
        slowest >> speed.clamp(1, 6)
    }

    /// How long someone stands between two steps.
    pub fn rest_ticks(self, frequency: u8) -> u32 {
        let frequency = u32::from(frequency.clamp(1, 8));
        match self {
            Self::TwoThousand if frequency == 8 => 0,
            Self::TwoThousand => 512 >> frequency,
            Self::Xp => (60 - 3 * frequency) * 6u32.saturating_sub(frequency),
            _ => 30 * 5u32.saturating_sub(frequency),
        }
    }
}
