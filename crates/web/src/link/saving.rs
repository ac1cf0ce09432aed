//! Ctrl+S, and writing the changes that a worker has worked out.

use super::{compare, questions, with_access};
use crate::app::App;
use crate::app::link::Role;
use crate::io::bridge::{self, BrowserError, to_js};
use crate::io::folders::{self, Answer, Job};
use crate::ui::runtime;
use retile_formats::{Diagnostic, counted, paths};
use std::rc::Rc;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

/// Most of the time for a small file is spent waiting for the browser.
const WRITTEN_AT_ONCE: usize = 8;

/// A save that has been worked out.
pub struct Planned {
    pub role: Role,
    pub answer: Answer,
    /// The revision of the project that it was worked out from.
    revision: u32,
    /// The folders whose turn comes after this one's.
    rest: Vec<Role>,
}

/// Saves into the linked folders, or else downloads the project.
pub fn save(app: &mut App) {
    match app.link.get().saved_into() {
        roles if roles.is_empty() => crate::export::download_project(app),
        roles => save_into(app, roles),
    }
}

pub fn save_into(app: &mut App, mut roles: Vec<Role>) {
    let Some(role) = (!roles.is_empty()).then(|| roles.remove(0)) else { return };
    let links = app.link.get();
    let job = match links.into_folder.as_ref().filter(|_| role == Role::Export) {
        None => Job::Save,
        Some(last) => match last.request(app.document()) {
            Ok(request) => Job::Export(Box::new(request)),
            Err(refusal) => return app.say(&refusal.0),
        },
    };
    let writes = role == Role::Export || links.folder(role).is_some_and(|folder| folder.link.is_agreed);
    let go_on = move |app: &mut App, answer: Answer, _| {
        // The export's dialog has shown its losses.
        let must_ask = match role {
            Role::Source => answer.link.must_ask(&answer.save),
            Role::Export => !answer.save.conflicts().is_empty(),
        };
        let planned = Rc::new(Planned { role, answer, revision: app.revisions.project, rest: roles });
        if must_ask { questions::before_saving(app, planned) } else { write(app, planned) }
    };
    let title = if role == Role::Source { "Saving" } else { "Exporting" };
    with_access(app, role, writes, move |app| compare(app, role, title, job, Box::new(go_on)));
}

pub fn write(app: &mut App, planned: Rc<Planned>) {
    let Some(handle) = app.link.get().folder(planned.role).map(|folder| folder.handle.clone()) else {
        return;
    };
    app.link.is_writing = true;
    spawn_local(async move {
        let Answer { save, parts, .. } = &planned.answer;
        let mut versions = Vec::new();
        for (changes, parts) in save.changes.chunks(WRITTEN_AT_ONCE).zip(parts.chunks(WRITTEN_AT_ONCE)) {
            let mut started = Vec::new();
            for (change, part) in changes.iter().zip(parts) {
                started.push(folders::change_file(&handle, to_js(change).unwrap_or_default(), &part.bytes));
            }
            for promise in started {
                versions.push(bridge::wait(promise).await);
            }
        }
        runtime::update(move |app| finish(app, &planned, &handle, versions));
    });
}

fn finish(app: &mut App, planned: &Planned, handle: &JsValue, versions: Vec<Result<JsValue, BrowserError>>) {
    let (save, mut failures) = (&planned.answer.save, Vec::new());
    app.link.is_writing = false;
    let Some(link) = app.link.link_mut(planned.role, handle) else { return };
    link.agree(save);
    for (change, version) in save.changes.iter().zip(versions) {
        match version {
            Ok(version) => link.note_written(change, version.as_string().unwrap_or_default()),
            Err(cause) => {
                failures.push(Diagnostic::error(&change.path, format!("it was not written: {cause}.")))
            }
        }
    }
    if !failures.is_empty() {
        return app.tell(failures);
    }
    let (verb, name) =
        (if planned.role == Role::Source { "Saved" } else { "Exported" }, &planned.answer.link.name);
    if planned.role == Role::Export && !save.losses.is_empty() {
        app.tell(save.losses.clone());
    }
    app.say(&match &save.changes[..] {
        [] => format!("“{name}” is up to date."),
        [only] => format!("{verb} {} into “{name}”.", paths::file_name(&only.path)),
        all => format!("{verb} {} into “{name}”.", counted(all.len(), "file")),
    });
    if app.link.get().saved_into().first() == Some(&planned.role) {
        app.link.saved = Some(planned.revision);
    }
    save_into(app, planned.rest.clone());
}
