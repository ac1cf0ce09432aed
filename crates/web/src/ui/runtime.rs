//! Owns the app: an event changes it, the page is refreshed from it, and the next frame draws it.

use crate::app::App;
use crate::browser::{self, document, has_stopped, pause, window};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// After an event: bring the DOM up to date.
    Refresh,
    /// In an animation frame: draw the canvases.
    Paint,
}

/// Shows the app in the page.
pub type Binding = Box<dyn FnMut(&App, Phase)>;

struct Running {
    app: App,
    settle: fn(&mut App),
    advance: fn(&mut App) -> bool,
    show: Binding,
}

thread_local! {
    static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) };
    static FRAME_ASKED: Cell<bool> = const { Cell::new(false) };
    static REFRESH_ASKED: Cell<bool> = const { Cell::new(false) };
    static WAKE_TIMER: Cell<i32> = const { Cell::new(0) };
    static PAINT: Closure<dyn Fn()> = Closure::new(paint);
    static WAKE: Closure<dyn Fn()> = Closure::new(request_frame);
}

/// `settle` runs after every event, before the page is refreshed. `advance` runs before every frame, and says whether
/// it has changed as much as an event does.
pub fn mount(
    app: App,
    (node, show): (web_sys::HtmlElement, Binding),
    settle: fn(&mut App),
    advance: fn(&mut App) -> bool,
) {
    if let Some(place) = document().get_element_by_id("app") {
        place.replace_children_with_node_1(&node);
    }
    RUNNING.set(Some(Running { app, settle, advance, show }));
    browser::on_refresh(|| update(|_| {}));
    browser::refresh();
}

pub fn update(change: impl FnOnce(&mut App) + 'static) {
    if has_stopped() {
        return;
    }
    RUNNING.with(|running| match running.try_borrow_mut().as_deref_mut() {
        Ok(Some(Running { app, settle, show, .. })) => {
            change(app);
            settle(app);
            show(app, Phase::Refresh);
            request_frame();
        }
        // Focusing or closing something fires its events at once, in the midst of another update.
        _ => spawn_local(async { update(change) }),
    });
}

/// Reads the app from outside any event. `None` during one, or after a panic.
pub fn read<T>(look: impl FnOnce(&App) -> T) -> Option<T> {
    RUNNING.with(|running| Some(look(&running.try_borrow().ok().filter(|_| !has_stopped())?.as_ref()?.app)))
}

pub fn after(milliseconds: i32, change: impl FnOnce(&mut App) + 'static) {
    spawn_local(async move {
        pause(milliseconds).await;
        update(change);
    });
}

pub fn request_frame() {
    if !FRAME_ASKED.replace(true) {
        PAINT.with(|paint| drop(window().request_animation_frame(paint.as_ref().unchecked_ref())));
    }
}

/// Asks for another refresh, on behalf of a binding that has more to build than one task should.
pub fn request_refresh_after_frame() {
    REFRESH_ASKED.set(true);
}

fn paint() {
    FRAME_ASKED.set(false);
    if has_stopped() {
        return;
    }
    if REFRESH_ASKED.take() {
        after(0, |_| {});
    }
    RUNNING.with_borrow_mut(|running| {
        let Some(Running { app, settle, advance, show }) = running else { return };
        // The canvases stand still behind an export's dialog, and leave the cores to its workers.
        if app.is_downloading() {
            return;
        }
        app.clock.tick();
        if advance(app) {
            settle(app);
            show(app, Phase::Refresh);
        }
        if !app.decode_ahead() {
            return request_frame();
        }
        show(app, Phase::Paint);
        if app.tell_of_damage() {
            show(app, Phase::Refresh);
        }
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
