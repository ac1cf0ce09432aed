//! RPG Toolkit, whose TST format Christopher B. Matthews created.

mod single_tile;
mod tileset;

use crate::opening::Reading;

pub(crate) const EXTENSIONS: &[&str] = &["tst", "iso", "gph"];
const FORMAT: &str = "RPG Toolkit";

pub(crate) fn read(reading: &mut Reading) {
    for (_, file) in reading.claim(tileset::recognise) {
        reading.attempt(&file.path, |reading| {
            tileset::read(reading, &file).map(|set| reading.project.tilesets.add(set))
        });
    }
    for (_, file) in reading.claim(single_tile::recognise) {
        reading.attempt(&file.path, |reading| {
            single_tile::read(reading, &file).map(|set| reading.project.tilesets.add(set))
        });
    }
}

pub(crate) fn write(
    _: &retile_model::Project,
    _: &crate::Scope,
    _: &crate::ConvertOptions,
    _: &mut crate::Output,
    _: retile_render::Progress,
) -> Result<(), crate::Diagnostic> {
    Err(crate::Diagnostic::error("", "not written yet."))
}
