//! Which dialogs are open. What they show and hold is their own.

#[derive(Default)]
pub struct Dialogs {
    /// Their numbers, the topmost last.
    pub open: Vec<u32>,
    pub count: u32,
    /// The length of the undo history when the last one opened, and whether a step was undone since.
    pub steps_before: usize,
    pub has_undone: bool,
}

impl Dialogs {
    pub fn any(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn close_all(&mut self) {
        self.open.clear();
    }
}
