//! Scripts: trees of typed commands, with no format's numbers in them.
//!
//! Switches, variables, items, actors and common events go by their numbers in the game's [`crate::Story`].

mod actions;
mod effects;
mod routes;
mod values;

pub use actions::{
    Action, Callee, Cancel, Choice, Destination, Language, Message, MessageWindow, Sound, SoundKind, Ware,
    WindowBackground, WindowPosition,
};
pub use effects::{ActorChange, Effect, Feature, PicturePose, Stat};
pub use routes::{Facing, Heading, Movement, Route, Step, Turn, Wander};
pub use values::{
    Amount, Comparison, Condition, ItemId, ItemKind, Operand, Operation, Slots, Switching, Who,
};

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

/// A list of commands: a whole script, or a branch of one. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script(Arc<Vec<Command>>);

/// Every object has a script and most branches have a twin, and nearly all of those are empty. So they share one list.
static EMPTY: LazyLock<Arc<Vec<Command>>> = LazyLock::new(Arc::default);

impl Default for Script {
    fn default() -> Self {
        Self(EMPTY.clone())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// Where the command starts in its file's flat list, from 0. `None` for one that was made in Retile.
    pub line: Option<u32>,
    pub action: Action,
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self { line: None, action }
    }
}

impl<T: Into<Command>> FromIterator<T> for Script {
    fn from_iter<I: IntoIterator<Item = T>>(commands: I) -> Self {
        Self(Arc::new(commands.into_iter().map(Into::into).collect()))
    }
}

impl From<Vec<Command>> for Script {
    fn from(commands: Vec<Command>) -> Self {
        if commands.is_empty() { Self::default() } else { Self(Arc::new(commands)) }
    }
}

impl Deref for Script {
    type Target = [Command];

    fn deref(&self) -> &[Command] {
        &self.0
    }
}

impl Script {
    /// Every command in reading order, those in branches too. A command's position here is its address.
    pub fn all(&self) -> impl Iterator<Item = &Command> {
        let mut open = vec![self.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(command) = open.last_mut()?.next() else {
                    open.pop();
                    continue;
                };
                open.extend(command.action.branches().into_iter().rev().map(|branch| branch.iter()));
                return Some(command);
            }
        })
    }

    pub fn commands_mut(&mut self) -> &mut Vec<Command> {
        Arc::make_mut(&mut self.0)
    }

    /// Visits every action in the order of [`Script::all`], to change it.
    pub fn edit_all(&mut self, edit: &mut dyn FnMut(&mut Action)) {
        for command in self.commands_mut() {
            edit(&mut command.action);
            command.action.branches_mut().into_iter().for_each(|branch| branch.edit_all(edit));
        }
    }
}
