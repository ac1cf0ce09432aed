//! The message panel, the status line and the warning that the project is not saved.

use crate::app::App;
use crate::app::topics::Topic;
use crate::io::autosave::{self, Status};
use crate::io::{projects, work};
use crate::ui::{El, button, el, icon, listing, message, row, runtime, scrolling, spacer, tool, typing};
use crate::{export, map, tileset};
use retile_formats::counted;
use web_sys::HtmlElement;

const TOAST_MS: i32 = 4500;

pub fn messages() -> El {
    let list = scrolling("ul", "Messages").attr("aria-live", "polite").watching(
        &[Topic::Messages, Topic::ListLength],
        |app| {
            let rows = app.messages.list.iter().take(listing::shown(app)).map(message);
            rows.chain(listing::more(app, "li", app.messages.list.len())).collect()
        },
    );
    let header = row(vec![
        el("h2").text("Messages"),
        spacer(),
        button("", "Clear").class("plain").click(|app| app.messages.clear()),
        tool("down", "Hide the panel", "").click(|app| app.messages.open = false),
    ]);
    el("section.messages")
        .label("Warnings and notes")
        .shown(|app| app.messages.open && !app.messages.list.is_empty())
        .children([header, list])
}

pub fn status_line() -> El {
    let pointing = |app: &App| match &app.work {
        Some(work) => format!("{}…", work.title),
        None if app.shows_world => crate::world::status(app),
        None if app.current_map().is_some() => map::status(app),
        None if app.current_character().is_some() => crate::character::status(app),
        None => tileset::status(app),
    };
    let saving = |app: &App| match app.autosave.status() {
        Status::Failed(_) | Status::DeletedElsewhere => "Not saved",
        Status::Saving => "Saving…",
        _ if typing::is_unfinished() => "Editing…",
        Status::ChangedElsewhere => "Changed in another tab",
        Status::Saved => "Saved in this browser",
    };
    let messages = button("", "")
        .class("plain")
        .child(icon("info").shown(|app| !app.messages.has_warning()))
        .child(icon("warning").class("warning").shown(|app| app.messages.has_warning()))
        .child(el("span").text_of(|app| counted(app.messages.list.len(), "message")));
    let line = el("div.status")
        .shown(|app| app.is_working() || app.work.is_some() || !app.messages.list.is_empty())
        .children([
            el("div.grow").child(el("div.clip.pointing").text_of(pointing)),
            el("span.saving").shown(App::is_working).text_of(move |app| saving(app).to_owned()),
            storage_caveat(),
            // Before the caveat, the folder would seem to be what the browser may delete.
            crate::link::status(),
            messages
                .shown(|app| !app.messages.list.is_empty())
                .pressed(|app| app.messages.open)
                .click(|app| (app.messages.open, app.pane) = (!app.messages.open, "")),
        ]);
    let toast = el("div.toast")
        .attr("role", "status")
        .text_of(|app| if app.dialogs.any() { String::new() } else { app.toast.1.clone() });
    let expire = |_: &HtmlElement, number: &str| {
        let number = number.to_owned();
        runtime::after(TOAST_MS, move |app| {
            if app.toast.0.to_string() == number {
                app.toast.1.clear();
            }
        });
    };
    el("footer").child(line).child(toast.follow(|app| app.toast.0.to_string(), expire))
}

/// Offers the project file while the browser has not promised to keep what is saved in it.
fn storage_caveat() -> El {
    const WHY: &str = "This browser has not granted lasting storage. It may delete saved projects when the disk runs low, and Safari does after seven days without a visit.";
    el("span.caveat")
        .attr("title", WHY)
        .shown(|app| app.is_working() && projects::is_kept(app) && !autosave::is_lasting())
        .child(el("span").text("The browser may delete it."))
        .child(button("save", "Download a copy").class("plain").click(export::download_project))
}

/// Covers the window while the user waits for long work. It shows only if that takes more than a moment.
pub fn progress() -> El {
    // With no value, it shows as busy.
    let value = |app: &App| {
        app.work
            .as_ref()
            .filter(|work| work.share > 0.0)
            .map(|work| work.share.to_string())
            .unwrap_or_default()
    };
    let card = el("div").attr("role", "status").children([
        el("strong").text_of(|app| app.work.as_ref().map_or("", |work| work.title).to_owned()),
        el("progress").label("Progress").attr_of("value", value),
        button("", "Cancel").attr("title", "Cancel (Escape)").click(work::cancel),
    ]);
    el("div.waiting").shown(|app| app.work.is_some()).child(card)
}

pub fn save_banner() -> El {
    let text = |app: &App| match app.autosave.status() {
        Status::Failed(cause) => format!(
            "Autosave is not working: this browser's storage is full or blocked ({cause}). Retile keeps trying. Download the project to keep your work."
        ),
        Status::DeletedElsewhere => {
            "This project was deleted from the browser's storage, and is now only in this tab.".to_owned()
        }
        _ => String::new(),
    };
    el("div.banner").attr("role", "alert").shown(|app| !projects::is_kept(app)).children([
        icon("warning").class("warning"),
        el("span.grow").text_of(text),
        button("", "Save again")
            .shown(|app| app.autosave.status() == Status::DeletedElsewhere)
            .click(|app| app.autosave.save_again()),
        button("save", "Download project").click(export::download_project),
    ])
}
