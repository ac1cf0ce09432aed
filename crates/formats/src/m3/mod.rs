//! M3's `.tile`: one tile a file, whose frames are cut from images.

mod file;
mod read;

pub(crate) use read::read;

pub(crate) const EXTENSIONS: &[&str] = &["tile"];
const FORMAT: &str = "M3";

pub(crate) fn write(
    _: &retile_model::Project,
    _: &crate::Scope,
    _: &crate::ConvertOptions,
    _: &mut crate::Output,
    _: retile_render::Progress,
) -> Result<(), crate::Diagnostic> {
    Err(crate::Diagnostic::error("", "not written yet."))
}
