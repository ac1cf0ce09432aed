//! Files in, files out, and the browser's store.

pub mod autosave;
mod bridge;
pub mod crew;
mod dropped;
pub mod jobs;
pub mod leaving;
mod offers;
pub mod opening;
pub mod projects;
pub mod store;
#[cfg(test)]
mod tests;
pub mod worker;
