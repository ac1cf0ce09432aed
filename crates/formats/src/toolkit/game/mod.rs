//! What makes a game of boards and tiles: its main file, its heroes and sprites, and its programs.

mod cast;
mod character_file;
mod main_file;
mod programs;
mod rpg_code;

use super::names::Names;
use crate::paths;
use crate::reading::Reading;
use retile_model::{Document, Layer, Map, MapId, Object, SourceFormat, Story};
use std::sync::Arc;

/// Reads these files, and joins them to the boards of this drop and of earlier ones.
pub(super) fn read(reading: &mut Reading, names: &Names) {
    cast::read(reading, names);
    programs::read(reading);
    main_file::read(reading);
}

fn boards(document: &Document) -> impl Iterator<Item = &Arc<Map>> {
    document.maps.iter().filter(|map| map.format == SourceFormat::RpgToolkit)
}

/// The board that a name in the file `from` means.
struct Boards {
    index: paths::Index,
    maps: Vec<Arc<Map>>,
}

impl Boards {
    fn of(document: &Document) -> Self {
        let maps = Vec::from_iter(boards(document).cloned());
        Self { index: paths::Index::of(maps.iter().map(|map| map.path.as_str())), maps }
    }

    fn find(&self, name: &str, from: &str) -> Option<&Map> {
        Some(&self.maps[self.index.find(name, from)?])
    }

    /// A board of the game that a file of one of its other folders belongs to.
    fn nearest(&self, path: &str) -> Option<&Map> {
        let parts = paths::parts(path);
        let shared =
            |map: &&Arc<Map>| paths::parts(&map.path).iter().zip(&parts).take_while(|(a, b)| a == b).count();
        self.maps.iter().rev().max_by_key(shared).map(AsRef::as_ref)
    }
}

/// Changes the objects of a board. `changes` has a place for each of them, in order. A board without any change stays
/// shared with earlier states of the project.
fn change_objects<T>(
    document: &mut Document,
    board: MapId,
    changes: Vec<Option<T>>,
    apply: fn(&mut Object, T),
) {
    if changes.iter().all(Option::is_none) {
        return;
    }
    let Some(map) = document.map_mut(board) else { return };
    let (layers, mut changes) = (Vec::from_iter(map.all_layers().map(|layer| layer.id)), changes.into_iter());
    for layer in layers {
        for object in map.layer_mut(layer).and_then(Layer::objects_mut).into_iter().flatten() {
            changes.next().flatten().into_iter().for_each(|change| apply(object, change));
        }
    }
}

/// The story of the game that a board belongs to. It is made if there is none yet.
fn story_mut<'a>(document: &'a mut Document, board: &Map) -> &'a mut Story {
    let (folder, format) = (paths::folder(&board.path), SourceFormat::RpgToolkit);
    let known =
        document.stories.iter().position(|it| it.format == format && it.folder.eq_ignore_ascii_case(folder));
    let position = known.unwrap_or_else(|| {
        document.stories.push(Arc::new(Story { folder: folder.to_owned(), format, ..Story::default() }));
        document.stories.len() - 1
    });
    Arc::make_mut(&mut document.stories[position])
}
