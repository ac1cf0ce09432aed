//! Does work that pauses (see `retile_model::pace`) in slices, so that the page goes on drawing and listening.

use crate::browser;
use js_sys::Promise;
use retile_model::pace;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

const SLICE_MS: f64 = 12.0;

#[wasm_bindgen(module = "/js/pacing.js")]
extern "C" {
    #[wasm_bindgen(js_name = nextTask)]
    fn next_task() -> Promise;
}

pub enum Slice<T> {
    Done(T),
    /// With the share that is done.
    Paused(f32),
}

/// Works for a slice of time. `Pending` where the work waits for the browser, which will wake `context`.
pub fn slice<T>(mut work: Pin<&mut dyn Future<Output = T>>, context: &mut Context) -> Poll<Slice<T>> {
    let end = browser::now() + SLICE_MS;
    while !browser::has_stopped() {
        match (work.as_mut().poll(context), pace::take_share()) {
            (Poll::Ready(result), _) => return Poll::Ready(Slice::Done(result)),
            (_, Some(share)) if browser::now() >= end => return Poll::Ready(Slice::Paused(share)),
            (_, Some(_)) => {}
            (_, None) => break,
        }
    }
    Poll::Pending
}

pub async fn give_way() {
    let _ = JsFuture::from(next_task()).await;
}

/// For work that nobody watches.
pub async fn in_slices<T>(work: impl Future<Output = T>) -> T {
    let mut work = Box::pin(work);
    loop {
        match poll_fn(|context| slice(work.as_mut(), context)).await {
            Slice::Done(result) => return result,
            Slice::Paused(_) => give_way().await,
        }
    }
}
