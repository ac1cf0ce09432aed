//! Making a map, its properties, and resizing it.

use crate::app::App;
use crate::ui::{El, Field, button, check, dialog, el, facts, heading, key, listing, pair};
use crate::view::Tab;
use retile_editor::maps::{Anchor, cells_lost, new_map_name, objects_stranded};
use retile_formats::counted;
use retile_model::{MapId, Rgb, Size, limits};

fn cells_fields() -> El {
    dialog::size_field::<0>(["Columns", "Rows"], limits::MAP_SIDE)
}

pub fn new_map(app: &mut App) {
    let tile = app
        .current_tileset()
        .or(app.project().tilesets.first().map(AsRef::as_ref))
        .map_or(app.project().tile_size, |set| set.tile_size);
    app.dialogs.texts[0] = new_map_name(app.project());
    app.dialogs.sizes = [Size::new(20, 15), tile];
    app.tileset.picker_set = app.current_tileset().map(|set| set.id).or(app.tileset.picker_set);
    dialog::open(app, |_| {
        let tile = dialog::size_field::<1>(["Tile width", "Tile height"], limits::TILE_SIDE);
        dialog::form("New map", vec![dialog::name_field(), cells_fields(), tile], "Create", |app| {
            app.editor
                .new_map(&app.dialogs.texts[0], app.dialogs.sizes[0], app.dialogs.sizes[1])
                .map(|id| app.show(Tab::Map(id)))
        })
    });
}

pub fn duplicate_map(app: &mut App, id: MapId) {
    if let Some(copy) = app.act(|editor| editor.duplicate_map(id)) {
        app.show(Tab::Map(copy));
    }
}

pub fn delete_map(app: &mut App, id: MapId) {
    let (project, name) = (app.project(), Tab::Map(id).name(app.project()));
    match project.parallax.iter().find(|preset| preset.layers.iter().any(|layer| layer.map == name)) {
        None => app.attempt(|editor| editor.delete_map(id)),
        Some(preset) => {
            let text = format!("The parallax preset “{}” shows this map.", preset.name);
            dialog::confirm(app, "Delete a map that is in use?", &text, "Delete", move |app| {
                app.editor.delete_map(id)
            });
        }
    }
}

fn resize(app: &mut App, id: MapId) {
    app.dialogs.sizes[0] = app.current_map().map(|map| map.size).unwrap_or_default();
    dialog::open(app, move |_| {
        let anchor = |(anchor, name): (Anchor, &str)| {
            let chosen = move |app: &App| app.map.anchor == anchor;
            button("", "")
                .label(name)
                .attr("title", name)
                .text_of(move |app| if chosen(app) { "●" } else { "·" }.to_owned())
                .pressed(chosen)
                .click(move |app| app.map.anchor = anchor)
        };
        let warning = el("div.stack.tight").attr("role", "alert").region(
            |app| key((app.dialogs.sizes[0], app.map.anchor as u8)),
            |app| {
                let Some(map) = app.current_map() else { return Vec::new() };
                let (size, anchor) = (app.dialogs.sizes[0], app.map.anchor);
                let warnings = [
                    (cells_lost(map, size, anchor), "filled cell", "will be lost"),
                    (objects_stranded(map, size, anchor), "object", "will be kept, but lie outside the map"),
                ];
                let notice = |(count, noun, fate)| {
                    el("p.notice.warning").text(&format!("{} {fate}.", counted(count, noun)))
                };
                warnings.into_iter().filter(|(count, ..)| *count > 0).map(notice).collect()
            },
        );
        let body = vec![
            cells_fields(),
            heading("The part that stays in place"),
            el("div.anchors").children(Anchor::ALL.map(anchor).into()),
            warning,
        ];
        dialog::form("Resize map", body, "Resize", move |app| {
            app.editor.resize_map(id, app.dialogs.sizes[0], app.map.anchor)
        })
    });
}

pub fn fields(id: MapId) -> Vec<El> {
    let name = Field::text("Map name").bind(
        move |app| Tab::Map(id).name(app.project()).to_owned(),
        move |app, name| app.editor.rename_map(id, name),
    );
    let number = Field::number("Map number", i32::MIN.into(), i32::MAX.into());
    let number = number.bind_number(
        |app| app.current_map().map_or(0, |map| map.number.into()),
        move |app, number| app.editor.set_map_number(id, number as i32),
    );
    let background = |app: &App| app.current_map()?.background;
    let filled = check(
        "Background",
        move |app| background(app).is_some(),
        move |app, on| app.editor.set_map_background(id, on.then_some(Rgb::BLACK.opaque())),
    );
    let colour = Field::colour(
        "Map background colour",
        move |app| background(app).map(Rgb::of).unwrap_or_default(),
        move |app, colour| app.editor.set_map_background(id, Some(colour.opaque())),
    );
    let made_from =
        |app: &App| key(app.current_map().map(|map| (map.size, map.objects.len(), app.list_doublings)));
    let details = el("div").region(made_from, |app| {
        let Some(map) = app.current_map() else { return Vec::new() };
        let own = [
            ("Format", map.format.clone()),
            ("File", map.path.clone()),
            ("Size", format!("{} cells of {} px", map.size, map.tile_size)),
        ];
        let own = own
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value))
            .chain(map.properties.iter().map(|it| (it.name.clone(), it.value.to_string())));
        let objects = map.objects.iter().take(listing::shown(app)).map(|it| {
            (
                it.kind.name().to_owned(),
                it.points
                    .first()
                    .map_or(it.name.clone(), |at| format!("{} at {}, {} px", it.name, at.x, at.y)),
            )
        });
        let list = facts(&own.filter(|(_, value)| !value.is_empty()).chain(objects).collect::<Vec<_>>());
        [list].into_iter().chain(listing::more(app, "div", map.objects.len())).collect()
    });
    vec![
        pair(name, number),
        pair(filled, colour.class("bare").shown(move |app| background(app).is_some())),
        pair(
            button("resize", "Resize…").click(move |app| resize(app, id)),
            button("copy", "Duplicate map").click(move |app| duplicate_map(app, id)),
        ),
        details,
    ]
}
