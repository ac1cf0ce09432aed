//! Naming what is not played.

use crate::game::Game;
use crate::log::{Entry, EntryKind};
use crate::threads::Thread;
use retile_model::script::Effect;

/// The most characters of source text that the log quotes.
const QUOTED: usize = 80;
/// Writing a sentence is as much work as this many plain commands.
const WORK: u32 = 25;

fn quoted(text: &str) -> String {
    let first = text.trim().lines().next().unwrap_or_default();
    let start: String = first.chars().take(QUOTED).collect();
    format!("“{start}{}”", if start.len() < text.trim().len() { "…" } else { "" })
}

pub(crate) fn effect_name(effect: &Effect) -> &'static str {
    match effect {
        Effect::FadeOut | Effect::FadeIn => "a fade",
        Effect::Tint { .. } => "a tint of the screen",
        Effect::Flash { .. } => "a flash of the screen",
        Effect::Shake { .. } => "a shake of the screen",
        Effect::Weather { .. } => "weather",
        Effect::Scroll { .. } => "a scroll of the map",
        Effect::Animation { .. } => "an animation",
        Effect::Balloon { .. } => "a balloon",
        Effect::ShowPicture { .. } | Effect::MovePicture { .. } | Effect::ErasePicture { .. } => "a picture",
        Effect::ChangeActor { .. } => "a change to an actor's figures",
        Effect::Open(_) => "a menu",
        Effect::Allow(..) => "a setting of the menu or of encounters",
        Effect::ShowFollowers(_) | Effect::GatherFollowers => "followers",
        Effect::StartTimer { .. } | Effect::StopTimer => "the timer",
        Effect::Movie(_) => "a movie",
    }
}

impl Game {
    /// Logs a sentence, unless it has been logged since the player came to this map.
    pub(crate) fn tell_once(&mut self, kind: EntryKind, text: String, condition: Option<&str>) {
        if !self.told.contains(&text) {
            self.told.insert(text.clone());
            let entry = Entry { kind, at: self.walk.at, text, condition: condition.map(str::to_owned) };
            self.guesses.extend(condition.map(|_| entry.clone()));
            self.walk.record(entry);
        }
    }

    pub(crate) fn skip(&mut self, thread: &mut Thread, what: &str) {
        thread.work += WORK;
        self.tell_once(EntryKind::Skipped, format!("Skipped in {}: {what}.", thread.name), None);
    }

    pub(crate) fn skip_source(&mut self, thread: &mut Thread, what: &str, text: &str) {
        self.skip(thread, &format!("{what} {}", quoted(text)));
    }

    /// Logs a fault of the game's script, such as a call of something that is not there.
    pub(crate) fn complain(&mut self, thread: &mut Thread, what: &str) {
        thread.work += WORK;
        self.tell_once(EntryKind::Refused, format!("The script of {} {what}.", thread.name), None);
    }

    /// A condition that Retile cannot test is false, until the player says otherwise.
    pub(crate) fn guess(&mut self, thread: &mut Thread, condition: &str) -> bool {
        let holds = self.assumed.contains(condition);
        if !holds {
            thread.work += WORK;
            let text = format!("Counted as false in {}: {}.", thread.name, quoted(condition));
            self.tell_once(EntryKind::Skipped, text, Some(condition));
        }
        holds
    }

    /// The log's entries for the conditions that have counted as false since the player came to this map.
    pub fn guesses(&self) -> &[Entry] {
        &self.guesses
    }

    pub fn is_assumed(&self, condition: &str) -> bool {
        self.assumed.contains(condition)
    }

    /// Has a condition from the log count as true, or as false again. That ends when the player leaves the map, since
    /// many such conditions stand for a door, which would otherwise throw the player out on every return.
    pub fn assume(&mut self, condition: &str, holds: bool) {
        _ = if holds { self.assumed.insert(condition.to_owned()) } else { self.assumed.remove(condition) };
    }
}
