//! Links the page. The pass over the whole module runs at this crate's optimisation level, and only a level for speed
//! vectorises loops. As a crate of its own it can have one, while the page's code is still compiled for size.
#![cfg(target_arch = "wasm32")]

pub use retile_web::{launch, start};
