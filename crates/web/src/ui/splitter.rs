//! The handles that resize the panes. Their sizes are remembered with the preferences.

use crate::app::App;
use crate::ui::{El, el};
use wasm_bindgen::JsCast;
use web_sys::{KeyboardEvent, PointerEvent};

/// A position in [`crate::app::settings::Preferences::panes`].
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Tree,
    Inspector,
    Palette,
}

const SIZES: std::ops::RangeInclusive<i32> = 120..=900;

pub fn size(pane: Pane) -> impl Fn(&App) -> String {
    move |app| format!("{}px", app.settings.panes[pane as usize])
}

pub fn splitter(pane: Pane) -> El {
    let label =
        ["Width of the project tree", "Width of the inspector", "Height of the palette"][pane as usize];
    let grow = move |app: &mut App, by: i32| {
        let size = &mut app.settings.panes[pane as usize];
        *size = (*size + if pane == Pane::Inspector { -by } else { by }).clamp(*SIZES.start(), *SIZES.end());
    };
    let mut handle =
        el("div.splitter").attr("role", "separator").attr("tabindex", "0").label(label).attr("title", label);
    handle = handle.attr("aria-orientation", if pane == Pane::Palette { "horizontal" } else { "vertical" });
    handle = handle
        .attr("aria-valuemin", &SIZES.start().to_string())
        .attr("aria-valuemax", &SIZES.end().to_string());
    handle = handle.attr_of("aria-valuenow", move |app| app.settings.panes[pane as usize].to_string());
    for name in ["pointerdown", "pointermove"] {
        let node = handle.node.clone();
        handle = handle.on(name, move |app, event| {
            let (event, own): (&PointerEvent, _) = (event.unchecked_ref(), node.get_bounding_client_rect());
            if name == "pointerdown" {
                let _ = node.set_pointer_capture(event.pointer_id());
            } else if node.has_pointer_capture(event.pointer_id()) {
                let (across, down) = (
                    event.client_x() - (own.left() + own.width() / 2.0) as i32,
                    event.client_y() - (own.top() + own.height() / 2.0) as i32,
                );
                grow(app, if pane == Pane::Palette { down } else { across });
            }
        });
    }
    handle.on("keydown", move |app, event| {
        match event.unchecked_ref::<KeyboardEvent>().key().as_str() {
            "ArrowLeft" | "ArrowUp" => grow(app, -16),
            "ArrowRight" | "ArrowDown" => grow(app, 16),
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    })
}
