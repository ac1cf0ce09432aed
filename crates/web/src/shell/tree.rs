//! The project's tilesets, maps, characters, structures, codes and parallax presets.

use super::project;
use super::tab_row::tab_row;
use crate::app::App;
use crate::app::view::Tab;
use crate::ui::menu::{Item, item, line};
use crate::ui::{El, button, el, grouped, icon, listing, row, tool};
use crate::{map, tileset};

/// Codes and parallax presets have no heading in the tree until the project has one, so they start here.
fn additions() -> Vec<Item> {
    let usual = [
        item("tileset", "New tileset…", tileset::new_tileset),
        item("map", "New map…", map::new_map),
        line(),
    ];
    usual.into_iter().chain(map::additions()).collect()
}

pub fn tree() -> El {
    let name = button("folder", "").class("plain.name").attr("title", "Project properties");
    let name = name.child(el("b.clip").text_of(|app| {
        Some(app.document().name.clone()).filter(|name| !name.is_empty()).unwrap_or("Untitled".into())
    }));
    let items = |app: &App| {
        app.document()
            .own_tilesets()
            .take(listing::shown(app))
            .map(|set| {
                (
                    set.id,
                    set.name.clone(),
                    set.hidden,
                    set.missing.then(|| retile_formats::missing::label(app.document(), &set.path)),
                    set.tiles.len(),
                )
            })
            .collect()
    };
    let list = el("ul.tilesets").list(items, |app, (id, _, _, missing, count)| {
        let detail = missing.map_or_else(|| grouped(count), str::to_owned);
        tab_row(app, Tab::Tileset(id), icon("tileset"), &detail).attr("data-tileset", &id.get().to_string())
    });
    let tilesets = el("section")
        .child(row(vec![
            el("h2").text("Tilesets"),
            tool("plus", "New tileset", "").click(tileset::new_tileset),
        ]))
        .children([list, listing::rest(|app| app.document().own_tilesets().count())]);
    let first = vec![
        el("div.item")
            .child(name.click(project::properties))
            .child(tool("plus", "Add to the project", "").menu(|_| additions())),
        tilesets,
        super::map_list::maps(),
        crate::character::list(),
    ];
    el("nav.pane.tree").label("Project").children(first).children(map::tree_groups())
}
