//! Game Map Editor's `.tls` tilesets and `.map` maps.

mod input;
mod map;
mod mask;
mod read;
mod tileset;

pub(crate) use read::read;

pub(crate) const EXTENSIONS: &[&str] = &["tls", "map"];
const FORMAT: &str = "Game Map Editor";

pub(crate) fn write(
    _: &retile_model::Project,
    _: &crate::Scope,
    _: &crate::ConvertOptions,
    _: &mut crate::Output,
    _: retile_render::Progress,
) -> Result<(), crate::Diagnostic> {
    Err(crate::Diagnostic::error("", "not written yet."))
}
