//! Starting, leaving, resuming and deleting the projects in the browser's store.

use super::autosave::{self, Autosave, Status};
use super::bridge::BrowserError;
use super::pacing::give_way;
use super::store::{self, Record};
use crate::app::view::View;
use crate::app::{App, Screen};
use crate::browser;
use crate::ui::{dialog, runtime};
use retile_formats::Diagnostic;
use retile_model::Document;
use wasm_bindgen_futures::spawn_local;

pub fn resume(app: &mut App) {
    let last = autosave::last_project();
    if last.as_deref() == Some("") {
        app.screen = Screen::Welcome;
        return list();
    }
    spawn_local(async move {
        let recent = recent().await;
        // A browser that is killed may lose what it was last told to remember; the latest project then stands in.
        let known = recent.iter().find(|record| Some(&record.id) == last.as_ref()).or(recent.first());
        match known {
            Some(record) => reopen(record.id.clone()),
            None => runtime::update(|app| app.screen = Screen::Welcome),
        }
        runtime::update(|app| app.recent = recent);
    });
}

pub fn begin(app: &mut App, document: Document) {
    app.last_drop.take_if(|_| app.screen == Screen::Workspace);
    let closed = (app.screen == Screen::Workspace && is_kept(app)).then(|| app.document().name.clone());
    app.begin(Some(document), View::default(), Autosave::fresh());
    if let Some(name) = closed {
        app.say(&format!("“{name}” was closed, and is under “Recent projects” in the menu."));
    }
}

/// Whether the open project is in the store, or on its way there.
pub fn is_kept(app: &App) -> bool {
    !matches!(app.autosave.status(), Status::Failed(_) | Status::DeletedElsewhere)
}

/// Goes on to something that replaces the open project, after a question if that is not saved.
pub fn leave(app: &mut App, then: impl Fn(&mut App) + 'static) {
    if is_kept(app) {
        return then(app);
    }
    let text =
        "The open project is not saved in this browser. Unless you have downloaded it, it will be lost.";
    dialog::confirm(app, "Leave unsaved work?", text, "Leave", then);
}

/// Asks for a reload, since a worker could not start. The reload waits for autosave.
pub fn ask_to_reload(app: &mut App) {
    let advice = match is_kept(app) {
        true => "Your work is saved in this browser and will be here again, without its undo steps.",
        false => "Your work is not saved in this browser. Choose Cancel, and download the project first.",
    };
    let text = format!(
        "Retile has been updated, or a part of it could not be loaded. Reload the page, and try again.\n{advice}"
    );
    dialog::confirm(app, "Reload the page?", &text, "Reload", |_| {
        spawn_local(async {
            autosave::finished().await;
            let _ = browser::window().location().reload();
        })
    });
}

pub fn close(app: &mut App) {
    leave(app, |app| {
        autosave::set_last_project("");
        app.last_drop = None;
        app.begin(None, View::default(), Autosave::default());
        list();
        spawn_local(async {
            autosave::finished().await;
            list();
        });
    });
}

pub fn reopen(id: String) {
    spawn_local(async move {
        autosave::finished().await;
        let (loaded, links) = (store::load(&id).await, store::load_links(&id).await);
        // Building the workspace gets a task of its own.
        give_way().await;
        runtime::update(move |app| {
            if app.screen == Screen::Starting {
                app.screen = Screen::Welcome;
            }
            match loaded {
                Ok(Some((record, document))) => {
                    let autosave = Autosave::resumed(id, record.revision, Some(document.clone()));
                    app.begin(Some(document), record.view, autosave);
                    crate::link::resume(app, links);
                    app.last_drop = None;
                }
                Ok(None) => list(),
                Err(cause) => {
                    let text = format!("it could not be opened, and is left as it is: {cause}.");
                    // The list of recent projects would hide the message.
                    app.dialogs.close_all();
                    app.tell(vec![Diagnostic::error("The saved project", text)]);
                }
            }
        });
    });
}

/// Lists the stored projects, the latest first. A blocked store gives none, and is reported when a save fails.
async fn recent() -> Vec<Record> {
    let stored = store::list().await;
    if let Err(cause @ BrowserError::NewerDatabase) = &stored {
        let message = Diagnostic::error("This browser's store of projects", format!("{cause}."));
        runtime::update(|app| app.tell(vec![message]));
    }
    stored.unwrap_or_default()
}

/// Refreshes [`App::recent`].
pub fn list() {
    spawn_local(async {
        let recent = recent().await;
        runtime::update(|app| app.recent = recent);
    });
}

pub fn delete(id: String) {
    spawn_local(async move {
        autosave::finished().await;
        if let Err(cause) = store::delete(&id).await {
            runtime::update(move |app| app.say(&format!("The project could not be deleted: {cause}.")));
        }
        list();
    });
}
