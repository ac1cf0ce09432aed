//! The fields whose text has been typed but is not yet in the project, and so is not saved.

use std::cell::RefCell;
use web_sys::{Event, HtmlElement};

thread_local!(static FIELDS: RefCell<Vec<HtmlElement>> = const { RefCell::new(Vec::new()) });

pub(super) fn mark(field: &HtmlElement, unfinished: bool) {
    FIELDS.with_borrow_mut(|fields| {
        fields.retain(|other| other != field && other.is_connected());
        fields.extend(unfinished.then(|| field.clone()));
    });
}

/// A dialog's fields count until it closes.
pub fn is_unfinished() -> bool {
    FIELDS.with_borrow(|fields| fields.iter().any(|field| field.is_connected()))
}

/// Has each field hand over its text, as it would on losing the focus. Call it outside any update.
pub fn finish() {
    for field in FIELDS.with_borrow(Vec::clone) {
        let _ = Event::new("change").and_then(|event| field.dispatch_event(&event));
    }
}
