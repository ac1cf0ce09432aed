//! The canvas in the middle of the window: panning and zooming by mouse, keys and touch. What it shows,
//! and what a press does there, is up to its [`Scene`].

use super::{Camera, Spot, Surface, canvas};
use crate::app::App;
use crate::app::stage::Framing;
use crate::browser::window;
use crate::ui::{El, Phase, button, el, runtime, tool};
use retile_editor::view::{Gesture, Press};
use retile_model::Size;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, PointerEvent, WheelEvent};

pub use retile_editor::view::Motion;

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub motion: Motion,
    /// The pointer's place in the content's pixels.
    pub at: Spot,
    /// The pointer's place in the window's CSS pixels.
    pub client: Spot,
    pub right: bool,
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
}

#[derive(Clone, Copy)]
pub struct Scene {
    pub label: &'static str,
    /// The id under which the scene's camera is remembered.
    pub camera: u32,
    pub content: fn(&App) -> Size,
    /// The greatest zoom that fitting takes, in CSS pixels.
    pub fit_limit: f64,
    pub pointer: fn(&mut App, Pointer),
    /// Whether a plain drag pans, given whether it is a finger's.
    pub pans: fn(&App, bool) -> bool,
    pub cursor: fn(&App) -> &'static str,
}

pub fn camera(app: &App) -> Camera {
    let Some(scene) = app.stage.scene.get() else { return Camera::default() };
    camera_of(app, scene.camera, (scene.content)(app))
}

/// The camera that a scene of the same kind as the present one has, or would have if it were on the stage.
pub fn camera_of(app: &App, id: u32, content: Size) -> Camera {
    let fit_limit = app.stage.scene.get().map_or(1.0, |scene| scene.fit_limit);
    let (size, ratio) = (app.stage.size(), window().device_pixel_ratio());
    match app.view.cameras.iter().find(|(other, _)| *other == id) {
        Some((_, camera)) => camera.kept_near(content, size),
        None => {
            let least = app.stage.least_zoom.filter(|(other, _)| *other == id).map_or(0.0, |(_, zoom)| zoom);
            Camera::fitted_at_least(content, size, 12.0 * ratio, (least, fit_limit * ratio))
        }
    }
}

pub fn set_camera(app: &mut App, camera: Camera) {
    fit(app);
    app.view.cameras.extend(app.stage.scene.get().map(|scene| (scene.camera, camera)));
}

/// Has a scene that is not on the stage yet start with a spot in the middle, at a zoom of at least 100%.
pub fn prepare_camera(app: &mut App, id: u32, middle: Spot, zoom: f64) {
    let zoom = zoom.max(window().device_pixel_ratio());
    app.view.cameras.retain(|(other, _)| *other != id);
    app.view.cameras.push((id, Camera { zoom, x: 0.0, y: 0.0 }.centred_on(middle, app.stage.size())));
}

pub fn fit(app: &mut App) {
    let id = app.stage.scene.get().map(|scene| scene.camera);
    app.view.cameras.retain(|(other, _)| Some(*other) != id);
}

/// Shows all of the scene, also where that is smaller than it opens.
pub fn show_whole(app: &mut App) {
    fit(app);
    let (opening, least) = (camera(app), app.stage.least_zoom.take());
    let whole = camera(app);
    app.stage.least_zoom = least;
    if whole != opening {
        set_camera(app, whole);
    }
}

/// Moves the content to the middle, at the zoom that the user has chosen.
pub fn centre(app: &mut App) {
    let Some(scene) = app.stage.scene.get() else { return };
    let (content, size) = ((scene.content)(app), app.stage.size());
    for (_, camera) in app.view.cameras.iter_mut().filter(|(id, _)| *id == scene.camera) {
        *camera = camera.centred_on((f64::from(content.width) / 2.0, f64::from(content.height) / 2.0), size);
    }
}

fn middle(app: &App) -> Spot {
    (f64::from(app.stage.size().width) / 2.0, f64::from(app.stage.size().height) / 2.0)
}

pub fn zoom(app: &mut App, inwards: bool) {
    set_camera(app, camera(app).stepped(inwards, middle(app)));
}

pub fn actual_size(app: &mut App) {
    set_camera(app, camera(app).zoomed(window().device_pixel_ratio().round().max(1.0), middle(app)));
}

pub fn pan(app: &mut App, x: f64, y: f64) {
    let old = camera(app);
    set_camera(app, Camera { x: old.x + x, y: old.y + y, ..old });
}

pub fn zoom_controls() -> El {
    let percent = |app: &App| {
        format!("{}%", ((camera(app).zoom / window().device_pixel_ratio() * 100.0).round() as u32).max(1))
    };
    el("div.row.zoom").children([
        tool("minus", "Zoom out", "−").class("mouse").click(|app| zoom(app, false)),
        button("", "")
            .class("plain.readout")
            .attr("title", "Actual size (1)")
            .text_of(percent)
            .click(actual_size),
        tool("plus", "Zoom in", "+").class("mouse").click(|app| zoom(app, true)),
        tool("fit", "Fit to view", "0").click(show_whole),
    ])
}

pub fn stage(scene: Scene, mut draw: impl FnMut(&App, &Surface, Camera) + 'static) -> El {
    let view = canvas("canvas", scene.label, move |app, surface| {
        if app.stage.size.replace(surface.size) != surface.size {
            // The zoom and the page count depend on the size.
            runtime::after(0, |_| {});
        }
        draw(app, surface, camera(app));
    });
    let node = view.node.clone();
    // Focus first: a field that is being typed in must commit before the press changes what it edits.
    let focus = move |event: Event| {
        let Some(node) = event.current_target().map(JsCast::unchecked_into::<HtmlElement>) else { return };
        let _ = node.class_list().add_1("pointed");
        let _ = node.focus();
        let _ = node.set_pointer_capture(event.unchecked_ref::<PointerEvent>().pointer_id());
    };
    let cursor = move |app: &App| match () {
        _ if app.stage.gestures.is_panning() => "grabbing".to_owned(),
        _ if app.stage.space_held => "grab".to_owned(),
        _ => (scene.cursor)(app).to_owned(),
    };
    let framing = Framing { camera: scene.camera, content: scene.content, fit_limit: scene.fit_limit };
    let mut view = view
        .attr("role", "application")
        .attr("tabindex", "0")
        .bind(Phase::Refresh, move |app, _| app.stage.scene.set(Some(framing)))
        .style_of("cursor", cursor)
        .attr_of("data-camera", |app| serde_json::to_string(&camera(app)).unwrap_or_default())
        .listen(&node, "pointerdown", focus)
        .on("contextmenu", |_, event| event.prevent_default());
    for name in
        ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave", "dblclick", "wheel"]
    {
        let node = node.clone();
        view = view.on(name, move |app, event| {
            let spot = Surface::spot(&node, event.unchecked_ref());
            if name == "wheel" {
                wheel(app, event.unchecked_ref(), spot)
            } else {
                point(app, scene, name, event.unchecked_ref(), spot)
            }
        });
    }
    el("div.stage").child(view)
}

fn wheel(app: &mut App, event: &WheelEvent, spot: Spot) {
    event.prevent_default();
    let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 40.0 };
    let (across, down) = (event.delta_x() * unit, event.delta_y() * unit);
    if event.shift_key() || across.abs() > down.abs() {
        return pan(app, -across - down, 0.0);
    }
    // A touchpad sends many small turns, and smaller still for a pinch, which comes with Ctrl.
    let (down, old) = (if event.ctrl_key() { 3.0 * down } else { down }, camera(app));
    app.stage.gestures.wheel(down, spot, old).into_iter().for_each(|camera| set_camera(app, camera));
}

fn point(app: &mut App, scene: Scene, name: &str, event: &PointerEvent, spot: Spot) {
    let send = |app: &mut App, motion: Motion, right: bool| {
        let (shift, control) = (event.shift_key(), event.ctrl_key() || event.meta_key());
        let client = (event.client_x().into(), event.client_y().into());
        (scene.pointer)(
            app,
            Pointer {
                motion,
                at: camera(app).content(spot),
                client,
                right,
                shift,
                control,
                alt: event.alt_key(),
            },
        );
    };
    if name == "dblclick" {
        return send(app, Motion::DoubleClick, false);
    }
    let (id, right, seen) = (event.pointer_id(), event.button() == 2, camera(app));
    let press = match event.button() {
        _ if app.stage.space_held => Press::Pan,
        1 => Press::Pan,
        0 if (scene.pans)(app, event.pointer_type() == "touch") => Press::PanOrTap,
        _ => Press::Tool { right },
    };
    let gestures = match name {
        "pointerdown" => {
            app.stage.space_used = true;
            if press == Press::Pan {
                event.prevent_default();
            }
            app.stage.gestures.press(id, spot, event.is_primary(), press)
        }
        "pointermove" => Vec::from_iter(app.stage.gestures.moved(id, spot, seen)),
        "pointerleave" => Vec::from_iter(app.stage.gestures.leave()),
        _ => Vec::from_iter(app.stage.gestures.release(id, name == "pointercancel")),
    };
    for gesture in gestures {
        match gesture {
            Gesture::Pointer { motion, right } => send(app, motion, right),
            Gesture::Look(camera) => set_camera(app, camera),
        }
    }
}
