//! Pixels that stay in their file until they are first looked at.

use crate::{Rgba, Size, TRANSPARENT, pace};
use std::pin::Pin;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::task::{Context, Poll, Waker};

/// Work that pauses.
type Decoding = Pin<Box<dyn Future<Output = Vec<Rgba>> + Send>>;

pub(crate) struct Deferred {
    size: Size,
    decoding: Mutex<Decoding>,
    pixels: OnceLock<Vec<Rgba>>,
}

impl Deferred {
    pub fn new(size: Size, decoding: Decoding) -> Self {
        Self { size, decoding: Mutex::new(decoding), pixels: OnceLock::new() }
    }

    pub fn is_done(&self) -> bool {
        self.pixels.get().is_some()
    }

    /// Decodes up to the next pause.
    pub fn step(&self) {
        let mut decoding = self.decoding.lock().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have finished while this one waited for the lock.
        if !self.is_done()
            && let Poll::Ready(mut pixels) = decoding.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            pixels.resize(self.size.area() as usize, TRANSPARENT);
            let _ = self.pixels.set(pixels);
        }
        pace::take_share();
    }

    #[inline]
    pub fn pixels(&self) -> &[Rgba] {
        loop {
            match self.pixels.get() {
                Some(pixels) => return pixels,
                None => self.step(),
            }
        }
    }
}
