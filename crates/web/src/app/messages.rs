//! What the message panel holds.

use retile_formats::{Diagnostic, Severity, counted, missing, summed_up};
use retile_model::Document;
use std::collections::BTreeSet;

/// A message of up to this many bytes can be read in passing.
const SHORT: usize = 140;

#[derive(Default)]
pub struct Messages {
    /// The newest batch of messages comes first.
    pub list: Vec<Diagnostic>,
    /// The count of changes to the list.
    pub revision: u32,
    pub open: bool,
    /// The paths of the damaged pictures that have been told of.
    pub damaged: BTreeSet<String>,
    /// The files that the list currently reports as missing.
    awaited: Vec<String>,
    /// Whether a drop has just asked for its own missing files.
    asked: bool,
}

impl Messages {
    /// The panel opens only for what needs action. Returns a sentence about the warnings that it leaves out of sight.
    pub fn tell(&mut self, diagnostics: Vec<Diagnostic>) -> Option<String> {
        let mut diagnostics = summed_up(&diagnostics);
        self.open |= diagnostics.iter().any(Diagnostic::needs_action);
        let warnings = diagnostics.iter().filter(|diagnostic| diagnostic.severity > Severity::Note);
        let unseen = match &Vec::from_iter(warnings.map(Diagnostic::to_string))[..] {
            warnings if warnings.is_empty() || self.open => None,
            [only] if only.len() <= SHORT => Some(only.clone()),
            warnings => {
                Some(format!("Messages, at the bottom, has {}.", counted(warnings.len(), "new warning")))
            }
        };
        self.asked |= diagnostics.iter().any(missing::asks_for_files);
        // What is said again moves up, rather than standing twice.
        let told: rustc_hash::FxHashSet<_> =
            diagnostics.iter().map(|new| (&new.file, &new.message)).collect();
        self.list.retain(|old| !told.contains(&(&old.file, &old.message)));
        diagnostics.append(&mut self.list);
        self.list = diagnostics;
        self.revision += 1;
        unseen
    }

    /// Removes the messages that no longer hold.
    pub fn withdraw(&mut self, is_stale: impl Fn(&Diagnostic) -> bool) {
        if self.list.extract_if(.., |message| is_stale(message)).count() > 0 {
            self.open &= !self.list.is_empty();
            self.revision += 1;
        }
    }

    pub fn has_warning(&self) -> bool {
        self.list.iter().any(|message| message.severity > Severity::Note)
    }

    /// Forgets everything, when another project is opened.
    pub fn reset(&mut self) {
        *self = Self { revision: self.revision + 1, ..Self::default() };
    }

    pub fn clear(&mut self) {
        (self.list, self.open, self.revision) = (Vec::new(), false, self.revision + 1);
    }

    /// Keeps the requests for missing files true, as files are opened, steps undone and projects resumed.
    pub fn settle(&mut self, document: &Document, tiles_changed: bool) {
        let asked = std::mem::take(&mut self.asked);
        let Some(now) = tiles_changed.then(|| missing::paths(document)).filter(|now| *now != self.awaited)
        else {
            return;
        };
        if !asked || self.awaited.iter().any(|path| now.binary_search(&path.as_str()).is_err()) {
            self.list.retain(|message| !missing::asks_for_files(message));
            self.list.splice(..0, missing::summary(document));
            self.revision += 1;
        }
        self.awaited = now.into_iter().map(str::to_owned).collect();
    }
}
