pub(crate) fn write_apng(
    _: &retile_model::Project,
    _: &crate::Scope,
    _: &crate::ConvertOptions,
    _: &mut crate::Output,
    _: retile_render::Progress,
) -> Result<(), crate::Diagnostic> {
    Err(crate::Diagnostic::error("", "not written yet."))
}
pub(crate) fn write_gif(
    _: &retile_model::Project,
    _: &crate::Scope,
    _: &crate::ConvertOptions,
    _: &mut crate::Output,
    _: retile_render::Progress,
) -> Result<(), crate::Diagnostic> {
    Err(crate::Diagnostic::error("", "not written yet."))
}
pub(crate) fn write_strips(
    _: &retile_model::Project,
    _: &crate::Scope,
    _: &crate::ConvertOptions,
    _: &mut crate::Output,
    _: retile_render::Progress,
) -> Result<(), crate::Diagnostic> {
    Err(crate::Diagnostic::error("", "not written yet."))
}
