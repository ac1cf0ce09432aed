//! The workers of one export: one for each core, where the export can be divided.

use super::bridge::{BrowserError, JsPart, parts_out};
use super::pacing::while_wanted;
use super::worker::{Answer, Step, Task, Worker};
use crate::browser;
use retile_formats::{export::Request, project_file};
use retile_model::Document;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Each holds a copy of the project.
const MOST_WORKERS: usize = 8;

/// An export under way. Dropping it ends its workers.
pub struct Job(pub Rc<Crew>);

impl Job {
    /// Starts as many workers as the export can keep busy.
    pub fn new(request: &Request) -> Self {
        let cores = browser::window().navigator().hardware_concurrency() as usize;
        let count = request.most_shares().min(cores).clamp(1, MOST_WORKERS);
        let workers = Vec::from_iter((0..count).filter_map(|_| Worker::start()));
        Self(Rc::new(Crew {
            done: RefCell::new(vec![0.0; workers.len()]),
            workers,
            has_ended: Cell::new(false),
        }))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.end();
    }
}

pub struct Crew {
    workers: Vec<Worker>,
    /// How much of its share each has done, from 0 to 1.
    done: RefCell<Vec<f32>>,
    has_ended: Cell<bool>,
}

impl Crew {
    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let done = self.done.borrow();
        done.iter().sum::<f32>() / done.len().max(1) as f32
    }

    fn end(&self) {
        self.has_ended.set(true);
        self.workers.iter().for_each(Worker::end);
    }

    /// The worker is at the task before its answer is awaited.
    fn ask(
        self: &Rc<Self>,
        place: usize,
        task: &Task,
    ) -> impl Future<Output = Result<Answer, BrowserError>> + use<> {
        let crew = self.clone();
        self.workers[place].ask(task, move |done| {
            crew.done.borrow_mut()[place] = done;
            browser::refresh();
        })
    }

    /// Never answers with a share.
    pub(super) async fn run(
        self: &Rc<Self>,
        document: &Document,
        request: &Request,
    ) -> Result<Answer, BrowserError> {
        // Copying a large project for the workers takes seconds, which a cancelled export is not to go on with.
        while_wanted(|| !self.has_ended.get(), self.share_out(document, request))
            .await
            .unwrap_or(Ok(Answer::Cancelled))
    }

    async fn share_out(
        self: &Rc<Self>,
        document: &Document,
        request: &Request,
    ) -> Result<Answer, BrowserError> {
        let count = self.workers.len();
        if count == 0 {
            return Ok(Answer::Unavailable);
        }
        let task = |parts: Vec<JsPart>, step: Step| Task { request: request.clone(), parts, step };
        let (parts, mut answers) =
            (project_file::own_parts(&Document::default(), &request.needed_of(document)).await, Vec::new());
        if count == 1 {
            return self.ask(0, &task(parts_out(&parts).await, Step::Whole)).await;
        }
        for share in 0..count {
            answers.push(self.ask(share, &task(parts_out(&parts).await, Step::Share(share, count))));
        }
        drop(parts);
        let (mut files, mut told) = (Vec::<JsPart>::new(), Vec::new());
        for answer in answers {
            let (parts, losses) = match answer.await {
                Ok(Answer::Share { parts, losses }) => (parts, losses),
                other => {
                    self.end();
                    return other;
                }
            };
            files.extend(parts.iter().skip(files.len()).cloned());
            let drawn = files.iter_mut().zip(parts).filter(|(_, part)| part.bytes.length() > 0);
            drawn.for_each(|(file, part)| *file = part);
            told = losses;
        }
        self.ask(0, &task(files, Step::Pack(told))).await
    }
}
