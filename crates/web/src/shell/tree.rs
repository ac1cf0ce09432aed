//! The project's tilesets, maps, structures, codes and parallax presets.

use super::project;
use crate::app::App;
use crate::ui::menu::{Item, item, line};
use crate::ui::{El, button, dialog, el, grouped, icon, row, tool};
use crate::view::Tab;
use crate::{map, tileset};

/// A titled list, built afresh when its key changes.
pub fn group(title: &str, add: Option<El>, key: fn(&App) -> u64, rows: fn(&App) -> Vec<El>) -> El {
    let header = row([el("h2").text(title)].into_iter().chain(add).collect());
    el("section").child(header).child(el("ul").region(key, rows))
}

/// A row with a button to open it, and a menu.
pub fn entry(open: El, name: &str, items: impl Fn(&App) -> Vec<Item> + 'static) -> El {
    let more = tool("more", &format!("Actions for {name}"), "").menu(items);
    el("li.item").child(open.class("plain").class("name")).child(more)
}

pub fn hide_item(hidden: bool, hide: impl Fn(&mut App, bool) + 'static) -> Item {
    item(if hidden { "eye" } else { "hidden" }, if hidden { "Show" } else { "Hide" }, move |app| {
        hide(app, !hidden)
    })
}

pub fn document_row(app: &App, document: Tab, picture: El, detail: &str) -> El {
    let (name, hidden) = (document.name(app.project()), document.is_hidden(app.project()));
    let hide = move |app: &mut App, hidden: bool| match document {
        Tab::Tileset(id) => app.attempt(|editor| editor.hide_tileset(id, hidden)),
        Tab::Map(id) => app.attempt(|editor| editor.set_map_hidden(id, hidden)),
    };
    let lines = el("span.lines").child(el("span").text(name)).child(el("small").text(detail));
    let open =
        button("", "").attr("title", name).child(if hidden { icon("hidden") } else { picture }).child(lines);
    let open =
        open.current(move |app| app.view.current == Some(document) && !app.shows_world).click(move |app| {
            if hidden {
                hide(app, false);
            }
            app.show(document);
        });
    let rename = move |app: &mut App| {
        let name = document.name(app.project()).to_owned();
        dialog::ask_name(app, "Rename", &name, move |app, name| match document {
            Tab::Tileset(id) => app.editor.rename_tileset(id, name),
            Tab::Map(id) => app.editor.rename_map(id, name),
        });
    };
    let delete = move |app: &mut App| match document {
        Tab::Tileset(id) => tileset::delete_tileset(app, id),
        Tab::Map(id) => map::delete_map(app, id),
    };
    let row = entry(open, name, move |_| {
        let mut items = vec![item("pencil", "Rename…", rename)];
        if let Tab::Map(id) = document {
            items.push(item("copy", "Duplicate", move |app| map::duplicate_map(app, id)));
            items.push(item("columns", "Show beside", move |app| map::show_beside(app, id)));
        }
        items.extend([hide_item(hidden, hide), line(), item("trash", "Delete", delete)]);
        items
    });
    if hidden { row.class("faint") } else { row }
}

pub fn tree() -> El {
    let name = button("folder", "").class("plain").class("name").attr("title", "Project properties");
    let name = name.child(el("b.clip").text_of(|app| {
        Some(app.project().name.clone()).filter(|name| !name.is_empty()).unwrap_or("Untitled".into())
    }));
    let items = |app: &App| {
        app.project()
            .tilesets
            .iter()
            .map(|set| (set.id, set.name.clone(), set.hidden, set.missing, set.tiles.len()))
            .collect()
    };
    let list = el("ul.tilesets").list(items, |app, (id, _, _, missing, count)| {
        let detail = if missing { "missing".to_owned() } else { grouped(count) };
        document_row(app, Tab::Tileset(id), icon("tileset"), &detail)
            .attr("data-tileset", &id.get().to_string())
    });
    let tilesets = el("section")
        .child(row(vec![
            el("h2").text("Tilesets"),
            tool("plus", "New tileset", "").click(tileset::new_tileset),
        ]))
        .child(list);
    let first =
        vec![el("div.item").child(name.click(project::properties)), tilesets, super::map_list::maps()];
    // Thumbnails are drawn as they come into view.
    el("nav.pane.tree").label("Project").children(first).children(map::tree_groups()).on("scroll", |_, _| {})
}
