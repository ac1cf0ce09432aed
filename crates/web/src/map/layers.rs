//! The tree of a map's layers.

use super::layer_details::{self, chosen};
use super::layer_dragging::{Dragging, INDENT};
use super::object_tools;
use crate::app::App;
use crate::ui::menu::{Item, item};
use crate::ui::{El, Field, button, check, dialog, el, pair, row, spacer, stack, tool};
use retile_editor::maps::{LayerKind, LayerRow, ObjectTool, next_place};
use retile_editor::{Editor, Refusal};
use retile_model::{Drawing, LayerId, MapId};

fn act<T>(app: &mut App, action: impl FnOnce(&mut Editor, LayerId) -> Result<T, Refusal>) {
    if let Some(layer) = app.chosen_layer() {
        app.run(|app| action(&mut app.editor, layer));
    }
}

fn rename(app: &mut App, map: MapId) {
    let Some((id, name)) = chosen(app).map(|layer| (layer.id, layer.name.clone())) else { return };
    dialog::ask_name(app, "Rename layer", &name, move |app, name| app.editor.rename_layer(map, id, name));
}

fn choose(app: &mut App, id: LayerId, kind: LayerKind) {
    if kind == LayerKind::Tiles {
        // A user who chooses a tile layer means to paint on it.
        (app.view.layer, app.map.objects.layer, app.map.tools.automatic_layers, app.map.on_objects) =
            (Some(id), None, false, false);
        return;
    }
    if kind == LayerKind::Objects && app.map.object_tool().is_none() {
        object_tools::choose(app, ObjectTool::Select);
    }
    app.map.objects.layer = Some(id);
}

fn add(app: &mut App, map: MapId, kind: LayerKind) {
    let above = app.chosen_layer();
    match app.act(|editor| editor.add_layer(map, kind, above)) {
        Some(id) if kind == LayerKind::Tiles => (app.view.layer, app.map.on_objects) = (Some(id), false),
        Some(id) => choose(app, id, kind),
        None => {}
    }
}

pub fn layers(map: MapId) -> Vec<El> {
    let items = |app: &App| {
        app.map.layer_rows.iter().map(|row| (row.id, row.name.clone(), row.depth, row.kind)).collect()
    };
    let dragging = Dragging::default();
    let list = dragging.list(map, el("ul.layers")).list(items, move |_, (id, name, depth, kind)| {
        layer_row(map, &dragging, id, &name, kind).style("margin-left", &format!("{}px", INDENT * depth))
    });
    let list = list.scrolled_to(App::chosen_layer);
    let shift = move |symbol: &str, label: &str, up: bool| {
        let can_move = move |app: &App| {
            app.chosen_layer().and_then(|layer| next_place(&app.map.layer_rows, layer, up)).is_some()
        };
        tool(symbol, label, "")
            .enabled(can_move)
            .click(move |app| act(app, |editor, layer| editor.shift_layer(map, layer, up)))
    };
    let others: [(&str, &str, LayerKind); 3] = [
        ("objects", "Object layer", LayerKind::Objects),
        ("image", "Image layer", LayerKind::Image),
        ("folder", "Group", LayerKind::Group),
    ];
    let actions = row(vec![
        tool("plus", "Add layer", "").click(move |app| add(app, map, LayerKind::Tiles)),
        tool("layers", "Add objects, an image or a group", "").menu(move |_| {
            others.map(|(symbol, label, kind)| item(symbol, label, move |app| add(app, map, kind))).into()
        }),
        tool("copy", "Copy layer", "")
            .click(move |app| act(app, |editor, layer| editor.copy_layer(map, layer))),
        tool("pencil", "Rename layer", "").click(move |app| rename(app, map)),
        shift("up", "Move layer up", true),
        shift("down", "Move layer down", false),
        spacer(),
        tool("trash", "Delete layer", "")
            .click(move |app| act(app, |editor, layer| editor.delete_layer(map, layer))),
    ]);
    // The map follows the slider as it moves, and the whole drag is one step.
    let opacity = Field::slider("Layer opacity", 0, 100).input(|input| {
        input
            .on("change", |app, _| app.editor.finish_gesture())
            .on("blur", |app, _| app.editor.finish_gesture())
    });
    let opacity = opacity.bind_number(
        |app| chosen(app).map_or(100, |layer| (layer.opacity.get() * 100.0).round() as i64),
        move |app, percent| {
            if !app.editor.in_gesture() {
                app.editor.begin_gesture("Layer opacity");
            }
            app.chosen_layer()
                .map_or(Ok(()), |layer| app.editor.set_layer_opacity(map, layer, percent as f64 / 100.0))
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
    let details = el("details")
        .child(el("summary").text("Offset, tint and properties"))
        .child(stack(layer_details::fields(map)));
    vec![
        el("div").child(list).child(actions.style("gap", "2px")),
        layer_details::image(map),
        automatic,
        pair(opacity, dim),
        details,
    ]
}

type Switch = fn(&mut Editor, MapId, LayerId, bool) -> Result<(), Refusal>;

fn layer_row(map: MapId, dragging: &Dragging, id: LayerId, name: &str, kind: LayerKind) -> El {
    let symbol = match kind {
        LayerKind::Tiles => "grid",
        LayerKind::Objects => "objects",
        LayerKind::Image => "image",
        LayerKind::Group => "folder",
    };
    let switch = |states: [(&'static str, &'static str); 2], get: fn(&LayerRow) -> bool, set: Switch| {
        let (on, name) = (
            move |app: &App| app.map.layer_rows.iter().find(|row| row.id == id).is_some_and(get),
            name.to_owned(),
        );
        let label = move |app: &App| format!("{} {name}", states[usize::from(on(app))].1);
        let symbol = el("use").attr_of("href", move |app| format!("#i-{}", states[usize::from(on(app))].0));
        let button = el("button.tool")
            .attr("type", "button")
            .attr_of("aria-label", label.clone())
            .attr_of("title", label);
        button.child(el("svg.icon").attr("aria-hidden", "true").child(symbol)).click(move |app| {
            let now = on(app);
            set(&mut app.editor, map, id, !now)
        })
    };
    let name = button(symbol, name).class("plain.name").current(move |app| app.chosen_layer() == Some(id));
    let name = name.click(move |app| choose(app, id, kind)).on("dblclick", move |app, _| rename(app, map));
    dragging.row(
        id,
        name,
        vec![
            switch([("unlock", "Lock"), ("lock", "Unlock")], |row| row.locked, Editor::set_layer_locked),
            switch([("hidden", "Show"), ("eye", "Hide")], |row| row.visible, Editor::set_layer_visible),
        ],
    )
}

/// The switches of the chosen layer's row, for the command search.
pub fn commands(app: &App) -> Vec<Item> {
    let Some((map, id)) = app.current_map().zip(app.chosen_layer()) else { return Vec::new() };
    let (map, is_locked, is_visible) = match map.layer(id) {
        Some(layer) => (map.id, layer.locked, layer.visible),
        None => return Vec::new(),
    };
    vec![
        item("lock", if is_locked { "Unlock layer" } else { "Lock layer" }, move |app| {
            app.editor.set_layer_locked(map, id, !is_locked)
        }),
        item("eye", if is_visible { "Hide layer" } else { "Show layer" }, move |app| {
            app.editor.set_layer_visible(map, id, !is_visible)
        }),
    ]
}
