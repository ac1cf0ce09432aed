//! From a project to the parts of version 1.

use super::blocks::{self, Block, Value};
use super::parts::{self, IMAGES, ImageEntry, TilesetPart};
use super::{Changes, Part};
use retile_model::pace;
use retile_model::stored::Storable;
use retile_model::{Blob, Grid, Layer, Map, Pixels, Project};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

const ONLY_TEXT_KEYS: &str = "JSON can hold the stored types, which have no keys but text";

fn json(value: &impl Serialize) -> Blob {
    serde_json::to_vec_pretty(value).expect(ONLY_TEXT_KEYS).into()
}

impl Changes {
    /// All but the manifest.
    pub(super) async fn project(&mut self, saved: &Project, now: &Project) {
        self.images(saved, now).await;
        self.tilesets(saved, now).await;
        self.maps(saved, now).await;
        for (position, file) in now.kept.iter().enumerate() {
            if saved.kept.get(position).is_none_or(|old| !Arc::ptr_eq(&old.bytes, &file.bytes)) {
                self.put(parts::kept_part(position), file.bytes.clone());
            }
        }
        self.remove.extend((now.kept.len()..saved.kept.len()).map(parts::kept_part));
    }

    pub(super) fn put(&mut self, name: String, bytes: Blob) {
        self.write.push(Part { name, bytes });
    }

    pub(super) fn put_json(&mut self, name: String, value: &impl Serialize) {
        self.put(name, json(value));
    }

    /// For a part that can be large. Indented, it would take four times the bytes, and twice the time.
    pub(super) fn put_dense_json(&mut self, name: String, value: &impl Serialize) {
        self.put(name, serde_json::to_vec(value).expect(ONLY_TEXT_KEYS).into());
    }

    fn put_if_changed<T: Serialize>(&mut self, name: String, old: Option<T>, new: T) {
        let bytes = json(&new);
        if old.is_none_or(|old| json(&old) != bytes) {
            self.put(name, bytes);
        }
    }

    async fn images(&mut self, saved: &Project, now: &Project) {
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
                pace::pause(0, 1).await;
            }
            entries.push(entry);
        }
        if !entries.is_empty() {
            self.put_json(IMAGES.to_owned(), &entries);
        } else if !saved.images.is_empty() {
            self.remove.push(IMAGES.to_owned());
        }
    }

    async fn tilesets(&mut self, saved: &Project, now: &Project) {
        let mut old: BTreeMap<_, _> = saved.tilesets.iter().map(|set| (set.id, set)).collect();
        for set in now.tilesets.iter() {
            if old.remove(&set.id).is_none_or(|old| !Arc::ptr_eq(old, set)) {
                self.put_dense_json(parts::tileset_part(set.id), &TilesetPart::of(set));
                pace::pause(0, 1).await;
            }
        }
        self.remove.extend(old.into_keys().map(parts::tileset_part));
    }

    async fn maps(&mut self, saved: &Project, now: &Project) {
        let mut gone: BTreeMap<_, _> = saved.maps.iter().map(|map| (map.id, &**map)).collect();
        for (done, map) in now.maps.iter().enumerate() {
            let old = gone.remove(&map.id);
            if old.is_some_and(|old| std::ptr::eq(old, &**map)) {
                continue;
            }
            self.put_if_changed(parts::map_part(map.id), old.map(Map::store), map.store());
            pace::step(done, now.maps.len(), self.grids(map, old, Some(map))).await;
        }
        for old in gone.into_values() {
            self.remove.push(parts::map_part(old.id));
            self.grids(old, Some(old), None).await;
        }
    }

    async fn grids(&mut self, map: &Map, old: Option<&Map>, new: Option<&Map>) {
        let prefix = |layer, grid| parts::grid_prefix(map.id, layer, grid);
        self.grid(&prefix(None, "shadows"), [old, new].map(|map| map.map(|map| &map.shadows))).await;
        self.grid(&prefix(None, "regions"), [old, new].map(|map| map.map(|map| &map.regions))).await;
        let mut layers: BTreeMap<_, [Option<&Layer>; 2]> = BTreeMap::new();
        for (side, map) in [old, new].into_iter().enumerate() {
            for layer in map.iter().flat_map(|map| &map.layers) {
                layers.entry(layer.id).or_default()[side] = Some(layer);
            }
        }
        for (done, (&id, sides)) in layers.iter().enumerate() {
            let cells = sides.map(|layer| layer.map(|layer| &layer.cells));
            pace::step(done, layers.len(), self.grid(&prefix(Some(id), "cells"), cells)).await;
            self.grid(&prefix(Some(id), "tints"), sides.map(|layer| layer.map(|layer| &layer.tints))).await;
        }
    }

    async fn grid<T: Value>(&mut self, prefix: &str, sides: [Option<&Grid<T>>; 2]) {
        let nothing = Grid::default();
        let [old, new] = sides.map(|grid| grid.unwrap_or(&nothing));
        let places = blocks::touched(old, new);
        for (done, &place) in places.iter().enumerate() {
            pace::pause(done, places.len()).await;
            match Block::of(new, place) {
                Some(block) => self.put_dense_json(blocks::name(prefix, place), &block),
                None if Block::of(old, place).is_some() => self.remove.push(blocks::name(prefix, place)),
                None => {}
            }
        }
    }
}
