//! The values that commands read, test and change.

use super::Facing;

/// Someone on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Player,
    /// The event whose script is running.
    This,
    Event(u32),
    /// The boat, the ship or the airship, from 0.
    Vehicle(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ItemKind {
    /// In 2000 and 2003, weapons and armour too.
    Item,
    Weapon,
    Armour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId {
    pub kind: ItemKind,
    pub number: u32,
}

/// The switches or variables that one command sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slots {
    /// Both ends count.
    Range(u32, u32),
    /// The one whose number this variable holds.
    ByVariable(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switching {
    On,
    Off,
    Toggle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Set,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operand {
    Number(i64),
    Variable(u32),
    /// The variable whose number this variable holds.
    ByVariable(u32),
    /// Both ends count.
    Random(i64, i64),
    ItemCount(ItemId),
    Gold,
    PartySize,
    /// The number of the actor at this position in the party, from 0.
    Member(u32),
    MapNumber,
    X(Who),
    Y(Who),
    /// 2 down, 4 left, 6 right and 8 up.
    Direction(Who),
    Steps,
    /// Source text, which is never run.
    Code(String),
    /// A value that Retile does not keep, in words, such as “the level of actor 2”.
    Other(String),
}

/// How much is gained or lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amount {
    pub count: Operand,
    pub lost: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    AtLeast,
    AtMost,
    Over,
    Under,
    Unequal,
}

impl Comparison {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::AtMost => left <= right,
            Self::Over => left > right,
            Self::Under => left < right,
            Self::Unequal => left != right,
        }
    }
}

/// What a branch or a page asks of the game's state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Switch {
        switch: u32,
        on: bool,
    },
    SelfSwitch {
        letter: char,
        on: bool,
    },
    Variable {
        variable: u32,
        comparison: Comparison,
        to: Operand,
    },
    Gold {
        comparison: Comparison,
        amount: i64,
    },
    Item {
        item: ItemId,
        held: bool,
    },
    InParty(u32),
    ActorNamed {
        actor: u32,
        name: String,
    },
    Faces {
        who: Who,
        facing: Facing,
    },
    /// The action key started the event.
    StartedByKey,
    /// Source text, which is never run.
    Code(String),
    /// A test of something that Retile does not keep, in words, with its answer in a new game.
    Other {
        words: String,
        holds: bool,
    },
}
