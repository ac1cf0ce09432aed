//! The state of reading a game's story: the search pane, and the script that is being read or mended.

use retile_editor::maps::{Door, Tool};
use retile_model::MapId;
use retile_story::search::{Group, Index, Thing};
use retile_story::{Address, Home};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// A result that may still be on its way, with the key of what it is made from.
pub type Asked<T> = Option<(u64, Rc<OnceCell<T>>)>;

#[derive(Default)]
pub struct State {
    /// Whether the search pane stands in the place of the project's tree.
    pub is_open: bool,
    /// Whether the search field is to take the focus.
    pub wants_focus: Cell<bool>,
    pub query: String,
    /// The things that links have led to, each with its game's position. The pane shows the last.
    pub trail: Vec<(Option<usize>, Thing)>,
    pub index: Index,
    pub next_index: Asked<Index>,
    pub next_groups: Asked<Vec<Group>>,
    /// The hits or uses that the pane lists, and the key of what they were made from.
    pub groups: (u64, Rc<Vec<Group>>),
    /// The groups for which more rows were asked, once for each time.
    pub widened: Vec<&'static str>,
    /// The script, and perhaps the command, that a hit has led to.
    pub marked: Option<(Home, Option<usize>)>,
    /// The painting tool that was in hand when an object was selected for reading.
    pub read_with: Option<Tool>,
    pub editing: Option<Editing>,
    /// The edit that has just ended, whose button takes the focus back.
    pub edited: Cell<Option<Editing>>,
    /// The door whose target the next click on a map sets, and the map that was in view.
    pub aim: Option<(Door, Option<MapId>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Editing {
    Message(Address),
    Choice(Address, usize),
    Gift(Address),
    NewMessage(Home),
}

impl State {
    /// The thing whose uses the pane shows, in place of the search's hits.
    pub fn subject(&self) -> Option<&(Option<usize>, Thing)> {
        self.trail.last()
    }

    pub fn stop_editing(&mut self) {
        self.edited.set(self.editing.take());
    }
}
