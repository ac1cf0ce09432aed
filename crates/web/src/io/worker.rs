//! Workers, what the page and an export's worker say to each other, and the worker's side of that.

use super::bridge::{self, BrowserError, JsPart, from_js, to_js};
use super::pacing::give_way;
use crate::png_address::png_address;
use js_sys::{Function, Promise};
use retile_formats::export::{Purpose, Request};
use retile_formats::{Diagnostic, Output, OutputFile, project_file};
use retile_model::{Document, pace};
use retile_render::Progress;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

#[wasm_bindgen(module = "/js/worker.js")]
extern "C" {
    type Handle;
    #[wasm_bindgen(js_name = startWorker)]
    fn start_worker(module: JsValue) -> Handle;
    #[wasm_bindgen(method)]
    fn ask(this: &Handle, task: JsValue, progress: &Closure<dyn Fn(f32)>) -> Promise;
    #[wasm_bindgen(method)]
    fn end(this: &Handle);
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Step {
    Whole,
    /// The number of the share, and how many there are. The answer is [`Answer::Share`].
    Share(usize, usize),
    /// The parts are the finished files, with these losses, and become one download.
    Pack(Vec<Diagnostic>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Task {
    pub request: Request,
    /// The parts of the project or, for [`Step::Pack`], the finished files.
    pub parts: Vec<JsPart>,
    pub step: Step,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Report {
    /// The download's name; empty where the export failed, and `losses` then says why.
    pub path: String,
    pub files: usize,
    pub losses: Vec<Diagnostic>,
    /// The first sheets of an export that makes nothing else, to be shown before the download.
    pub sheets: Vec<Sheet>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    /// The sheet's PNG, as a `data:` address.
    pub address: String,
}

/// The dialog previews sheets up to this many bytes of PNG, and up to this many sheets.
const SHOWN_BYTES: usize = 6 << 20;
const SHOWN_SHEETS: usize = 18;

fn first_sheets(files: &[OutputFile]) -> Vec<Sheet> {
    let sheet = |bytes: &mut usize, file: &OutputFile| {
        let has_room = std::mem::replace(bytes, *bytes + file.bytes.len()) < SHOWN_BYTES;
        has_room.then(|| Sheet { name: file.path.clone(), address: png_address(&file.bytes) })
    };
    files.iter().take(SHOWN_SHEETS).scan(0, sheet).collect()
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Finished {
    pub report: Report,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: Blob,
}

impl Finished {
    pub(super) fn failed(cause: Diagnostic) -> Self {
        Self {
            report: Report { losses: vec![cause], ..Report::default() },
            file: bridge::to_download("", &[]),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Answer {
    Finished(Finished),
    /// All files of the export. Those that belong to another share are empty.
    Share {
        parts: Vec<JsPart>,
        losses: Vec<Diagnostic>,
    },
}

/// Dropping it ends the worker.
pub(super) struct Worker(Handle);

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.end();
    }
}

impl Worker {
    pub(super) fn start() -> Self {
        Self(start_worker(wasm_bindgen::module()))
    }

    /// Sends the task at once, before the answer is awaited.
    pub(super) fn ask<Q: Serialize, A: DeserializeOwned, P: Fn(f32) + 'static>(
        &self,
        task: &Q,
        progress: P,
    ) -> impl Future<Output = Result<A, BrowserError>> + use<Q, A, P> {
        let progress = Closure::new(progress);
        let answer = to_js(task).map(|task| JsFuture::from(self.0.ask(task, &progress)));
        async move {
            let _listening = progress;
            let answer = answer?.await?;
            // Receiving thousands of parts has taken a task's time already.
            give_way().await;
            from_js(answer)
        }
    }
}

fn finish(output: Result<Output, Diagnostic>, name: &str) -> Finished {
    let made = output.and_then(|mut output| {
        let (files, losses) = (output.count(), std::mem::take(&mut output.losses));
        let OutputFile { path, bytes } = output.into_download(name)?;
        Ok(Finished {
            file: bridge::to_download(&path, &bytes),
            report: Report { path, files, losses, sheets: Vec::new() },
        })
    });
    made.unwrap_or_else(Finished::failed)
}

/// Makes an export on the calling thread.
pub(super) fn run(document: &Document, request: &Request, progress: Progress) -> Finished {
    let output = request.run_for_download(document, progress);
    let makes_sheets = request
        .writer()
        .is_ok_and(|it| matches!(it.purpose, Purpose::Parts | Purpose::Characters) && !it.carries_data());
    let sheets = output.as_ref().ok().filter(|_| makes_sheets).map(|output| first_sheets(&output.files));
    let mut finished = finish(output, &request.name);
    finished.report.sheets = sheets.unwrap_or_default();
    finished
}

/// Runs in the worker, and turns a [`Task`] into an [`Answer`].
#[wasm_bindgen]
pub fn run_export(task: JsValue, progress: &Function) -> Result<JsValue, JsError> {
    let Task { request, parts, step } = from_js(task)?;
    let progress = &mut |share: f32| drop(progress.call1(&JsValue::NULL, &share.into()));
    let document = |parts: Vec<JsPart>| {
        pace::finish(async {
            project_file::receive(&Document::default(), bridge::parts_in(parts).await).await
        })
    };
    let answer = match step {
        Step::Whole => Answer::Finished(run(&document(parts)?, &request, progress)),
        Step::Share(share, count) => match request.run_share(&document(parts)?, (share, count), progress) {
            Ok(Output { files, losses, .. }) => {
                let part = |file: OutputFile| JsPart { name: file.path, bytes: file.bytes.as_slice().into() };
                Answer::Share { parts: files.into_iter().map(part).collect(), losses }
            }
            Err(cause) => Answer::Finished(Finished::failed(cause)),
        },
        Step::Pack(losses) => {
            let mut output = Output::default();
            output.files.extend(
                parts.into_iter().map(|part| OutputFile { path: part.name, bytes: part.bytes.to_vec() }),
            );
            output.losses = losses;
            Answer::Finished(finish(Ok(output), &request.name))
        }
    };
    Ok(to_js(&answer)?)
}
