//! Linked folders: saving in place, taking the changes of other programs, and exporting again.

mod exporting;
mod questions;
mod reloading;
mod saving;

pub use exporting::{export_again, folder_button, remember_download};
pub use reloading::watch;
pub use saving::save;

use crate::app::App;
use crate::app::link::{Folder, Links, Role};
use crate::io::bridge::{self, BrowserError};
use crate::io::folders::{self, Answer, Job};
use crate::io::{projects, store, work};
use crate::ui::menu::{Item, item, line};
use crate::ui::{El, button, el, runtime};
use retile_formats::Diagnostic;
use retile_model::Document;
use wasm_bindgen_futures::spawn_local;

const RETRY_MS: i32 = 50;

/// Links the folder that has just been opened, unless the project is linked to another.
pub fn adopt(app: &mut App, folder: Option<Folder>) {
    let is_other = |old: &Folder| folder.as_ref().is_none_or(|new| new.link.name != old.link.name);
    if folder.is_some() && !app.link.get().source.as_ref().is_some_and(is_other) {
        app.link.edit().source = folder;
        app.link.is_barred = false;
    }
}

/// Takes up the links of a project that comes from the store.
pub fn resume(app: &mut App, links: Option<Links>) {
    let Some(links) = links else { return };
    links.last_export().into_iter().for_each(|last| last.restore_settings(app.export.edit()));
    note_folders(app, links.is_behind);
    *app.link.edit() = links;
    app.link.stored_for = Some(app.autosave.id());
}

/// Notes that the folders have the project as it is now.
pub fn note_saved(app: &mut App) {
    note_folders(app, false);
}

fn note_folders(app: &mut App, are_behind: bool) {
    // Revisions are counted once the event is over, and only go up.
    runtime::update(move |app| app.link.saved = Some(app.revisions.project.wrapping_sub(are_behind.into())));
    app.link.saved = None;
}

/// Whether the project has edits that the folders lack, if that is known.
fn is_behind(app: &App) -> Option<bool> {
    app.link.saved.map(|saved| saved != app.revisions.project)
}

/// Tells the link of undone reloads, and keeps the links in the store, under the id that the project has there.
pub fn settle(app: &mut App) {
    for (path, is_undone) in app.editor.take_crossed_reloads() {
        if let Some(folder) = &mut app.link.edit().source {
            folder.link.note_undo(&path, is_undone);
        }
    }
    if let Some(now) = is_behind(app).filter(|&now| app.link.is_used && now != app.link.get().is_behind) {
        app.link.edit().is_behind = now;
    }
    if app.link.is_used && app.link.stored_for != Some(app.autosave.id()) {
        store::save_links(&app.autosave.id(), app.link.get());
        app.link.stored_for = Some(app.autosave.id());
    }
}

/// Goes on once the browser lets the page into a folder. It may ask the user first.
fn with_access(app: &mut App, role: Role, writes: bool, then: impl FnOnce(&mut App) + 'static) {
    let Some(Folder { handle, link }) = app.link.get().folder(role) else { return };
    let allowed = bridge::wait(folders::allow(handle, if writes { "readwrite" } else { "read" }));
    let (handle, name, then) =
        (handle.clone(), link.name.clone(), Box::new(then) as Box<dyn FnOnce(&mut App)>);
    spawn_local(async move {
        let is_allowed = allowed.await.is_ok_and(|answer| answer.is_truthy());
        runtime::update(move |app| {
            if !is_allowed {
                app.say(&format!("The browser has not let Retile into “{name}”. Try again, and allow it."));
            } else if app.link.get().folder(role).is_some_and(|folder| folder.handle == handle) {
                app.link.is_barred &= role != Role::Source;
                then(app);
            }
        });
    });
}

type Then = Box<dyn FnOnce(&mut App, Answer, Document)>;

/// Has a worker compare the project with a folder.
fn compare(app: &mut App, role: Role, title: &'static str, job: Job, then: Then) {
    app.after_work(false, move |app| {
        // Files that are still being written would look like the work of another program.
        if app.link.is_writing {
            return runtime::after(RETRY_MS, move |app| compare(app, role, title, job, then));
        }
        let Some(folder) = app.link.get().folder(role).cloned() else { return };
        let (before, handle, name) =
            (app.document().clone(), folder.handle.clone(), folder.link.name.clone());
        work::start(app, title, folders::ask(before.clone(), folder, job), move |app, answer| match answer {
            Ok((Answer { failure: Some(cause), .. }, _)) => app.tell(vec![cause]),
            Ok((answer, after)) if *app.document() == before => {
                if let Some(link) = app.link.link_mut(role, &handle) {
                    link.clone_from(&answer.link);
                    then(app, answer, after);
                }
            }
            Ok(_) => app.say("The project changed meanwhile, so the folder was left as it is."),
            Err(BrowserError::NoWorker) => projects::ask_to_reload(app),
            Err(cause) => {
                app.tell(vec![Diagnostic::error(&name, format!("it could not be compared: {cause}."))])
            }
        });
    });
}

fn name(app: &App, role: Role) -> Option<&str> {
    app.link.get().folder(role).map(|folder| folder.link.name.as_str())
}

/// The entries for saving, for the main menu and the status line.
pub fn items(app: &App) -> Vec<Item> {
    let (links, mut items) = (app.link.get(), Vec::new());
    let keys = |role| if links.saved_into().contains(&role) { "Ctrl+S" } else { "" };
    if let Some(Folder { link, .. }) = links.source.as_ref().filter(|folder| folder.link.is_writable) {
        let label = format!("Save into “{}”", link.name);
        items.push(
            item("save", &label, |app| saving::save_into(app, vec![Role::Source])).keys(keys(Role::Source)),
        );
    }
    if links.last_export().is_some() {
        let folder = name(app, Role::Export).filter(|_| links.download.is_none());
        let label = folder.map_or("Export again".to_owned(), |name| format!("Export again into “{name}”"));
        items.push(item("export", &label, export_again).keys("Ctrl+Shift+E"));
    }
    items
}

fn menu(app: &App) -> Vec<Item> {
    let mut items = items(app);
    if let Some(name) = name(app, Role::Source).filter(|_| app.link.is_barred) {
        items.insert(0, item("lock", &format!("Reconnect “{name}”"), reconnect));
    }
    items.extend((!items.is_empty()).then(line));
    for role in [Role::Source, Role::Export] {
        let unlink = move |app: &mut App| {
            let links = app.link.edit();
            *links.slot(role) = None;
            // The export can still be repeated, as a download.
            let last = links.into_folder.take_if(|_| role == Role::Export);
            links.download = links.download.take().or(last);
        };
        items.extend(name(app, role).map(|name| item("close", &format!("Unlink “{name}”"), unlink)));
    }
    items
}

fn reconnect(app: &mut App) {
    let writes = app.link.get().source.as_ref().is_some_and(|folder| folder.link.is_agreed);
    with_access(app, Role::Source, writes, |_| {});
}

/// Names the linked folders in the status line, and says whether they are behind.
pub fn status() -> El {
    let names = |app: &App| {
        Vec::from_iter([Role::Source, Role::Export].into_iter().filter_map(|role| name(app, role))).join(", ")
    };
    let state = |app: &App| {
        let is_behind = is_behind(app) == Some(true);
        match () {
            () if app.link.is_writing => "writing…",
            () if app.link.is_barred && app.link.get().source.is_some() => "reconnect",
            () if is_behind && !app.link.get().saved_into().is_empty() => "Ctrl+S to save",
            () => "",
        }
    };
    button("folder", "")
        .class("plain.linked")
        .attr("title", "Linked folder")
        .child(el("span.clip").text_of(names))
        .child(el("b").text_of(move |app| state(app).to_owned()))
        .shown(move |app| !names(app).is_empty())
        .menu(menu)
}
