//! Choosing the RPG Maker project that maps are moved into, and which maps.

use crate::app::App;
use crate::io::opening::folder_button;
use crate::io::project_folder::read;
use crate::ui::{El, button, check, el, icon, listing, row, runtime, scrolling};
use retile_model::MapId;
use retile_model::world::map_tree;
use std::sync::Arc;

pub fn project() -> El {
    let choose =
        folder_button(button("folder", "Choose the project's folder…"), "Project to move into", |listing| {
            wasm_bindgen_futures::spawn_local(async {
                let project = read(listing).await.map(Arc::new);
                runtime::update(|app| app.export.edit().into = Some(project));
            });
        });
    let name = |app: &App| Some(app.export.form.into.as_ref()?.as_ref().ok()?.name.clone());
    let chosen = el("div.notice")
        .child(icon("check"))
        .child(el("b.grow.clip").text_of(move |app| name(app).unwrap_or_default()))
        .shown(move |app| name(app).is_some());
    el("div.stack").children([choose, chosen])
}

/// A box to tick for each map, in the game's tree.
pub fn chosen_maps() -> El {
    let rows = |app: &App| {
        let rows = map_tree(app.document()).into_iter().take(listing::shown(app));
        rows.map(|row| (row.map.id, row.map.name.clone(), row.depth)).collect()
    };
    let tick = |_: &App, (id, name, depth): (MapId, String, usize)| {
        let set = move |app: &mut App, on: bool| {
            let maps = &mut app.export.edit().maps;
            _ = if on { maps.insert(id) } else { maps.remove(&id) };
        };
        check(&name, move |app| app.export.form.maps.contains(&id), set)
            .style("margin-left", &format!("{}px", 14 * depth.min(8)))
    };
    let all = |app: &mut App| app.export.edit().maps = app.document().maps.iter().map(|map| map.id).collect();
    let list = scrolling("div.scroll", "Maps to export").attr("role", "group");
    el("div.stack.tight").children([
        list.child(el("div").list(rows, tick)).child(listing::rest(|app| app.document().maps.len())),
        row(vec![
            button("", "All").class("plain").click(all),
            button("", "None").class("plain").click(|app| app.export.edit().maps.clear()),
        ]),
    ])
}
