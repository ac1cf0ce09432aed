//! RPG Toolkit, whose TST format Christopher B. Matthews created.

mod animation;
mod board;
mod error;
mod names;
mod single_tile;
mod sprite_animation;
mod tileset;
mod write;

use crate::descriptor::{Format, Purpose, Reader, Writer};
use crate::losses::Holds;
use crate::paths;
use crate::reading::Reading;
use crate::references::{OpenSets, Placeholders, Relinking, waiting};
use names::FORMAT;
use names::Names;
use std::collections::BTreeSet;

pub(crate) const DESCRIPTOR: Format = Format {
    id: "rpg-toolkit",
    reader: Some(Reader { extensions: &["tst", "iso", "gph", "tan", "anm", "brd"], read }),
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
    let mut names =
        Names { sets: OpenSets::new(reading), placeholders: Placeholders::new(&reading.document, FORMAT) };
    animation::read_all(reading, &mut names);
    names.sets = OpenSets::new(reading);
    for (_, file) in reading.claim(sprite_animation::recognise) {
        reading.attempt(&file.path, |reading| sprite_animation::read(reading, &file, &mut names));
    }
    for (_, file) in reading.claim(board::recognise) {
        reading.attempt(&file.path, |reading| board::read(reading, &file, &mut names));
    }
    // Of a game's pictures, only those that its boards and animations name are wanted.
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
    let Names { sets, placeholders } = names;
    placeholders.finish(&mut reading.document);

    let mut relinking = Relinking::default();
    for placeholder in waiting(&reading.document, FORMAT).iter().filter(|set| set.id.0 < reading.first_id) {
        let is_completed = || completed.iter().any(|path| paths::same_name(path, &placeholder.path));
        let longer = || sets.find(&placeholder.path, "").filter(|_| is_completed());
        if let Some(position) = sets.fresh.find(&placeholder.path, "").or_else(longer) {
            relinking.fill(&reading.document, placeholder, &reading.document.tilesets[position]);
        }
    }
    relinking.apply(reading);
}
