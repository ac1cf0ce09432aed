//! TaT Tile Map Editor's projects: a zip or folder of XML files and images.

mod assumed;
mod extras;
mod parallax;
mod read;
mod xml;

pub(crate) use read::read;

pub(crate) const EXTENSIONS: &[&str] = &["xml"];
const FORMAT: &str = "TaT";
const TILESET_FILE: &str = "tileset.xml";

pub(crate) fn write(
    _: &retile_model::Project,
    _: &crate::Scope,
    _: &crate::ConvertOptions,
    _: &mut crate::Output,
    _: retile_render::Progress,
) -> Result<(), crate::Diagnostic> {
    Err(crate::Diagnostic::error("", "not written yet."))
}
