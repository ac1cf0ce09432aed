//! Files as the browser hands them over, and what the calls into `js/` have in common.

use js_sys::{Promise, Uint8Array};
use retile_formats::project_file::Part;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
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
}

#[wasm_bindgen]
extern "C" {
    /// A file that was dropped or picked, before it is read.
    pub type OfferedFile;
    #[wasm_bindgen(method, getter)]
    pub fn path(this: &OfferedFile) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn file(this: &OfferedFile) -> Blob;
    #[wasm_bindgen(method, getter)]
    pub fn direct(this: &OfferedFile) -> bool;
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BrowserError {
    #[error("{0}")]
    Thrown(String),
    #[error("a newer Retile has rearranged it; reload the page to update")]
    NewerDatabase,
    #[error("there is not enough memory for it")]
    OutOfMemory,
}

impl From<JsValue> for BrowserError {
    fn from(thrown: JsValue) -> Self {
        Self::Thrown(match thrown.dyn_ref::<js_sys::Error>() {
            Some(error) if error.name() == "VersionError" => return Self::NewerDatabase,
            Some(error) if error.message().length() > 0 => {
                String::from(error.message()).trim_end_matches('.').to_owned()
            }
            Some(error) => error.name().into(),
            None => thrown.as_string().unwrap_or_else(|| "the browser gave no reason".to_owned()),
        })
    }
}

/// As plain objects and arrays, with `null` for `None`.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, BrowserError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).map_err(JsValue::from)?)
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, BrowserError> {
    Ok(serde_wasm_bindgen::from_value(value).map_err(JsValue::from)?)
}

pub async fn wait(promise: Promise) -> Result<JsValue, BrowserError> {
    Ok(JsFuture::from(promise).await?)
}

pub async fn read(file: &Blob) -> Result<Vec<u8>, BrowserError> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(file.size() as usize).map_err(|_| BrowserError::OutOfMemory)?;
    let bytes = Rc::new(RefCell::new(bytes));
    let filling = bytes.clone();
    let take = Closure::new(move |piece: Vec<u8>| filling.borrow_mut().extend_from_slice(&piece));
    wait(read_file(file, &take)).await?;
    Ok(bytes.take())
}

/// A part of a project with its bytes outside the module's memory, where they can be stored or handed on.
#[derive(Clone, Serialize, Deserialize)]
pub struct JsPart {
    pub name: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub bytes: Uint8Array,
}

impl From<Part> for JsPart {
    fn from(Part { name, bytes }: Part) -> Self {
        Self { name, bytes: bytes.as_slice().into() }
    }
}

impl From<JsPart> for Part {
    fn from(JsPart { name, bytes }: JsPart) -> Self {
        Self { name, bytes: bytes.to_vec().into() }
    }
}
