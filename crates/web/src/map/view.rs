//! The map on the stage and in the minimap, and the pointer on both.

use super::pages::Pages;
use super::space::{self, Space};
use super::sprites::Sprites;
use super::{object_overlay, object_tools, overlays, play, references, selection};
use crate::app::App;
use crate::canvas::stage::{self, Motion, Scene};
use crate::canvas::{ACCENT, Camera, Surface, canvas};
use crate::io::work;
use crate::ui::{El, menu};
use retile_editor::Refusal;
use retile_editor::maps::{Act, Bounds, Button, ObjectTool, Outcome, Pointer, Tool};
use retile_formats::counted;
use retile_model::{Map, MapId, Point, Rect, Size};
use retile_render::{MapOptions, Sprite, Time};
use wasm_bindgen::JsCast;
use web_sys::PointerEvent;

/// The milliseconds of each frame that may go to drawing the map's pages.
const BUDGET_MS: f64 = 6.0;
/// The most tiles of the brush that are shown at the pointer.
const MOST_GHOSTS: u64 = 1600;

pub fn view(id: MapId) -> El {
    let scene = Scene {
        label: "Map canvas",
        camera: id.get(),
        content: |app| app.map.bounds.size(),
        fit_limit: 4.0,
        pointer,
        pans: |app, _| {
            app.story.aim.is_some() || app.map.picking.is_some() || app.map.looking || app.map.play.is_some()
        },
        cursor: |app| match app.map.tools.tool {
            _ if app.story.aim.is_some() || app.map.picking.is_some() => "crosshair",
            _ if app.map.play.is_some() => "default",
            _ if app.map.looking && app.map.objects.hovered().is_some() => "pointer",
            _ if app.map.looking || app.map.object_tool() == Some(ObjectTool::Select) => "default",
            _ if app.map.on_objects => "crosshair",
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
    let (mut pages, mut sprites) = (Pages::new(BUDGET_MS), Sprites::default());
    let (mut kept_marks, mut people) = (overlays::KeptMarks::default(), play::People::default());
    stage::stage(scene, move |app, surface, camera| {
        let Some(map) = app.current_map() else { return };
        let is_game = play::shows_story(app);
        if !is_game {
            surface.checker(camera.area(app.map.bounds.size().rect(), Size::square(1)));
        }
        let camera = space::from_picture(camera, app.map.bounds);
        let space = Space { surface, camera, lattice: space::lattice(app, map) };
        let dims = app.map.dim > 0 && app.map.play.is_none();
        let others = map.tile_layers().filter(|layer| dims && Some(layer.id) != app.view.layer);
        let dimmed =
            others.map(|layer| (layer.id, (255 - u32::from(app.map.dim) * 255 / 100) as u8)).collect();
        let options = MapOptions {
            dimmed,
            in_game: app.settings.in_game || is_game,
            no_events: is_game,
            ..MapOptions::default()
        };
        app.clock.wake_at(pages.draw(app, surface, camera, map, &options, app.clock.time()));
        if is_game {
            return play::draw(app, space, map, &mut sprites, &mut people);
        }
        overlays::draw(app, space, map, &mut kept_marks);
        play::draw(app, space, map, &mut sprites, &mut people);
        draw_tool(app, space, map, &mut sprites);
        object_overlay::draw(app, space, map);
        references::draw(app, space);
    })
    .flag("data-dark", play::shows_story)
    .children([minimap(), play::touch_pad(), play::message_box(), references::banner()])
}

fn draw_tool(app: &App, space: Space, map: &Map, sprites: &mut Sprites) {
    let state = &app.map;
    if app.story.aim.is_some() || state.looking || state.play.is_some() {
        state.inspected().into_iter().for_each(|at| space.outline_cells(Rect::spanning(at, at), "#fff"));
    } else if !state.on_objects {
        let visible = space.lattice.cells_in(space::seen(app));
        let ghost =
            visible.map(|cells| state.tools.ghost(app.document(), cells, MOST_GHOSTS)).unwrap_or_default();
        space.surface.faded(0.7, || {
            for (at, cell) in &ghost {
                let sprite = cell.tile.map(|id| Sprite {
                    shape: cell.shape,
                    orientation: cell.orientation,
                    ..Sprite::of(id)
                });
                sprite.into_iter().for_each(|sprite| sprites.draw(app, space, map, *at, sprite));
            }
        });
        overlays::zones(app, space, &ghost);
        overlays::codes(app, space, &ghost);
        state.tools.cursor(app.document()).into_iter().for_each(|cells| space.outline_cells(cells, "#fff"));
    }
    if let Some(cells) = state.tools.selection() {
        if space.lattice.is_orthogonal() {
            space.surface.fill(
                space.area(Bounds {
                    min: space.lattice.cell_box(cells.origin()).min,
                    max: space.lattice.cell_box(Point::new(cells.right(), cells.bottom())).min,
                }),
                "#3ee6b426",
            );
        }
        space.trace_lines(state.tools.selection_border(app.document(), space.lattice));
        space.surface.outline_path(ACCENT);
    }
}

fn pointer(app: &mut App, event: stage::Pointer) {
    app.after_work(matches!(event.motion, Motion::Drag | Motion::Hover), move |app| point(app, event));
}

fn point(app: &mut App, event: stage::Pointer) {
    let Some((size, lattice)) = app.current_map().map(|map| (map.size, space::lattice(app, map))) else {
        return;
    };
    let button = if event.right { Button::Right } else { Button::Left };
    let at = space::position(app, event.at);
    let pointer = Pointer {
        cell: lattice.cell_at(at),
        quarter: lattice.quarter_at(at),
        button,
        shift: event.shift,
        control: event.control,
        alt: event.alt,
    };
    let inside = Some(pointer.cell).filter(|at| size.rect().contains(*at) && event.motion != Motion::Leave);
    app.map.hover = inside;
    if app.map.picking.is_some() {
        return references::pointer(app, event);
    }
    if app.story.aim.is_some() {
        let cell = inside.filter(|_| event.motion == Motion::Tap);
        return cell.into_iter().for_each(|cell| crate::story::finish_aiming(app, cell));
    }
    if matches!(event.motion, Motion::Press | Motion::Tap) {
        app.map.pinned = inside;
    }
    if app.map.play.is_some() {
        // A cell that was walked to is not marked, or the next game would start there.
        app.map.pinned = None;
        if event.motion == Motion::Tap {
            play::tap(app, inside, event.shift);
        }
        return;
    }
    if app.map.looking || app.map.on_objects {
        object_tools::pointer(app, event);
        if app.map.on_objects || app.map.objects.hovered().is_some() {
            return;
        }
    }
    let (tools, editor) = (&mut app.map.tools, &mut app.editor);
    let act = match event.motion {
        // With no tool in hand, only the right button gets here, and it may pick.
        Motion::Press
            if app.map.looking && (app.settings.right_button != 0 || !tools.tool.paints_tiles()) =>
        {
            return;
        }
        Motion::Press => Act::Press(pointer),
        Motion::Drag | Motion::Hover if !tools.is_busy() => return tools.hover(Some(pointer.cell)),
        Motion::Drag | Motion::Hover => Act::Drag(pointer),
        Motion::Release => Act::Release(pointer),
        Motion::Cancel => {
            tools.cancel(editor);
            return;
        }
        Motion::Leave => return tools.hover(None),
        Motion::Tap | Motion::DoubleClick => return,
    };
    let title = match tools.tool {
        Tool::Fill => "Filling",
        Tool::Select => "Moving",
        Tool::Rotate => "Turning",
        Tool::Replace => "Replacing",
        _ => "Painting",
    };
    work::edit(
        app,
        title,
        async move |tools, editor| tools.perform(editor, act).await,
        move |app, outcome| answer(app, event, outcome),
    );
}

fn answer(app: &mut App, event: stage::Pointer, outcome: Result<Outcome, Refusal>) {
    match outcome {
        Err(refusal) => app.say(&refusal.0),
        Ok(Outcome::Picked(picked)) => {
            app.map.looking = false;
            let set = picked.and_then(|id| app.document().tilesets.locate(id)).map(|(set, _)| set.id);
            app.tileset.picker_set = set.or(app.tileset.picker_set);
        }
        Ok(outcome @ (Outcome::ZoomIn | Outcome::ZoomOut)) => {
            let camera = stage::camera(app).stepped(outcome == Outcome::ZoomIn, (0.0, 0.0));
            stage::set_camera(app, camera.centred_on(event.at, app.stage.size()));
        }
        Ok(Outcome::SelectionMenu) => menu::open(app, event.client, selection::menu(app)),
        Ok(Outcome::Replaced(count)) => app.say(&format!("Replaced {}.", counted(count, "cell"))),
        Ok(Outcome::Nothing) if event.motion == Motion::Release => selection::warn_of_cells_off_the_map(app),
        Ok(Outcome::Nothing) => {}
    }
}

/// The whole map with the view's frame on it, while the view shows only a part. Pressing moves the view.
fn minimap() -> El {
    let fitted = |app: &App, size: Size| Camera::fitted(app.map.bounds.size(), size, 2.0, 1.0);
    let mut pages = Pages::aside(2.0);
    let mut minimap = canvas("canvas.minimap", "Minimap", move |app, surface| {
        let Some(map) = app.current_map() else { return };
        let (camera, pixel) = (fitted(app, surface.size), Size::square(1));
        let options = MapOptions::default().in_game(app.settings.in_game);
        pages.draw(app, surface, space::from_picture(camera, app.map.bounds), map, &options, Time::default());
        let seen =
            stage::camera(app).visible(app.stage.size(), pixel).intersection(app.map.bounds.size().rect());
        seen.into_iter().for_each(|seen| surface.outline(camera.area(seen, pixel), ACCENT));
    });
    for name in ["pointerdown", "pointermove"] {
        let node = minimap.node.clone();
        minimap = minimap.on(name, move |app, event| {
            let event: &PointerEvent = event.unchecked_ref();
            if name == "pointerdown" {
                let _ = node.set_pointer_capture(event.pointer_id());
            }
            if node.has_pointer_capture(event.pointer_id()) {
                let spot = fitted(app, Surface::measure(&node)).content(Surface::spot(&node, event));
                stage::set_camera(app, stage::camera(app).centred_on(spot, app.stage.size()));
            }
        });
    }
    let is_larger = |app: &App| {
        let (whole, view) = (stage::camera(app).area(app.map.bounds, Size::square(1)), app.stage.size());
        (whole.width > view.width.into() || whole.height > view.height.into()) && !play::shows_story(app)
    };
    minimap.shown(is_larger).style_of("aspect-ratio", |app| {
        (f64::from(app.map.bounds.width) / f64::from(app.map.bounds.height.max(1)))
            .clamp(0.8, 3.0)
            .to_string()
    })
}
