//! All maps on one canvas, joined by their doors.

use crate::app::App;
use crate::app::view::Tab;
use crate::app::world::State;
use crate::canvas::stage::{self, Motion, Scene};
use crate::canvas::thumbnails::ThumbnailCache;
use crate::canvas::{ACCENT, Camera, Surface};
use crate::ui::{El, button, el, hint, section, spacer};
use retile_formats::counted;
use retile_model::world::World;
use retile_model::{Map, Size};

/// No document has this id.
const CAMERA: u32 = u32::MAX;
/// The longest sides of the thumbnails. The first is kept for every map, and the others for those in view.
const SIDES: [u32; 4] = [96, 256, 768, 2048];

pub fn settle(app: &mut App) {
    app.shows_world &= app.project().maps.iter().any(|map| !map.hidden);
    if app.shows_world
        && app.world.world.as_ref().is_none_or(|(revision, _)| *revision != app.revisions.project)
    {
        let maps: Vec<&Map> =
            app.project().maps.iter().filter(|map| !map.hidden).map(AsRef::as_ref).collect();
        app.world =
            State { world: Some((app.revisions.project, World::of(app.document(), &maps))), hover: None };
    }
}

fn world(app: &App) -> Option<&World> {
    app.world.world.as_ref().map(|(_, world)| world)
}

fn hovered(app: &App) -> Option<&Map> {
    app.project().map(world(app)?.places.get(app.world.hover?)?.map)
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

fn draw_doors(surface: &Surface, camera: Camera, world: &World, of: Option<usize>, colour: &str) {
    surface.context.begin_path();
    for door in world.doors.iter().filter(|door| of.is_none_or(|place| door.maps.contains(&place))) {
        surface
            .trace(&mut door.ends.into_iter().map(|end| camera.screen((end.x.into(), end.y.into()))), false);
    }
    surface.stroke_path(colour, if of.is_some() { 2.0 } else { 1.0 });
}

fn draw(app: &App, surface: &Surface, camera: Camera, cache: &mut ThumbnailCache) {
    let (Some(world), pixel) = (world(app), Size::square(1)) else { return };
    let (seen, maps) =
        (camera.visible(surface.size, pixel), app.project().maps.iter().filter(|map| !map.hidden));
    let visible: Vec<_> = world
        .places
        .iter()
        .zip(maps)
        .filter(|(place, _)| place.area.intersection(seen).is_some())
        .map(|(place, map)| (camera.area(place.area, pixel), map))
        .collect();
    // Every map gets a small picture before any gets a sharp one.
    let all_have_one = visible.iter().filter(|(_, map)| !cache.refresh(app, map, SIDES[0])).count() == 0;
    for (area, map) in &visible {
        let wanted = SIDES
            .into_iter()
            .find(|side| f64::from(*side) * 1.3 >= area.width.max(area.height))
            .unwrap_or(SIDES[3]);
        let is_sharp = all_have_one && cache.refresh(app, map, wanted);
        surface.fill(*area, "#8883");
        let best = SIDES
            .into_iter()
            .rev()
            .filter(|side| !is_sharp || *side == wanted)
            .find_map(|side| cache.get(map.id, side));
        best.into_iter().for_each(|texture| surface.draw(texture, *area));
    }
    cache.retain(|id, side| {
        side <= SIDES[1]
            || visible
                .iter()
                .any(|(area, map)| map.id == id && area.width.max(area.height) * 4.0 > side.into())
    });
    draw_doors(surface, camera, world, None, "#f0b42999");
    surface.font(11.0, "system-ui, sans-serif", "#fff");
    for (area, map) in visible.iter().filter(|(area, _)| area.width > 72.0 * surface.ratio) {
        surface.write(&map.name, (area.at(0.5, 0.0).0, area.y + 10.0 * surface.ratio), area.width - 6.0);
    }
    if let Some(place) = app.world.hover.and_then(|hover| world.places.get(hover)) {
        draw_doors(surface, camera, world, app.world.hover, ACCENT);
        surface.outline(camera.area(place.area, pixel), ACCENT);
    }
}

pub fn document() -> Vec<El> {
    let content = |app: &App| world(app).map(|world| world.size).unwrap_or_default();
    let cursor = |app: &App| if app.world.hover.is_some() { "pointer" } else { "default" };
    let (scene, mut cache) = (
        Scene {
            label: "World canvas",
            camera: CAMERA,
            content,
            fit_limit: 1.0,
            pointer,
            pans: |_, _| true,
            cursor,
        },
        ThumbnailCache::default(),
    );
    let bar = vec![
        button("left", "Done").click(|app| app.shows_world = false),
        el("b.readout").text("World"),
        spacer(),
        stage::zoom_controls(),
    ];
    vec![
        el("div.toolbar").attr("role", "toolbar").label("World").children(bar),
        stage::stage(scene, move |app, surface, camera| draw(app, surface, camera, &mut cache)),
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
            .unwrap_or_default()
    };
    vec![section(
        "World",
        vec![
            el("p").text_of(counts),
            hint(
                "Maps that meet at their edges lie side by side. “Download PNG” saves this picture, and an export to Tiled has it as a .world file.",
            ),
        ],
    )]
}
