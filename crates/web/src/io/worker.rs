//! What the page and the export worker say to each other, and the worker's side of it.

use super::bridge::{self, BrowserError, JsPart, from_js, to_js};
use js_sys::{Function, Promise};
use retile_formats::export::Request;
use retile_formats::{Diagnostic, project_file};
use retile_model::Document;
use retile_render::Progress;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

#[wasm_bindgen(module = "/js/worker.js")]
extern "C" {
    pub type Worker;
    #[wasm_bindgen(js_name = startWorker, catch)]
    fn start_worker(
        module: JsValue,
        task: JsValue,
        progress: &Closure<dyn Fn(f32)>,
    ) -> Result<Worker, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn done(this: &Worker) -> Promise;
    #[wasm_bindgen(method)]
    pub fn cancel(this: &Worker);
}

#[derive(Serialize, Deserialize)]
pub(super) struct Task {
    request: Request,
    parts: Vec<JsPart>,
}

impl Task {
    pub fn new(document: &Document, request: &Request) -> Self {
        let parts = project_file::document_changes(None, document).write;
        Self { request: request.clone(), parts: parts.into_iter().map(Into::into).collect() }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Report {
    /// The download's name; empty where the export failed, and `losses` then says why.
    pub path: String,
    pub files: usize,
    pub losses: Vec<Diagnostic>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Finished {
    pub report: Report,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: Blob,
}

impl Finished {
    pub(super) fn failed(cause: Diagnostic) -> Self {
        Self { report: Report { losses: vec![cause], ..Report::default() }, file: bridge::to_blob(&[]) }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Answer {
    Finished(Finished),
    /// The worker could not start, as when the site has been updated since the page was loaded.
    Unavailable,
    Cancelled,
}

impl Worker {
    pub(super) fn start(task: &Task, progress: &Closure<dyn Fn(f32)>) -> Result<Self, BrowserError> {
        Ok(start_worker(wasm_bindgen::module(), to_js(task)?, progress)?)
    }

    pub(super) fn answer(&self) -> impl Future<Output = Result<Answer, BrowserError>> + use<> {
        let done = self.done();
        async { from_js(bridge::wait(done).await?) }
    }
}

/// Makes an export on the calling thread.
pub(super) fn run(document: &Document, request: &Request, progress: Progress) -> Finished {
    let made = request.run(document, progress).and_then(|mut output| {
        let (files, losses) = (output.files.len(), std::mem::take(&mut output.losses));
        let file = output.into_download(&request.name)?;
        Ok(Finished { report: Report { path: file.path, files, losses }, file: bridge::to_blob(&file.bytes) })
    });
    made.unwrap_or_else(Finished::failed)
}

/// The worker's side: from a [`Task`] to a [`Finished`].
#[wasm_bindgen]
pub fn run_export(task: JsValue, progress: &Function) -> Result<JsValue, JsError> {
    let Task { request, parts } = from_js(task)?;
    let document = project_file::document_from_parts(parts.into_iter().map(Into::into).collect())?;
    let progress = &mut |share: f32| drop(progress.call1(&JsValue::NULL, &share.into()));
    Ok(to_js(&run(&document, &request, progress))?)
}

/// Dropping it ends the worker.
pub struct Job {
    /// `None` where the browser allows no workers.
    pub worker: Option<Worker>,
    pub share: Rc<Cell<f32>>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.worker.iter().for_each(Worker::cancel);
    }
}
