//! Every format, one line each.

use crate::descriptor::{Format, Reader, WelcomeLine, Writer};
use crate::reading::FolderKind;
use crate::saving::Setting;
use crate::{
    animations, characters, described, game_map_editor, godot, m3, maker, pictures, project_file, sheets,
    tat, tiled, toolkit, transcript,
};
use retile_model::OrderBy;

/// Formats read in this order. A format that refers to other files comes before those files' own formats.
const FORMATS: &[Format] = &[
    project_file::DESCRIPTOR,
    tat::DESCRIPTOR,
    tiled::DESCRIPTOR,
    tiled::PHASER,
    godot::DESCRIPTOR,
    transcript::DESCRIPTOR,
    toolkit::DESCRIPTOR,
    game_map_editor::DESCRIPTOR,
    m3::DESCRIPTOR,
    maker::DESCRIPTOR,
    maker::MOVE,
    maker::SHEETS,
    crate::aseprite::DESCRIPTOR,
    sheets::DESCRIPTOR,
    characters::DESCRIPTOR,
    described::DESCRIPTOR,
    pictures::PNG,
    pictures::MINIMAP,
    pictures::WORLD,
    crate::atlas::DESCRIPTOR,
    animations::APNG,
    animations::GIF,
    animations::STRIP,
];

pub(crate) fn readers() -> impl Iterator<Item = &'static Reader> {
    FORMATS.iter().filter_map(|format| format.reader.as_ref())
}

/// Where a folder is of several kinds, the last of these wins.
pub(crate) fn folder_kinds() -> Vec<&'static FolderKind> {
    readers().filter_map(|reader| reader.folder).collect()
}

/// What the welcome screen says that Retile opens.
pub fn welcome_lines() -> Vec<&'static WelcomeLine> {
    let mut lines = Vec::from_iter(readers().filter_map(|reader| reader.welcome.as_ref()));
    lines.order_by(|line| line.order);
    lines
}

/// Every writer with its format's id, in the order of the menu.
pub fn writers() -> Vec<(&'static str, &'static Writer)> {
    let all = FORMATS.iter().filter_map(|format| Some((format.id, format.writer.as_ref()?)));
    let mut all: Vec<_> = all.collect();
    all.order_by(|(_, writer)| writer.purpose);
    all
}

pub fn writer(id: &str) -> Option<&'static Writer> {
    FORMATS.iter().find(|format| format.id == id)?.writer.as_ref()
}

/// The settings of all writers, each once.
pub fn all_settings() -> Vec<&'static Setting> {
    let mut all: Vec<&Setting> = Vec::new();
    for &setting in writers().iter().flat_map(|(_, writer)| writer.settings) {
        if all.iter().all(|known| known.id != setting.id) {
            all.push(setting);
        }
    }
    all
}
