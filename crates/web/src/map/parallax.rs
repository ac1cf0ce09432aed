//! Parallax presets: their layers' settings, and the moving preview.

use super::pages::Pages;
use crate::app::App;
use crate::app::map::ParallaxPreview;
use crate::browser;
use crate::canvas::{Camera, canvas};
use crate::ui::menu::{item, line};
use crate::ui::rows::{entry, group};
use crate::ui::{
    El, Field, button, check, choice, choice_of, dialog, el, hint, pair, row, runtime, spacer, stack, tool,
};
use retile_editor::Refusal;
use retile_editor::maps::{SpeedReadings, new_preset_name, preview_zoom, scroll};
use retile_model::{MapId, ParallaxLayer, Placement, Size};
use retile_render::{MapOptions, Time};
use std::collections::HashMap;

const PLACEMENTS: [(Placement, &str); 5] = [
    (Placement::TopLeft, "Top left"),
    (Placement::TopRight, "Top right"),
    (Placement::BottomLeft, "Bottom left"),
    (Placement::BottomRight, "Bottom right"),
    (Placement::Custom, "Custom"),
];

const DIRECTIONS: [([f64; 2], &str); 7] = [
    ([1.0, 0.0], "Right"),
    ([-1.0, 0.0], "Left"),
    ([0.0, 1.0], "Down"),
    ([0.0, -1.0], "Up"),
    ([1.0, 1.0], "Right and down"),
    ([-1.0, -1.0], "Left and up"),
    ([0.0, 0.0], "Nowhere"),
];

pub fn new_preset(app: &mut App) {
    let name = new_preset_name(app.document());
    app.act(|editor| editor.add_parallax_preset(&name)).into_iter().for_each(|preset| open(app, preset));
}

pub fn tree_group() -> El {
    let add = tool("plus", "New parallax preset", "").click(new_preset);
    group("Parallax", Some(add), |app| {
        let row = |(at, name): (usize, &str)| {
            let delete = item("trash", "Delete", move |app| app.editor.delete_parallax_preset(at));
            let edit = move |app: &mut App| open(app, at);
            entry(
                button("parallax", name).click(edit),
                name,
                vec![item("pencil", "Edit…", edit), line(), delete],
            )
        };
        app.document().parallax.iter().map(|preset| preset.name.as_str()).enumerate().map(row).collect()
    })
    .shown(|app| !app.document().parallax.is_empty())
}

fn layers(app: &App) -> &[ParallaxLayer] {
    app.document().parallax.get(app.map.parallax_preview.preset).map_or(&[], |preset| &preset.layers)
}

fn layer(app: &App) -> ParallaxLayer {
    layers(app).get(app.map.parallax_preview.layer).cloned().unwrap_or_default()
}

fn change(app: &mut App, change: impl FnOnce(&mut ParallaxLayer)) -> Result<(), Refusal> {
    let mut changed = layer(app);
    change(&mut changed);
    app.editor.set_parallax_layer(app.map.parallax_preview.preset, app.map.parallax_preview.layer, changed)
}

fn open(app: &mut App, preset: usize) {
    app.map.parallax_preview =
        ParallaxPreview { preset, frame_rate: 60, started: browser::now(), ..ParallaxPreview::default() };
    dialog::open(app, move |_| {
        let settings = settings().shown(|app| app.map.parallax_preview.layer < layers(app).len());
        let body = preview().into_iter().chain([el("div.split").child(layer_list(preset)).child(settings)]);
        dialog::panel("Parallax preset", body.collect(), vec![dialog::problem(), dialog::done()])
            .class("large")
    });
}

fn preview() -> [El; 2] {
    let mut pages: HashMap<MapId, Pages> = HashMap::new();
    let screen = canvas("canvas.theatre", "Parallax preview", move |app, surface| {
        let (document, preview) = (app.document(), &app.map.parallax_preview);
        let Some(preset) = document.parallax.get(preview.preset) else { return };
        let zoom = f64::from(preview_zoom(document, preset, surface.size.height));
        let view = Size::new(
            (f64::from(surface.size.width) / zoom).ceil() as u32,
            (f64::from(surface.size.height) / zoom).ceil() as u32,
        );
        let interval = 1000.0 / preview.frame_rate as f64;
        let elapsed = ((browser::now() - preview.started) / interval).floor() * interval;
        for scrolled in
            scroll(document, preset, view, DIRECTIONS[preview.direction].0.map(|way| way * elapsed))
        {
            let Some(map) = document.maps.iter().find(|map| map.id == scrolled.map) else { continue };
            let pages = pages.entry(map.id).or_insert_with(|| Pages::new(3.0));
            for corner in scrolled.copies().take(1024) {
                let camera = Camera { zoom, x: f64::from(corner.x) * zoom, y: f64::from(corner.y) * zoom };
                pages.draw(app, surface, camera, map, &MapOptions::default(), Time::at(elapsed as u64));
            }
        }
        runtime::request_frame();
    });
    let node = screen.node.clone();
    let restart = |app: &mut App| app.map.parallax_preview.started = browser::now();
    let direction = choice(
        "The view moves",
        |_| DIRECTIONS.map(|(_, name)| name.to_owned()).into(),
        |app| app.map.parallax_preview.direction,
        move |app, direction| {
            app.map.parallax_preview.direction = direction;
            restart(app);
        },
    );
    let rate = Field::number("Frames a second", 1, 240).live().bind_number(
        |app| app.map.parallax_preview.frame_rate,
        |app, rate| app.map.parallax_preview.frame_rate = rate,
    );
    let controls = vec![
        direction.class("inline"),
        rate.class("inline"),
        spacer(),
        button("first", "Restart").click(restart),
        button("fit", "Full screen").click(move |_| drop(node.request_fullscreen())),
    ];
    [screen, row(controls).class("wrap").style("gap", "6px 14px")]
}

fn layer_list(preset: usize) -> El {
    let name = Field::text("Preset name").bind(
        move |app| app.document().parallax.get(preset).map(|preset| preset.name.clone()).unwrap_or_default(),
        move |app, name| app.editor.rename_parallax_preset(preset, name),
    );
    let add = button("plus", "Add a map").enabled(|app| !app.document().maps.is_empty()).menu(move |app| {
        let add = |id: MapId, name: &str| {
            item("map", name, move |app| {
                app.map.parallax_preview.layer =
                    app.act(|editor| editor.add_parallax_layer(preset, id)).unwrap_or(0)
            })
        };
        app.document().maps.iter().map(|map| add(map.id, &map.name)).collect()
    });
    let list = el("ul.layers").showing(
        |app| Vec::from_iter(layers(app).iter().map(|layer| layer.map.clone())),
        move |app, _| {
            let count = layers(app).len();
            let row = |(at, layer): (usize, &ParallaxLayer)| {
                let shift = move |app: &mut App, to: usize| {
                    app.map.parallax_preview.layer =
                        app.act(|editor| editor.move_parallax_layer(preset, at, to)).map_or(at, |()| to)
                };
                let missing = !app.document().maps.iter().any(|map| map.name == layer.map);
                let name = button(if missing { "warning" } else { "map" }, &layer.map)
                    .child(el("small").text(if missing { "missing" } else { "" }));
                el("li.item").children([
                    name.class("plain.name")
                        .current(move |app| app.map.parallax_preview.layer == at)
                        .click(move |app| app.map.parallax_preview.layer = at),
                    tool("up", &format!("Bring {} forward", layer.map), "")
                        .enabled(move |_| at + 1 < count)
                        .click(move |app| shift(app, at + 1)),
                    tool("down", &format!("Send {} back", layer.map), "")
                        .enabled(move |_| at > 0)
                        .click(move |app| shift(app, at.saturating_sub(1))),
                    tool("trash", &format!("Remove {}", layer.map), "").click(move |app| {
                        app.run(|app| app.editor.remove_parallax_layer(preset, at));
                        app.map.parallax_preview.layer = 0;
                    }),
                ])
            };
            layers(app).iter().enumerate().rev().map(row).collect()
        },
    );
    let empty =
        hint("A preset stacks maps that scroll at different speeds.").shown(|app| layers(app).is_empty());
    stack(vec![row(vec![name.class("grow"), add]).style("align-items", "end"), list, empty])
}

fn settings() -> El {
    let placement = choice_of(
        "Starts at",
        |_| PLACEMENTS.into(),
        |app| Some(layer(app).placement),
        |app, placement| change(app, |layer| layer.placement = placement),
    );
    let custom = |label: &str, value: fn(&mut ParallaxLayer) -> &mut i32| {
        let field = Field::number(label, -(1 << 24), 1 << 24)
            .input(|input| input.enabled(|app| layer(app).placement == Placement::Custom));
        field.bind_number(
            move |app| (*value(&mut layer(app))).into(),
            move |app, number| change(app, |layer| *value(layer) = number as i32),
        )
    };
    let flag = |label: &str, value: fn(&mut ParallaxLayer) -> &mut bool| {
        check(
            label,
            move |app| *value(&mut layer(app)),
            move |app, on| change(app, |layer| *value(layer) = on),
        )
    };
    let speed = Field::number("Speed (ms a pixel)", 0, 1_000_000).attr("step", "any").bind(
        |app| layer(app).speed.get().to_string(),
        |app, text| {
            let speed: f64 = text.parse().map_err(|_| "enter a number of milliseconds, such as 12.5")?;
            change(app, |layer| layer.speed = speed.into())
        },
    );
    let readings = el("p.quiet").text_of(|app| {
        let readings = SpeedReadings::of(&layer(app), app.map.parallax_preview.frame_rate as f64);
        let short = |value: f64| ((value * 10_000.0).round() / 10_000.0) as f32;
        format!(
            "{} pixels a ms · {} pixels a frame",
            short(readings.pixels_a_millisecond),
            short(readings.pixels_a_frame)
        )
    });
    stack(vec![
        el("div.trio").children([
            placement,
            custom("Custom x", |layer| &mut layer.custom.x),
            custom("Custom y", |layer| &mut layer.custom.y),
        ]),
        el("div.pair.checks").children([
            flag("Wrap across", |layer| &mut layer.wrap_x),
            flag("Wrap down", |layer| &mut layer.wrap_y),
            flag("Invert across", |layer| &mut layer.invert_x),
            flag("Invert down", |layer| &mut layer.invert_y),
        ]),
        pair(speed, readings).style("align-items", "end"),
    ])
}
