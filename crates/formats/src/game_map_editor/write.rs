//! Writes any tileset as `.tls`, and any map as `.map` with its two sets.

use super::error::TooLarge;
use super::flatten;
use super::input::storable;
use super::map::MapFile;
use super::new_set::{Mask, NewSet};
use super::tileset::{Entry, check_size};
use crate::converting::{Conversion, has_partial_alpha, is_solid, largest_tile, padded, shapes};
use crate::references::awaited_number;
use crate::saving::Writing;
use crate::saving::{report_missing, stem_or_name};
use crate::{Diagnostic, Output, paths};
use retile_model::legacy::{Role, SetReference};
use retile_model::{
    Attributes, Bitmap, Cell, Document, Drawing, Layer, Map, Orientation, Rgb, SourceFormat, TileId, Tileset,
    TilesetId,
};
use retile_render::Sprite;
use rustc_hash::FxBuildHasher;
use std::collections::{BTreeSet, HashMap};
use std::hash::BuildHasher;

struct Writer<'a, 'b> {
    conversion: Conversion<'a>,
    output: &'b mut Output,
    /// The name of each written file, by its tileset and by whether it is an overlay.
    sets: HashMap<(TilesetId, bool), String>,
    /// The hash and the path of each file, by the name that was asked for.
    files: HashMap<String, (u64, String)>,
}

pub(super) fn write(writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document, scope, output, progress, .. } = writing;
    let conversion = Conversion::new(document, scope, progress);
    let mut writer = Writer { conversion, output, sets: HashMap::new(), files: HashMap::new() };
    let mut named = BTreeSet::<TilesetId>::new();
    for map in writer.conversion.maps.clone() {
        named.extend(map.tilesets.iter().filter(|_| map.format == SourceFormat::GameMapEditor));
        if let Err(cause) = writer.map(map) {
            writer.output.lose(&map.name, cause);
        }
    }
    for set in writer.conversion.real_sets(writer.output) {
        let is_written = [false, true].iter().any(|&overlay| writer.sets.contains_key(&(set.id, overlay)));
        if !is_written
            && (writer.conversion.asked.contains(&set.id) || named.contains(&set.id))
            && let Err(cause) = writer.set(set, set.origin.role == Some(Role::Overlay))
        {
            writer.output.lose(&set.name, cause);
        }
    }
    writer.conversion.finish(output);
    Ok(())
}

/// A layer that needs no redrawing: each cell is a plain tile of one file.
#[derive(Default)]
struct Numbered<'a> {
    set: Option<&'a Tileset>,
    numbers: HashMap<TileId, i32>,
}

impl<'a> Numbered<'a> {
    fn of(document: &'a Document, map: &Map, layer: &Layer, is_overlay: bool) -> Option<Self> {
        let is_native = map.format == SourceFormat::GameMapEditor;
        let mut numbered = Self::default();
        for (_, cell) in layer.cells().filled() {
            let Some(id) = cell.tile else { continue };
            if cell.orientation != Orientation::UPRIGHT {
                return None;
            } else if numbered.numbers.contains_key(&id) {
                continue;
            }
            let (set, position) = document.tilesets.locate(id)?;
            let number = if set.missing {
                awaited_number(document, &set.tiles[position])?
            } else {
                position as i32 + 1
            };
            // A placeholder for a number past a set's end belongs to that set's file.
            let is_same_file = |other: &Tileset| {
                other.id == set.id
                    || ((other.missing || set.missing) && paths::same_name(&other.path, &set.path))
            };
            let needs_blending = is_overlay && has_partial_alpha(&Sprite::of(id).draw(document));
            if number < 1 || needs_blending || !numbered.set.is_none_or(is_same_file) {
                return None;
            }
            numbered.set = numbered.set.filter(|other| !other.missing).or(Some(set));
            numbered.numbers.insert(id, number);
        }
        let is_plain = |set: &Tileset| {
            let keeps_its_sizes = is_native && set.format == SourceFormat::GameMapEditor;
            set.tiles
                .iter()
                .all(|tile| tile.autotile.is_none() && (keeps_its_sizes || tile.size() == map.tile_size))
        };
        let is_drawn_plainly =
            (layer.visible || is_native) && layer.opacity.get() >= 1.0 && layer.tints().is_empty();
        (is_drawn_plainly && numbered.set.is_none_or(is_plain)).then_some(numbered)
    }
}

impl<'a> Writer<'a, '_> {
    fn map(&mut self, map: &'a Map) -> Result<(), TooLarge> {
        let document = self.conversion.document;
        let stem = stem_or_name(&map.path, &map.name);
        let mut file = MapFile { number: map.number, size: map.size, ..MapFile::default() };
        file.sets.iter_mut().zip(&map.origin.sets).for_each(|(reference, read)| *reference = read.clone());
        let fits = (1..=2).contains(&map.tile_layers().count())
            && map.drawing != Drawing::Maker
            && map.shadows.is_empty();
        let layers = map
            .tile_layers()
            .zip([false, true])
            .map(|(layer, overlay)| Numbered::of(document, map, layer, overlay));
        let hidden = map.tile_layers().filter(|layer| !layer.visible).count();

        if let Some(numbered) = fits.then(|| layers.collect::<Option<Vec<_>>>()).flatten() {
            for (position, (layer, Numbered { set, numbers })) in map.tile_layers().zip(numbered).enumerate()
            {
                if let Some(set) = set {
                    let name = match set.missing {
                        true if set.format == SourceFormat::GameMapEditor => set.path.clone(),
                        true => format!("{}.tls", paths::stem(&set.path)),
                        false => self.set(set, position == 1)?,
                    };
                    refer(&mut file.sets[position], &name);
                }
                let number = |at| {
                    layer.cells().get(at).tile.and_then(|tile| numbers.get(&tile)).map_or(0, |number| *number)
                };
                file.cells.extend(map.size.rect().points().map(number));
                file.layers += 1;
            }
            let renamed = map
                .tile_layers()
                .zip(["Floor", "Overlay"])
                .filter(|(layer, name)| layer.name != *name)
                .count();
            self.conversion.losses.add(&map.name, renamed, "layer", "layer names are not kept");
            self.conversion.losses.add(&map.name, hidden, "layer", "hidden layers are written as visible");
        } else {
            let planes = flatten::flatten(&mut self.conversion, map)?;
            file.sets = Default::default();
            for (position, (mut plane, role)) in planes.into_iter().zip(["floor", "overlay"]).enumerate() {
                let mut entries = plane.entries();
                if entries.is_empty() && position == 1 {
                    break;
                } else if entries.is_empty() {
                    // Only its floor's tiles give a map its tile size.
                    entries.push(Entry {
                        key: String::new(),
                        behaviour: String::new(),
                        bitmap: Bitmap::new(map.tile_size),
                    });
                }
                let mut set =
                    NewSet::new(&map.name, entries.len(), false, [Mask::None, Mask::Painted][position]);
                for (entry, number) in entries.into_iter().zip(1..) {
                    set.add(Entry { key: format!("{role}{number}"), ..entry }, &mut self.conversion.losses);
                }
                let name = self.add_set(&format!("{stem} {role}"), set);
                refer(&mut file.sets[position], &name);
                file.cells.append(&mut plane.cells);
                file.layers += 1;
            }
            self.report_flattened(map, hidden);
        }
        self.output.add_named("", stem, "map", file.bytes());
        Ok(())
    }

    fn report_flattened(&mut self, map: &'a Map, hidden: usize) {
        let (document, losses) = (self.conversion.document, &mut self.conversion.losses);
        let what = "a map holds one floor and one overlay of plain tiles, so it is redrawn with new tilesets that keep its look, and solid cells as NoGo";
        losses.add(&map.name, true, "map", what);
        losses.add(&map.name, hidden, "layer", "hidden layers are left out");
        report_missing(document, &map.name, map.used_tiles().into_iter(), self.output);
    }

    /// Writes a set once for each use, and gives its file's name.
    fn set(&mut self, set: &'a Tileset, is_overlay: bool) -> Result<String, TooLarge> {
        if let Some(name) = self.sets.get(&(set.id, is_overlay)) {
            return Ok(name.clone());
        }
        let (document, is_native, largest) =
            (self.conversion.document, set.format == SourceFormat::GameMapEditor, largest_tile(set));
        let count = shapes(set).count();
        check_size(count as u64 * largest.area())?;
        let mask = match set.key {
            _ if !is_overlay => Mask::None,
            Some(colour @ (Rgb::WHITE | Rgb::BLACK)) if is_native => Mask::Kept(colour),
            _ => Mask::Painted,
        };
        let mut file = NewSet::new(&set.name, count, set.origin.size_first, mask);
        for ((tile, sprite), number) in shapes(set).zip(1..) {
            let unkeyed = tile
                .picture(0)
                .filter(|_| matches!(mask, Mask::Kept(_)) && tile.autotile.is_none())
                .and_then(|picture| document.read(picture));
            let bitmap = unkeyed.unwrap_or_else(|| sprite.draw(document));
            let size = if is_native && bitmap.size().area() > 0 { bitmap.size() } else { largest };
            let attributes = &tile.attributes;
            let name = Some(&attributes.name).filter(|name| !name.is_empty() && tile.autotile.is_none());
            let what = match (&attributes.key, name) {
                (None, Some(_)) => "tile names become keys",
                _ => "tile names are not kept",
            };
            let is_named = !attributes.name.is_empty() && attributes.key.as_ref() != Some(&attributes.name);
            self.conversion.losses.add(&set.name, is_named, "tile", what);
            let blocks = is_solid(document, Cell { collision: attributes.collision, ..Cell::of(tile.id) });
            let entry = Entry {
                key: attributes.key.as_ref().or(name).cloned().unwrap_or_else(|| format!("tile{number}")),
                behaviour: attributes
                    .behaviour
                    .as_deref()
                    .unwrap_or(if blocks { Attributes::NO_GO } else { "" })
                    .to_owned(),
                bitmap: padded(bitmap, size),
            };
            file.add(entry, &mut self.conversion.losses);
            self.conversion.advance();
        }
        report_missing(document, &set.name, set.tiles.iter().map(|tile| tile.id), self.output);
        let stem = if is_native { stem_or_name(&set.path, &set.name) } else { &set.name };
        let name = self.add_set(stem, file);
        self.sets.insert((set.id, is_overlay), name.clone());
        Ok(name)
    }

    fn add_set(&mut self, stem: &str, set: NewSet<'a>) -> String {
        // A file that was opened both as a floor and as an overlay is still one file.
        let (bytes, stem) = (set.finish(&mut self.conversion.losses), storable(stem));
        let hash = FxBuildHasher.hash_one(&bytes);
        let same = self.files.get(&stem).filter(|(other, _)| *other == hash);
        same.map(|(_, path)| path.clone()).unwrap_or_else(|| {
            let path = self.output.path("", &stem, "tls");
            self.files.insert(stem, (hash, path.clone()));
            self.output.add(path.clone(), bytes);
            path
        })
    }
}

/// Keeps the name and path that were read, if they still lead to the file.
fn refer(reference: &mut SetReference, file: &str) {
    if ![&reference.name, &reference.path].iter().any(|read| paths::same_name(read, file)) {
        *reference = SetReference { name: storable(paths::file_name(file)), path: storable(file) };
    }
}
