//! What a command does.

use super::{
    Amount, Condition, Effect, Facing, ItemId, Operand, Operation, Route, Script, Slots, Switching, Who,
};
use crate::{Figure, Look, MapLink, Point};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Say(Box<Message>),
    Choose {
        choices: Vec<Choice>,
        cancel: Cancel,
    },
    AskNumber {
        variable: u32,
        digits: u8,
    },
    /// The player picks one of the party's items, and the variable gets its number.
    AskItem {
        variable: u32,
    },
    AskName {
        actor: u32,
    },
    /// The variable gets the code of a key. `codes` has those of down, left, right, up, action and cancel, with 0 for
    /// a key that does not count.
    AskKey {
        variable: u32,
        codes: [u8; 6],
        waits: bool,
    },
    If {
        condition: Condition,
        then: Script,
        otherwise: Script,
    },
    Loop(Script),
    /// Leaves the innermost loop.
    Break,
    Label(String),
    Jump(String),
    /// Ends this script. One that called it goes on.
    End,
    Call(Callee),
    Comment(String),
    SetSwitches {
        switches: Slots,
        to: Switching,
    },
    SetVariables {
        variables: Slots,
        operation: Operation,
        operand: Operand,
    },
    SetSelfSwitch {
        letter: char,
        on: bool,
    },
    Gold(Amount),
    Give {
        item: ItemId,
        amount: Amount,
    },
    /// 2000 and 2003 can take the item's number from a variable.
    GiveByVariable {
        variable: u32,
        amount: Amount,
    },
    Party {
        actor: Operand,
        joins: bool,
    },
    RenameActor {
        actor: u32,
        name: String,
    },
    DressActor {
        actor: u32,
        look: Option<Look>,
    },
    /// The face that later messages show, in 2000 and 2003. Their messages also carry it, where it is set before them
    /// in the same script.
    SetFace(Option<Figure>),
    ShowPlayer(bool),
    Transfer {
        to: Destination,
        facing: Option<Facing>,
    },
    /// Puts the player's map, x and y into three variables.
    RememberPlace([u32; 3]),
    /// Puts an event on another cell of its map.
    Place {
        who: Who,
        cell: [Operand; 2],
        facing: Option<Facing>,
    },
    Swap(Who, Who),
    Move {
        who: Who,
        route: Route,
        waits: bool,
    },
    /// Waits until everyone who was given a route has finished it.
    AwaitMoves,
    /// Ends every route that was given.
    HaltMoves,
    Wait {
        milliseconds: u32,
    },
    /// Takes the running event off the map until the player comes back.
    Erase,
    /// A way to end that the battle does not allow has no branch. Losing is then Game Over.
    Battle {
        troop: Option<Operand>,
        won: Script,
        escaped: Option<Script>,
        lost: Option<Script>,
    },
    /// Only 2000 and 2003 have the branches.
    Shop {
        wares: Vec<Ware>,
        buys_back: bool,
        traded: Script,
        left: Script,
    },
    Inn {
        price: u32,
        stayed: Script,
        left: Script,
    },
    GameOver,
    ReturnToTitle,
    Play(Sound),
    /// Stops or fades out what is playing.
    Silence(SoundKind),
    /// Something that Retile can put into words, and does not play.
    Effect(Box<Effect>),
    /// Source text, which is never run.
    Code {
        language: Language,
        text: String,
    },
    /// A command that Retile does not understand, with its name in its editor and its parameters as text.
    Other {
        name: String,
        raw: String,
    },
}

macro_rules! branches {
    ($action:expr, $iter:ident, $($borrow:tt)+) => {
        match $action {
            Action::Choose { choices, cancel } => {
                let cancelled = if let Cancel::Branch(branch) = cancel { Some(branch) } else { None };
                choices.$iter().map(|choice| $($borrow)+ choice.branch).chain(cancelled).collect()
            }
            Action::If { then: first, otherwise: second, .. }
            | Action::Shop { traded: first, left: second, .. }
            | Action::Inn { stayed: first, left: second, .. } => vec![first, second],
            Action::Loop(body) => vec![body],
            Action::Battle { won, escaped, lost, .. } => [won].into_iter().chain(escaped).chain(lost).collect(),
            _ => Vec::new(),
        }
    };
}

impl Action {
    /// The scripts inside it, in reading order.
    pub fn branches(&self) -> Vec<&Script> {
        branches!(self, iter, &)
    }

    pub fn branches_mut(&mut self) -> Vec<&mut Script> {
        branches!(self, iter_mut, &mut)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// The lines as the game has them, with codes such as `\C[2]`.
    pub lines: Vec<String>,
    /// The name in MZ's name box.
    pub speaker: String,
    pub face: Option<Figure>,
    /// Whether it rolls over the screen, as credits do.
    pub scrolls: bool,
    /// VX and later say this in each message. The older games set it with a command of its own.
    pub window: MessageWindow,
}

/// How a message's box is shown. The default is the usual box at the bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MessageWindow {
    pub background: WindowBackground,
    pub position: WindowPosition,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WindowBackground {
    #[default]
    Framed,
    Dim,
    Clear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WindowPosition {
    Top,
    Middle,
    #[default]
    Bottom,
}

impl WindowBackground {
    pub const ALL: [Self; 3] = [Self::Framed, Self::Dim, Self::Clear];
}

impl WindowPosition {
    pub const ALL: [Self; 3] = [Self::Top, Self::Middle, Self::Bottom];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub text: String,
    pub branch: Script,
}

/// What the cancel key does at a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cancel {
    Refused,
    /// It takes the choice at this position.
    Takes(usize),
    Branch(Script),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Callee {
    Common(u32),
    /// A page of an event on the same map, from 1, in 2000 and 2003.
    Page {
        event: Who,
        page: u32,
    },
    /// The same, where two variables hold the event's id and the page.
    PageByVariables([u32; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    Cell(MapLink, Point),
    /// The variables that hold the map's number, x and y.
    Variables([u32; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ware {
    pub item: ItemId,
    /// The shop's own price, in place of the item's.
    pub price: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    pub kind: SoundKind,
    /// The file's name in its kind's folder, without an ending. Empty for silence.
    pub name: String,
    /// In percent, as is the pitch.
    pub volume: u8,
    pub pitch: u8,
}

/// RPG Maker's BGM, BGS, ME and SE.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundKind {
    Music,
    Ambience,
    Jingle,
    Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Ruby,
    JavaScript,
    Plugin,
    RpgCode,
}
