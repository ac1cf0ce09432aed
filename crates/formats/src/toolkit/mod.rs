//! RPG Toolkit, whose TST format Christopher B. Matthews created.

mod animation;
mod board;
mod error;
mod game;
mod names;
mod single_tile;
mod sprite_animation;
mod tile_bitmap;
mod tileset;
mod write;

use crate::descriptor::{Format, Purpose, Reader, WelcomeLine, Writer};
use crate::losses::Holds;
use crate::paths;
use crate::reading::{FolderKind, IMAGE_EXTENSIONS, Reading, above};
use crate::references::{OpenSets, Relinking, waiting};
use names::Names;
use retile_model::SourceFormat;
use std::collections::BTreeSet;

const EXTENSIONS: &[&str] = &["tst", "iso", "gph", "tan", "anm", "brd", "tbm", "gam", "tem", "itm", "prg"];

static GAME_FOLDER: FolderKind = FolderKind {
    signs: &[
        |path| above("boards", path).filter(|_| path.ends_with(".brd")),
        |path| {
            above("tiles", path).filter(|_| ["tst", "iso", "gph", "tan"].contains(&&*paths::extension(path)))
        },
        |path| above("bitmap", path),
    ],
    least_signs: 2,
    wanted: Some(|path| {
        let extension = &*paths::extension(path);
        EXTENSIONS.contains(&extension)
            || (path.starts_with("bitmap/") && IMAGE_EXTENSIONS.contains(&extension))
    }),
};

pub(crate) const DESCRIPTOR: Format = Format {
    id: "rpg-toolkit",
    reader: Some(Reader {
        extensions: EXTENSIONS,
        promises: &[(&["tst", "gph", "tan", "brd", "tbm"], "an RPG Toolkit file")],
        folder: Some(&GAME_FOLDER),
        welcome: Some(WelcomeLine {
            order: 1,
            name: "RPG Toolkit",
            files: "Games, .tst .iso .gph .tan .anm .brd",
        }),
        read,
    }),
    writer: Some(Writer {
        name: "RPG Toolkit (.tst, .iso)",
        about: "Tilesets. One that you have not edited saves byte for byte.",
        purpose: Purpose::Parts,
        settings: &[],
        one_file: None,
        holds: Holds::Only(&[]),
        write: write::write,
    }),
};

fn read(reading: &mut Reading) {
    let mut completed = Vec::new();
    for (_, file) in reading.claim(|file| tileset::recognise(file) || single_tile::recognise(file)) {
        if tileset::complete_earlier(reading, &file) {
            completed.push(file.path);
            continue;
        }
        let read = if tileset::recognise(&file) { tileset::read } else { single_tile::read };
        reading.attempt(&file.path, |reading| {
            read(reading, &file).map(|set| reading.document.tilesets.add(set))
        });
    }
    let mut names = Names::new(reading);
    animation::read_all(reading, &mut names);
    names.sets = OpenSets::new(reading);
    tile_bitmap::fill_in(reading, &mut names);
    for (_, file) in reading.claim(sprite_animation::recognise) {
        reading.attempt(&file.path, |reading| sprite_animation::read(reading, &file, &mut names));
    }
    for (_, file) in reading.claim(board::recognise) {
        reading.attempt(&file.path, |reading| board::read(reading, &file, &mut names));
    }
    // A game's pictures are opened only if its boards or animations name them.
    let games: BTreeSet<String> = reading
        .files
        .iter()
        .filter(|file| ["brd", "tst", "anm"].contains(&&*paths::extension(&file.path)))
        .filter_map(|file| paths::parts(&file.path).into_iter().next())
        .collect();
    reading.claim(|file| {
        let parts = paths::parts(&file.path);
        !file.direct
            && parts.iter().any(|part| part == "bitmap")
            && (games.contains(&parts[0]) || parts[0] == "bitmap" && !games.is_empty())
    });
    tile_bitmap::open_others(reading, &names);
    let Names { sets, placeholders, .. } = names;
    placeholders.finish(&mut reading.document);

    let mut relinking = Relinking::default();
    for placeholder in
        waiting(&reading.document, SourceFormat::RpgToolkit).iter().filter(|set| set.id.0 < reading.first_id)
    {
        let is_completed = || completed.iter().any(|path| paths::same_name(path, &placeholder.path));
        let longer = || sets.find(&placeholder.path, "").filter(|_| is_completed());
        if let Some(position) = sets.fresh.find(&placeholder.path, "").or_else(longer) {
            relinking.fill(&reading.document, placeholder, &reading.document.tilesets[position]);
        }
    }
    relinking.apply(reading);
    game::read(reading, &Names::new(reading));
}
