//! The window around the document: top bar, tabs, panes, messages and status line.

mod about;
mod command_search;
mod commands;
mod history;
mod map_list;
mod offers;
mod project;
mod status;
pub mod tab_row;
mod topbar;
mod tree;
mod welcome;

use crate::app::view::Tab;
use crate::app::{App, Screen};
use crate::browser;
use crate::io::{leaving, opening};
use crate::ui::splitter::{Pane, size, splitter};
use crate::ui::{El, button, dialog, el, hint, row, segments, tool};
use crate::{character, map, tileset};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event, HtmlElement};

/// Brings everything that depends on the project in line with it. Runs after every event.
pub fn settle(app: &mut App) {
    let tiles = app.revisions.tiles;
    let changed = app.revisions.update(app.editor.document());
    app.messages.settle(app.editor.document(), app.revisions.tiles != tiles);
    map::play::settle(app);
    let played = map::play::game(app).map(|game| game.walk.map);
    app.view.settle(app.editor.document(), played);
    tileset::settle(app, changed);
    crate::world::settle(app);
    map::settle(app);
    crate::story::settle(app);
    crate::export::settle(app);
    dialog::settle(app);
    app.settings.store();
    crate::link::settle(app);
    if app.is_working() {
        app.autosave.note(app.editor.document(), app.revisions.project, &app.view);
    }
    crate::io::autosave::take_notice().into_iter().for_each(|notice| app.tell(vec![notice]));
}

pub fn window() -> El {
    let screen = el("div.contents").showing(
        |app| app.screen,
        |_, screen| match screen {
            Screen::Starting => vec![el("main.blank").child(hint("Starting…"))],
            Screen::Welcome => vec![welcome::welcome()],
            Screen::Workspace => vec![workspace()],
        },
    );
    let theme = |_: &HtmlElement, theme: &str| {
        drop(browser::document().document_element().map(|root| root.set_attribute("data-theme", theme)))
    };
    let title = |app: &App| {
        if app.screen == Screen::Workspace {
            format!("{} · Retile", app.document().name)
        } else {
            "Retile".to_owned()
        }
    };
    let window = el("div.window")
        .children(opening::inputs())
        .children([
            topbar::topbar(),
            screen,
            status::messages(),
            status::status_line(),
            status::progress(),
            dialog::host(),
        ])
        .follow(|app| ["system", "light", "dark"][app.settings.theme % 3].to_owned(), theme)
        .follow(title, |_, title| browser::document().set_title(title))
        .on_window("resize", |_, _| {});
    commands::listen(leaving::listen(take_files(window)))
}

fn with_files(transfer: Option<DataTransfer>) -> Option<DataTransfer> {
    transfer.filter(|transfer| transfer.types().includes(&"Files".into(), 0))
}

/// Makes the whole window a target for dropped and pasted files.
fn take_files(mut window: El) -> El {
    for name in ["dragenter", "dragover", "dragleave", "drop"] {
        let node = window.node.clone();
        let handle = move |event: Event| {
            let event: &DragEvent = event.unchecked_ref();
            let Some(transfer) = with_files(event.data_transfer()) else { return };
            event.prevent_default();
            let over = name != "drop" && (name != "dragleave" || event.related_target().is_some());
            let _ = node.class_list().toggle_with_force("dragging", over);
            if name == "drop" {
                opening::open_transfer(&transfer);
            }
        };
        window = window.listen(&browser::window(), name, handle);
    }
    window.on_window("paste", |_, event| {
        if let Some(transfer) = with_files(event.unchecked_ref::<ClipboardEvent>().clipboard_data()) {
            event.prevent_default();
            opening::open_transfer(&transfer);
        }
    })
}

fn workspace() -> El {
    let mode = |app: &App| (app.view.current, app.tileset.editors(), app.shows_world);
    let document = el("div.contents").showing(mode, |app, (tab, _, is_world)| match tab {
        _ if is_world => crate::world::document(),
        Some(Tab::Tileset(id)) => tileset::document(app, id),
        Some(Tab::Map(id)) => map::document(id),
        Some(Tab::Character(id)) => character::document(id),
        None => vec![nothing_open()],
    });
    let inspector =
        el("aside.pane.inspector").label("Inspector").showing(mode, |app, (tab, _, is_world)| match tab {
            _ if is_world => crate::world::inspector(),
            Some(Tab::Tileset(id)) => tileset::inspector(app, id),
            Some(Tab::Map(id)) => map::inspector(id),
            Some(Tab::Character(id)) => character::inspector(id),
            None => Vec::new(),
        });
    let pane = |label: &str, pane: &'static str| {
        button("", label).pressed(move |app| app.pane == pane).click(move |app| {
            // A narrow window has no room for a pane and Messages together.
            (app.pane, app.messages.open) = (if app.pane == pane { "" } else { pane }, false)
        })
    };
    let workspace = el("main.workspace").attr_of("data-pane", |app| app.pane.to_owned());
    workspace.style_of("--tree", size(Pane::Tree)).style_of("--inspector", size(Pane::Inspector)).children(
        vec![
            tree::tree().after_frames(2),
            crate::story::pane(),
            splitter(Pane::Tree),
            el("div.document").children([status::save_banner(), tabs(), crate::story::banner(), document]),
            segments("Panes", vec![pane("Project", "tree"), pane("Inspector", "inspector")]).class("panes"),
            splitter(Pane::Inspector),
            inspector.after_frames(1),
        ],
    )
}

fn tabs() -> El {
    let tab = |_: &App, tab: Tab| {
        let name = button(tab.symbol(), "")
            .class("plain.name")
            .current(move |app| app.view.current == Some(tab) && !app.shows_world);
        let name = name.child(el("span.clip").text_of(move |app| tab.name(app.document()).to_owned()));
        let close = tool("close", "Close tab", "").shown(|app| app.view.tabs.len() > 1).click(move |app| {
            app.view.tabs.retain(|other| *other != tab);
            if let Some(&last) = app.view.tabs.last().filter(|_| app.view.current == Some(tab)) {
                app.show(last);
            }
        });
        el("div.item").child(name.click(move |app| app.show(tab))).child(close)
    };
    let tabs = el("nav.tabs").label("Open tabs").shown(|app| !app.view.tabs.is_empty());
    tabs.list(|app| app.view.tabs.clone(), tab).scrolled_to(|app| app.view.current)
}

fn nothing_open() -> El {
    let actions = vec![
        button("tileset", "Make a tileset").click(tileset::new_tileset),
        button("map", "Make a map").click(map::new_map),
    ];
    el("div.blank").children([
        hint("Drop files anywhere to add them to this project, or start afresh."),
        row(actions).class("wrap"),
    ])
}
