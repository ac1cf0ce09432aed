//! Writes opened games back. Each file starts as the one that was read, and only what was edited changes.

mod art;
mod cells;
mod data_file;
mod database;
mod games;
mod lcf;
mod maps;
mod splice;

use super::error::DataError;
use super::version::Version;
use crate::descriptor::{Purpose, Writer};
use crate::losses::Feature::*;
use crate::losses::{Holds, Tally};
use crate::saving::{Scope, Writing};
use crate::{Diagnostic, paths};
use games::Game;
use retile_model::MapId;
use retile_model::scene::Content;
use std::collections::BTreeSet;

pub(super) const WRITER: Writer = Writer {
    name: "RPG Maker (back into the game)",
    about: "The game's own files, with only your edits changed. Copy them over a backup of the game.",
    purpose: Purpose::Game,
    settings: &[],
    one_file: None,
    // What it holds only in part is counted as it is written.
    holds: Holds::Only(&[
        TilesetNote,
        Terrains,
        Animations,
        Autotiles,
        MakerFlags,
        Priorities,
        Maps,
        Loops,
        MapNumbers,
        MapTree,
        Start,
        MapProperties,
        Regions,
        ImageLayers,
        Objects,
        EventPages,
        Exits,
    ]),
    write,
};

fn write(writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document, scope, output, .. } = writing;
    let (mut games, mut lost) = (games::all(document), Tally::default());
    for game in &mut games {
        let numbers_in_tree = if game.version == Version::TwoThousand {
            lcf::listed_maps(game)
        } else {
            database::listed_maps(game)
        };
        game.maps.retain(|entry| entry.original.is_some() || scope.maps.contains(&entry.map.id));
        game.number_new_maps(numbers_in_tree.into_iter());
    }
    games.retain(|game| {
        game.maps.iter().any(|it| scope.maps.contains(&it.map.id))
            || game.sets.values().any(|set| scope.tilesets.contains(&set.id))
    });
    if games.is_empty() {
        return Err(Diagnostic::error(
            &document.name,
            "none of this came from an RPG Maker game, so there is no game to write it back into. To use tiles in one, export “RPG Maker sheets”.",
        ));
    }
    for game in &games {
        // Several games each get a folder.
        let root = match (games.len(), game.version) {
            (1, _) => String::new(),
            (_, Version::TwoThousand) => paths::safe_folders(&format!("{}/game", game.folder)),
            _ => paths::safe_folders(&game.folder),
        };
        for (path, bytes) in files(game, scope, &mut lost)? {
            let extension = path.rsplit('.').next().unwrap_or_default();
            let path =
                output.path(&format!("{root}{}", paths::safe_folders(&path)), paths::stem(&path), extension);
            output.add(path, bytes);
        }
    }
    let placed: BTreeSet<MapId> =
        games.iter().flat_map(|game| &game.maps).map(|entry| entry.map.id).collect();
    for map in scope.maps_of(document) {
        lost.add(
            &map.name,
            !placed.contains(&map.id),
            "map",
            "maps that are not made of a game's tiles are left out",
        );
        let pictures = document
            .scene(map.id)
            .all_layers()
            .filter(|layer| !layer.in_game_only && matches!(layer.content, Content::Image(_)));
        lost.add(&map.name, pictures.count(), "layer", "image layers are not kept");
    }
    for set in scope.needed_sets(document) {
        let is_of_game = games.iter().flat_map(|game| game.sets.values()).any(|own| own.id == set.id);
        lost.add(
            &set.name,
            !is_of_game,
            "tileset",
            "tilesets from elsewhere are left out; export them as “RPG Maker sheets”",
        );
    }
    output.losses.extend(lost.report());
    Ok(())
}

/// Each with its path from the game's folder.
fn files<'a>(
    game: &Game<'a>,
    scope: &Scope,
    lost: &mut Tally<'a>,
) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    let is_lcf = game.version == Version::TwoThousand;
    let data_folder = match paths::file_name(&game.folder) {
        own if own.eq_ignore_ascii_case("data") && !is_lcf => own,
        _ => paths::folder(game.version.tilesets_path()),
    };
    let placed = |path: &str, bytes: Result<Vec<u8>, DataError>| {
        bytes
            .map(|bytes| (format!("{data_folder}/{}", paths::file_name(path)), bytes))
            .map_err(|cause| Diagnostic::error(path, cause))
    };
    let mut files = art::write(game, lost);
    for file in &game.files {
        files.push(placed(
            &file.path,
            if is_lcf { lcf::file(game, file, lost) } else { database::write(game, file) },
        )?);
    }
    for entry in game.maps.iter().filter(|entry| scope.maps.contains(&entry.map.id)) {
        let Some(pattern) = game.pattern(entry) else { continue };
        files.push(placed(
            &entry.path,
            if is_lcf { lcf::map(game, entry, lost) } else { maps::write(game, entry, pattern, lost) },
        )?);
    }
    let deleted =
        game.map_files.iter().filter(|file| game.document.maps.iter().all(|map| map.path != file.path));
    lost.add(&game.document.name, deleted.count(), "map", "maps that were deleted here stay in the game");
    Ok(files)
}
