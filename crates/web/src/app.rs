//! All of the page's state.

use crate::canvas::stage::Stage;
use crate::clock::Clock;
use crate::io::{autosave::Autosave, jobs::Job, projects::Recent};
use crate::messages::Messages;
use crate::settings::Settings;
use crate::ui::{Verdict, dialog::Dialogs, runtime};
use crate::view::{Tab, View};
use crate::{export, map, tileset};
use retile_editor::Editor;
use retile_formats::Diagnostic;
use retile_model::{Document, Map, Project, Tileset};
use std::sync::Arc;

/// Counters that go up when a part of the project changes, for keys to be made from.
#[derive(Default)]
pub struct Revisions {
    pub project: u32,
    /// Tilesets and images.
    pub tiles: u32,
    /// Codes, structures and parallax presets.
    pub extras: u32,
    seen: Document,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Looking for the last project.
    #[default]
    Starting,
    Welcome,
    Workspace,
}

#[derive(Default)]
pub struct App {
    pub screen: Screen,
    pub editor: Editor,
    pub revisions: Revisions,
    pub view: View,
    pub settings: Settings,
    pub clock: Clock,
    pub stage: Stage,
    pub dialogs: Dialogs,
    pub tileset: tileset::State,
    pub map: map::State,
    pub export: export::State,
    /// Whether the world of all maps is on the stage, in place of the current tab.
    pub shows_world: bool,
    pub world: crate::world::State,
    /// What is typed above the list of maps.
    pub map_search: String,
    /// The last drop with the project before it, kept where its text may have to be read in another encoding.
    pub last_drop: Option<(Document, Vec<retile_formats::InputFile>)>,
    /// The encoding that the user chose for games that do not say theirs.
    pub code_page: Option<retile_formats::CodePage>,
    pub autosave: Autosave,
    pub recent: Vec<Recent>,
    pub job: Option<Job>,
    /// How many drops are being read.
    pub opening: u32,
    pub messages: Messages,
    /// How often the user has asked for more of a long list.
    pub list_doublings: u32,
    pub toast: (u32, String),
    /// The side pane that a narrow window shows.
    pub pane: &'static str,
    /// Whether the pointer, rather than Tab, last moved the focus.
    pub focus_by_pointer: bool,
}

impl App {
    pub fn project(&self) -> &Project {
        self.editor.project()
    }

    pub fn document(&self) -> &Document {
        self.editor.document()
    }

    pub fn current_tileset(&self) -> Option<&Tileset> {
        match self.view.current? {
            Tab::Tileset(id) => self.project().tilesets.find(id).filter(|_| !self.shows_world),
            Tab::Map(_) => None,
        }
    }

    pub fn current_map(&self) -> Option<&Arc<Map>> {
        self.project()
            .maps
            .iter()
            .find(|map| self.view.current == Some(Tab::Map(map.id)) && !self.shows_world)
    }

    pub fn show(&mut self, document: Tab) {
        self.shows_world = false;
        if self.view.current != Some(document) {
            self.map.cancel(&mut self.editor);
            self.editor.finish_gesture();
            self.view.show(document);
            self.tileset.leave();
            self.map.leave();
        }
    }

    /// Puts another project, or none, in the place of this one.
    pub fn begin(&mut self, document: Option<Document>, view: View, autosave: Autosave) {
        self.screen = if document.is_some() { Screen::Workspace } else { Screen::Welcome };
        self.editor = Editor::with_document(document.unwrap_or_default());
        (self.view, self.autosave) = (view, autosave);
        (self.tileset, self.map, self.export) = Default::default();
        self.dialogs.close_all();
        (self.shows_world, self.map_search) = Default::default();
        (self.messages, self.list_doublings) = Default::default();
    }

    /// Shows a sentence for a few seconds.
    pub fn say(&mut self, text: &str) {
        let number = self.toast.0 + 1;
        self.toast = (number, text.to_owned());
        runtime::after(4500, move |app| {
            if app.toast.0 == number {
                app.toast.1.clear();
            }
        });
    }

    /// Says why an action was refused, if it was.
    pub fn report(&mut self, result: impl Verdict) {
        if let Err(refusal) = result.verdict() {
            self.say(&refusal.0);
        }
    }

    /// Runs an action, and returns its result unless it was refused.
    pub fn act<T>(
        &mut self,
        action: impl FnOnce(&mut Editor) -> Result<T, retile_editor::Refusal>,
    ) -> Option<T> {
        action(&mut self.editor).map_err(|refusal| self.say(&refusal.0)).ok()
    }

    /// As [`App::act`], for when the result is of no interest.
    pub fn attempt<T>(&mut self, action: impl FnOnce(&mut Editor) -> Result<T, retile_editor::Refusal>) {
        self.act(action);
    }

    /// Adds to the message panel.
    pub fn tell(&mut self, diagnostics: Vec<Diagnostic>) {
        self.messages.tell(diagnostics);
    }

    /// Brings everything that depends on the project in line with it. Runs after every event.
    pub fn settle(&mut self) {
        let tiles = self.revisions.tiles;
        let changed = self.revisions.update(self.editor.document());
        self.messages.settle(self.editor.project(), self.revisions.tiles != tiles);
        self.view.settle(self.editor.project());
        tileset::settle(self, changed);
        crate::world::settle(self);
        map::settle(self);
        export::settle(self);
        self.settings.store();
        if self.screen == Screen::Workspace {
            self.autosave.note(self.editor.document(), self.revisions.project, &self.view);
        }
    }
}

impl Revisions {
    fn update(&mut self, now: &Document) -> bool {
        let seen = &self.seen;
        let tiles = !seen.tilesets.is_shared_with(&now.tilesets)
            || !Arc::ptr_eq(&seen.images, &now.images)
            || now.tilesets.iter().any(|set| {
                seen.terrains(set.id).as_ptr() != now.terrains(set.id).as_ptr()
                    || !Arc::ptr_eq(seen.details(set.id), now.details(set.id))
            });
        let extras = seen.code_groups != now.code_groups
            || seen.structures != now.structures
            || seen.parallax != now.parallax;
        let maps = !seen.maps.iter().map(Arc::as_ptr).eq(now.maps.iter().map(Arc::as_ptr));
        let changed = tiles || extras || maps || seen != now;
        if changed {
            self.project += 1;
            self.tiles += u32::from(tiles);
            self.extras += u32::from(extras);
            self.seen = now.clone();
        }
        changed
    }
}
