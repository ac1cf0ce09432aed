//! Every change to a project, with undo. No browser is needed: the page only presents this state.

pub mod characters;
pub mod command_search;
pub mod export;
mod history;
pub mod maps;
mod moments;
pub mod properties;
pub mod tiles;
pub mod view;
mod weight;

pub use history::{Editor, Refusal};
