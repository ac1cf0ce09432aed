//! Files in, files out, and the browser's store.

pub mod autosave;
pub mod bridge;
mod drop_reader;
pub mod dropped;
pub mod export_workers;
pub mod folders;
pub mod jobs;
mod later;
pub mod leaving;
mod map_versions;
pub mod opening;
pub mod pacing;
pub mod project_folder;
pub mod projects;
mod replacing;
mod sheet_updates;
pub mod store;
#[cfg(test)]
mod tests;
pub mod work;
pub mod worker;
