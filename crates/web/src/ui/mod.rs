//! A thin layer over the DOM. An element carries its own bindings: closures that read the [`App`] after
//! every event and touch the DOM only where their result changed.
//!
//! [`App`]: crate::app::App

mod controls;
pub mod dialog;
mod draft;
mod element;
mod field;
mod focus;
pub mod listing;
pub mod menu;
pub mod runtime;
pub mod typing;

pub use controls::*;
pub use draft::Draft;
pub use element::{El, Phase, el, key};
pub use field::{Field, Verdict, check, choice, size_fields};
