//! Every change to a project, with undo. No browser is needed: the page only presents this state.

#[doc(hidden)]
pub mod export;
mod history;
pub mod maps;
#[doc(hidden)]
pub mod properties;
pub mod tiles;
#[doc(hidden)]
pub mod view;
mod weight;

pub use history::{Editor, Refusal};
