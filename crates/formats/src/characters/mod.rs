//! Characters: finding them on RPG Maker's sheets, and writing them as walking sheets of MV and MZ.

mod guess;
mod listing;
mod walking_sheet;

pub use guess::guess_layout;
pub(crate) use listing::list_game_sheet;
pub use listing::{list_picture, picture_of};

use crate::descriptor::{Format, Purpose, Reader, Writer};
use crate::losses::Holds;
use crate::maker::{SCALING, TILE_SIDE};
use crate::saving::settings::SCALE;
use crate::saving::{Output, Scope, Writing};
use retile_model::{Character, Document};
use std::collections::BTreeSet;

pub(crate) const DESCRIPTOR: Format = Format {
    id: "characters",
    reader: Some(Reader { extensions: &[], promises: &[], folder: None, welcome: None, read: listing::read }),
    writer: Some(Writer {
        name: "Walking sheets (MV, MZ)",
        about: "A PNG for each character, for the img/characters folder of RPG Maker MV or MZ.",
        purpose: Purpose::Characters,
        settings: &[&SCALE, &TILE_SIDE, &SCALING],
        one_file: None,
        holds: Holds::Pictures,
        write: walking_sheet::write,
    }),
};

/// The characters that an export is for: those that it names, all of a whole project, or else those that are on its
/// maps or were made from its tilesets.
pub(crate) fn chosen<'a>(writing: &Writing<'a>) -> Vec<&'a Character> {
    let Writing { document, scope, .. } = *writing;
    let all = document.characters.values();
    match writing.characters {
        Some(ids) => ids.iter().filter_map(|id| document.characters.get(id)).collect(),
        None if writing.tiles.is_some() => Vec::new(),
        None if *scope == Scope::all(document) => all.collect(),
        None => {
            let maps = scope.maps_of(document);
            let looks = maps.iter().flat_map(|map| map.objects()).flat_map(|object| object.looks());
            let shown = BTreeSet::from_iter(looks.filter_map(|look| Some(document.character_of(look)?.id)));
            let sets = scope.tilesets.iter().filter_map(|&id| document.tilesets.find(id));
            let paths = BTreeSet::from_iter(sets.map(|set| &set.path));
            all.filter(|it| shown.contains(&it.id) || paths.contains(&it.path)).collect()
        }
    }
}

/// Whether a character can be drawn. If it cannot, the report says so.
pub(crate) fn has_art(document: &Document, character: &Character, output: &mut Output) -> bool {
    let missing = document.image(character.id.image).filter(|image| image.is_missing());
    if let Some(image) = missing {
        let cause = crate::missing::cause(document, &image.path);
        output.lose(&character.name, format!("{} {cause}, so this character is left out.", image.path));
    }
    missing.is_none()
}
