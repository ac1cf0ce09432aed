//! The files of a drop, sorted into TaT projects.

mod codes;
mod kept;
mod map;
mod palettes;
mod tileset;

use super::assumed::EMPTY_IDS;
use super::extras::{self, Extras};
use super::xml::{Element, root_name};
use super::{FORMAT, MAP_ROOT, TILESET_FILE, TILESET_ROOT, parallax};
use crate::diagnostic::listed;
use crate::opening::Reading;
use crate::references::{Awaited, Healing, Placeholders, waiting};
use crate::{InputFile, paths};
use codes::Codes;
use retile_model::legacy::SetReference;
use retile_model::{Cell, Project, Size, Stamp, Structure, StructurePalette, TileId, TilesetId};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A file's first faults are told, and the rest counted.
const MOST_WARNINGS: usize = 5;
/// What a placeholder tile costs.
const PLACEHOLDER_BYTES: u64 = 512;

/// What the ids of one `tileset.xml` stand for.
#[derive(Default)]
struct Definitions {
    /// Empty for those of earlier drops.
    path: String,
    cells: BTreeMap<i32, Cell>,
    sets: BTreeMap<TileId, TilesetId>,
}

impl Definitions {
    fn earlier(project: &Project) -> Self {
        let mut earlier = Self::default();
        for definition in &project.origin.definitions {
            if let Some(tile) = definition.cell.tile {
                let Some((set, _)) = project.tilesets.locate(tile) else { continue };
                earlier.sets.insert(tile, set.id);
            }
            earlier.cells.insert(definition.id, definition.cell);
        }
        let codes: BTreeSet<_> = project.codes().map(|code| code.id).collect();
        for code in earlier.cells.values_mut().flat_map(|cell| &mut cell.codes) {
            *code = code.filter(|code| codes.contains(code));
        }
        earlier
    }

    fn all_sets(&self) -> Vec<TilesetId> {
        Vec::from_iter(self.sets.values().copied().collect::<BTreeSet<_>>())
    }

    fn is_empty_cell(&self, id: i32) -> bool {
        EMPTY_IDS.contains(&id) && !self.cells.contains_key(&id)
    }

    /// The cell for each of a file's ids, with placeholders for the unknown ones; and the sets of their tiles.
    fn resolve(
        &self,
        reading: &mut Reading,
        path: &str,
        ids: BTreeSet<i32>,
        tile_size: Size,
        placeholders: &mut Placeholders,
    ) -> Result<(BTreeMap<i32, Cell>, Vec<TilesetId>), String> {
        let is_unknown = |id: &i32| !self.cells.contains_key(id) && !self.is_empty_cell(*id);
        let unknown: Vec<i32> = ids.iter().copied().filter(is_unknown).collect();
        reading.spend(unknown.len() as u64 * PLACEHOLDER_BYTES)?;
        let mut cells: BTreeMap<i32, Cell> =
            ids.iter().filter_map(|id| Some((*id, *self.cells.get(id)?))).collect();
        let mut sets: BTreeSet<TilesetId> =
            cells.values().filter_map(|cell| self.sets.get(&cell.tile?)).copied().collect();
        if !unknown.is_empty() {
            let reference = &SetReference { name: TILESET_FILE.to_owned(), path: String::new() };
            let placeholder =
                placeholders.set(&mut reading.document, Awaited { reference, tile_size, role: None });
            sets.insert(placeholder.id());
            cells.extend(
                unknown.iter().map(|&id| (id, Cell::of(placeholder.tile(&mut reading.document, id).id))),
            );
            let ids = listed(unknown.iter().map(i32::to_string));
            let message = match self.cells.is_empty() {
                true => crate::missing::warning(&[TILESET_FILE]),
                false => format!("{TILESET_FILE} defines no tile {ids}, so placeholders stand in."),
            };
            reading.warn(path, message);
        }
        Ok((cells, Vec::from_iter(sets)))
    }
}

/// Parses a file, has `read` use it, and reports what `read` found amiss or never looked at.
fn with_xml(
    reading: &mut Reading,
    file: &InputFile,
    read: impl FnOnce(&mut Reading, &Element, &mut Vec<String>) -> Result<(), String>,
) {
    reading.attempt(&file.path, |reading| {
        let (root, mut warnings) = (Element::parse(&file.bytes)?, Vec::new());
        read(reading, &root, &mut warnings)?;
        warnings.extend(root.unread());
        if let more @ 2.. = warnings.len().saturating_sub(MOST_WARNINGS) {
            warnings.truncate(MOST_WARNINGS);
            warnings.push(format!("there are {more} more faults like these."));
        }
        warnings.into_iter().for_each(|warning| reading.warn(&file.path, warning));
        Ok(())
    });
}

pub(crate) fn read(reading: &mut Reading) {
    let [tilesets, maps, presets] = [TILESET_ROOT, MAP_ROOT, parallax::ROOT].map(|root| {
        reading.claim(|file| root_name(&file.bytes).is_some_and(|name| name.eq_ignore_ascii_case(root)))
    });
    if tilesets.is_empty() && maps.is_empty() && presets.is_empty() {
        return;
    }
    let earlier = Definitions::earlier(&reading.document);
    let (mut codes, mut placeholders) =
        (Codes::new(&reading.document), Placeholders::new(&reading.document, FORMAT));
    let (mut projects, mut index) = (Vec::new(), paths::Index::default());
    for (_, file) in &tilesets {
        let mut definitions = Definitions { path: file.path.clone(), ..Definitions::default() };
        with_xml(reading, file, |reading, root, warnings| {
            let parsed = tileset::parse(root, warnings);
            let sets = palettes::Palettes::new(reading, &file.path, &parsed)?;
            let extras = read_extras(reading, &file.path);
            extras
                .iter()
                .for_each(|(_, extras)| codes.add_groups(&mut reading.document, &extras.code_groups));
            sets.define(reading, &parsed, &mut codes, &mut definitions);
            if let Some((path, extras)) = extras {
                add_extras(reading, &path, extras, &definitions, &mut placeholders);
            }
            if reading.document.name.is_empty() {
                let folder = paths::folder(&file.path);
                let zip = folder.rsplit('/').find(|name| paths::extension(name) == "zip");
                reading.document.name = zip.map_or(paths::file_name(folder), paths::stem).to_owned();
            }
            Ok(())
        });
        index.add(&format!("{}/{TILESET_FILE}", paths::folder(&file.path)), projects.len());
        projects.push(definitions);
    }
    for (_, file) in &maps {
        let definitions = index.find(TILESET_FILE, &file.path).map_or(&earlier, |found| &projects[found]);
        with_xml(reading, file, |reading, root, warnings| {
            map::read(reading, &file.path, root, definitions, &mut placeholders, warnings)
        });
    }
    for (_, file) in &presets {
        with_xml(reading, file, |reading, root, warnings| {
            let presets = parallax::read(root, warnings)?;
            Arc::make_mut(&mut reading.document.parallax).extend(presets);
            Arc::make_mut(&mut reading.document.origin).parallax_version =
                root.optional("version").unwrap_or_default().to_owned();
            Ok(())
        });
    }
    placeholders.finish(&mut reading.document);
    kept::keep_unknown_files(reading);

    // A `tileset.xml` that comes with maps of its own is another project's.
    if let ([definitions], []) = (&projects[..], &maps[..]) {
        let mut healing = Healing::default();
        for placeholder in waiting(&reading.document, FORMAT).iter().filter(|_| !definitions.cells.is_empty())
        {
            healing.fill_with(placeholder, &definitions.path, &definitions.all_sets(), |id| {
                definitions.cells.get(&id).copied()
            });
        }
        healing.apply(reading);
    }
}

/// The file with this path from the folder of the file `from`, and no other.
fn beside(reading: &Reading, name: &str, from: &str) -> Option<usize> {
    let wanted = paths::key(&format!("{}/{name}", paths::folder(from)));
    reading.find(name, from).filter(|&index| paths::key(&reading.files[index].path) == wanted)
}

fn read_extras(reading: &mut Reading, from: &str) -> Option<(String, Extras)> {
    let index = beside(reading, extras::FILE, from)?;
    let InputFile { path, bytes, .. } = reading.files[index].clone();
    let extras = Extras::parse(&bytes).map_err(|cause| {
        reading.warn(
            &path,
            format!("its structures and code groups cannot be read: {cause}. The file is kept as it is."),
        );
    });
    extras.ok().inspect(|_| reading.take(index)).map(|extras| (path, extras))
}

fn add_extras(
    reading: &mut Reading,
    path: &str,
    extras: Extras,
    definitions: &Definitions,
    placeholders: &mut Placeholders,
) {
    let blocks = extras.structure_palettes.iter().flat_map(|palette| &palette.structures);
    let ids = blocks.flat_map(|block| block.tiles.iter().copied()).collect();
    let cells = match definitions.resolve(reading, path, ids, reading.document.tile_size, placeholders) {
        Ok((cells, _)) => cells,
        Err(cause) => return reading.fail(path, cause),
    };
    let project = &mut *reading.document;
    for palette in extras.structure_palettes {
        let structures = palette.structures.into_iter().map(|block| {
            let cells = block.tiles.iter().map(|id| cells.get(id).copied().unwrap_or_default()).collect();
            Structure { name: block.name, stamp: Stamp { size: Size::new(block.columns, block.rows), cells } }
        });
        let palette =
            StructurePalette { name: palette.name, hidden: palette.hidden, structures: structures.collect() };
        Arc::make_mut(&mut project.structures).push(palette);
    }
    for (own, read) in [(&mut project.author, extras.author), (&mut project.description, extras.description)]
    {
        if own.is_empty() {
            *own = read;
        }
    }
}
