//! Starting, leaving, resuming and deleting the projects in the browser's store.

use super::autosave::{Autosave, landed};
use super::bridge;
use crate::app::{App, Screen};
use crate::ui::{dialog, runtime};
use crate::view::View;
use js_sys::Array;
use retile_formats::{Diagnostic, project_file};
use retile_model::Project;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;

pub use super::autosave::Record as Recent;
pub use super::bridge::describe_time;

const LAST: &str = "retile-project";

/// The tab's own storage answers a reload; the shared one a crash or a new visit.
fn storages() -> impl Iterator<Item = web_sys::Storage> {
    [runtime::window().session_storage(), runtime::window().local_storage()].into_iter().flatten().flatten()
}

pub(super) fn remember(id: Option<&str>) {
    storages().for_each(|storage| drop(storage.set_item(LAST, id.unwrap_or_default())));
}

pub fn resume(app: &mut App) {
    // A browser that is killed may lose what it was last told to remember; the latest project then stands in.
    match storages().find_map(|storage| storage.get_item(LAST).ok()?) {
        Some(closed) if closed.is_empty() => app.screen = Screen::Welcome,
        id => spawn_local(async move {
            let recent = records().await;
            let known = recent.iter().find(|record| Some(&record.id) == id.as_ref()).or(recent.first());
            match known {
                Some(record) => reopen(record.id.clone()),
                None => runtime::update(|app| app.screen = Screen::Welcome),
            }
        }),
    }
    list();
}

pub fn begin(app: &mut App, project: Project) {
    app.begin(Some(project), View::default(), Autosave::fresh());
}

/// Goes on to something that replaces the open project, after a question if that could not be saved.
pub fn leave(app: &mut App, then: impl Fn(&mut App) + 'static) {
    if app.autosave.failure().is_none() {
        return then(app);
    }
    let text = "The open project could not be saved in this browser. Unless you have downloaded it, it will be lost.";
    dialog::confirm(app, "Leave unsaved work?", text, "Leave", then);
}

pub fn close(app: &mut App) {
    leave(app, |app| {
        remember(None);
        app.begin(None, View::default(), Autosave::default());
        list();
        spawn_local(async {
            landed().await;
            list();
        });
    });
}

async fn load(id: &str) -> Result<Option<(Recent, Project)>, String> {
    let Ok(found) = bridge::wait(bridge::load_project(id)).await?.dyn_into::<Array>() else {
        return Ok(None);
    };
    let json = found.get(0).as_string().unwrap_or_default();
    let record = serde_json::from_slice(json.as_bytes()).map_err(|cause| cause.to_string())?;
    Ok(Some((record, project_file::from_parts(bridge::parts_in(found.get(1).unchecked_ref()))?)))
}

pub fn reopen(id: String) {
    spawn_local(async move {
        landed().await;
        let loaded = load(&id).await;
        runtime::update(move |app| {
            if app.screen == Screen::Starting {
                app.screen = Screen::Welcome;
            }
            match loaded {
                Ok(Some((record, project))) => {
                    app.begin(
                        Some(project.clone()),
                        record.view,
                        Autosave::resumed(id, record.revision, Some(project)),
                    );
                }
                Ok(None) => list(),
                Err(cause) => app.tell(vec![Diagnostic::error(
                    "The saved project",
                    format!("it could not be opened: {cause}"),
                )]),
            }
        });
    });
}

/// Latest first. A blocked store has none, and is reported when a save fails.
async fn records() -> Vec<Recent> {
    let json = bridge::wait(bridge::list_projects())
        .await
        .ok()
        .and_then(|json| json.as_string())
        .unwrap_or_default();
    serde_json::from_slice(json.as_bytes()).unwrap_or_default()
}

/// Refreshes [`App::recent`].
pub fn list() {
    spawn_local(async {
        let recent = records().await;
        runtime::update(|app| app.recent = recent);
    });
}

pub fn delete(id: String) {
    spawn_local(async move {
        landed().await;
        if let Err(cause) = bridge::wait(bridge::delete_project(&id)).await {
            runtime::update(move |app| app.say(&format!("The project could not be deleted: {cause}.")));
        }
        list();
    });
}
