//! Runs exports: small pictures at once, everything else in a worker with progress and Cancel.

use super::bridge::{self, Running};
use crate::app::App;
use crate::ui::{El, button, dialog, el, hint, runtime};
use js_sys::{Array, Function, Uint8Array};
use retile_formats::{Diagnostic, Export, project_file};
use retile_model::Project;
use retile_render::{Progress, Raster, Sheet, SheetOptions};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

/// A picture up to this size is done about as soon as a worker would have started.
const INLINE_PIXELS: u64 = 5 << 20;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Report {
    /// The download's name; empty where the export failed, and `losses` then says why.
    pub path: String,
    pub files: usize,
    pub losses: Vec<Diagnostic>,
}

#[derive(Clone)]
pub struct Finished {
    pub report: Report,
    pub file: Blob,
}

/// Dropping it ends the worker.
pub struct Job {
    worker: Running,
    share: f32,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.worker.cancel();
    }
}

fn failed(cause: Diagnostic) -> Report {
    Report { losses: vec![cause], ..Report::default() }
}

fn run(project: &Project, name: &str, export: &Export, progress: Progress) -> (Report, Vec<u8>) {
    let made = export.run(project, progress).and_then(|mut output| {
        let (files, losses) = (output.files.len(), std::mem::take(&mut output.losses));
        output.into_download(name).map(|file| (Report { path: file.path, files, losses }, file.bytes))
    });
    made.unwrap_or_else(|cause| (failed(cause), Vec::new()))
}

/// The worker's side. Returns the report as JSON, and the file.
#[wasm_bindgen]
pub fn run_export(parts: Array, request: &str, progress: &Function) -> Result<Array, JsError> {
    let (name, export): (String, Export) = serde_json::from_slice(request.as_bytes())?;
    let project = project_file::from_parts(bridge::parts_in(&parts)).map_err(|cause| JsError::new(&cause))?;
    let (report, bytes) =
        run(&project, &name, &export, &mut |share| drop(progress.call1(&JsValue::NULL, &share.into())));
    Ok(Array::of2(&serde_json::to_string(&report)?.into(), &Uint8Array::from(&bytes[..])))
}

/// Starts an export in a worker, in the place of any that is running.
pub fn start(app: &mut App, name: &str, export: &Export, finished: fn(&mut App, Finished)) {
    let parts = bridge::parts_out(&project_file::changes(None, app.project()).write);
    let request = serde_json::to_string(&(name, export)).unwrap_or_default();
    let progress = Closure::new(|share: f32| {
        runtime::update(move |app| app.job.iter_mut().for_each(|job| job.share = share))
    });
    let worker = bridge::start_worker(wasm_bindgen::module(), parts, &request, &progress);
    let (done, name) = (worker.done(), name.to_owned());
    app.job = Some(Job { worker, share: 0.0 });
    wasm_bindgen_futures::spawn_local(async move {
        let (report, file) = match bridge::wait(done).await.map(JsCast::dyn_into::<Array>) {
            Ok(Ok(result)) => {
                let json = result.get(0).as_string().unwrap_or_default();
                (serde_json::from_slice(json.as_bytes()).unwrap_or_default(), result.get(1).unchecked_into())
            }
            Ok(Err(_cancelled)) => return,
            Err(cause) => (
                failed(Diagnostic::error(&name, format!("the export failed: {cause}."))),
                bridge::to_blob(&[]),
            ),
        };
        drop(progress);
        runtime::update(move |app| {
            app.job = None;
            finished(app, Finished { report, file });
        });
    });
}

pub fn progress_bar() -> El {
    let share = |app: &App| app.job.as_ref().map_or(0, |job| (job.share * 100.0) as u32);
    // With no value, it shows as busy.
    let value = move |app: &App| {
        Some(share(app)).filter(|&share| share > 0).map(|share| share.to_string()).unwrap_or_default()
    };
    el("progress").attr("max", "100").label("Export progress").attr_of("value", value)
}

pub fn deliver(app: &mut App, Finished { report, file }: Finished) {
    app.dialogs.close_all();
    if !report.path.is_empty() {
        bridge::download(&report.path, &file);
    }
    app.tell(report.losses);
}

/// Judged by the pixels that must be read, which may be more than those written.
fn is_small(project: &Project, export: &Export) -> bool {
    let pixels = match export {
        Export::Sheet { tiles, options, one_file_a_tile: false, .. } => {
            let options =
                SheetOptions { drop_empty: false, drop_duplicates: false, minimap: None, ..options.clone() };
            Sheet::of_tiles(project, tiles, &options).size().area()
        }
        Export::Map { map, options, .. } => project
            .map(*map)
            .map_or(0, |map| map.size.area() * options.cell.unwrap_or(map.tile_size).area().max(64)),
        _ => u64::MAX,
    };
    pixels <= INLINE_PIXELS
}

/// Makes an export and downloads it.
pub fn download(app: &mut App, name: &str, export: &Export) {
    if is_small(app.project(), export) {
        let (report, bytes) = run(app.project(), name, export, &mut |_| {});
        return deliver(app, Finished { report, file: bridge::to_blob(&bytes) });
    }
    start(app, name, export, deliver);
    let name = name.to_owned();
    app.dialogs.close_all();
    dialog::open(app, move |_| {
        dialog::panel(
            "Exporting",
            vec![hint(&name), progress_bar()],
            vec![button("", "Cancel").click(dialog::close)],
        )
    });
}
