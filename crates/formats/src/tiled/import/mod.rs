//! Reads maps, tilesets, templates and worlds.

mod cell_data;
mod cells;
mod files;
mod layers;
mod map;
mod objects;
mod sets;
mod terrains;
mod tileset;
mod world;

pub(super) use files::Kind;

use super::error::{Fault, Read};
use super::words::ID;
use crate::reading::{InputFile, Reading};
use retile_model::Source;
use sets::Sets;

pub(super) fn read(reading: &mut Reading) {
    let claimed = reading.claim(|file| files::kind(file).is_some());
    let mut files: Vec<_> = claimed.iter().filter_map(|(_, file)| Some((files::kind(file)?, file))).collect();
    files.sort_by_key(|(kind, _)| *kind);
    let has_maps = !reading.document.maps.is_empty() || files.len() > 1;
    let (mut sets, mut templates) = (Sets::new(reading), objects::Templates::new(&reading.document));
    for (kind, file) in files {
        reading.attempt(&file.path, |reading| -> Read<()> {
            if kind == Kind::World {
                return world::read(reading, file).map(|()| keep(reading, file));
            }
            let root = kind.parse(&file.bytes, &mut |bytes| reading.spend(bytes))?;
            match kind {
                Kind::Tileset => sets.read_file(reading, &file.path, root),
                Kind::Template if !has_maps => Err(Fault::LoneTemplate),
                Kind::Template => {
                    templates.add(&file.path, root);
                    keep(reading, file);
                    Ok(())
                }
                _ => map::read(reading, &mut sets, &templates, &file.path, root),
            }
        });
    }
}

/// Templates and worlds go back to Tiled with the maps.
fn keep(reading: &mut Reading, file: &InputFile) {
    reading.document.keep_source(&file.path, Source::new(ID, file.bytes.clone()));
}
