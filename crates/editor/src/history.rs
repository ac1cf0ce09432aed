//! Undo as snapshots that share structure: one step a gesture, and no inverses to write.

use crate::weight::weight;
use retile_formats::project_file::check_step;
use retile_model::{Document, limits};
use std::collections::VecDeque;

/// The oldest steps are forgotten once the history holds about this many bytes of its own.
const HISTORY_BYTES: usize = 256 << 20;

/// Why a change was not made, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<&str> for Refusal {
    /// Makes a sentence of a cause.
    fn from(cause: &str) -> Self {
        let mut letters = cause.trim_end_matches('.').chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        Self(first.chain(letters).chain(['.']).collect())
    }
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        cause.as_str().into()
    }
}

impl From<limits::Exceeded> for Refusal {
    fn from(cause: limits::Exceeded) -> Self {
        Self::of(cause)
    }
}

impl Refusal {
    /// Makes a sentence of an error.
    pub fn of(cause: impl std::fmt::Display) -> Self {
        cause.to_string().into()
    }
}

#[derive(Clone)]
struct Step {
    name: String,
    /// The document on the other side of the step.
    document: Document,
    weight: usize,
    /// The files that the step read again from a linked folder.
    reloaded: Vec<String>,
}

impl Step {
    fn new(name: &str, document: Document) -> Self {
        Self { name: name.to_owned(), document, weight: 0, reloaded: Vec::new() }
    }
}

/// A document and its history. Actions are its methods; each is one undo step, or part of a gesture's.
#[derive(Default)]
pub struct Editor {
    document: Document,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    gesture: Option<Step>,
    crossed_reloads: Vec<(String, bool)>,
}

impl Editor {
    pub fn new(document: Document) -> Self {
        Self { document, ..Self::default() }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Makes a change, wholly or not at all. One that alters nothing leaves no step, and one that would leave
    /// a project that cannot be opened again is refused.
    pub fn edit<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Document) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut document = self.document.clone();
        let result = change(&mut document)?;
        self.commit(name, document).map(|()| result)
    }

    /// Finishes a change that was made to a clone of the document, as [`Editor::edit`] does.
    pub(crate) fn commit(&mut self, name: &str, mut document: Document) -> Result<(), Refusal> {
        retile_story::refresh_doors_since(&self.document, &mut document);
        self.check(&document)?;
        self.replace(name, document);
        Ok(())
    }

    /// Refuses a next state that could not be opened again.
    pub(crate) fn check(&self, next: &Document) -> Result<(), Refusal> {
        Ok(check_step(&self.document, next).map_err(|cause| format!("with this change, {cause}"))?)
    }

    /// A copy without the history, for work that may be cancelled. [`Editor::join`] takes over what it did.
    pub fn fork(&self) -> Self {
        Self { document: self.document.clone(), gesture: self.gesture.clone(), ..Self::default() }
    }

    /// This editor must not have changed since the fork.
    pub fn join(&mut self, fork: Self) {
        (self.document, self.gesture) = (fork.document, fork.gesture);
        fork.undo.into_iter().for_each(|step| self.keep(step));
    }

    /// Moves to a later state of the same project, such as the one with a drop added.
    pub fn replace(&mut self, name: &str, document: Document) {
        let before = std::mem::replace(&mut self.document, document);
        if self.gesture.is_none() {
            self.record(Step::new(name, before));
        }
    }

    /// Moves to the state that has these files' new contents, as a step of its own.
    pub fn reload(&mut self, name: &str, document: Document, reloaded: Vec<String>) {
        self.finish_gesture();
        let before = std::mem::replace(&mut self.document, document);
        self.record(Step { reloaded, ..Step::new(name, before) });
    }

    /// The files whose reload has been undone (true) or redone (false) since the last call, in that order of events.
    pub fn take_crossed_reloads(&mut self) -> Vec<(String, bool)> {
        std::mem::take(&mut self.crossed_reloads)
    }

    /// Until [`Editor::finish_gesture`], all changes make one step with this name.
    pub fn begin_gesture(&mut self, name: &str) {
        self.finish_gesture();
        self.gesture = Some(Step::new(name, self.document.clone()));
    }

    /// Takes back what the gesture has done so far and lets it go on, as a dragged line or slider does.
    pub fn rewind_gesture(&mut self) {
        if let Some(step) = &self.gesture {
            self.document = step.document.clone();
        }
    }

    pub fn finish_gesture(&mut self) {
        if let Some(step) = self.gesture.take() {
            self.record(step);
        }
    }

    pub fn in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    fn record(&mut self, mut step: Step) {
        if step.document == self.document {
            self.document = step.document;
            return;
        }
        step.weight = weight(&step.document, &self.document);
        self.keep(step);
    }

    fn keep(&mut self, step: Step) {
        self.redo.clear();
        self.undo.push_back(step);
        let mut total: usize = self.undo.iter().map(|step| step.weight).sum();
        while total > HISTORY_BYTES && self.undo.len() > 1 {
            total -= self.undo.pop_front().map_or(0, |step| step.weight);
        }
    }

    /// Roughly how many bytes the document's pictures take, and how many the rest of it takes.
    pub fn memory(&self) -> [usize; 2] {
        let images = self.document.images.values().map(|image| image.weight()).sum();
        [images, weight(&self.document, &Document::default()).saturating_sub(images)]
    }

    /// Roughly how many more bytes the undo steps take.
    pub fn history_bytes(&self) -> usize {
        self.undo.iter().map(|step| step.weight).sum()
    }

    /// How many steps can be undone.
    pub fn steps(&self) -> usize {
        self.undo.len()
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.undo.back().map(|step| step.name.as_str())
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.redo.last().map(|step| step.name.as_str())
    }

    /// Returns false where there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        self.finish_gesture();
        let Some(mut step) = self.undo.pop_back() else { return false };
        std::mem::swap(&mut step.document, &mut self.document);
        self.crossed_reloads.extend(step.reloaded.iter().map(|path| (path.clone(), true)));
        self.redo.push(step);
        true
    }

    /// Returns false where there is nothing to redo.
    pub fn redo(&mut self) -> bool {
        self.finish_gesture();
        let Some(mut step) = self.redo.pop() else { return false };
        std::mem::swap(&mut step.document, &mut self.document);
        self.crossed_reloads.extend(step.reloaded.iter().map(|path| (path.clone(), false)));
        self.undo.push_back(step);
        true
    }
}
