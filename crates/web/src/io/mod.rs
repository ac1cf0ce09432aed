//! Files in, files out, and the browser's store.

pub mod autosave;
mod bridge;
pub mod jobs;
pub mod opening;
pub mod projects;
