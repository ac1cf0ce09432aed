pub(crate) const EXTENSIONS: &[&str] = &[];
pub(crate) fn read(_reading: &mut crate::opening::Reading) {}
pub(crate) fn write(
    _: &retile_model::Project,
    _: &crate::Scope,
    _: &crate::ConvertOptions,
    _: &mut crate::Output,
    _: retile_render::Progress,
) -> Result<(), crate::Diagnostic> {
    Err(crate::Diagnostic::error("", "not written yet."))
}
