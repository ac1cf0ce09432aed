//! The projects in the browser's database, which `js/store.js` keeps.

use super::bridge::{BrowserError, JsPart, PIECE, bytes_out, from_js, parts_in, to_js, wait};
use super::pacing::in_slices;
use crate::app::link::Links;
use crate::app::view::View;
use js_sys::{Array, Promise};
use retile_formats::project_file::{self, Changes, Part, ReadError};
use retile_model::Document;
use serde::{Deserialize, Deserializer, Serialize};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/js/store.js")]
extern "C" {
    #[wasm_bindgen(js_name = saveProject)]
    fn save_project(save: JsValue) -> Promise;
    #[wasm_bindgen(js_name = commitSaves)]
    pub fn commit_saves();
    #[wasm_bindgen(js_name = storedRevision)]
    fn stored_revision(id: &str) -> Promise;
    #[wasm_bindgen(js_name = loadProject)]
    fn load_project(id: &str) -> Promise;
    #[wasm_bindgen(js_name = saveLinks)]
    fn put_links(id: &str, links: JsValue);
    #[wasm_bindgen(js_name = loadLinks)]
    fn get_links(id: &str) -> Promise;
    #[wasm_bindgen(js_name = listProjects)]
    fn list_projects() -> Promise;
    #[wasm_bindgen(js_name = deleteProject)]
    fn delete_project(id: &str) -> Promise;
    #[wasm_bindgen(js_name = watchOtherTabs)]
    pub fn watch_other_tabs(changed: JsValue);
    #[wasm_bindgen(js_name = askToPersist)]
    fn ask_to_persist() -> Promise;
    #[wasm_bindgen(js_name = isPersisted)]
    fn is_persisted() -> Promise;
    #[wasm_bindgen(js_name = describeTime)]
    pub fn describe_time(milliseconds: f64) -> String;
}

/// What the store knows of a project besides its parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub id: String,
    /// The count of saves that changed a part. 0 stands for a project that is not in the store.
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
    /// Each entry is a part's name with its bytes, in pieces of at most [`PIECE`].
    #[serde(with = "serde_wasm_bindgen::preserve")]
    write: Array,
    remove: Vec<String>,
    /// Whether the changes are handed to the store a few at a time. [`commit_saves`] cannot hurry that.
    pub gradual: bool,
}

impl Outgoing {
    pub async fn new(changes: Changes) -> Self {
        let copied: usize = changes.write.iter().map(|part| part.bytes.len()).sum();
        let (gradual, write) =
            (copied > 2 * PIECE || changes.write.len() + changes.remove.len() > 100, Array::new());
        for Part { name, bytes } in changes.write {
            let pieces = Array::new();
            // An empty part is stored as one empty piece.
            for start in (0..bytes.len().max(1)).step_by(PIECE) {
                pieces.push(&bytes_out(&bytes[start..bytes.len().min(start + PIECE)]).await.into());
            }
            write.push(&Array::of2(&name.into(), &pieces));
        }
        Self { write, remove: changes.remove, gradual }
    }

    pub fn is_empty(&self) -> bool {
        self.write.length() == 0 && self.remove.is_empty()
    }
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
        pieces: Vec<JsPart>,
    }
    let Some(Found { record, pieces }) = from_js(wait(load_project(id)).await?)? else { return Ok(None) };
    Ok(Some((record, in_slices(async { project_file::read_autosave(parts_in(pieces).await).await }).await?)))
}

/// Whether the browser has agreed never to clear the store by itself.
pub async fn is_lasting() -> bool {
    wait(is_persisted()).await.is_ok_and(|answer| answer.is_truthy())
}

/// Asks the browser never to clear the store by itself, and returns whether it agrees. It may ask the user first.
pub async fn ask_to_last() -> bool {
    wait(ask_to_persist()).await.is_ok_and(|answer| answer.is_truthy())
}

/// Lists the stored projects, the latest first.
pub async fn list() -> Result<Vec<Record>, BrowserError> {
    from_js(wait(list_projects()).await?)
}

pub async fn delete(id: &str) -> Result<(), BrowserError> {
    wait(delete_project(id)).await.map(drop)
}

/// Where the store is blocked, links last for the visit.
pub fn save_links(id: &str, links: &Links) {
    to_js(links).into_iter().for_each(|links| put_links(id, links));
}

pub async fn load_links(id: &str) -> Option<Links> {
    wait(get_links(id)).await.and_then(from_js).ok()
}
