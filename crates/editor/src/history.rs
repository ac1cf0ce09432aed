//! Undo as snapshots that share structure: one step a gesture, and no inverses to write.

use crate::weight::weight;
use retile_model::Project;
use std::collections::VecDeque;

/// The oldest steps are forgotten once the history holds about this many bytes of its own.
const HISTORY_BYTES: usize = 256 << 20;

/// Why a change was not made, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl<Text: AsRef<str>> From<Text> for Refusal {
    /// Makes a sentence of a cause.
    fn from(cause: Text) -> Self {
        let mut letters = cause.as_ref().trim_end_matches('.').chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        Self(first.chain(letters).chain(['.']).collect())
    }
}

struct Step {
    name: String,
    /// The project on the other side of the step.
    project: Project,
    weight: usize,
}

/// A project and its history. Actions are its methods; each is one undo step, or part of a gesture's.
#[derive(Default)]
pub struct Editor {
    project: Project,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    gesture: Option<Step>,
}

impl Editor {
    pub fn new(project: Project) -> Self {
        Self { project, ..Self::default() }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Makes a change, wholly or not at all. One that alters nothing leaves no step.
    pub fn change<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Project) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut project = self.project.clone();
        let result = change(&mut project)?;
        self.replace(name, project);
        Ok(result)
    }

    /// Moves to a later state of the same project, such as the one with a drop added.
    pub fn replace(&mut self, name: &str, project: Project) {
        let before = std::mem::replace(&mut self.project, project);
        if self.gesture.is_none() {
            self.record(Step { name: name.to_owned(), project: before, weight: 0 });
        }
    }

    /// Until [`Editor::finish_gesture`], all changes make one step with this name.
    pub fn begin_gesture(&mut self, name: &str) {
        self.finish_gesture();
        self.gesture = Some(Step { name: name.to_owned(), project: self.project.clone(), weight: 0 });
    }

    /// Takes back what the gesture has done so far and lets it go on, as a dragged line or slider does.
    pub fn rewind_gesture(&mut self) {
        if let Some(step) = &self.gesture {
            self.project = step.project.clone();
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
        if step.project == self.project {
            self.project = step.project;
            return;
        }
        step.weight = weight(&step.project, &self.project);
        self.redo.clear();
        self.undo.push_back(step);
        let mut total: usize = self.undo.iter().map(|step| step.weight).sum();
        while total > HISTORY_BYTES && self.undo.len() > 1 {
            total -= self.undo.pop_front().map_or(0, |step| step.weight);
        }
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
        std::mem::swap(&mut step.project, &mut self.project);
        self.redo.push(step);
        true
    }

    /// Returns false where there is nothing to redo.
    pub fn redo(&mut self) -> bool {
        self.finish_gesture();
        let Some(mut step) = self.redo.pop() else { return false };
        std::mem::swap(&mut step.project, &mut self.project);
        self.undo.push_back(step);
        true
    }
}
