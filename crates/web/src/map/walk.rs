//! The walk test: its keys, its marker and its log.

use super::seed;
use super::view::Sprites;
use crate::app::App;
use crate::canvas::{Camera, Surface, Texture, stage};
use crate::shell::commands::Group;
use crate::ui::{El, button, choice, el, facts, key, runtime, scrolling};
use retile_editor::maps::{Direction, EntryKind, Walk};
use retile_model::{Bitmap, Map, Point, Rect, Size, VEHICLES};

const ARROWS: [&str; 4] = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"];

pub const KEYS: Group = Group {
    title: "Walk test",
    active: |app| app.map.walk.is_some() && !app.dialogs.any(),
    commands: &[
        ("Left", "Step left; two arrows go diagonally", |app| arrow(app, 0)),
        ("Up", "Step up", |app| arrow(app, 1)),
        ("Right", "Step right", |app| arrow(app, 2)),
        ("Down", "Step down", |app| arrow(app, 3)),
        ("Home", "Step up and left", |app| step(app, -1, -1)),
        ("PageUp", "Step up and right", |app| step(app, 1, -1)),
        ("End", "Step down and left", |app| step(app, -1, 1)),
        ("PageDown", "Step down and right", |app| step(app, 1, 1)),
        ("Escape or W", "End the walk", toggle),
    ],
};

pub fn toggle(app: &mut App) {
    let Some((id, tile)) = app.current_map().map(|map| (map.id, map.tile_size)) else { return };
    if app.map.walk.take().is_none() {
        app.map.tools.cancel(&mut app.editor);
        let seen = stage::camera(app).visible(app.stage.size(), tile);
        let near =
            app.map.hover.unwrap_or(seen.origin().offset(seen.width as i32 / 2, seen.height as i32 / 2));
        app.map.walk = app.act(|editor| Walk::new(editor.project(), id, near, seed()));
    }
}

/// An empty name releases them all.
pub fn release_key(app: &mut App, name: &str) {
    app.map
        .arrows
        .iter_mut()
        .zip(ARROWS)
        .for_each(|(down, arrow)| *down &= arrow != name && !name.is_empty());
}

fn arrow(app: &mut App, which: usize) {
    (app.map.arrows[which], app.map.arrows[(which + 2) % 4]) = (true, false);
    let [left, up, right, down] = app.map.arrows.map(i32::from);
    step(app, right - left, down - up);
}

fn step(app: &mut App, x: i32, y: i32) {
    app.clock.tick();
    let (Some(tile), Some(walk), Some(direction)) =
        (app.current_map().map(|map| map.tile_size), &mut app.map.walk, Direction::of(x, y))
    else {
        return;
    };
    walk.step(app.editor.project(), direction, app.clock.time().milliseconds);
    let at = walk.at;
    let (camera, ahead) = (stage::camera(app), at.offset(2 * x, 2 * y));
    let seen = camera.visible(app.stage.size(), tile);
    if !seen.contains(at)
        || (!seen.contains(ahead) && app.current_map().is_some_and(|map| map.size.rect().contains(ahead)))
    {
        let middle = |at: i32, side: u32| (f64::from(at) + 0.5) * f64::from(side);
        stage::set_camera(
            app,
            camera.centred_on((middle(at.x, tile.width), middle(at.y, tile.height)), app.stage.size()),
        );
    }
}

/// A little figure, with `#` for its outline, `o` skin, `h` hair, `c` coat and `e` eyes.
const FIGURE: [&str; 12] = [
    "   ######   ",
    "  #hhhhhh#  ",
    "  #hhhhhh#  ",
    "  #oooooo#  ",
    "  #oooooo#  ",
    "   #oooo#   ",
    "  #cccccc#  ",
    " #occcccco# ",
    "  #cccccc#  ",
    "   #cccc#   ",
    "   #h##h#   ",
    "   ##  ##   ",
];

fn figure(walk: &Walk) -> Bitmap {
    let facing = walk.facing.offset();
    let turned_away = facing.y < 0 || walk.on_ladder;
    Bitmap::from_fn(Size::square(12), |Point { x, y }| {
        let [red, green, blue] = match FIGURE[y as usize].as_bytes()[x as usize] {
            b' ' => return [0; 4],
            b'o' if y < 6 && turned_away => [122, 72, 44],
            b'o' if y == 4 && [4, 7].contains(&(x - facing.x)) => [36, 28, 44],
            b'o' => [250, 208, 164],
            b'h' => [122, 72, 44],
            b'c' => [226, 62, 84],
            _ => [36, 28, 44],
        };
        [red, green, blue, if walk.in_bush && y >= 8 { 90 } else { 255 }]
    })
}

pub fn draw(app: &App, surface: &Surface, camera: Camera, map: &Map, sprites: &mut Sprites) {
    let (Some(walk), project, time) = (&app.map.walk, app.project(), app.clock.time()) else { return };
    let started = walk.animating(project, time.milliseconds);
    started.iter().for_each(|&(at, sprite)| sprites.draw(app, surface, camera, map, at, sprite));
    if !started.is_empty() {
        runtime::request_frame();
    }
    let vehicles = walk.parked.into_iter().chain(walk.vehicle.map(|vehicle| (vehicle, walk.at)));
    vehicles.clone().for_each(|(_, at)| surface.fill(camera.cell_area(at, map.tile_size), "#3d8bffaa"));
    surface.draw(&Texture::of(&figure(walk)), camera.cell_area(walk.at, map.tile_size));
    walk.covering(project, walk.at, time)
        .into_iter()
        .for_each(|sprite| sprites.draw(app, surface, camera, map, walk.at, sprite));
    // The frame shows where the walker is even under a roof.
    surface.faded(0.6, || {
        surface.outline(camera.area(Rect::spanning(walk.at, walk.at), map.tile_size), "#ffe25c")
    });
    surface.font(10.0, "system-ui, sans-serif", "#fff");
    vehicles.for_each(|(vehicle, at)| {
        surface.write(VEHICLES[vehicle], camera.cell_area(at, map.tile_size).at(0.5, 1.0), 200.0)
    });
}

pub fn options() -> Vec<El> {
    let vehicle = choice(
        "Travelling",
        |_| ["On foot"].iter().chain(&VEHICLES).map(|name| (*name).to_owned()).collect(),
        |app| app.map.walk.as_ref().and_then(|walk| walk.vehicle).map_or(0, |vehicle| vehicle + 1),
        |app, position| {
            match (&mut app.map.walk, position.checked_sub(1)) {
                (Some(walk), Some(vehicle)) => walk.board(app.editor.project(), vehicle),
                (Some(walk), None) => _ = walk.park(app.editor.project()),
                (None, _) => {}
            }
            // Back to the map, or the arrows would go on choosing. Who came by Tab chooses with them.
            if app.focus_by_pointer {
                runtime::blur();
            }
        },
    );
    vec![vehicle.class("inline"), button("close", "End the walk").class("plain").click(toggle)]
}

pub fn panel() -> Vec<El> {
    let pad = Rect::new(-1, -1, 3, 3).points().zip(["↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"]).map(
        |(way, symbol)| match Direction::of(way.x, way.y) {
            Some(direction) => button("", symbol)
                .label(&format!("Step {}", direction.name()))
                .click(move |app| step(app, way.x, way.y)),
            None => el("span"),
        },
    );
    let readings = |app: &App| {
        let Some(walk) = &app.map.walk else { return Vec::new() };
        let rows = [
            ("At", format!("{}, {}", walk.at.x, walk.at.y)),
            ("Steps", walk.steps.to_string()),
            ("Damage", walk.damage.to_string()),
            ("Battles", walk.battles.to_string()),
            ("Battle counter", walk.battle_counter.to_string()),
        ];
        rows.map(|(name, value)| (name.to_owned(), value)).into()
    };
    let latest = |app: &App| {
        key(app
            .map
            .walk
            .as_ref()
            .map(|walk| (walk.log.len(), walk.steps, walk.log.last().map(|entry| &entry.text))))
    };
    let log = scrolling("ol.log", "Walk log").attr("aria-live", "polite").region(latest, |app| {
        let entries = app.map.walk.iter().flat_map(|walk| walk.log.iter().rev().take(50));
        entries
            .map(|entry| {
                el(match entry.kind {
                    EntryKind::Refused => "li.warning",
                    EntryKind::Damage | EntryKind::Battle => "li.error",
                    EntryKind::Note => "li.quiet",
                })
                .text(&entry.text)
            })
            .collect()
    });
    let state = el("div.grow").region(
        move |app| key(readings(app)),
        move |app| vec![facts(&readings(app)).style("grid-template-columns", "auto 1fr")],
    );
    vec![
        el("div.row").style("gap", "16px").child(el("div.anchors").children(pad.collect())).child(state),
        log,
    ]
}
