//! The list of a map's layers.

use super::active_layer;
use crate::app::App;
use crate::ui::{El, Field, button, check, dialog, el, key, pair, row, spacer, tool};
use retile_editor::{Editor, Refusal};
use retile_model::{Drawing, Layer, LayerId, MapId};
use web_sys::HtmlElement;

fn all(app: &App) -> &[Layer] {
    app.current_map().map_or(&[], |map| &map.layers)
}

fn position(app: &App) -> usize {
    all(app).iter().position(|layer| Some(layer.id) == app.view.layer).unwrap_or(0)
}

/// Runs an action on the active layer, and makes the layer that it returns the active one.
fn act(app: &mut App, action: impl FnOnce(&mut Editor, LayerId) -> Result<LayerId, Refusal>) {
    app.view.layer = app.view.layer.map(|layer| app.act(|editor| action(editor, layer)).unwrap_or(layer));
}

fn rename(app: &mut App, map: MapId) {
    let Some((id, name)) = active_layer(app).map(|layer| (layer.id, layer.name.clone())) else { return };
    dialog::ask_name(app, "Rename layer", &name, move |app, name| app.editor.rename_layer(map, id, name));
}

pub fn layers(map: MapId) -> Vec<El> {
    let names = |app: &App| key(all(app).iter().map(|layer| (layer.id, &layer.name)).collect::<Vec<_>>());
    let list = el("ul.layers")
        .region(names, move |app| all(app).iter().rev().map(|layer| layer_row(map, layer)).collect())
        .follow(Box::new(|app| position(app).to_string()), Box::new(|list, _| show_active(list)));
    let shift = move |app: &mut App, to: usize| {
        act(app, |editor, layer| editor.move_layer(map, layer, to).map(|()| layer))
    };
    let actions = row(vec![
        tool("plus", "Add layer", "").click(move |app| {
            let above = app.view.layer;
            app.view.layer = app.act(|editor| editor.add_layer(map, above)).or(above);
        }),
        tool("copy", "Copy layer", "")
            .click(move |app| act(app, |editor, layer| editor.copy_layer(map, layer))),
        tool("pencil", "Rename layer", "").click(move |app| rename(app, map)),
        tool("up", "Move layer up", "")
            .enabled(|app| position(app) + 1 < all(app).len())
            .click(move |app| shift(app, position(app) + 1)),
        tool("down", "Move layer down", "")
            .enabled(|app| position(app) > 0)
            .click(move |app| shift(app, position(app).saturating_sub(1))),
        spacer(),
        tool("trash", "Delete layer", "").click(move |app| {
            let below = all(app).get(position(app).saturating_sub(1)).map(|layer| layer.id);
            act(app, |editor, layer| editor.delete_layer(map, layer).map(|()| below.unwrap_or(layer)));
        }),
    ]);
    // The map follows the slider as it moves, and the whole drag is one step.
    let opacity = Field::slider("Layer opacity", 0, 100).input(|input| {
        input
            .on("change", |app, _| app.editor.finish_gesture())
            .on("blur", |app, _| app.editor.finish_gesture())
    });
    let opacity = opacity.bind_number(
        |app| active_layer(app).map_or(100, |layer| (layer.opacity.0 * 100.0).round() as i64),
        move |app, percent| {
            if !app.editor.in_gesture() {
                app.editor.begin_gesture("Layer opacity");
            }
            app.view
                .layer
                .map_or(Ok(()), |layer| app.editor.set_layer_opacity(map, layer, percent as f32 / 100.0))
        },
    );
    let dim = Field::slider("Dim the others", 0, 100)
        .bind_number(|app| app.map.dim.into(), |app, dim| app.map.dim = dim as u8);
    let automatic = check(
        "Choose layers automatically",
        |app| app.map.tools.automatic_layers,
        |app, on| app.map.tools.automatic_layers = on,
    )
    .attr("title", "As in RPG Maker: A tiles go on the ground, and B to E tiles above it")
    .shown(|app| app.current_map().is_some_and(|map| map.drawing == Drawing::Maker));
    vec![el("div").child(list).child(actions), automatic, pair(opacity, dim)]
}

/// Scrolls the list, and nothing around it, just far enough to show the active layer.
fn show_active(list: &HtmlElement) {
    let Ok(Some(active)) = list.query_selector("[aria-current]") else { return };
    let (frame, row) = (list.get_bounding_client_rect(), active.get_bounding_client_rect());
    let beyond = (row.top() - frame.top()).min(0.0) + (row.bottom() - frame.bottom()).max(0.0);
    list.scroll_by_with_x_and_y(0.0, beyond);
}

type Switch = fn(&mut Editor, MapId, LayerId, bool) -> Result<(), Refusal>;

fn layer_row(map: MapId, layer: &Layer) -> El {
    let id = layer.id;
    let switch = |states: [(&'static str, &'static str); 2], get: fn(&Layer) -> bool, set: Switch| {
        let (on, name) =
            (move |app: &App| all(app).iter().any(|layer| layer.id == id && get(layer)), layer.name.clone());
        let label = move |app: &App| format!("{} {name}", states[usize::from(on(app))].1);
        let symbol = el("use").attr_of("href", move |app| format!("#i-{}", states[usize::from(on(app))].0));
        let button = el("button.tool")
            .attr("type", "button")
            .attr_of("aria-label", label.clone())
            .attr_of("title", label);
        button.child(el("svg.icon").attr("aria-hidden", "true").child(symbol)).click(move |app| {
            let now = on(app);
            app.attempt(|editor| set(editor, map, id, !now));
        })
    };
    let name =
        button("", &layer.name).class("plain").class("name").current(move |app| app.view.layer == Some(id));
    // Who chooses a layer means to paint on it.
    let choose = move |app: &mut App| (app.view.layer, app.map.tools.automatic_layers) = (Some(id), false);
    el("li.item").children(vec![
        name.click(choose).on("dblclick", move |app, _| rename(app, map)),
        switch([("unlock", "Lock"), ("lock", "Unlock")], |layer| layer.locked, Editor::set_layer_locked),
        switch([("hidden", "Show"), ("eye", "Hide")], |layer| layer.visible, Editor::set_layer_visible),
    ])
}
