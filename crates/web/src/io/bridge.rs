//! The JavaScript in `js/`, and the values passed to it.

use js_sys::{Array, Promise, Uint8Array};
use retile_formats::project_file::Part;
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, DataTransfer};

#[wasm_bindgen(module = "/js/files.js")]
extern "C" {
    #[wasm_bindgen(js_name = listFiles)]
    pub fn list_files(files: &JsValue) -> Promise;
    #[wasm_bindgen(js_name = listTransfer)]
    pub fn list_transfer(transfer: &DataTransfer) -> Promise;
    #[wasm_bindgen(js_name = readFile)]
    fn read_file(file: &Blob, take: &Closure<dyn FnMut(Vec<u8>)>) -> Promise;
    #[wasm_bindgen(js_name = fetchFile)]
    pub fn fetch_file(address: &str) -> Promise;
    #[wasm_bindgen(js_name = toBlob)]
    pub fn to_blob(bytes: &[u8]) -> Blob;
    pub fn download(name: &str, file: &Blob);
    #[wasm_bindgen(js_name = startWorker)]
    pub fn start_worker(
        module: JsValue,
        parts: Array,
        request: &str,
        progress: &Closure<dyn Fn(f32)>,
    ) -> Running;
}

#[wasm_bindgen]
extern "C" {
    pub type Listed;
    #[wasm_bindgen(method, getter)]
    pub fn path(this: &Listed) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn file(this: &Listed) -> Blob;
    #[wasm_bindgen(method, getter)]
    pub fn direct(this: &Listed) -> bool;

    pub type Running;
    #[wasm_bindgen(method, getter)]
    pub fn done(this: &Running) -> Promise;
    #[wasm_bindgen(method)]
    pub fn cancel(this: &Running);
}

#[wasm_bindgen(module = "/js/store.js")]
extern "C" {
    #[wasm_bindgen(js_name = saveProject)]
    pub fn save_project(record: &str, expected: u32, write: Array, remove: Vec<String>) -> Promise;
    #[wasm_bindgen(js_name = loadProject)]
    pub fn load_project(id: &str) -> Promise;
    #[wasm_bindgen(js_name = listProjects)]
    pub fn list_projects() -> Promise;
    #[wasm_bindgen(js_name = deleteProject)]
    pub fn delete_project(id: &str) -> Promise;
    #[wasm_bindgen(js_name = describeTime)]
    pub fn describe_time(milliseconds: f64) -> String;
}

/// The error is the cause.
pub async fn wait(promise: Promise) -> Result<JsValue, String> {
    JsFuture::from(promise).await.map_err(|error| crate::ui::runtime::cause(&error))
}

pub async fn read(file: &Blob) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(file.size() as usize).map_err(|_| "there is not enough memory for it")?;
    let bytes = Rc::new(RefCell::new(bytes));
    let filling = bytes.clone();
    let take = Closure::new(move |piece: Vec<u8>| filling.borrow_mut().extend_from_slice(&piece));
    wait(read_file(file, &take)).await?;
    Ok(bytes.take())
}

/// As `[name, bytes]` pairs.
pub fn parts_out(parts: &[Part]) -> Array {
    parts
        .iter()
        .map(|part| Array::of2(&part.name.as_str().into(), &Uint8Array::from(&part.bytes[..])))
        .collect()
}

pub fn parts_in(pairs: &Array) -> Vec<Part> {
    let part = |pair: Array| Part {
        name: pair.get(0).as_string().unwrap_or_default(),
        bytes: pair.get(1).unchecked_into::<Uint8Array>().to_vec().into(),
    };
    pairs.iter().map(|pair| part(pair.unchecked_into())).collect()
}
