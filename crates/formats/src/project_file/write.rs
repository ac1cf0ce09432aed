//! From a project to parts.

use super::blocks::{self, Block, Value};
use super::types::{self, IMAGES, ImageEntry, MANIFEST, Manifest, Run, TilesetPart};
use super::{Changes, Part};
use retile_model::{Blob, Grid, Layer, Map, Pixels, Project};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

const ONLY_TEXT_KEYS: &str = "JSON can hold the model, whose maps all have text keys";

/// What to store so that the parts of `saved` become those of `now`; with no `saved`, all of `now`'s parts.
/// Whatever the two share is not looked at, so the cost is that of the change.
pub fn changes(saved: Option<&Project>, now: &Project) -> Changes {
    let mut changes = Changes::default();
    let manifest = Manifest::of(now);
    if saved.is_none_or(|saved| Manifest::of(saved) != manifest) {
        changes.put_json(MANIFEST.to_owned(), &manifest);
    }
    let nothing = Project::default();
    let saved = saved.unwrap_or(&nothing);
    changes.images(saved, now);
    changes.tilesets(saved, now);
    changes.maps(saved, now);
    for (position, file) in now.kept.iter().enumerate() {
        if saved.kept.get(position).is_none_or(|old| !Arc::ptr_eq(&old.bytes, &file.bytes)) {
            changes.put(types::kept_part(position), file.bytes.clone());
        }
    }
    changes.remove.extend((now.kept.len()..saved.kept.len()).map(types::kept_part));
    changes
}

impl Changes {
    fn put(&mut self, name: String, bytes: Blob) {
        self.write.push(Part { name, bytes });
    }

    fn put_json(&mut self, name: String, value: &impl Serialize) {
        self.put(name, serde_json::to_vec_pretty(value).expect(ONLY_TEXT_KEYS).into());
    }

    fn images(&mut self, saved: &Project, now: &Project) {
        if Arc::ptr_eq(&saved.images, &now.images) {
            return;
        }
        for (&id, old) in saved.images.iter() {
            let new = now.images.get(&id);
            if new.is_none_or(|new| !Arc::ptr_eq(old, new)) {
                let replacement = new.and_then(|new| ImageEntry::of(id, new).part());
                self.remove
                    .extend(ImageEntry::of(id, old).part().filter(|name| Some(name) != replacement.as_ref()));
            }
        }
        let mut entries = Vec::new();
        for (&id, image) in now.images.iter() {
            let entry = ImageEntry::of(id, image);
            if saved.images.get(&id).is_none_or(|old| !Arc::ptr_eq(old, image))
                && let Some(name) = entry.part()
            {
                let bytes = match &image.pixels {
                    Pixels::Packed(tiles) => tiles.bytes.clone(),
                    Pixels::Decoded { file: Some(file), .. } => file.clone(),
                    Pixels::Decoded { bitmap, .. } => retile_render::png_bytes(bitmap, &mut |_| {})
                        .expect("an image has pixels, and fewer than an export may")
                        .into(),
                    Pixels::Missing => Blob::default(),
                };
                self.put(name, bytes);
            }
            entries.push(entry);
        }
        if !entries.is_empty() {
            self.put_json(IMAGES.to_owned(), &entries);
        } else if !saved.images.is_empty() {
            self.remove.push(IMAGES.to_owned());
        }
    }

    fn tilesets(&mut self, saved: &Project, now: &Project) {
        let mut old: BTreeMap<_, _> = saved.tilesets.iter().map(|set| (set.id, set)).collect();
        for set in now.tilesets.iter() {
            if old.remove(&set.id).is_none_or(|old| !Arc::ptr_eq(old, set)) {
                let part = TilesetPart { tileset: &**set, tiles: Run::all(&set.tiles) };
                self.put_json(types::tileset_part(set.id), &part);
            }
        }
        self.remove.extend(old.into_keys().map(types::tileset_part));
    }

    fn maps(&mut self, saved: &Project, now: &Project) {
        let mut gone: BTreeMap<_, _> = saved.maps.iter().map(|map| (map.id, &**map)).collect();
        for map in &now.maps {
            let old = gone.remove(&map.id);
            if old.is_some_and(|old| std::ptr::eq(old, &**map)) {
                continue;
            }
            let bare = types::without_grids(map);
            if old.is_none_or(|old| types::without_grids(old) != bare) {
                self.put_json(types::map_part(map.id), &bare);
            }
            self.grids(map, old, Some(map));
        }
        for old in gone.into_values() {
            self.remove.push(types::map_part(old.id));
            self.grids(old, Some(old), None);
        }
    }

    fn grids(&mut self, map: &Map, old: Option<&Map>, new: Option<&Map>) {
        let prefix = |layer, grid| types::grid_prefix(map.id, layer, grid);
        self.grid(&prefix(None, "shadows"), [old, new].map(|map| map.map(|map| &map.shadows)));
        self.grid(&prefix(None, "regions"), [old, new].map(|map| map.map(|map| &map.regions)));
        let mut layers: BTreeMap<_, [Option<&Layer>; 2]> = BTreeMap::new();
        for (side, map) in [old, new].into_iter().enumerate() {
            for layer in map.iter().flat_map(|map| &map.layers) {
                layers.entry(layer.id).or_default()[side] = Some(layer);
            }
        }
        for (id, sides) in layers {
            self.grid(&prefix(Some(id), "cells"), sides.map(|layer| layer.map(|layer| &layer.cells)));
            self.grid(&prefix(Some(id), "tints"), sides.map(|layer| layer.map(|layer| &layer.tints)));
        }
    }

    fn grid<T: Value>(&mut self, prefix: &str, sides: [Option<&Grid<T>>; 2]) {
        let nothing = Grid::default();
        let [old, new] = sides.map(|grid| grid.unwrap_or(&nothing));
        for place in blocks::touched(old, new) {
            match Block::of(new, place) {
                // Not indented, which would put each cell on a line of its own.
                Some(block) => self.put(
                    blocks::name(prefix, place),
                    serde_json::to_vec(&block).expect(ONLY_TEXT_KEYS).into(),
                ),
                None if Block::of(old, place).is_some() => self.remove.push(blocks::name(prefix, place)),
                None => {}
            }
        }
    }
}
