//! From two states of a document to the parts that differ.

use super::blocks::{self, Block, Value};
use super::object_runs;
use super::parts::{self, Changes, ImageEntry, Manifest, Part, SourceEntry};
use super::tile_runs::TilesetPart;
use crate::stored::{self, Form};
use retile_model::{Blob, Document, Grid, Map, Pixels, TileLayer, Tileset, pace};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const ONLY_TEXT_KEYS: &str = "JSON can hold the stored types, which have no keys but text";

pub(super) async fn changes(saved: &Document, now: &Document, always_with_manifest: bool) -> Changes {
    let mut changes = Changes::default();
    pace::step(0, 3, changes.images(saved, now)).await;
    let mut manifest_is_stale = pace::step(1, 3, changes.tilesets(saved, now)).await;
    manifest_is_stale |= pace::step(2, 3, changes.maps(saved, now)).await;
    manifest_is_stale |= changes.files(saved, now);
    if saved.losses != now.losses {
        let losses = Some(Vec::<stored::KeptLoss>::of(&now.losses)).filter(|all| !all.is_empty());
        manifest_is_stale |= changes.section(parts::LOSSES.to_owned(), !saved.losses.is_empty(), losses);
    }
    if saved.stories != now.stories {
        let stories = Some(Vec::<stored::Story>::of(&now.stories)).filter(|all| !all.is_empty());
        manifest_is_stale |= changes.section(parts::STORIES.to_owned(), !saved.stories.is_empty(), stories);
    }
    if always_with_manifest || manifest_is_stale || !have_one_manifest(saved, now) {
        changes.manifest(saved, now);
    }
    changes
}

/// Whether two documents agree in all that the manifest says, apart from its sections. It is quick however large the
/// structures that they share.
fn have_one_manifest(saved: &Document, now: &Document) -> bool {
    let Document { images, tilesets, maps, kept, sources, losses, stories, .. } = now.clone();
    Document { images, tilesets, maps, kept, sources, losses, stories, ..saved.clone() } == *now
        && saved.tilesets.iter().map(|set| set.id).eq(now.tilesets.iter().map(|set| set.id))
        && saved.maps.iter().map(|map| map.id).eq(now.maps.iter().map(|map| map.id))
        && saved.kept.iter().map(|file| &file.path).eq(now.kept.iter().map(|file| &file.path))
}

/// A copy with no cells, for telling whether anything else has changed.
fn without_grids(map: &Map) -> Map {
    let mut map = Map { shadows: Grid::default(), regions: Grid::default(), ..map.clone() };
    map.tiles_mut().for_each(|tiles| *tiles = TileLayer::default());
    map
}

fn terrains(set: &Tileset) -> Option<Vec<stored::TerrainSet>> {
    (!set.terrains.is_empty()).then(|| Form::of(&set.terrains))
}

/// The steps that return a `bool` tell whether the manifest has to be written too, as when a section comes or goes.
impl Changes {
    fn put(&mut self, name: String, bytes: Blob) {
        self.write.push(Part { name, bytes });
    }

    pub(super) fn put_json(&mut self, name: String, value: &impl Serialize) {
        self.put(name, serde_json::to_vec_pretty(value).expect(ONLY_TEXT_KEYS).into());
    }

    /// For a part that can be large. Indented, it would take four times the bytes, and twice the time.
    fn put_dense_json(&mut self, name: String, value: &impl Serialize) {
        self.put(name, serde_json::to_vec(value).expect(ONLY_TEXT_KEYS).into());
    }

    fn section(&mut self, name: String, was_stored: bool, content: Option<impl Serialize>) -> bool {
        match &content {
            Some(content) => self.put_dense_json(name, content),
            None if was_stored => self.remove.push(name),
            None => {}
        }
        was_stored != content.is_some()
    }

    fn changed_section<T: PartialEq + Serialize>(
        &mut self,
        name: String,
        [old, new]: [Option<T>; 2],
    ) -> bool {
        old != new && self.section(name, old.is_some(), new)
    }

    fn manifest(&mut self, saved: &Document, now: &Document) {
        let layers = stored::StructureLayers::all_of(now);
        let whole = [
            (parts::STRUCTURE_LAYERS, layers.is_empty()),
            (parts::SOURCES, now.sources.is_empty()),
            (parts::LOSSES, now.losses.is_empty()),
            (parts::STORIES, now.stories.is_empty()),
        ];
        let mut sections = BTreeSet::from_iter(whole.iter().filter(|it| !it.1).map(|it| it.0.to_owned()));
        for set in now.tilesets.iter() {
            sections.extend(stored::TilesetDetails::is_needed(set).then(|| parts::details(set.id)));
            sections.extend((!set.terrains.is_empty()).then(|| parts::terrains(set.id)));
        }
        sections.extend(
            now.maps.iter().filter(|map| stored::Scene::is_needed(map)).map(|map| parts::scene(map.id)),
        );
        let manifest = Manifest {
            version: parts::VERSION,
            project: Form::of(now),
            tilesets: now.tilesets.iter().map(|set| set.id.0).collect(),
            maps: now.maps.iter().map(|map| map.id.0).collect(),
            kept: now.kept.iter().map(|file| file.path.clone()).collect(),
            sections,
        };
        self.put_json(parts::MANIFEST.to_owned(), &manifest);
        // A zip is known for a project file by its first entry.
        self.write.rotate_right(1);
        let had_layers =
            saved.structures.iter().flat_map(|it| &it.structures).any(|it| !it.layers.is_empty());
        self.section(
            parts::STRUCTURE_LAYERS.to_owned(),
            had_layers,
            Some(layers).filter(|it| !it.is_empty()),
        );
    }

    async fn images(&mut self, saved: &Document, now: &Document) {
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
            self.put_json(parts::IMAGES.to_owned(), &entries);
        } else if !saved.images.is_empty() {
            self.remove.push(parts::IMAGES.to_owned());
        }
    }

    async fn tilesets(&mut self, saved: &Document, now: &Document) -> bool {
        let mut sets = BTreeMap::<_, [Option<&Tileset>; 2]>::new();
        for (side, document) in [saved, now].into_iter().enumerate() {
            document.tilesets.iter().for_each(|set| sets.entry(set.id).or_default()[side] = Some(set));
        }
        let mut manifest_is_stale = false;
        for (id, sides) in sets {
            match sides {
                [Some(old), Some(new)] if std::ptr::eq(old, new) => continue,
                [_, Some(new)] => self.put_dense_json(parts::tileset(id), &TilesetPart::of(new)),
                [_, None] => self.remove.push(parts::tileset(id)),
            }
            let details = sides.map(|set| set.and_then(stored::TilesetDetails::of));
            manifest_is_stale |= self.changed_section(parts::details(id), details);
            manifest_is_stale |=
                self.changed_section(parts::terrains(id), sides.map(|set| set.and_then(terrains)));
            pace::pause(0, 1).await;
        }
        manifest_is_stale
    }

    async fn maps(&mut self, saved: &Document, now: &Document) -> bool {
        let mut maps = BTreeMap::<_, [Option<&Map>; 2]>::new();
        for (side, document) in [saved, now].into_iter().enumerate() {
            document.maps.iter().for_each(|map| maps.entry(map.id).or_default()[side] = Some(map));
        }
        maps.retain(|_, sides| !matches!(*sides, [Some(old), Some(new)] if std::ptr::eq(old, new)));
        let mut manifest_is_stale = false;
        for (done, (&id, &[old, new])) in maps.iter().enumerate() {
            // Version 1's objects move into a scene with a new layer id, so both parts and the manifest go together.
            if old.map(without_grids) != new.map(without_grids) {
                match new {
                    Some(new) => self.put_json(parts::map(id), &stored::Map::of(new)),
                    None => self.remove.push(parts::map(id)),
                }
                let had_scene = old.is_some_and(stored::Scene::is_needed);
                self.section(parts::scene(id), had_scene, new.and_then(stored::Scene::of));
                manifest_is_stale = true;
                self.remove.extend(old.into_iter().flat_map(object_runs::possible_parts));
            }
            let prefix = |layer, grid| parts::grid_prefix(id, layer, grid);
            self.grid(&prefix(None, "shadows"), [old, new].map(|map| Some(&map?.shadows))).await;
            self.grid(&prefix(None, "regions"), [old, new].map(|map| Some(&map?.regions))).await;
            let layers = [old, new].into_iter().flatten().flat_map(Map::tile_layers);
            for layer in BTreeSet::from_iter(layers.map(|layer| layer.id)) {
                let sides = [old, new].map(|map| map?.layer(layer)?.tiles());
                self.grid(&prefix(Some(layer), "cells"), sides.map(|tiles| Some(&tiles?.cells))).await;
                self.grid(&prefix(Some(layer), "tints"), sides.map(|tiles| Some(&tiles?.tints))).await;
            }
            pace::pause(done, maps.len()).await;
        }
        manifest_is_stale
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

    /// The kept files and the sources.
    fn files(&mut self, saved: &Document, now: &Document) -> bool {
        for (position, file) in now.kept.iter().enumerate() {
            if saved.kept.get(position).is_none_or(|old| !Arc::ptr_eq(&old.bytes, &file.bytes)) {
                self.put(parts::kept(position), file.bytes.clone());
            }
        }
        self.remove.extend((now.kept.len()..saved.kept.len()).map(parts::kept));
        if Arc::ptr_eq(&saved.sources, &now.sources) {
            return false;
        }
        let ((_, mut old), (entries, new)) = (SourceEntry::all_of(saved), SourceEntry::all_of(now));
        for (part, bytes) in new {
            if old.remove(&part).is_none_or(|old| !Arc::ptr_eq(old, bytes)) {
                self.put(part, bytes.clone());
            }
        }
        self.remove.extend(old.into_keys());
        self.section(
            parts::SOURCES.to_owned(),
            !saved.sources.is_empty(),
            Some(entries).filter(|it| !it.is_empty()),
        )
    }
}
