//! Opens a drop in a worker or, if it is only a few `.tst` files, in the page.

use super::bridge::{BrowserError, JsPart, from_js, parts_in, parts_out, to_js};
use super::dropped::Chosen;
use super::worker::Worker;
use crate::app::view::Tab;
use crate::browser;
use retile_editor::tiles::repaint;
use retile_formats::linked::{Link, replace_files};
use retile_formats::project_file::{parts_to_send, receive};
use retile_formats::{CodePage, Diagnostic, Dropped, open_drop};
use retile_model::{Document, pace};
use serde::{Deserialize, Serialize};
use std::error::Error;
use wasm_bindgen::prelude::*;

/// The bytes of an ended worker that the system frees in a millisecond. The page waits that out, since allocating would block it.
const FREED_IN_A_MS: usize = 8 << 20;

#[derive(Serialize, Deserialize)]
struct Task {
    chosen: Chosen,
    /// The parts of the open project.
    parts: Vec<JsPart>,
    code_page: Option<String>,
    replaces: bool,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    /// Only the parts that the page lacks.
    parts: Vec<JsPart>,
    diagnostics: Vec<Diagnostic>,
    is_project: bool,
    name: String,
    link: Option<Link>,
    /// The bytes that the worker holds.
    memory: usize,
}

/// A drop that has been opened, with the link to its folder.
pub type Read = (Dropped, Option<Link>);

/// Returns `None` if the worker could not start. With `replaces`, files take the place of their open versions.
pub async fn open(
    before: Document,
    chosen: Chosen,
    code_page: Option<CodePage>,
    replaces: bool,
) -> Option<Read> {
    if chosen.can_open_in_page() {
        return Some(open_here(&before, chosen, code_page, replaces).await);
    }
    match in_worker(&before, &chosen, code_page, replaces).await {
        Ok(read) => Some(read),
        Err(cause) if cause.downcast_ref() == Some(&BrowserError::NoWorker) => None,
        Err(cause) => {
            let text = format!("it could not be opened, perhaps for want of memory: {cause}.");
            Some((open_drop(&before, Vec::new(), vec![Diagnostic::error(chosen.name(), text)], None), None))
        }
    }
}

async fn open_here(before: &Document, chosen: Chosen, code_page: Option<CodePage>, replaces: bool) -> Read {
    let (files, problems, mut link) = chosen.read_linked().await;
    let dropped = if replaces {
        let (document, diagnostics) = replace_files(before, files, repaint);
        Dropped::new(before, document, [diagnostics, problems].concat(), (false, String::new()))
    } else {
        open_drop(before, files, problems, code_page)
    };
    link.iter_mut().for_each(|link| link.note_opened(&dropped.opened.document));
    (dropped, link)
}

async fn in_worker(
    before: &Document,
    chosen: &Chosen,
    code_page: Option<CodePage>,
    replaces: bool,
) -> Result<Read, Box<dyn Error>> {
    let (worker, nothing) = (Worker::start(), Document::default());
    let parts = parts_out(&pace::step(0, 10, parts_to_send(&nothing, before)).await).await;
    let task = Task {
        chosen: chosen.clone(),
        parts,
        code_page: code_page.map(|page| page.name().to_owned()),
        replaces,
    };
    let Answer { parts, diagnostics, is_project, name, link, memory } = worker.ask(&task, |_| {}).await?;
    drop(worker);
    browser::pause((memory / FREED_IN_A_MS) as i32).await;
    let document = receive(if is_project { &nothing } else { before }, parts_in(parts).await).await?;
    let dropped = Dropped::new(before, document, diagnostics, (is_project, name));
    // The pictures are decoded now, so that the first frame can draw them.
    let first = Tab::first_of(&dropped.opened);
    while first.is_some_and(|tab| tab.decode_one(&dropped.opened.document)) {
        pace::pause(1, 1).await;
    }
    Ok((dropped, link))
}

/// Runs in the worker, and turns a [`Task`] into an [`Answer`].
#[wasm_bindgen]
pub async fn run_opening(task: JsValue) -> Result<JsValue, JsError> {
    let (Task { chosen, parts, code_page, replaces }, nothing) = (from_js(task)?, Document::default());
    let before = pace::finish(async { receive(&nothing, parts_in(parts).await).await })?;
    let code_page = code_page.map(|name| name.parse()).transpose()?;
    let (Dropped { opened, is_project, name, .. }, link) =
        open_here(&before, chosen, code_page, replaces).await;
    let base = if is_project { &nothing } else { &before };
    let parts = pace::finish(async { parts_out(&parts_to_send(base, &opened.document).await).await });
    let memory = core::arch::wasm32::memory_size::<0>().saturating_mul(1 << 16);
    Ok(to_js(&Answer { parts, diagnostics: opened.diagnostics, is_project, name, link, memory })?)
}
