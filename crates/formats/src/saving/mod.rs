//! What every writer needs: what to write, with which settings, and where it goes.

mod archive;
mod decoding;
mod output;
mod scope;
pub mod settings;
mod values;
mod writing;

pub(crate) use archive::zip_entries;
pub(crate) use decoding::Decoding;
pub use output::{Output, OutputFile};
pub(crate) use output::{project_stem, stem_or_name};
pub use scope::Scope;
pub(crate) use settings::Setting;
pub use values::{SettingError, Settings};
pub use writing::OutputPicture;
pub(crate) use writing::{Sink, Writing, report_missing, report_missing_in, report_missing_on};
