//! Reads maps, tilesets, templates, worlds and project files.

mod cell_data;
mod cells;
mod doors;
mod layers;
mod map;
pub(super) mod objects;
mod sets;
mod terrains;
mod tileset;
mod world;

use super::error::{Fault, Read};
use super::kind::Kind;
use super::project;
use super::templates::Templates;
use super::words::ID;
use crate::paths;
use crate::reading::Reading;
use retile_model::{OrderBy, Source};
use sets::Sets;
pub(super) use sets::local_ids;

pub(super) fn read(reading: &mut Reading) {
    let claimed = reading.claim(|file| Kind::of(&file.path, &file.bytes).is_some());
    if claimed.is_empty() {
        return;
    }
    let mut files: Vec<_> =
        claimed.iter().filter_map(|(_, file)| Some((Kind::of(&file.path, &file.bytes)?, file))).collect();
    // A `.json` is often an older export of the file beside it, so that one comes first.
    files.order_by(|(kind, file)| (*kind, paths::extension(&file.path) == "json"));
    let has_maps = !reading.document.maps.is_empty() || files.len() > 1;
    let (mut sets, mut templates) = (Sets::new(reading), Templates::new(&reading.document));
    for (kind, file) in files {
        reading.attempt(&file.path, |reading| -> Read<()> {
            let mut parse = || kind.parse(&file.bytes, &mut |bytes| reading.spend(bytes));
            match kind {
                Kind::Tileset => return parse().and_then(|root| sets.read_file(reading, &file.path, root)),
                Kind::Map => {
                    return parse()
                        .and_then(|root| map::read(reading, &mut sets, &templates, &file.path, root));
                }
                Kind::Template if !has_maps => return parse().and(Err(Fault::LoneTemplate)),
                Kind::Template => templates.add(&file.path, parse()?),
                Kind::World => world::read(reading, file)?,
                Kind::Project => project::add_types(reading, file)?,
            }
            // Templates, worlds and project files go back to Tiled with the maps.
            reading
                .document
                .keep_source(&file.path, Source { format: ID.to_owned(), bytes: file.bytes.clone() });
            Ok(())
        });
    }
    doors::count_from_corners(reading);
    project::restore_member_types(&mut reading.document);
}
