//! The choices of the export dialog, and the request that they make.

mod again;
mod composer;
mod form;
mod stills;

pub use again::LastExport;
pub use composer::Composer;
pub use form::{Form, InView, Subject};
pub use stills::still_losses;
