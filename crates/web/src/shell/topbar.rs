use super::history::{redo, undo};
use super::{about, command_search, commands, project};
use crate::app::App;
use crate::export;
use crate::io::{opening, projects};
use crate::ui::menu::{Item, item, line};
use crate::ui::{El, button, divider, el, spacer, tool, tooltip};

fn step_name(verb: &str, step: Option<&str>) -> String {
    step.map_or(verb.to_owned(), |step| format!("{verb}: {step}"))
}

pub fn topbar() -> El {
    let brand = el("h1.brand")
        .child(el("img").attr("src", "logo.svg").attr("alt", ""))
        .child(el("span").text("Retile"));
    let history = |symbol: &str, verb: &'static str, keys: &'static str, step: fn(&App) -> Option<&str>| {
        tool(symbol, verb, keys)
            .enabled(move |app| step(app).is_some())
            .attr_of("title", move |app| tooltip(&step_name(verb, step(app)), keys))
    };
    let editing = el("div.contents").shown(App::is_working).children([
        button("open", "Open files")
            .class("plain.roomy.spare")
            .attr("title", "Open files (Ctrl+O)")
            .click(opening::pick_files),
        divider().class("wide"),
        history("undo", "Undo", "Ctrl+Z", |app| app.editor.undo_name()).click(undo),
        history("redo", "Redo", "Ctrl+Y", |app| app.editor.redo_name()).click(redo),
    ]);
    let has_document = |app: &App| app.view.current.is_some();
    el("header")
        .attr_of("class", |app| if app.is_working() { "topbar working" } else { "topbar" }.to_owned())
        .children([
            brand,
            button("menu", "Menu").class("plain.roomy").menu(main_menu),
            editing,
            spacer(),
            button("command", command_search::TITLE)
                .class("plain.wide.find-command")
                .label(command_search::TITLE)
                .attr("title", &tooltip(command_search::TITLE, "Ctrl+K"))
                .child(el("kbd").text("Ctrl+K"))
                .shown(App::is_working)
                .click(command_search::open),
            button("zoom", "Search")
                .class("plain.roomy")
                .attr("title", "Search the game (Ctrl+F)")
                .shown(|app| app.is_working() && !app.document().maps.is_empty())
                .click(crate::story::open_search),
            button("export", "Export…")
                .class("roomy")
                .attr("title", "Export… (Ctrl+E)")
                .shown(App::is_working)
                .click(export::open),
            button("download", "Download PNG")
                .class("primary")
                .attr("title", "Download PNG (Ctrl+D)")
                .enabled(has_document)
                .click(export::download_png),
        ])
}

fn main_menu(app: &App) -> Vec<Item> {
    let open = app.is_working();
    let (undo_step, redo_step) = (app.editor.undo_name(), app.editor.redo_name());
    let theme = |label: &str, theme: usize| {
        item(if app.settings.theme == theme { "check" } else { "theme" }, label, move |app| {
            app.settings.theme = theme
        })
    };
    let download_keys = if app.link.get().saved_into().is_empty() { "Ctrl+S" } else { "Ctrl+Shift+S" };
    let mut items = vec![
        item("command", "Find a command…", command_search::open).keys("Ctrl+K"),
        line(),
        item("plus", "New project…", project::new_project),
        item("open", "Open files…", opening::pick_files).keys("Ctrl+O"),
        item("folder", "Open folder…", opening::pick_folder),
        item("clock", "Recent projects…", project::recent_dialog),
        item("sparkle", "Open the sample", opening::open_sample),
        line(),
        item("undo", &step_name("Undo", undo_step), undo).keys("Ctrl+Z").enabled(undo_step.is_some()),
        item("redo", &step_name("Redo", redo_step), redo).keys("Ctrl+Y").enabled(redo_step.is_some()),
        line(),
    ];
    items.extend(crate::link::items(app));
    items.extend([
        item("save", "Download project (.retile)", export::download_project)
            .keys(download_keys)
            .enabled(open),
        item("map", "Make a map from a picture…", crate::map::from_picture::open),
        item("grid", "Compose a sheet…", export::compose).enabled(open),
        item("door", "Move into an RPG Maker MV or MZ project…", export::move_maps)
            .enabled(!app.document().maps.is_empty()),
        item("sliders", "Project properties…", project::properties).enabled(open),
        item("close", "Close project", projects::close).enabled(open),
        line(),
        theme("System theme", 0),
        theme("Light theme", 1),
        theme("Dark theme", 2),
        line(),
        item("help", "Manual", |app| crate::ui::manual::open(app, "editing.md")).keys("F1"),
        item("keyboard", "Keyboard shortcuts", commands::list_shortcuts).keys("?"),
        item("info", "About Retile", about::about),
    ]);
    items
}
