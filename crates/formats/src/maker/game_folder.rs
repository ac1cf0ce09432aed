//! How a game's folder is recognised, and which of its files are read. Paths are in lower case.

use super::art::PICTURE_EXTENSIONS;
use super::data::map_number;
use super::version::ART_FOLDERS;
use crate::paths;
use crate::reading::{FolderKind, IMAGE_EXTENSIONS, PACKED_GAME_EXTENSIONS, above};

const DATA_EXTENSIONS: [&str; 4] = ["rvdata2", "json", "rvdata", "rxdata"];

const DATA_FILES: [&str; 10] = [
    "tilesets",
    "mapinfos",
    "system",
    "commonevents",
    "troops",
    "areas",
    "actors",
    "items",
    "weapons",
    "armors",
];

pub(super) static GAME_FOLDER: FolderKind =
    FolderKind { signs: &[game_of], least_signs: 1, wanted: Some(is_needed) };

/// The game's folder, if the file is a database, a tree or a packed game.
fn game_of(path: &str) -> Option<&str> {
    let extension = &*paths::extension(path);
    if ["ldb", "lmt"].contains(&extension) || PACKED_GAME_EXTENSIONS.contains(&extension) {
        return Some(paths::folder(path));
    }
    let is_database =
        DATA_EXTENSIONS.contains(&extension) && matches!(paths::stem(path), "tilesets" | "mapinfos");
    above("data", path).filter(|_| is_database)
}

/// Whether a game's tilesets, maps or story need the file at this path from the game's folder.
pub(crate) fn is_needed(path: &str) -> bool {
    let (folder, stem, extension) = (paths::folder(path), paths::stem(path), &*paths::extension(path));
    let is_map = map_number(path).is_some();
    let is_picture = IMAGE_EXTENSIONS.contains(&extension) || PICTURE_EXTENSIONS.contains(&extension);
    match folder {
        "data" | "pbs" if super::connections::is_list(path) => true,
        "js" => path == super::plugins::PATH,
        "data" => (is_map || DATA_FILES.contains(&stem)) && DATA_EXTENSIONS.contains(&extension),
        "" if ["ldb", "lmt", "lmu"].contains(&extension) || PACKED_GAME_EXTENSIONS.contains(&extension) => {
            true
        }
        "" if extension == "ini" => ["game", "rpg_rt"].contains(&stem),
        "img/system" | "graphics/system" if stem == "window" => is_picture,
        // A game of 2000 names its own window skin.
        "system" => is_picture,
        // VX has one tileset, whose sheets have fixed names.
        "" | "graphics/system" => is_picture && stem.strip_prefix("tile").is_some_and(|slot| slot.len() <= 2),
        _ => is_picture && folder.split('/').take(2).any(|name| ART_FOLDERS.contains(&name)),
    }
}
