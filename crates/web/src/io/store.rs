//! The projects in the browser's database, which `js/store.js` keeps.

use super::bridge::{BrowserError, JsPart, PIECE, bytes_out, from_js, parts_in, to_blob, to_js, wait};
use super::pacing::in_slices;
use crate::app::view::View;
use js_sys::{Array, Promise};
use retile_formats::project_file::{self, Changes, Part, ReadError};
use retile_model::Document;
use retile_model::pace;
use serde::{Deserialize, Deserializer, Serialize};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/js/store.js")]
extern "C" {
    #[wasm_bindgen(js_name = saveProject)]
    fn save_project(save: JsValue) -> Promise;
    #[wasm_bindgen(js_name = joinBlobs)]
    fn join_blobs(pieces: &Array) -> JsValue;
    #[wasm_bindgen(js_name = commitSaves)]
    pub fn commit_saves();
    #[wasm_bindgen(js_name = storedRevision)]
    fn stored_revision(id: &str) -> Promise;
    #[wasm_bindgen(js_name = loadProject)]
    fn load_project(id: &str) -> Promise;
    #[wasm_bindgen(js_name = listProjects)]
    fn list_projects() -> Promise;
    #[wasm_bindgen(js_name = deleteProject)]
    fn delete_project(id: &str) -> Promise;
    #[wasm_bindgen(js_name = watchOtherTabs)]
    pub fn watch_other_tabs(changed: JsValue);
    #[wasm_bindgen(js_name = askToPersist)]
    pub fn ask_to_persist();
    #[wasm_bindgen(js_name = describeTime)]
    pub fn describe_time(milliseconds: f64) -> String;
}

/// What the store knows of a project besides its parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub id: String,
    /// Goes up with every save that changes a part. 0 stands for a project that is not in the store.
    pub revision: u32,
    pub name: String,
    pub summary: String,
    pub saved: f64,
    #[serde(deserialize_with = "view_if_understood")]
    pub view: View,
}

/// A view that a later version saved must not keep its project, and all the others, from being listed.
fn view_if_understood<'de, D: Deserializer<'de>>(from: D) -> Result<View, D::Error> {
    Ok(from_js(serde_wasm_bindgen::preserve::deserialize(from)?).unwrap_or_default())
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Browser(#[from] BrowserError),
    #[error(transparent)]
    Parts(#[from] ReadError),
}

/// Changes with their bytes outside the module's memory.
#[derive(Serialize)]
pub struct Outgoing {
    /// Each a name with bytes or, where those are many, a blob: that is stored faster, and bytes may exceed the size
    /// limit.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    write: Array,
    remove: Vec<String>,
    /// Whether they are handed to the store a few at a time. [`commit_saves`] cannot hurry that.
    pub gradual: bool,
}

impl Outgoing {
    /// It pauses.
    pub async fn new(changes: Changes) -> Self {
        let copied: usize =
            changes.write.iter().map(|part| part.bytes.len()).filter(|&length| length <= PIECE).sum();
        let (gradual, write) =
            (copied > 2 * PIECE || changes.write.len() + changes.remove.len() > 100, Array::new());
        for Part { name, bytes } in changes.write {
            let value =
                if bytes.len() <= PIECE { bytes_out(&bytes).await.into() } else { blob(&bytes).await };
            write.push(&Array::of2(&name.into(), &value));
        }
        Self { write, remove: changes.remove, gradual }
    }

    pub fn is_empty(&self) -> bool {
        self.write.length() == 0 && self.remove.is_empty()
    }
}

async fn blob(bytes: &[u8]) -> JsValue {
    let pieces = Array::new();
    for piece in bytes.chunks(PIECE) {
        pieces.push(&to_blob(piece));
        pace::pause(0, 1).await;
    }
    join_blobs(&pieces)
}

/// Saves on top of the revision `expected`, and answers with the revision that it found. Where the two differ,
/// nothing was written. The save is under way before the answer is awaited.
pub fn save(
    record: &Record,
    expected: u32,
    changes: Outgoing,
) -> impl Future<Output = Result<u32, BrowserError>> + use<> {
    #[derive(Serialize)]
    struct Save<'a> {
        record: &'a Record,
        expected: u32,
        changes: Outgoing,
    }
    let sent = to_js(&Save { record, expected, changes }).map(save_project);
    async { from_js(wait(sent?).await?) }
}

pub async fn revision(id: &str) -> Result<u32, BrowserError> {
    from_js(wait(stored_revision(id)).await?)
}

pub async fn load(id: &str) -> Result<Option<(Record, Document)>, LoadError> {
    #[derive(Deserialize)]
    struct Found {
        record: Record,
        parts: Vec<JsPart>,
    }
    let Some(Found { record, parts }) = from_js(wait(load_project(id)).await?)? else { return Ok(None) };
    Ok(Some((record, in_slices(async { project_file::paced_document(parts_in(parts).await).await }).await?)))
}

/// The latest first.
pub async fn list() -> Result<Vec<Record>, BrowserError> {
    from_js(wait(list_projects()).await?)
}

pub async fn delete(id: &str) -> Result<(), BrowserError> {
    wait(delete_project(id)).await.map(drop)
}
