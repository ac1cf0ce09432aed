//! Every format, one line each.

use crate::descriptor::{Format, Reader, Writer};
use crate::saving::Setting;
use crate::{
    animations, described, game_map_editor, godot, m3, maker, pictures, project_file, sheets, tat, tiled,
    toolkit,
};

/// In the order of reading: a format that refers to other files comes before those files' own formats.
const FORMATS: &[Format] = &[
    project_file::DESCRIPTOR,
    tat::DESCRIPTOR,
    tiled::DESCRIPTOR,
    tiled::PHASER,
    godot::DESCRIPTOR,
    toolkit::DESCRIPTOR,
    game_map_editor::DESCRIPTOR,
    m3::DESCRIPTOR,
    maker::DESCRIPTOR,
    maker::SHEETS,
    sheets::DESCRIPTOR,
    described::DESCRIPTOR,
    pictures::PNG,
    pictures::MINIMAP,
    pictures::WORLD,
    animations::APNG,
    animations::GIF,
    animations::STRIP,
];

pub(crate) fn readers() -> impl Iterator<Item = &'static Reader> {
    FORMATS.iter().filter_map(|format| format.reader.as_ref())
}

/// Each with its format's id, in the order of the menu.
#[doc(hidden)]
pub fn writers() -> Vec<(&'static str, &'static Writer)> {
    let all = FORMATS.iter().filter_map(|format| Some((format.id, format.writer.as_ref()?)));
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|(_, writer)| writer.purpose);
    all
}

#[doc(hidden)]
pub fn writer(id: &str) -> Option<&'static Writer> {
    FORMATS.iter().find(|format| format.id == id)?.writer.as_ref()
}

/// The settings of all writers, each once.
#[doc(hidden)]
pub fn all_settings() -> Vec<&'static Setting> {
    let mut all: Vec<&Setting> = Vec::new();
    for &setting in writers().iter().flat_map(|(_, writer)| writer.settings) {
        if all.iter().all(|known| known.id != setting.id) {
            all.push(setting);
        }
    }
    all
}
