//! The window, its clock, and whether the page may still run. Nothing here knows the app.

use std::cell::Cell;
use wasm_bindgen::prelude::*;

thread_local! {
    static STOPPED: Cell<bool> = const { Cell::new(false) };
    static REFRESH: Cell<fn()> = const { Cell::new(|| {}) };
}

pub fn window() -> web_sys::Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> web_sys::Document {
    window().document().expect("the page has a document")
}

/// Whether the window is the size of a phone's, either way up.
pub fn is_phone_sized() -> bool {
    let sides = [window().inner_width(), window().inner_height()];
    sides.into_iter().flatten().any(|side| side.as_f64().is_some_and(|side| side <= 500.0))
}

/// Milliseconds since the page loaded.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Takes the focus from whatever has it.
pub fn blur() {
    document()
        .active_element()
        .into_iter()
        .for_each(|active| drop(active.unchecked_into::<web_sys::HtmlElement>().blur()));
}

/// After a panic the state may be half changed, so nothing may run again, least of all autosave.
pub fn stop() {
    STOPPED.set(true);
}

pub fn has_stopped() -> bool {
    STOPPED.get()
}

pub async fn pause(milliseconds: i32) {
    let timer = js_sys::Promise::new(&mut |resolve, _| {
        let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds);
    });
    let _ = wasm_bindgen_futures::JsFuture::from(timer).await;
}

pub fn on_refresh(refresh: fn()) {
    REFRESH.set(refresh);
}

/// Has the page look at its state again, after that has changed outside any event.
pub fn refresh() {
    REFRESH.get()();
}
