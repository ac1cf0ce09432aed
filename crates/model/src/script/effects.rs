//! Commands for the screen, menus and battles' figures, which Retile shows and carries over but does not play.

use super::{Amount, Facing, Operand, Who};

/// Times are in milliseconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    FadeOut,
    FadeIn,
    /// Red, green and blue from -255 to 255, and grey from 0 to 255.
    Tint {
        tone: [i16; 4],
        time: u32,
        waits: bool,
    },
    Flash {
        colour: [u8; 4],
        time: u32,
        waits: bool,
    },
    Shake {
        power: u8,
        speed: u8,
        time: u32,
        waits: bool,
    },
    /// The kind is “none”, “rain”, “storm”, “snow”, “fog” or “sandstorm”.
    Weather {
        kind: String,
        power: u8,
        time: u32,
    },
    Scroll {
        towards: Facing,
        cells: u32,
        speed: u8,
    },
    Animation {
        who: Who,
        number: u32,
        waits: bool,
    },
    Balloon {
        who: Who,
        number: u32,
        waits: bool,
    },
    ShowPicture {
        number: u32,
        name: String,
        pose: PicturePose,
    },
    MovePicture {
        number: u32,
        pose: PicturePose,
        time: u32,
        waits: bool,
    },
    ErasePicture {
        number: u32,
    },
    /// `None` stands for the whole party.
    ChangeActor {
        actor: Option<Operand>,
        change: ActorChange,
    },
    Open(Feature),
    Allow(Feature, bool),
    ShowFollowers(bool),
    GatherFollowers,
    StartTimer {
        seconds: Operand,
    },
    StopTimer,
    Movie(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PicturePose {
    pub at: [Operand; 2],
    /// Whether `at` is its centre, rather than its top left corner.
    pub centred: bool,
    /// In percent, across and down.
    pub scale: [i32; 2],
    pub opacity: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ActorChange {
    Recover,
    Stat(Stat, Amount),
    State { number: u32, added: bool },
    Skill { number: u32, learnt: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Health,
    Magic,
    Experience,
    Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Menu,
    Saving,
    Encounters,
    Formation,
}
