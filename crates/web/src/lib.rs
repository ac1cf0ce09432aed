//! The page. It presents the headless crates' state and passes gestures on to them.
#![cfg(target_arch = "wasm32")]

mod app;
mod browser;
mod canvas;
mod character;
mod export;
mod io;
mod link;
mod map;
mod png_address;
mod properties;
mod shell;
mod story;
mod tileset;
mod ui;
mod world;

use ui::runtime;
use wasm_bindgen::prelude::*;

#[cfg(test)]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// Builds the page. `crashed` is told the cause of a panic.
#[wasm_bindgen]
pub fn start(crashed: js_sys::Function) {
    thread_local!(static CRASHED: std::cell::OnceCell<js_sys::Function> = const { std::cell::OnceCell::new() });
    CRASHED.with(|cell| drop(cell.set(crashed)));
    std::panic::set_hook(Box::new(|panic| {
        browser::stop();
        CRASHED
            .with(|cell| drop(cell.get().map(|show| show.call1(&JsValue::NULL, &panic.to_string().into()))));
    }));
    runtime::mount(app::App::default(), shell::window().into_parts(), shell::settle, map::play::advance);
    runtime::update(io::projects::resume);
    wasm_bindgen_futures::spawn_local(link::watch());
}

/// Opens the files that the installed app was started with.
#[wasm_bindgen]
pub fn launch(files: JsValue) {
    runtime::update(move |_| io::opening::open_picked(&files));
}
