//! From a document to files. The page's worker and the command line both run a [`Request`].

mod ranges;
mod released;
mod request;
mod shares;

pub use released::{ConvertOptions, Export, Target};
pub use request::{Misuse, Request};
