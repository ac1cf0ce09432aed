//! The workers of one export: one for each core, where the export can be divided.

use super::bridge::{BrowserError, JsPart, parts_out};
use super::pacing::{in_slices, while_wanted};
use super::worker::{Answer, Finished, Step, Task, Worker};
use crate::browser;
use retile_formats::{Diagnostic, export::Request, project_file};
use retile_model::Document;
use rustc_hash::FxHashSet;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

/// Each worker holds a copy of the project.
const MOST_WORKERS: usize = 8;

/// Dropping them cancels the export.
pub struct ExportWorkers {
    workers: Vec<Worker>,
    /// How much of its share each worker has done, from 0 to 1.
    done: Rc<RefCell<Vec<f32>>>,
}

impl ExportWorkers {
    /// Starts as many workers as the export can keep busy.
    pub fn start(request: &Request) -> Rc<Self> {
        let cores = browser::window().navigator().hardware_concurrency() as usize;
        let count = request.most_shares().min(cores).clamp(1, MOST_WORKERS);
        let workers = Vec::from_iter((0..count).map(|_| Worker::start()));
        Rc::new(Self { workers, done: Rc::new(RefCell::new(vec![0.0; count])) })
    }

    /// How much of the export is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.done.borrow().iter().sum::<f32>() / self.workers.len() as f32
    }

    fn ask(&self, worker: usize, task: &Task) -> impl Future<Output = Result<Answer, BrowserError>> + use<> {
        let done = self.done.clone();
        self.workers[worker].ask(task, move |share| {
            done.borrow_mut()[worker] = share;
            browser::refresh();
        })
    }
}

/// Returns `None` once the workers have been dropped.
pub async fn run(
    workers: &Weak<ExportWorkers>,
    document: &Document,
    request: &Request,
) -> Option<Result<Finished, BrowserError>> {
    // Copying a large project for the workers takes seconds, so a cancelled export stops doing that too.
    in_slices(while_wanted(|| workers.strong_count() > 0, share_out(workers, document, request))).await
}

async fn share_out(
    workers: &Weak<ExportWorkers>,
    document: &Document,
    request: &Request,
) -> Result<Finished, BrowserError> {
    let alive = || workers.upgrade().expect("`run` polls only while the workers live");
    let ask = |worker, parts, step| alive().ask(worker, &Task { request: request.clone(), parts, step });
    let parts = project_file::parts_to_send(&Document::default(), &request.needed_of(document)).await;
    let (count, mut answers) = (alive().workers.len(), VecDeque::new());
    for share in 0..count {
        let step = if count == 1 { Step::Whole } else { Step::Share(share, count) };
        answers.push_back(ask(share, parts_out(&parts).await, step));
    }
    drop(parts);
    let (mut files, mut losses) = (Vec::<JsPart>::new(), Vec::new());
    while let Some(answer) = answers.pop_front() {
        let (parts, mut found) = match answer.await? {
            Answer::Share { parts, losses } => (parts, losses),
            Answer::Finished(finished) => return Ok(finished),
        };
        files.extend(parts.iter().skip(files.len()).cloned());
        let drawn = files.iter_mut().zip(parts).filter(|(_, part)| part.bytes.length() > 0);
        drawn.for_each(|(file, part)| *file = part);
        // Only the share that draws a picture finds it damaged.
        let known = FxHashSet::from_iter(losses.iter().map(|it: &Diagnostic| (&it.file, &it.message)));
        found.retain(|loss| !known.contains(&(&loss.file, &loss.message)));
        losses.append(&mut found);
        if answers.is_empty() {
            answers.push_back(ask(0, std::mem::take(&mut files), Step::Pack(std::mem::take(&mut losses))));
        }
    }
    unreachable!("packing finishes the export")
}
