//! Writes what changed to the browser's store, soon after each change.

use super::{bridge, projects};
use crate::ui::runtime;
use crate::view::View;
use retile_formats::{Diagnostic, counted, project_file};
use retile_model::Project;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Long enough to gather a stroke's changes, short enough to be done within a second.
const DELAY: i32 = 200;
/// After a failure, so that a full store is not hammered.
const RETRY_DELAY: i32 = 3000;

/// What the store knows of a project besides its parts.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub id: String,
    /// Goes up with every save that changes a part. A tab may save only on top of the revision that it knows.
    pub revision: u32,
    pub name: String,
    pub summary: String,
    pub saved: f64,
    pub view: View,
}

#[derive(Default)]
struct Saving {
    id: String,
    revision: u32,
    stored: Option<Project>,
    /// The [`crate::app::Revisions::project`] of what is stored.
    stored_stamp: Option<u32>,
    waiting: Option<(Project, u32, View)>,
    running: bool,
    failure: Option<String>,
}

/// The saving of one project. Once replaced, it still finishes what it was told.
#[derive(Default)]
pub struct Autosave {
    saving: Rc<RefCell<Saving>>,
    noted: Option<(u32, View)>,
}

thread_local!(static RUNNING: Cell<u32> = const { Cell::new(0) });

/// Waits until every project, closed ones too, has all its changes in the store or has failed to.
pub async fn landed() {
    while RUNNING.get() > 0 {
        runtime::pause(20).await;
    }
}

fn fresh_id() -> String {
    format!("{:x}-{:x}", js_sys::Date::now() as u64, (js_sys::Math::random() * 4e9) as u32)
}

impl Autosave {
    pub fn fresh() -> Self {
        Self::resumed(fresh_id(), 0, None)
    }

    pub fn resumed(id: String, revision: u32, stored: Option<Project>) -> Self {
        projects::remember(Some(&id));
        Self {
            saving: Rc::new(RefCell::new(Saving { id, revision, stored, ..Saving::default() })),
            noted: None,
        }
    }

    pub fn id(&self) -> String {
        self.saving.borrow().id.clone()
    }

    pub fn failure(&self) -> Option<String> {
        self.saving.borrow().failure.clone()
    }

    /// Whether the store lacks a change to the project, as opposed to the view.
    pub fn is_behind(&self) -> bool {
        self.saving.borrow().stored_stamp != self.noted.as_ref().map(|(stamp, _)| *stamp)
    }

    pub fn note(&mut self, project: &Project, stamp: u32, view: &View) {
        if self.noted.as_ref().is_some_and(|(noted, noted_view)| *noted == stamp && noted_view == view) {
            return;
        }
        self.noted = Some((stamp, view.clone()));
        let mut saving = self.saving.borrow_mut();
        saving.waiting = Some((project.clone(), stamp, view.clone()));
        if !std::mem::replace(&mut saving.running, true) {
            RUNNING.set(RUNNING.get() + 1);
            wasm_bindgen_futures::spawn_local(run(self.saving.clone()));
        }
    }
}

async fn run(saving: Rc<RefCell<Saving>>) {
    while saving.borrow().waiting.is_some() {
        let delay = if saving.borrow().failure.is_some() { RETRY_DELAY } else { DELAY };
        runtime::pause(delay).await;
        // Through the runtime, which answers nothing after a panic.
        let Some((project, stamp, view)) = runtime::read(|_| saving.borrow_mut().waiting.take()).flatten()
        else {
            break;
        };
        let saved = save(&saving, &project, view).await;
        if saved.is_ok() {
            saving.borrow_mut().stored_stamp = Some(stamp);
        }
        saving.borrow_mut().failure = saved.err();
        runtime::update(|_| {});
    }
    saving.borrow_mut().running = false;
    RUNNING.set(RUNNING.get() - 1);
}

async fn save(saving: &RefCell<Saving>, project: &Project, view: View) -> Result<(), String> {
    let summary =
        format!("{}, {}", counted(project.tilesets.len(), "tileset"), counted(project.maps.len(), "map"));
    let mut record =
        Record { name: project.name.clone(), summary, saved: js_sys::Date::now(), view, ..Record::default() };
    loop {
        let (expected, changes) = {
            let saving = saving.borrow();
            record.id.clone_from(&saving.id);
            (saving.revision, project_file::changes(saving.stored.as_ref(), project))
        };
        let changed = !changes.write.is_empty() || !changes.remove.is_empty();
        record.revision = expected + u32::from(changed);
        let json = serde_json::to_string(&record).map_err(|cause| cause.to_string())?;
        let written = bridge::wait(bridge::save_project(
            &json,
            expected,
            bridge::parts_out(&changes.write),
            changes.remove,
        ))
        .await?;
        let mut saving = saving.borrow_mut();
        if written.is_truthy() || !changed {
            (saving.revision, saving.stored) = (record.revision, Some(project.clone()));
            return Ok(());
        }
        (saving.id, saving.revision, saving.stored) = (fresh_id(), 0, None);
        projects::remember(Some(&saving.id));
        drop(saving);
        let text = "another tab has changed or deleted this project, so this tab's work is now saved as a separate copy. See “Recent projects” in the menu.";
        let message = Diagnostic::warning(&project.name, text);
        runtime::update(|app| app.tell(vec![message]));
    }
}
