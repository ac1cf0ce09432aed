//! The workers of one export: one for each core, where the export can be divided.

use super::bridge::{BrowserError, JsPart, parts_out};
use super::worker::{Answer, Step, Task, Worker};
use crate::browser;
use retile_formats::{export::Request, project_file};
use retile_model::Document;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Each holds a copy of the project.
const MOST_WORKERS: usize = 8;

/// An export under way. Dropping it ends its workers.
#[derive(Default)]
pub struct Job(pub Rc<Crew>);

impl Drop for Job {
    fn drop(&mut self) {
        self.0.is_cancelled.set(true);
        self.0.workers.borrow().iter().for_each(Worker::cancel);
    }
}

#[derive(Default)]
pub struct Crew {
    workers: RefCell<Vec<Worker>>,
    /// How much of its share each has done, from 0 to 1.
    done: RefCell<Vec<f32>>,
    is_cancelled: Cell<bool>,
}

impl Crew {
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let done = self.done.borrow();
        done.iter().sum::<f32>() / done.len().max(1) as f32
    }

    /// The worker is running before its answer is awaited.
    fn start(
        self: &Rc<Self>,
        task: &Task,
        place: usize,
    ) -> impl Future<Output = Result<Answer, BrowserError>> + use<> {
        let crew = self.clone();
        let progress = Closure::new(move |done: f32| {
            crew.done.borrow_mut()[place] = done;
            browser::refresh();
        });
        let worker = (!self.is_cancelled.get()).then(|| Worker::start(task, &progress).ok()).flatten();
        let answer = worker.as_ref().map(Worker::answer);
        self.workers.borrow_mut().extend(worker);
        async move {
            let _listening = progress;
            match answer {
                Some(answer) => answer.await,
                None => Ok(Answer::Unavailable),
            }
        }
    }

    /// Never answers with a share.
    pub(super) async fn run(
        self: &Rc<Self>,
        document: &Document,
        request: &Request,
    ) -> Result<Answer, BrowserError> {
        let cores = browser::window().navigator().hardware_concurrency() as usize;
        let count = request.most_shares().min(cores).clamp(1, MOST_WORKERS);
        self.done.replace(vec![0.0; count]);
        let task = |parts: Vec<JsPart>, step: Step| Task { request: request.clone(), parts, step };
        let (parts, mut answers) =
            (project_file::own_parts(&Document::default(), document).await, Vec::new());
        if count == 1 {
            return self.start(&task(parts_out(&parts).await, Step::Whole), 0).await;
        }
        for share in 0..count {
            answers.push(self.start(&task(parts_out(&parts).await, Step::Share(share, count)), share));
        }
        drop(parts);
        let (mut files, mut told) = (Vec::<JsPart>::new(), Vec::new());
        for answer in answers {
            let (parts, losses) = match answer.await {
                Ok(Answer::Share { parts, losses }) => (parts, losses),
                other => {
                    self.workers.borrow().iter().for_each(Worker::cancel);
                    return other;
                }
            };
            files.extend(parts.iter().skip(files.len()).cloned());
            let drawn = files.iter_mut().zip(parts).filter(|(_, part)| part.bytes.length() > 0);
            drawn.for_each(|(file, part)| *file = part);
            told = losses;
        }
        self.start(&task(files, Step::Pack(told)), 0).await
    }
}
