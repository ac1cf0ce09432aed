//! All maps on one canvas, joined by their doors.

use crate::app::App;
use crate::app::view::Tab;
use crate::app::world::State;
use crate::browser::now;
use crate::canvas::stage::{self, Motion, Scene};
use crate::canvas::thumbnails::ThumbnailCache;
use crate::canvas::{ACCENT, Area, Camera, Surface, Texture};
use crate::io::pacing::later;
use crate::map::Pages;
use crate::ui::runtime::request_frame;
use crate::ui::{El, button, el, hint, section, spacer, toolbar};
use retile_formats::counted;
use retile_model::world::World;
use retile_model::{Map, MapId, Size};
use retile_render::{MapOptions, Time};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A camera id that no map or tileset has.
const CAMERA: u32 = u32::MAX;
/// The sizes that thumbnails come in. A map that is larger on screen is drawn as in its own view.
const ROOMS: [Size; 2] = [Size::square(96), Size::square(256)];
/// How far a thumbnail may be enlarged.
const STRETCH: f64 = 1.3;
/// The milliseconds of a frame that may go to drawing the larger maps.
const BUDGET: f64 = 4.0;

/// The colours of open doors and of guarded ones.
const DOORS: [&str; 2] = ["#f0b42999", "#c678f0bb"];

struct Pictures {
    thumbnails: ThumbnailCache<Texture>,
    /// The drawn pages of the maps that are too large on screen for a thumbnail.
    pages: FxHashMap<MapId, Pages>,
}

pub fn settle(app: &mut App) {
    app.shows_world &= app.document().maps.iter().any(|map| !map.hidden);
    let is_stale = app.world.revision != Some(app.revisions.project);
    if is_stale && !app.shows_world {
        app.world = State::default();
    } else if is_stale {
        app.world.revision = Some(app.revisions.project);
        let document = app.document().clone();
        app.world.next = later(async move {
            let maps: Vec<&Map> = document.maps.iter().filter(|map| !map.hidden).map(AsRef::as_ref).collect();
            World::of(&document, &maps).await
        });
    }
    if let Some(next) = app.world.next.get().cloned() {
        app.world = State { world: Some(next), revision: app.world.revision, ..State::default() };
    }
}

fn world(app: &App) -> Option<&World> {
    app.world.world.as_ref()
}

fn hovered(app: &App) -> Option<&Map> {
    app.document().map(world(app)?.places.get(app.world.hover?)?.map)
}

pub fn status(app: &App) -> String {
    hovered(app).map_or("Drag to pan, and click a map to open it.".to_owned(), |map| {
        format!("{} · {} cells · Click to open it.", map.name, map.size)
    })
}

fn pointer(app: &mut App, event: stage::Pointer) {
    app.world.hover = world(app)
        .and_then(|world| world.place_at(Camera::cell_at(event.at, Size::square(1))))
        .filter(|_| event.motion != Motion::Leave);
    if let Some(id) = hovered(app).map(|map| map.id).filter(|_| event.motion == Motion::Tap) {
        app.show(Tab::Map(id));
    }
}

/// Draws all doors or, brighter, those of one place.
fn draw_doors(surface: &Surface, camera: Camera, world: &World, of: Option<usize>) {
    let trace = |guarded: bool| {
        surface.context.begin_path();
        let doors = world.doors.iter().filter(|door| of.is_none_or(|place| door.maps.contains(&place)));
        for door in doors.filter(|door| door.is_guarded == guarded) {
            let mut ends = door.ends.into_iter().map(|end| camera.screen((end.x.into(), end.y.into())));
            surface.trace(&mut ends, false);
        }
    };
    let ([open, guarded], width) = if of.is_some() { ([ACCENT; 2], 2.0) } else { (DOORS, 1.0) };
    trace(true);
    surface.dash_path(guarded, width);
    trace(false);
    surface.stroke_path(open, width);
}

fn draw_maps(app: &App, surface: &Surface, zoom: f64, maps: &[(Area, &Arc<Map>)], pictures: &mut Pictures) {
    let (thumbnails, mut earlier) = (&mut pictures.thumbnails, std::mem::take(&mut pictures.pages));
    // Every map gets a small picture before any gets a sharp one.
    let all_have_one = maps.iter().filter(|(_, map)| !thumbnails.refresh(app, map, ROOMS[0])).count() == 0;
    let deadline = now() + BUDGET;
    for &(area, map) in maps {
        let wanted =
            ROOMS.into_iter().find(|&room| f64::from(room.width) * STRETCH >= area.width.max(area.height));
        let pages = (all_have_one && wanted.is_none())
            .then(|| earlier.remove(&map.id).unwrap_or_else(|| Pages::new(BUDGET)));
        surface.fill(area, "#8883");
        if !pages.as_ref().is_some_and(Pages::is_complete) {
            let sharp = wanted.filter(|&room| all_have_one && thumbnails.refresh(app, map, room));
            let best = sharp
                .into_iter()
                .chain(ROOMS.into_iter().rev())
                .find_map(|room| thumbnails.get(map.id, room));
            best.into_iter().for_each(|texture| surface.draw(texture, area));
        }
        if let Some(mut pages) = pages {
            let (camera, was_complete) = (Camera { zoom, x: area.x, y: area.y }, pages.is_complete());
            pages.budget = deadline - now();
            pages.draw(app, surface, camera, map, &MapOptions::default().in_game(true), Time::default());
            // The thumbnail would show through a map's holes.
            if pages.is_complete() != was_complete {
                request_frame();
            }
            pictures.pages.insert(map.id, pages);
        }
    }
}

fn draw(app: &App, surface: &Surface, camera: Camera, pictures: &mut Pictures) {
    let (Some(world), pixel) = (world(app), Size::square(1)) else { return };
    let seen = camera.visible(surface.size, pixel);
    let maps: FxHashMap<_, _> = app.document().maps.iter().map(|map| (map.id, map)).collect();
    let places = world.places.iter().filter(|place| place.area.intersection(seen).is_some());
    let visible: Vec<_> =
        places.filter_map(|place| Some((camera.area(place.area, pixel), *maps.get(&place.map)?))).collect();
    draw_maps(app, surface, camera.zoom, &visible, pictures);
    draw_doors(surface, camera, world, None);
    surface.font(11.0, "system-ui, sans-serif", "#fff");
    for (area, map) in visible.iter().filter(|(area, _)| area.width > 72.0 * surface.ratio) {
        surface.write(&map.name, (area.at(0.5, 0.0).0, area.y + 10.0 * surface.ratio), area.width - 6.0);
    }
    if let Some(place) = app.world.hover.and_then(|hover| world.places.get(hover)) {
        draw_doors(surface, camera, world, app.world.hover);
        surface.outline(camera.area(place.area, pixel), ACCENT);
    }
}

pub fn document() -> Vec<El> {
    let content = |app: &App| world(app).map(|world| world.size).unwrap_or_default();
    let cursor = |app: &App| if app.world.hover.is_some() { "pointer" } else { "default" };
    let (scene, mut pictures) = (
        Scene {
            label: "World canvas",
            camera: CAMERA,
            content,
            fit_limit: 1.0,
            pointer,
            pans: |_, _| true,
            cursor,
        },
        Pictures { thumbnails: ThumbnailCache::new(Texture::of), pages: FxHashMap::default() },
    );
    let bar = vec![
        button("left", "Done").click(|app| app.shows_world = false),
        el("b.readout").text("World"),
        spacer(),
        stage::zoom_controls(),
    ];
    vec![
        toolbar("World").children(bar),
        stage::stage(scene, move |app, surface, camera| draw(app, surface, camera, &mut pictures)),
    ]
}

pub fn inspector() -> Vec<El> {
    let counts = |app: &App| {
        world(app)
            .map(|world| {
                format!(
                    "{}, joined by {}.",
                    counted(world.places.len(), "map"),
                    counted(world.doors.len(), "door")
                )
            })
            .unwrap_or_else(|| "Laying out…".to_owned())
    };
    vec![section(
        "World",
        vec![
            el("p").text_of(counts).flag("aria-busy", |app| world(app).is_none()),
            hint("A dashed door is guarded: by a condition, a choice or a scene.")
                .shown(|app| world(app).is_some_and(|world| world.doors.iter().any(|door| door.is_guarded))),
            hint(
                "Maps that meet at their edges lie side by side. “Download PNG” saves this picture, and an export to Tiled has it as a .world file.",
            ),
        ],
    )]
}
