//! A place in a script, and in those that called it.

use retile_model::script::{Action, Script};
use retile_story::EventId;

/// RPG Maker gives up at this depth of calls too.
pub(crate) const MOST_CALLS: usize = 100;

/// A list of commands that is being gone through.
#[derive(Clone, Debug)]
struct Level {
    script: Script,
    next: usize,
    repeats: bool,
}

#[derive(Clone, Debug)]
struct Call {
    /// The whole script comes first, then the branches that were entered.
    levels: Vec<Level>,
    event: Option<EventId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cursor {
    calls: Vec<Call>,
}

impl Level {
    fn new(script: &Script, repeats: bool) -> Self {
        Self { script: script.clone(), next: 0, repeats }
    }
}

/// Moves the last level on to just after the first wanted command in it or in its branches, adding the levels that
/// lead there. A command's branches are searched before the command. `looked_at` counts the work.
fn seek(levels: &mut Vec<Level>, wanted: &dyn Fn(&Action) -> bool, looked_at: &mut u32) -> bool {
    let Some(Level { script, next, .. }) = levels.last().cloned() else { return false };
    let depth = levels.len();
    for (position, command) in script.iter().enumerate().skip(next) {
        levels[depth - 1].next = position + 1;
        *looked_at += 1;
        for branch in command.action.branches() {
            levels.push(Level::new(branch, matches!(command.action, Action::Loop(_))));
            if seek(levels, wanted, looked_at) {
                return true;
            }
            levels.pop();
        }
        if wanted(&command.action) {
            return true;
        }
    }
    false
}

impl Cursor {
    /// Returns false where the calls are too deep already.
    pub fn call(&mut self, script: &Script, event: Option<EventId>) -> bool {
        let has_room = self.calls.len() < MOST_CALLS;
        self.calls.extend(has_room.then(|| Call { levels: vec![Level::new(script, false)], event }));
        has_room
    }

    pub fn is_finished(&self) -> bool {
        self.calls.is_empty()
    }

    /// The event that “this event” and self switches mean.
    pub fn event(&self) -> Option<EventId> {
        self.calls.last()?.event
    }

    /// Gives the next command as its script and its position there. At the end of a branch, a loop or a call it only
    /// moves on, so that even an empty loop hands back control.
    pub fn advance(&mut self) -> Option<(Script, usize)> {
        let levels = &mut self.calls.last_mut()?.levels;
        match levels.last_mut() {
            Some(level) if level.next < level.script.len() => {
                level.next += 1;
                return Some((level.script.clone(), level.next - 1));
            }
            Some(level) if level.repeats => level.next = 0,
            Some(_) => drop(levels.pop()),
            None => self.end_call(),
        }
        None
    }

    /// Takes the very next command of the same branch, if it is wanted.
    pub fn take_if(&mut self, wanted: fn(&Action) -> bool) -> Option<Action> {
        let level = self.calls.last_mut()?.levels.last_mut()?;
        let action = Some(&level.script.get(level.next)?.action).filter(|action| wanted(action))?;
        level.next += 1;
        Some(action.clone())
    }

    pub fn enter(&mut self, branch: &Script, repeats: bool) {
        if let Some(call) = self.calls.last_mut() {
            call.levels.push(Level::new(branch, repeats));
        }
    }

    pub fn end_call(&mut self) {
        self.calls.pop();
    }

    /// Returns false where no loop is being run.
    pub fn leave_loop(&mut self) -> bool {
        let Some(Call { levels, .. }) = self.calls.last_mut() else { return false };
        levels.iter().rposition(|level| level.repeats).map(|depth| levels.truncate(depth)).is_some()
    }

    /// Goes past the next end of any loop, or else to the end of the script. Returns the work that this took.
    pub fn pass_next_loop_end(&mut self) -> u32 {
        let Some(Call { levels, .. }) = self.calls.last_mut() else { return 0 };
        let mut looked_at = 0;
        while !seek(levels, &|action| matches!(action, Action::Loop(_)), &mut looked_at)
            && levels.pop().is_some_and(|level| !level.repeats)
        {}
        looked_at
    }

    /// Goes to the first label of this name, if the script has one. Returns the work that this took.
    pub fn jump(&mut self, label: &str) -> u32 {
        let Some(Call { levels, .. }) = self.calls.last_mut() else { return 0 };
        let mut found = Vec::from_iter(levels.first().map(|whole| Level::new(&whole.script, false)));
        let mut looked_at = 0;
        if seek(&mut found, &|action| matches!(action, Action::Label(name) if name == label), &mut looked_at)
        {
            *levels = found;
        }
        looked_at
    }
}
