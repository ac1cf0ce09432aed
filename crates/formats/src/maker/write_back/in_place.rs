//! What a linked folder needs to know of the games that are open.

use super::{DataFile, games, saves};
use crate::exporting::Request;
use crate::maker::data::Kind;
use crate::maker::version::Version;
use crate::maker::{is_needed, sources};
use crate::paths;
use crate::reading::InputFile;
use crate::saving::Scope;
use retile_model::Document;
use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) struct OpenGame {
    /// The game's folder, which is empty or ends in a slash.
    root: String,
    data_files: BTreeSet<String>,
    /// Its tilesets and maps, with the maps that were made for it.
    pub scope: Scope,
}

pub(crate) fn open_games(document: &Document) -> Vec<OpenGame> {
    if !sources::has_game(document) {
        return Vec::new();
    }
    let open = |game: games::Game| OpenGame {
        data_files: game.files.iter().chain(&game.map_files).map(|file| file.path.clone()).collect(),
        scope: Scope {
            tilesets: game.sets.values().map(|set| set.id).collect(),
            maps: game.maps.iter().map(|entry| entry.map.id).collect(),
        },
        root: game.root,
    };
    games::all(document).into_iter().map(open).filter(|game| !game.scope.tilesets.is_empty()).collect()
}

impl OpenGame {
    /// Whether opening the game reads a file at this path.
    pub fn has(&self, path: &str) -> bool {
        let inside = path.strip_prefix(&self.root).filter(|_| !self.root.is_empty());
        self.data_files.contains(path) || inside.is_some_and(|inside| is_needed(&inside.to_lowercase()))
    }

    /// The export that gives the game's files under the paths that they were opened from.
    pub fn request(&self) -> Request {
        Request { place: Some(Arc::default()), ..Request::new(sources::ID, self.scope.clone()) }
    }
}

/// A game's System file without the counter that every edit of a map changes. `None` for any other file.
pub(crate) fn without_counter(path: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    let is_named = paths::stem(path).eq_ignore_ascii_case("system");
    let file = is_named.then(|| InputFile::found(path, bytes.to_vec()))?;
    let mut system = DataFile::open(&file.bytes).ok().filter(|_| Kind::of(&file) == Some(Kind::System))?;
    system.set(saves::version_field(Version::of(&file)), -1);
    system.to_bytes().ok()
}
