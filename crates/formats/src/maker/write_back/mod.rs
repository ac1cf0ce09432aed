//! Writes opened games back. Each file starts as the one that was read, and only what was edited changes.

mod art;
mod cells;
mod commands;
mod data_file;
mod database;
mod files;
mod games;
mod ignored;
mod in_place;
mod lcf;
mod lcf_commands;
mod lcf_scripts;
mod maps;
mod pictures;
mod places;
mod quarters;
mod saves;
mod script_edits;
mod scripts;
mod splice;

pub(super) use data_file::DataFile;
pub use games::{has_fixed_number, last_map_number};
pub(crate) use in_place::{OpenGame, open_games, without_counter};
pub(super) use saves::renew_version;

use super::packed::Archive;
use crate::descriptor::{Purpose, Writer};
use crate::losses::Feature::*;
use crate::losses::{Holds, Tally};
use crate::saving::Writing;
use crate::{Diagnostic, Output, paths};
use games::Game;
use retile_model::{Content, MapId, Point};
use std::collections::BTreeSet;

pub(super) const WRITER: Writer = Writer {
    name: "RPG Maker (back into the game)",
    about: "The game's own files, with only your edits changed. Copy them over a backup of the game.",
    purpose: Purpose::Game,
    settings: &[],
    one_file: None,
    // Features that a game holds only in part are counted while it is written.
    holds: Holds::Only(&[
        TilesetNote,
        Terrains,
        TerrainTypes,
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
    let Writing { document, scope, output, place: linked, .. } = writing;
    let (mut games, mut lost) = (games::all(document), Tally::default());
    let mut wanted: BTreeSet<MapId> = scope.maps.iter().copied().collect();
    for game in &mut games {
        // The doors into a map whose content has moved lie in other maps, so the game is only right as a whole.
        if game.maps.iter().any(|entry| entry.map.shift != Point::default()) {
            wanted.extend(game.maps.iter().map(|entry| entry.map.id));
        }
        game.maps.retain(|entry| entry.original.is_some() || wanted.contains(&entry.map.id));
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
    let mut placed_files = Vec::new();
    for game in &games {
        for map in game.maps.iter().map(|entry| entry.map) {
            if map.shift != Point::default() && !map.neighbours.is_empty() {
                let Point { x, y } = map.shift;
                let cause = format!(
                    "its cells moved {x} right and {y} down, but Essentials' list of map connections is not written. Change this map's distances in it to match."
                );
                output.lose(&map.name, cause);
            }
        }
        placed_files.extend(place(game, files::write(game, &wanted, &mut lost)?, output));
    }
    // Games that came in different folders each keep theirs.
    let is_one_drop = placed_files.windows(2).all(|pair| pair[0].dropped == pair[1].dropped);
    for Placed { dropped, path, bytes } in placed_files {
        if linked.is_some() {
            output.add(path, bytes);
            continue;
        }
        let path = if is_one_drop { &path[dropped.len()..] } else { &path };
        let extension = paths::safe_name(path.rsplit('.').next().unwrap_or_default());
        let path = output.path(&paths::safe_folders(path), paths::stem(path), &extension);
        output.add(path, bytes);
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
        let pictures = map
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

/// A file under the path that it was opened from, or would have been.
struct Placed {
    /// The start of the path that names the folder or zip which the output is to be copied over.
    dropped: String,
    path: String,
    bytes: Vec<u8>,
}

/// The innermost zip on a path, or else its first folder, with the closing slash.
fn dropped_folder<'a>(path: &'a str, zips: &[&str]) -> &'a str {
    let mut folders = path.match_indices('/').map(|(at, _)| &path[..=at]);
    let is_zip = |folder: &&str| zips.contains(&&*paths::extension(folder.trim_end_matches('/')));
    folders.clone().rfind(is_zip).or(folders.next()).unwrap_or_default()
}

/// Puts the files into a copy of a packed game's archive, or else leaves them loose.
fn place(game: &Game, files: Vec<(String, Vec<u8>)>, output: &mut Output) -> Vec<Placed> {
    let mut zips = &["zip"][..];
    if let Some(archive) = Archive::of(game.document, &game.root, game.version) {
        match archive.with(&game.root, &files) {
            Ok(bytes) => {
                let dropped = dropped_folder(archive.path, zips).to_owned();
                return vec![Placed { dropped, path: archive.path.to_owned(), bytes }];
            }
            Err(cause) => output.lose(
                archive.path,
                format!(
                    "{cause}, so loose files are written. The game reads those only once it is unpacked."
                ),
            ),
        }
        zips = &["zip", "nw"];
    }
    let dropped = dropped_folder(&game.root, zips);
    let loose =
        |(path, bytes)| Placed { dropped: dropped.to_owned(), path: format!("{}{path}", game.root), bytes };
    files.into_iter().map(loose).collect()
}
