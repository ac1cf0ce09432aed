//! The scripts that are running, and their turns.

use crate::cursor::Cursor;
use crate::game::Game;
use crate::people::PLAYER;
use crate::prompts::Prompt;
use retile_model::script::{Script, Who};
use retile_model::{Document, ObjectId};
use retile_story::Engine;
use retile_story::EventId;

/// The work that all scripts together may do in a tick, counted in plain commands. It keeps an endless script from
/// freezing the page.
pub(crate) const WORK_A_TICK: u32 = 4000;
/// However many scripts run, each may do this much.
const LEAST_WORK: u32 = 50;

/// Whose script a thread runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    Object(EventId),
    Common(u32),
}

#[derive(Clone, Debug)]
pub(crate) enum Wait {
    Ticks(u32),
    /// The player's route, or an event's.
    Route(Option<ObjectId>),
    AllRoutes,
    Key {
        variable: u32,
        codes: [u8; 6],
    },
    Answer(Box<Prompt>),
}

#[derive(Clone, Debug)]
pub(crate) struct Thread {
    pub owner: Owner,
    /// What the log calls it.
    pub name: String,
    /// A parallel script lets the player walk on. Only one of the others runs at a time.
    pub is_parallel: bool,
    pub is_started_by_key: bool,
    pub cursor: Cursor,
    pub wait: Option<Wait>,
    /// The work done in this tick.
    pub work: u32,
}

impl Thread {
    pub fn new(owner: Owner, name: &str, script: &Script) -> Self {
        let (event, name) = match owner {
            Owner::Object(event) if name.is_empty() => (Some(event), format!("object {}", event.1.get())),
            Owner::Object(event) => (Some(event), format!("“{name}”")),
            Owner::Common(number) if name.is_empty() => (None, format!("common event {number}")),
            Owner::Common(_) => (None, format!("“{name}”")),
        };
        let mut cursor = Cursor::default();
        cursor.call(script, event);
        Self { owner, name, is_parallel: false, is_started_by_key: false, cursor, wait: None, work: 0 }
    }

    pub fn is_finished(&self) -> bool {
        self.cursor.is_finished() && self.wait.is_none()
    }

    pub fn stop(&mut self) {
        (self.cursor, self.wait) = Default::default();
    }
}

impl Game {
    pub(crate) fn main_thread(&self) -> Option<&Thread> {
        self.threads.iter().find(|thread| !thread.is_parallel)
    }

    pub(crate) fn run_threads(&mut self, document: &Document) {
        let mut threads = std::mem::take(&mut self.threads);
        let (map, share) = (self.map.id, (WORK_A_TICK / threads.len().max(1) as u32).max(LEAST_WORK));
        for thread in &mut threads {
            if self.map.id == map && !self.is_paused(thread) {
                self.run(document, thread, share);
            }
        }
        self.threads = threads;
        self.drop_finished_threads();
    }

    /// A parallel common event of 2000 keeps its place while its switch is off.
    fn is_paused(&self, thread: &Thread) -> bool {
        matches!(thread.owner, Owner::Common(number) if thread.is_parallel && !self.is_switched_on(number))
    }

    pub(crate) fn drop_finished_threads(&mut self) {
        let mut threads = std::mem::take(&mut self.threads);
        threads.retain(|thread| match thread.owner {
            Owner::Object((map, _)) if thread.is_parallel && map != self.map.id => false,
            _ if self.is_paused(thread) && self.engine != Engine::TwoThousand => false,
            Owner::Object(event) if thread.is_finished() && !thread.is_parallel => {
                self.find(Who::This, Some(event)).into_iter().for_each(|index| self.people[index].unlock());
                false
            }
            _ => !thread.is_finished(),
        });
        self.threads = threads;
    }

    /// Runs a script until it waits, ends or has done `most` work.
    pub(crate) fn run(&mut self, document: &Document, thread: &mut Thread, most: u32) {
        thread.work = 0;
        if self.goes_on_waiting(thread) {
            return;
        }
        thread.wait = None;
        while thread.work < most && thread.wait.is_none() && !thread.cursor.is_finished() {
            thread.work += 1;
            if let Some((script, position)) = thread.cursor.advance() {
                self.perform(document, thread, &script[position].action);
            }
        }
    }

    fn goes_on_waiting(&mut self, thread: &mut Thread) -> bool {
        match &mut thread.wait {
            None => false,
            Some(Wait::Ticks(left)) => {
                *left = left.saturating_sub(1);
                *left > 0
            }
            Some(Wait::Route(None)) => self.people[PLAYER].is_on_errand(),
            Some(Wait::Route(Some(id))) => {
                self.find(Who::Event(id.get()), None).is_some_and(|index| self.people[index].is_on_errand())
            }
            Some(Wait::AllRoutes) => self.people.iter().any(|person| person.is_on_errand()),
            Some(Wait::Key { variable, codes }) => {
                let code = self.controls.code(*codes, false);
                self.state.set_variable(*variable, code.into());
                code == 0
            }
            Some(Wait::Answer(_)) => true,
        }
    }
}
