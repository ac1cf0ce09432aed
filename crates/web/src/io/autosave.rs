//! Writes what changed to the browser's store, soon after each change and at once when the page is left.

use super::bridge::BrowserError;
use super::pacing::in_slices;
use super::store::{self, Outgoing, Record};
use crate::app::view::View;
use crate::browser;
use retile_formats::project_file::{Changes, autosave_changes};
use retile_formats::{Diagnostic, counted};
use retile_model::{Document, pace};
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use wasm_bindgen_futures::spawn_local;

/// The milliseconds before a save: long enough to gather a stroke, and short enough to be done within a second.
const DELAY: i32 = 200;
/// The milliseconds before a failed save is tried again, so that a full store is not hammered.
const RETRY_DELAY: i32 = 2000;
const LAST_PROJECT: &str = "retile-project";

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Saved,
    Saving,
    Failed(BrowserError),
    /// The store has a later state than this tab, whose next edit will start a copy.
    ChangedElsewhere,
    DeletedElsewhere,
}

#[derive(Clone)]
struct Snapshot {
    document: Document,
    /// The number of the edit that made the document, by which two snapshots are compared.
    edit: u32,
    view: View,
}

#[derive(Default)]
struct Saving {
    id: String,
    /// What the store had under `revision`, when it last answered.
    stored: Option<Snapshot>,
    revision: u32,
    /// The saves that the store has yet to answer, with their revisions. Only leaving the page sends a second.
    sent: Vec<(Snapshot, u32)>,
    waiting: Option<Snapshot>,
    /// Whether a save is being waited for or made ready.
    timer_set: bool,
    /// Whether the last save that was sent is gradual.
    is_gradual: bool,
    failure: Option<BrowserError>,
    /// The milliseconds that the last save took to make ready.
    effort: f64,
    /// The revision that another tab has put in the place of this one's; 0 if it deleted the project.
    overtaken_by: Option<u32>,
}

type Shared = Rc<RefCell<Saving>>;

/// The autosave of one project. Saves that are pending still finish after it is dropped.
#[derive(Default)]
pub struct Autosave {
    saving: Shared,
    noted: Option<Snapshot>,
    /// The document as it was loaded, until the first call of `note` gives it an edit's number.
    loaded: Option<Document>,
}

thread_local! {
    /// The open project's saving, and those of closed projects that have not finished.
    static SAVINGS: RefCell<Vec<Weak<RefCell<Saving>>>> = const { RefCell::new(Vec::new()) };
    static NOTICE: Cell<Option<Diagnostic>> = const { Cell::new(None) };
    static ASKED_TO_PERSIST: Cell<bool> = const { Cell::new(false) };
    static IS_LASTING: Cell<bool> = const { Cell::new(false) };
}

/// Whether the browser is known to keep its store for good. Otherwise it may clear it when the disk runs low, and
/// Safari does after seven days without a visit.
pub fn is_lasting() -> bool {
    IS_LASTING.get()
}

/// Finds out what [`is_lasting`] says, without a question to the user.
pub fn check_lasting() {
    note_lasting(store::is_lasting());
}

fn note_lasting(answer: impl Future<Output = bool> + 'static) {
    spawn_local(async {
        let is_lasting = answer.await;
        if IS_LASTING.replace(is_lasting) != is_lasting {
            browser::refresh();
        }
    });
}

/// What the user has yet to be told, of the open project or of one just closed.
pub fn take_notice() -> Option<Diagnostic> {
    NOTICE.take()
}

fn savings() -> Vec<Shared> {
    SAVINGS.with_borrow_mut(|all| {
        all.retain(|saving| saving.strong_count() > 0);
        all.iter().filter_map(Weak::upgrade).collect()
    })
}

/// Waits until every project, closed ones too, has all its changes in the store or has failed to.
pub async fn finished() {
    let is_busy =
        |saving: &Shared| saving.borrow().failure.is_none() && saving.borrow().unsaved().count() > 0;
    while savings().iter().any(is_busy) {
        browser::pause(20).await;
    }
}

/// Sends every change that is waiting, without the usual delay.
pub fn save_now() {
    for shared in savings() {
        let mut saving = shared.borrow_mut();
        // A gradual save would end with the page, so it is sent once more.
        if saving.is_gradual && saving.waiting.is_none() {
            saving.waiting = saving.sent.last().map(|(snapshot, _)| snapshot.clone());
        }
        drop(saving);
        send_at_once(&shared);
    }
}

/// Whether an edit to any project, open or just closed, is not known to be in the store.
pub fn is_behind() -> bool {
    savings().iter().any(|saving| saving.borrow().is_behind())
}

/// The tab's own storage answers a reload; the shared one a crash or a new visit.
fn storages() -> impl Iterator<Item = web_sys::Storage> {
    [browser::window().session_storage(), browser::window().local_storage()].into_iter().flatten().flatten()
}

/// Notes which project the next visit returns to. An empty id stands for none.
pub fn set_last_project(id: &str) {
    storages().for_each(|storage| drop(storage.set_item(LAST_PROJECT, id)));
}

pub fn last_project() -> Option<String> {
    storages().find_map(|storage| storage.get_item(LAST_PROJECT).ok()?)
}

fn fresh_id() -> String {
    format!("{:x}-{:x}", js_sys::Date::now() as u64, (js_sys::Math::random() * 4e9) as u32)
}

impl Autosave {
    pub fn fresh() -> Self {
        Self::resumed(fresh_id(), 0, None)
    }

    pub fn resumed(id: String, revision: u32, loaded: Option<Document>) -> Self {
        set_last_project(&id);
        let saving = Rc::new(RefCell::new(Saving { id, revision, ..Saving::default() }));
        SAVINGS.with_borrow_mut(|all| all.push(Rc::downgrade(&saving)));
        Self { saving, noted: None, loaded }
    }

    pub fn id(&self) -> String {
        self.saving.borrow().id.clone()
    }

    /// Whether the document is saved. A change of the view alone does not count.
    pub fn status(&self) -> Status {
        let saving = self.saving.borrow();
        match (&saving.failure, saving.overtaken_by) {
            (Some(cause), _) => Status::Failed(cause.clone()),
            _ if saving.is_behind() => Status::Saving,
            (_, Some(0)) => Status::DeletedElsewhere,
            (_, Some(_)) => Status::ChangedElsewhere,
            (_, None) => Status::Saved,
        }
    }

    pub fn note(&mut self, document: &Document, edit: u32, view: &View) {
        if self.noted.as_ref().is_some_and(|noted| noted.edit == edit && noted.view == *view) {
            return;
        }
        let snapshot = Snapshot { document: document.clone(), edit, view: view.clone() };
        if let Some(document) = self.loaded.take() {
            self.saving.borrow_mut().stored = Some(Snapshot { document, ..snapshot.clone() });
        }
        self.noted = Some(snapshot.clone());
        self.saving.borrow_mut().waiting = Some(snapshot);
        send_soon(&self.saving);
    }

    /// Saves the project afresh, after another tab has deleted it.
    pub fn save_again(&self) {
        let mut saving = self.saving.borrow_mut();
        saving.become_copy();
        saving.waiting.clone_from(&self.noted);
        drop(saving);
        send_at_once(&self.saving);
    }

    /// Finds out whether the store still has what this tab saved.
    pub fn check_store(&self) {
        let (shared, id) = (self.saving.clone(), self.id());
        let (known, sent) = (shared.borrow().revision, shared.borrow().sent.len());
        // A save under way finds out for itself.
        if known == 0 || sent > 0 {
            return;
        }
        spawn_local(async move {
            let Ok(found) = store::revision(&id).await else { return };
            let mut saving = shared.borrow_mut();
            if found != known && (&saving.id, saving.revision, saving.sent.len()) == (&id, known, 0) {
                saving.overtaken_by = Some(found);
                drop(saving);
                browser::refresh();
            }
        });
    }
}

impl Drop for Autosave {
    /// The user has agreed to leave what could not be saved, so it is not tried again.
    fn drop(&mut self) {
        let mut saving = self.saving.borrow_mut();
        if saving.failure.is_some() {
            saving.waiting = None;
        }
    }
}

impl Saving {
    fn unsaved(&self) -> impl Iterator<Item = &Snapshot> {
        self.sent.iter().map(|(snapshot, _)| snapshot).chain(&self.waiting)
    }

    fn is_stored(&self, snapshot: &Snapshot) -> bool {
        self.stored.as_ref().is_some_and(|stored| stored.edit == snapshot.edit)
    }

    fn is_behind(&self) -> bool {
        self.unsaved().any(|snapshot| !self.is_stored(snapshot))
    }

    /// Goes on under a new id, which leaves another tab's work as it is.
    fn become_copy(&mut self) {
        let id = fresh_id();
        if storages().next().and_then(|own| own.get_item(LAST_PROJECT).ok()?).as_ref() == Some(&self.id) {
            set_last_project(&id);
        }
        *self = Self { id, timer_set: self.timer_set, ..Self::default() };
    }

    /// The snapshot to save next. If another tab has saved meanwhile, this one first becomes a copy.
    fn next(&mut self) -> Option<Snapshot> {
        let snapshot = self.waiting.clone()?;
        if self.overtaken_by.is_some() {
            // Only looking around is no reason to make a copy.
            if self.is_stored(&snapshot) {
                self.waiting = None;
                return None;
            }
            self.become_copy();
            self.waiting = Some(snapshot.clone());
            let text = "another tab has changed or deleted this project, so this tab's work is now saved as a separate copy. See “Recent projects” in the menu.";
            NOTICE.set(Some(
                Diagnostic::warning(&snapshot.document.name, text).about(retile_formats::Subject::ToDo),
            ));
        }
        Some(snapshot)
    }

    /// Works out changes that are right whether or not the saves under way succeed.
    fn changes_to(&self, now: &Snapshot) -> impl Future<Output = Outgoing> + use<> {
        let (stored, now) =
            (self.stored.as_ref().map(|stored| stored.document.clone()), now.document.clone());
        let sent = Vec::from_iter(self.sent.iter().map(|(sent, _)| sent.document.clone()));
        async move {
            let mut changes = autosave_changes(stored.as_ref(), &now).await;
            for sent in &sent {
                let Changes { write, remove } = autosave_changes(Some(sent), &now).await;
                changes.write.extend(write);
                changes.remove.extend(remove);
            }
            Outgoing::new(changes).await
        }
    }
}

fn send_soon(shared: &Shared) {
    let mut saving = shared.borrow_mut();
    if saving.waiting.is_none() || std::mem::replace(&mut saving.timer_set, true) {
        return;
    }
    // A large project that keeps failing must not take more than a tenth of the page's time.
    let delay = if saving.failure.is_some() { RETRY_DELAY.max(10 * saving.effort as i32) } else { DELAY };
    let shared = shared.clone();
    spawn_local(async move {
        browser::pause(delay).await;
        // After a panic the state may be half changed. While a save is under way, its answer calls for the next.
        let is_due = !browser::has_stopped() && shared.borrow().sent.is_empty();
        if is_due {
            send_in_slices(&shared).await;
        }
        shared.borrow_mut().timer_set = false;
        if is_due && shared.borrow().sent.is_empty() {
            send_soon(&shared);
        }
    });
}

async fn send_in_slices(shared: &Shared) {
    let Some(snapshot) = shared.borrow_mut().next() else { return };
    let state = || {
        let saving = shared.borrow();
        (saving.id.clone(), saving.revision, saving.sent.len(), saving.overtaken_by, saving.waiting.is_some())
    };
    let (before, started, changes) = (state(), browser::now(), shared.borrow().changes_to(&snapshot));
    let changes = in_slices(changes).await;
    shared.borrow_mut().effort = browser::now() - started;
    // Meanwhile the page may have been left, or another tab may have saved.
    if state() == before {
        send(shared, snapshot, changes);
    }
}

fn send_at_once(shared: &Shared) {
    let Some(snapshot) = shared.borrow_mut().next() else { return };
    let mut changes = pace::finish(shared.borrow().changes_to(&snapshot));
    changes.gradual = false;
    send(shared, snapshot, changes);
}

fn send(shared: &Shared, snapshot: Snapshot, changes: Outgoing) {
    let (mut saving, document) = (shared.borrow_mut(), &snapshot.document);
    saving.waiting.take_if(|waiting| waiting.edit == snapshot.edit && waiting.view == snapshot.view);
    saving.is_gradual = changes.gradual;
    let expected = saving.sent.last().map_or(saving.revision, |&(_, revision)| revision);
    let record = Record {
        id: saving.id.clone(),
        revision: expected + u32::from(!changes.is_empty()),
        name: document.name.clone(),
        summary: format!(
            "{}, {}",
            counted(document.tilesets.len(), "tileset"),
            counted(document.maps.len(), "map")
        ),
        saved: js_sys::Date::now(),
        view: snapshot.view.clone(),
    };
    let answer = store::save(&record, expected, changes);
    saving.sent.push((snapshot, record.revision));
    let shared = shared.clone();
    spawn_local(async move {
        let found = answer.await;
        if shared.borrow().id == record.id {
            take_answer(&mut shared.borrow_mut(), expected, found);
        }
        send_soon(&shared);
        browser::refresh();
    });
}

/// The store answers in the order in which it was asked.
fn take_answer(saving: &mut Saving, expected: u32, found: Result<u32, BrowserError>) {
    let (snapshot, revision) = saving.sent.remove(0);
    saving.failure = found.as_ref().err().cloned();
    if found == Ok(expected) {
        (saving.stored, saving.revision) = (Some(snapshot), revision);
        if !ASKED_TO_PERSIST.replace(true) {
            note_lasting(store::ask_to_last());
        }
        return;
    }
    saving.overtaken_by = found.ok().filter(|&found| found != saving.revision);
    if saving.sent.is_empty() {
        saving.waiting.get_or_insert(snapshot);
    }
}
