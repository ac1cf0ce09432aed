//! Runs exports: a small picture in the page, in slices, and everything else in workers, with progress and Cancel.

use super::bridge;
use super::crew::Job;
use super::pacing::in_slices;
use super::worker::{Answer, finish, run};
use crate::app::App;
use crate::ui::{El, button, dialog, el, hint, runtime};
use retile_formats::Diagnostic;
use retile_formats::export::Request;
use std::rc::Rc;

pub use super::worker::Finished;

/// A picture up to this size is done about as soon as a worker would have started.
const INLINE_PIXELS: u64 = 5 << 20;

/// Starts an export in workers, in the place of any that is running. Where no worker can start, the page makes
/// the export itself, and stands still meanwhile.
pub fn start(app: &mut App, request: &Request, finished: fn(&mut App, Finished)) {
    let (document, request) = (app.editor.document().clone(), request.clone());
    let crew = app.job.insert(Job::new(&request)).0.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let answer = in_slices(crew.run(&document, &request)).await;
        runtime::update(move |app| {
            if app.job.take_if(|job| Rc::ptr_eq(&job.0, &crew)).is_none() {
                return;
            }
            let result = match answer {
                Ok(Answer::Finished(result)) => result,
                Ok(Answer::Unavailable) => run(&document, &request, &mut |_| {}),
                Ok(Answer::Cancelled | Answer::Share { .. }) => return,
                Err(cause) => {
                    Finished::failed(Diagnostic::error(&request.name, format!("the export failed: {cause}.")))
                }
            };
            finished(app, result);
        });
    });
}

pub fn progress_bar() -> El {
    let share = |app: &App| app.job.as_ref().map_or(0, |job| (job.0.progress() * 100.0) as u32);
    // With no value, it shows as busy.
    let value = move |app: &App| {
        Some(share(app)).filter(|&share| share > 0).map(|share| share.to_string()).unwrap_or_default()
    };
    el("progress").attr("max", "100").label("Export progress").attr_of("value", value)
}

/// Ends the export's dialog with its download.
pub fn deliver(app: &mut App, finished: Finished) {
    app.dialogs.close_all();
    hand_over(app, finished);
}

fn hand_over(app: &mut App, Finished { report, file }: Finished) {
    if !report.path.is_empty() {
        bridge::download(&report.path, &file);
    }
    app.tell(report.losses);
}

/// Makes an export and downloads it.
pub fn download(app: &mut App, request: &Request) {
    app.dialogs.close_all();
    if request.is_one_picture() && request.pixels_read(app.document()) <= INLINE_PIXELS {
        let (document, request) = (app.document().clone(), request.clone());
        return wasm_bindgen_futures::spawn_local(async move {
            let finished = finish(in_slices(request.run_one_picture(&document)).await, &request.name);
            runtime::update(|app| hand_over(app, finished));
        });
    }
    start(app, request, deliver);
    let name = request.name.clone();
    dialog::open(app, move |_| {
        dialog::panel(
            "Exporting",
            vec![hint(&name), progress_bar()],
            vec![button("", "Cancel").click(dialog::close)],
        )
    });
}
