//! Owns the app: an event changes it, the page is refreshed from it, and the next frame draws it.

use super::{El, Phase};
use crate::app::App;
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

thread_local! {
    static RUNNING: RefCell<Option<(App, El)>> = const { RefCell::new(None) };
    static FRAME_ASKED: Cell<bool> = const { Cell::new(false) };
    static WAKE_TIMER: Cell<i32> = const { Cell::new(0) };
    static STOPPED: Cell<bool> = const { Cell::new(false) };
    static PAINT: Closure<dyn Fn()> = Closure::new(paint);
    static WAKE: Closure<dyn Fn()> = Closure::new(request_frame);
}

pub fn window() -> web_sys::Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> web_sys::Document {
    window().document().expect("the page has a document")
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

pub fn mount(app: App, root: El) {
    if let Some(place) = document().get_element_by_id("app") {
        place.replace_children_with_node_1(&root.node);
    }
    RUNNING.set(Some((app, root)));
    update(|_| {});
}

/// After a panic the state may be half changed, so nothing may run again, least of all autosave.
pub fn stop() {
    STOPPED.set(true);
}

pub fn has_stopped() -> bool {
    STOPPED.get()
}

pub fn update(change: impl FnOnce(&mut App) + 'static) {
    update_boxed(Box::new(change));
}

fn update_boxed(change: Box<dyn FnOnce(&mut App)>) {
    if STOPPED.get() {
        return;
    }
    RUNNING.with(|running| match running.try_borrow_mut().as_deref_mut() {
        Ok(Some((app, root))) => {
            change(app);
            app.settle();
            root.run(app, Phase::Refresh);
            request_frame();
        }
        // Focusing or closing something fires its events at once, in the midst of another update.
        _ => spawn_local(async { update_boxed(change) }),
    });
}

/// Reads the app from outside any event. `None` during one, or after a panic.
pub fn read<T>(look: impl FnOnce(&App) -> T) -> Option<T> {
    RUNNING.with(|running| Some(look(&running.try_borrow().ok().filter(|_| !STOPPED.get())?.as_ref()?.0)))
}

pub fn after(milliseconds: i32, change: impl FnOnce(&mut App) + 'static) {
    let change: Box<dyn FnOnce(&mut App)> = Box::new(change);
    spawn_local(async move {
        pause(milliseconds).await;
        update_boxed(change);
    });
}

pub async fn pause(milliseconds: i32) {
    let timer = js_sys::Promise::new(&mut |resolve, _| {
        let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds);
    });
    let _ = wasm_bindgen_futures::JsFuture::from(timer).await;
}

pub fn request_frame() {
    if !FRAME_ASKED.replace(true) {
        PAINT.with(|paint| drop(window().request_animation_frame(paint.as_ref().unchecked_ref())));
    }
}

fn paint() {
    FRAME_ASKED.set(false);
    if STOPPED.get() {
        return;
    }
    RUNNING.with_borrow_mut(|running| {
        let Some((app, root)) = running else { return };
        app.clock.tick();
        root.run(app, Phase::Paint);
        window().clear_timeout_with_handle(WAKE_TIMER.get());
        if let Some(wait) = app.clock.until_wake() {
            let timer = WAKE.with(|wake| {
                window().set_timeout_with_callback_and_timeout_and_arguments_0(
                    wake.as_ref().unchecked_ref(),
                    wait,
                )
            });
            WAKE_TIMER.set(timer.unwrap_or(0));
        }
    });
}
