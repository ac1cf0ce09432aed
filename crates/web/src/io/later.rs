//! Fills an element with the result of work that pauses, which the user need not wait for.

use super::pacing::{Slice, give_way, slice};
use crate::app::App;
use crate::browser;
use crate::ui::El;
use std::cell::OnceCell;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

impl El {
    /// `build` is given `None` until the work is done, unless that is short. The work must wait for nothing but its
    /// pauses, and ends with the element.
    pub fn later<T: 'static>(
        self,
        work: impl Future<Output = T> + 'static,
        build: impl Fn(&App, Option<&T>) -> Vec<El> + 'static,
    ) -> Self {
        let (result, mut work) = (Rc::new(OnceCell::new()), Box::pin(work));
        let (wanted, made) = (Rc::downgrade(&result), result.clone());
        go_on(Box::new(move || {
            let Some(result) = wanted.upgrade() else { return false };
            match slice(work.as_mut(), &mut Context::from_waker(Waker::noop())) {
                Poll::Ready(Slice::Done(done)) => _ = result.set(done),
                Poll::Ready(Slice::Paused(_)) => return true,
                Poll::Pending => {}
            }
            false
        }));
        let is_busy = move |_: &App| made.get().is_none();
        let busy = is_busy.clone();
        self.attr_of("aria-busy", move |app| if busy(app) { "true".to_owned() } else { String::new() })
            .showing(is_busy, move |app, _| build(app, result.get()))
    }
}

/// `step` does a slice, and tells whether there is more.
fn go_on(mut step: Box<dyn FnMut() -> bool>) {
    if step() {
        wasm_bindgen_futures::spawn_local(async move {
            give_way().await;
            while step() {
                give_way().await;
            }
            browser::refresh();
        });
    }
}
