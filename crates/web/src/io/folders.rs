//! The handles of linked folders, which `js/folders.js` reads and writes, and the worker that decides about them.

use super::bridge::{self, BrowserError, JsPart, from_js, parts_in, parts_out, to_js};
use super::worker::Worker;
use crate::app::link::Folder;
use js_sys::{Promise, Uint8Array};
use retile_editor::tiles::repaint;
use retile_formats::Diagnostic;
use retile_formats::export::Request;
use retile_formats::linked::{self, Disk, Link, OnDisk, Reloaded, Save};
use retile_formats::project_file::{parts_to_send, receive};
use retile_model::{Document, pace};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

#[wasm_bindgen(module = "/js/folders.js")]
extern "C" {
    #[wasm_bindgen(js_name = canLink)]
    pub fn can_link() -> bool;
    #[wasm_bindgen(js_name = pickFolder)]
    pub fn pick_folder(mode: &str) -> Promise;
    #[wasm_bindgen(js_name = nameOf)]
    pub fn name_of(folder: &JsValue) -> String;
    pub fn allow(folder: &JsValue, mode: &str) -> Promise;
    #[wasm_bindgen(js_name = listHandle)]
    pub fn list_handle(folder: &JsValue) -> Promise;
    #[wasm_bindgen(js_name = pathsIn)]
    fn paths_in(folder: &JsValue) -> Promise;
    #[wasm_bindgen(js_name = fileAt)]
    fn file_at(folder: &JsValue, path: &str) -> Promise;
    #[wasm_bindgen(js_name = versionOf)]
    pub fn version_of(file: &Blob) -> String;
    #[wasm_bindgen(js_name = versionsOf)]
    pub fn versions_of(folder: &JsValue, paths: Vec<String>) -> Promise;
    #[wasm_bindgen(js_name = changeFile)]
    pub fn change_file(folder: &JsValue, change: JsValue, bytes: &Uint8Array) -> Promise;
    #[wasm_bindgen(js_name = timeName)]
    fn time_name() -> String;
}

struct Handle(JsValue);

impl Disk for Handle {
    fn paths(&self) -> linked::Answer<'_, Vec<String>> {
        Box::pin(async { bridge::wait(paths_in(&self.0)).await.and_then(from_js).unwrap_or_default() })
    }

    fn read<'a>(&'a self, path: &'a str) -> linked::Answer<'a, Option<OnDisk>> {
        Box::pin(async {
            let file: Blob = bridge::wait(file_at(&self.0, path)).await.ok()?.dyn_into().ok()?;
            Some(OnDisk { bytes: bridge::read(&file).await.ok()?.into(), version: version_of(&file) })
        })
    }
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    Save,
    Export(Box<Request>),
    /// The touched files, and whether they win over edits.
    Reload(Vec<String>, bool),
}

#[derive(Serialize, Deserialize)]
struct Task {
    job: Job,
    folder: Folder,
    parts: Vec<JsPart>,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub link: Link,
    pub save: Save,
    pub reloaded: Reloaded,
    pub failure: Option<Diagnostic>,
    /// The contents of each of a save's changes, or the parts of the project that a reload has changed.
    pub parts: Vec<JsPart>,
}

/// Has a worker do a job. The document that comes back is the one after a reload.
pub async fn ask(
    mut document: Document,
    folder: Folder,
    job: Job,
) -> Result<(Answer, Document), BrowserError> {
    let worker = Worker::start();
    let parts = parts_out(&parts_to_send(&Document::default(), &document).await).await;
    let mut answer: Answer = worker.ask(&Task { job, folder, parts }, |_| {}).await?;
    drop(worker);
    if !answer.reloaded.taken.is_empty() {
        let parts = parts_in(std::mem::take(&mut answer.parts)).await;
        document =
            receive(&document, parts).await.map_err(|cause| BrowserError::Thrown(cause.to_string()))?;
    }
    Ok((answer, document))
}

/// Runs in the worker, and turns a [`Task`] into an [`Answer`].
#[wasm_bindgen]
pub async fn run_linked(task: JsValue) -> Result<JsValue, JsError> {
    let Task { job, folder: Folder { handle, mut link }, parts } = from_js(task)?;
    let before = pace::finish(async { receive(&Document::default(), parts_in(parts).await).await })?;
    let (disk, mut reloaded, mut parts) = (Handle(handle), Reloaded::default(), Vec::new());
    let planned = match job {
        Job::Save => link.plan_save(&before, &disk, &time_name()).await,
        Job::Export(request) => link.plan_export(&request, &before, &disk).await,
        Job::Reload(touched, discards_edits) => {
            let mut after = before.clone();
            reloaded = link.reload(&mut after, &disk, (&touched, discards_edits), repaint).await;
            parts = pace::finish(async { parts_out(&parts_to_send(&before, &after).await).await });
            Ok(Save::default())
        }
    };
    let (failure, save) = (planned.as_ref().err().cloned(), planned.unwrap_or_default());
    parts.extend(
        save.changes.iter().map(|it| JsPart { name: String::new(), bytes: it.bytes.as_slice().into() }),
    );
    Ok(to_js(&Answer { link, save, reloaded, failure, parts })?)
}
