//! What an action may answer.

use retile_editor::Refusal;

/// What a field's setter may return: nothing, or a result whose refusal is shown.
pub trait Verdict {
    fn verdict(self) -> Result<(), Refusal>;
}

impl Verdict for () {
    fn verdict(self) -> Result<(), Refusal> {
        Ok(())
    }
}

impl<T> Verdict for Result<T, Refusal> {
    fn verdict(self) -> Result<(), Refusal> {
        self.map(drop)
    }
}
