//! The formats that a project can be exported in, grouped by what the user wants from them.

use crate::descriptor::Writer;
use crate::{maker, table};
use retile_model::{Document, OrderBy, SourceFormat};

const OWN: &str = "Where this project came from";
const ENGINES: &str = "Engines and level editors";

/// The groups with their formats' ids, both in the order of the menu. A format that is not named here is an engine's.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Pictures", &["png", "minimap", "world", "gif", "apng", "strip", "self-describing"]),
    (ENGINES, &["tiled", "godot", "phaser"]),
    ("RPG Maker", &["rpg-maker", "rpg-maker-mz", "rpg-maker-sheets", "characters"]),
    ("The original tools", &["rpg-toolkit", "game-map-editor", "m3", "tat"]),
    ("To read, publish or keep", &["atlas", "text", "retile"]),
];

pub struct FormatGroup {
    pub title: &'static str,
    /// Each writer with its format's id.
    pub formats: Vec<(&'static str, &'static Writer)>,
}

/// The format that writes what was opened as `source`. Plain pictures have none, since PNG leads the menu anyway.
fn writer_of(source: SourceFormat, has_game: bool) -> Option<&'static str> {
    use SourceFormat::*;
    Some(match source {
        None | Image | Aseprite => return Option::None,
        SelfDescribingSheet => "self-describing",
        RpgToolkit => "rpg-toolkit",
        M3 => "m3",
        GameMapEditor => "game-map-editor",
        Tat => "tat",
        Tiled => "tiled",
        Maker2000 | MakerXp | MakerVx | MakerVxAce | MakerMv if has_game => maker::DESCRIPTOR.id,
        Maker2000 | MakerXp | MakerVx | MakerVxAce | MakerMv | MakerSheet => maker::SHEETS.id,
    })
}

/// The format of the project's first opened map, or else tileset, comes first. Writing back into a game is offered only
/// where one is open.
pub fn format_menu(document: &Document) -> Vec<FormatGroup> {
    let has_game = maker::has_game(document);
    let sources = document.maps.iter().map(|map| map.format);
    let own =
        sources.chain(document.tilesets.iter().map(|set| set.format)).find_map(|it| writer_of(it, has_game));
    let place = |id: &str| {
        let listed =
            |&(title, ids): &(&'static str, &[&str])| Some((title, ids.iter().position(|it| *it == id)?));
        if own == Some(id) {
            (OWN, 0)
        } else {
            GROUPS.iter().find_map(listed).unwrap_or((ENGINES, usize::MAX))
        }
    };
    let mut writers = table::writers();
    writers.retain(|(id, _)| has_game || *id != maker::DESCRIPTOR.id);
    writers.order_by(|(id, _)| place(id).1);
    let group = |title| {
        let formats = Vec::from_iter(writers.iter().copied().filter(|(id, _)| place(id).0 == title));
        (!formats.is_empty()).then_some(FormatGroup { title, formats })
    };
    [OWN].into_iter().chain(GROUPS.map(|(title, _)| title)).filter_map(group).collect()
}

#[test]
fn every_grouped_id_names_a_writer() {
    for id in GROUPS.iter().flat_map(|(_, ids)| *ids) {
        assert!(table::writer(id).is_some(), "{id}");
    }
}
