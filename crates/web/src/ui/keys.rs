//! Tables of keyboard shortcuts.

use crate::app::App;

/// Keys as users read them, with ` or ` between alternatives; a label; an action.
pub type Command = (&'static str, &'static str, fn(&mut App));

pub struct Group {
    pub title: &'static str,
    pub active: fn(&App) -> bool,
    pub commands: &'static [Command],
}
