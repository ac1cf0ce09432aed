//! The map on the stage and in the minimap, and the pointer on both.

use super::pages::{Overview, Pages};
use super::{overlays, selection, walk};
use crate::app::App;
use crate::canvas::stage::{self, Motion, Scene};
use crate::canvas::{ACCENT, Area, Camera, Surface, Texture, canvas};
use crate::ui::{El, menu};
use retile_editor::maps::{Button, Outcome, Pointer, Tool};
use retile_formats::counted;
use retile_model::{Drawing, Map, MapId, Point, Size};
use retile_render::{MapOptions, Sprite};
use rustc_hash::FxHashMap;
use wasm_bindgen::JsCast;
use web_sys::PointerEvent;

/// Single tiles drawn over the map: the brush's ghost, and what covers the walker.
#[derive(Default)]
pub struct Sprites {
    stamp: u32,
    textures: FxHashMap<Sprite, Texture>,
}

impl Sprites {
    pub fn draw(
        &mut self,
        app: &App,
        surface: &Surface,
        camera: Camera,
        map: &Map,
        at: Point,
        sprite: Sprite,
    ) {
        if std::mem::replace(&mut self.stamp, app.revisions.tiles) != app.revisions.tiles
            || self.textures.len() > 4096
        {
            self.textures.clear();
        }
        let texture = self.textures.entry(sprite).or_insert_with(|| Texture::of(&sprite.draw(app.project())));
        let cell = camera.cell_area(at, map.tile_size);
        let share = |own: u32, cell: u32| f64::from(own) / f64::from(cell);
        let width = cell.width * share(texture.size().width, map.tile_size.width);
        let height = cell.height * share(texture.size().height, map.tile_size.height);
        let area = match map.drawing {
            Drawing::Stretched | Drawing::Maker => cell,
            Drawing::TopLeft => Area { width, height, ..cell },
            Drawing::BottomLeft => Area { y: cell.y + cell.height - height, width, height, ..cell },
        };
        surface.draw(texture, area);
    }
}

pub fn view(id: MapId) -> El {
    let scene = Scene {
        label: "Map canvas",
        camera: id.get(),
        content: |app| app.current_map().map(|map| map.pixel_size()).unwrap_or_default(),
        fit_limit: 4.0,
        pointer,
        pans: |app, _| app.map.looking || app.map.walk.is_some(),
        cursor: |app| match app.map.tools.tool {
            _ if app.map.looking || app.map.walk.is_some() => "default",
            Tool::Zoom => "zoom-in",
            Tool::Select
                if app
                    .map
                    .tools
                    .selection()
                    .zip(app.map.hover)
                    .is_some_and(|(area, at)| area.contains(at)) =>
            {
                "move"
            }
            _ => "crosshair",
        },
    };
    let (mut pages, mut sprites) = (Pages::new(6.0), Sprites::default());
    let mut distant_marks = overlays::DistantMarks::default();
    stage::stage(scene, move |app, surface, camera| {
        let Some(map) = app.current_map() else { return };
        surface.checker(camera.area(map.size.rect(), map.tile_size));
        let dims = app.map.dim > 0 && app.map.walk.is_none();
        let others = map.layers.iter().filter(|layer| dims && Some(layer.id) != app.view.layer);
        let dimmed =
            others.map(|layer| (layer.id, (255 - u32::from(app.map.dim) * 255 / 100) as u8)).collect();
        app.clock.wake_at(pages.draw(
            app,
            surface,
            camera,
            map,
            &MapOptions { dimmed, ..MapOptions::default() },
            app.clock.time(),
        ));
        overlays::draw(app, surface, camera, map, &mut distant_marks);
        walk::draw(app, surface, camera, map, &mut sprites);
        draw_tool(app, surface, camera, map, &mut sprites);
    })
}

fn draw_tool(app: &App, surface: &Surface, camera: Camera, map: &Map, sprites: &mut Sprites) {
    let (state, tile) = (&app.map, map.tile_size);
    if state.looking || state.walk.is_some() {
        state.inspected().into_iter().for_each(|at| surface.outline(camera.cell_area(at, tile), "#fff"));
    } else {
        let visible = camera.visible(surface.size, tile);
        let mut ghost = state.tools.ghost(app.project());
        ghost.retain(|(at, _)| visible.contains(*at));
        ghost.truncate(4096);
        surface.faded(0.7, || {
            for (at, cell) in &ghost {
                let sprite = cell.tile.map(|id| Sprite {
                    shape: cell.shape,
                    orientation: cell.orientation,
                    ..Sprite::of(id)
                });
                sprite.into_iter().for_each(|sprite| sprites.draw(app, surface, camera, map, *at, sprite));
            }
        });
        overlays::zones(app, surface, camera, tile, &ghost);
        overlays::codes(app, surface, camera, tile, &ghost);
        state
            .tools
            .cursor(app.project())
            .into_iter()
            .for_each(|cells| surface.outline(camera.area(cells, tile), "#fff"));
    }
    if let Some(cells) = state.tools.selection() {
        surface.fill(camera.area(cells, tile), "#3ee6b426");
        surface.outline(camera.area(cells, tile), ACCENT);
    }
}

fn pointer(app: &mut App, event: stage::Pointer) {
    let Some((size, tile)) = app.current_map().map(|map| (map.size, map.tile_size)) else { return };
    let button = if event.right { Button::Right } else { Button::Left };
    let place = Pointer::at(event.at.0 / f64::from(tile.width), event.at.1 / f64::from(tile.height));
    let pointer = Pointer { button, shift: event.shift, control: event.control, alt: event.alt, ..place };
    let inside = Some(pointer.cell).filter(|at| size.rect().contains(*at) && event.motion != Motion::Leave);
    app.map.hover = inside;
    if matches!(event.motion, Motion::Press | Motion::Tap) {
        app.map.pinned = inside;
    }
    if let Some(walk) = &mut app.map.walk {
        return inside
            .filter(|_| event.motion == Motion::Tap)
            .into_iter()
            .for_each(|at| walk.place(app.editor.project(), at));
    }
    let (tools, editor) = (&mut app.map.tools, &mut app.editor);
    let outcome = match event.motion {
        // With no tool in hand, only the right button gets here, and it may pick.
        Motion::Press
            if app.map.looking && (app.settings.right_button != 0 || !tools.tool.paints_tiles()) =>
        {
            return;
        }
        Motion::Press => tools.press(editor, pointer),
        Motion::Drag | Motion::Hover => tools.drag(editor, pointer).map(|()| Outcome::Nothing),
        Motion::Release => tools.release(editor, pointer),
        Motion::Cancel => {
            tools.cancel(editor);
            return;
        }
        Motion::Leave => return tools.hover(None),
        Motion::Tap | Motion::DoubleClick => return,
    };
    match outcome {
        Err(refusal) => app.say(&refusal.0),
        Ok(Outcome::Picked(picked)) => {
            app.map.looking = false;
            let set = picked.and_then(|id| app.project().tilesets.locate(id)).map(|(set, _)| set.id);
            app.tileset.picker_set = set.or(app.tileset.picker_set);
        }
        Ok(outcome @ (Outcome::ZoomIn(_) | Outcome::ZoomOut(_))) => {
            let camera = stage::camera(app).stepped(matches!(outcome, Outcome::ZoomIn(_)), (0.0, 0.0));
            stage::set_camera(app, camera.centred_on(event.at, app.stage.size()));
        }
        Ok(Outcome::SelectionMenu) => menu::open(app, event.client, selection::menu(app)),
        Ok(Outcome::Replaced(count)) => app.say(&format!("Replaced {}.", counted(count, "cell"))),
        Ok(Outcome::Nothing) if event.motion == Motion::Release => selection::warn_of_cells_off_the_map(app),
        Ok(Outcome::Nothing) => {}
    }
}

/// Shows the whole map with the view's frame on it; pressing moves the view.
pub fn minimap() -> El {
    let fitted = |map: &Map, size: Size| Camera::fitted(map.pixel_size(), size, 4.0, 1.0);
    let mut overview = Overview::new(2.0);
    let mut minimap = canvas("canvas.minimap", "Minimap", move |app, surface| {
        let Some(map) = app.current_map() else { return };
        let (camera, pixel) = (fitted(map, surface.size), Size::square(1));
        surface.fill(camera.area(map.size.rect(), map.tile_size), "#8883");
        overview.draw(app, surface, camera, map);
        let seen = stage::camera(app).visible(app.stage.size(), pixel).intersection(map.pixel_size().rect());
        seen.into_iter().for_each(|seen| surface.outline(camera.area(seen, pixel), ACCENT));
    });
    for name in ["pointerdown", "pointermove"] {
        let node = minimap.node.clone();
        minimap = minimap.on(name, move |app, event| {
            let event: &PointerEvent = event.unchecked_ref();
            if name == "pointerdown" {
                let _ = node.set_pointer_capture(event.pointer_id());
            }
            if let Some(map) = app.current_map().filter(|_| node.has_pointer_capture(event.pointer_id())) {
                let spot = fitted(map, Surface::measure(&node)).content(Surface::spot(&node, event));
                stage::set_camera(app, stage::camera(app).centred_on(spot, app.stage.size()));
            }
        });
    }
    minimap
}
