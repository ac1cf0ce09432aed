//! All of the page's state. It knows nothing of the elements that show it.

mod clock;
mod decoding;
mod dialogs;
mod export;
pub mod link;
pub mod map;
mod messages;
pub mod play;
mod revisions;
pub mod settings;
pub mod stage;
pub mod story;
pub mod tileset;
pub mod topics;
mod verdict;
pub mod view;
mod waiting;
pub mod work;
pub mod world;

pub use verdict::Verdict;

use crate::io::{autosave::Autosave, dropped::Chosen, export_workers::ExportWorkers, store::Record};
use clock::Clock;
use dialogs::Dialogs;
use messages::Messages;
use retile_editor::maps::Tool;
use retile_editor::{Editor, Refusal};
use retile_formats::Diagnostic;
use retile_model::{Character, Document, LayerId, Map, Tileset};
use revisions::Revisions;
use settings::Settings;
use stage::Stage;
use std::rc::Rc;
use std::sync::Arc;
use view::{Tab, View};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The page is looking for the last project.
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
    /// The tab whose pictures are all decoded, with the revision of the tiles.
    decoded: Option<(Tab, u32)>,
    pub stage: Stage<App>,
    pub dialogs: Dialogs,
    pub tileset: tileset::State,
    pub map: map::State,
    pub story: story::State,
    pub export: export::State,
    pub link: link::State,
    /// Whether the world of all maps is on the stage, in place of the current tab.
    pub shows_world: bool,
    pub world: world::State,
    /// What is typed above the list of maps.
    pub map_search: String,
    /// Whether a long list of characters is unfolded.
    pub lists_characters: bool,
    /// The last drop with the project before it, kept where its text may have to be read in another encoding.
    pub last_drop: Option<(Document, Chosen)>,
    /// The encoding that the user chose for games that do not say theirs.
    pub code_page: Option<retile_formats::CodePage>,
    pub autosave: Autosave,
    pub recent: Vec<Record>,
    /// The export that is under way.
    pub job: Option<Rc<ExportWorkers>>,
    pub work: Option<work::Work<Self>>,
    pub messages: Messages,
    /// How often the user has asked for more of a long list.
    pub list_doublings: u32,
    /// The sentence that is shown for a few seconds, after how many have been.
    pub toast: (u32, String),
    /// The side pane that a narrow window shows.
    pub pane: &'static str,
    /// Whether the pointer, rather than Tab, last moved the focus.
    pub focus_by_pointer: bool,
}

impl App {
    pub fn is_working(&self) -> bool {
        self.screen == Screen::Workspace
    }

    /// Whether the user is waiting for an export, rather than filling in its form while one is made ahead.
    pub fn is_downloading(&self) -> bool {
        self.job.is_some() && self.export.preparing.is_none()
    }

    pub fn document(&self) -> &Document {
        self.editor.document()
    }

    pub fn current_tileset(&self) -> Option<&Tileset> {
        match self.view.current? {
            Tab::Tileset(id) => self.document().tilesets.find(id).filter(|_| !self.shows_world),
            Tab::Map(_) | Tab::Character(_) => None,
        }
    }

    pub fn current_map(&self) -> Option<&Arc<Map>> {
        self.document()
            .maps
            .iter()
            .find(|map| self.view.current == Some(Tab::Map(map.id)) && !self.shows_world)
    }

    pub fn current_character(&self) -> Option<&Character> {
        let Tab::Character(id) = self.view.current? else { return None };
        self.document().characters.get(&id).filter(|_| !self.shows_world)
    }

    pub fn show(&mut self, tab: Tab) {
        self.shows_world = false;
        if self.view.current != Some(tab) {
            self.map.cancel(&mut self.editor);
            self.editor.finish_gesture();
            self.view.show(tab);
            self.tileset.leave();
            self.map.leave();
        }
    }

    /// Takes up a tool that edits cells, or with `None` looks around.
    pub fn choose_tool(&mut self, tool: Option<Tool>) {
        self.map.cancel(&mut self.editor);
        self.map.objects.layer.take_if(|_| tool.is_some());
        (self.map.looking, self.map.on_objects, self.map.play) = (tool.is_none(), false, None);
        self.map.cell_leads &= tool.is_none();
        self.map.tools.tool = tool.unwrap_or_default();
    }

    /// The layer that the layer panel acts on.
    pub fn chosen_layer(&self) -> Option<LayerId> {
        self.map.objects.layer.or(self.view.layer)
    }

    /// Puts another project, or none, in the place of this one.
    pub fn begin(&mut self, document: Option<Document>, view: View, autosave: Autosave) {
        self.screen = if document.is_some() { Screen::Workspace } else { Screen::Welcome };
        self.editor = Editor::new(document.unwrap_or_default());
        (self.view, self.autosave) = (view, autosave);
        (self.tileset, self.export, self.link) = Default::default();
        (self.map, self.story) = (map::State::new(), story::State::default());
        self.dialogs.close_all();
        (self.shows_world, self.map_search, self.lists_characters) = Default::default();
        self.messages.reset();
        self.list_doublings = 0;
    }

    /// Shows a sentence for a few seconds.
    pub fn say(&mut self, text: &str) {
        self.toast = (self.toast.0 + 1, text.to_owned());
    }

    /// Runs an action, and says why if it is refused.
    pub fn run<V: Verdict>(&mut self, action: impl FnOnce(&mut Self) -> V) {
        let verdict = action(self);
        self.report(verdict);
    }

    /// Says why an action was refused, if it was.
    pub fn report(&mut self, result: impl Verdict) {
        if let Err(refusal) = result.verdict() {
            self.say(&refusal.0);
        }
    }

    /// Runs an action, and returns its result unless it was refused.
    pub fn act<T>(&mut self, action: impl FnOnce(&mut Editor) -> Result<T, Refusal>) -> Option<T> {
        action(&mut self.editor).map_err(|refusal| self.say(&refusal.0)).ok()
    }

    /// Adds to the message panel.
    pub fn tell(&mut self, diagnostics: Vec<Diagnostic>) {
        match self.messages.tell(diagnostics) {
            // With no project open, the warning is why nothing opened.
            Some(_) if !self.is_working() => self.messages.open = true,
            Some(unseen) if !self.dialogs.any() => self.say(&unseen),
            _ => {}
        }
    }
}
