//! The message panel, the status line and the warning of a failed autosave.

use super::topbar::working;
use crate::app::App;
use crate::ui::{El, button, el, icon, key, listing, message, row, scrolling, spacer, tool};
use crate::{export, map, tileset};
use retile_formats::counted;

pub fn messages() -> El {
    let list = scrolling("ul", "Messages").attr("aria-live", "polite").region(
        |app| {
            key((
                app.messages.list.len(),
                app.messages.list.first().map(|first| &first.message),
                app.list_doublings,
            ))
        },
        |app| {
            let rows = app.messages.list.iter().take(listing::shown(app)).map(message);
            rows.chain(listing::more(app, "li", app.messages.list.len())).collect()
        },
    );
    let header = row(vec![
        el("h2").text("Messages"),
        spacer(),
        button("", "Clear")
            .class("plain")
            .click(|app| (app.messages.list, app.messages.open) = (Vec::new(), false)),
        tool("down", "Hide the panel", "").click(|app| app.messages.open = false),
    ]);
    el("section.messages")
        .label("Warnings and notes")
        .shown(|app| app.messages.open && !app.messages.list.is_empty())
        .children(vec![header, list])
}

pub fn status_line() -> El {
    let pointing = |app: &App| match app.opening {
        0 if app.current_map().is_some() => map::status(app),
        0 => tileset::status(app),
        _ => "Opening…".to_owned(),
    };
    let saving = |app: &App| match (app.autosave.failure(), app.autosave.is_behind()) {
        (Some(_), _) => "Not saved",
        (_, true) => "Saving…",
        _ => "Saved in this browser",
    };
    let messages = button("info", "")
        .class("plain")
        .child(el("span").text_of(|app| counted(app.messages.list.len(), "message")));
    let line = el("div.status")
        .shown(|app| working(app) || app.opening > 0 || !app.messages.list.is_empty())
        .children(vec![
            el("span.grow.clip").text_of(pointing),
            el("span").shown(working).text_of(move |app| saving(app).to_owned()),
            messages
                .shown(|app| !app.messages.list.is_empty())
                .pressed(|app| app.messages.open)
                .click(|app| app.messages.open ^= true),
        ]);
    let toast = el("div.toast")
        .attr("role", "status")
        .text_of(|app| if app.dialogs.any() { String::new() } else { app.toast.1.clone() });
    el("footer").child(line).child(toast)
}

pub fn save_banner() -> El {
    let text = |app: &App| {
        let cause = app.autosave.failure();
        cause.map(|cause| format!("Autosave is not working: this browser's storage is full or blocked ({cause}). Download the project to keep your work.")).unwrap_or_default()
    };
    el("div.banner").attr("role", "alert").shown(|app| app.autosave.failure().is_some()).children(vec![
        icon("warning").class("warning"),
        el("span.grow").text_of(text),
        button("save", "Download project").click(export::download_project),
    ])
}
