//! From parts of any version to a document.

use super::ReadError;
use super::blocks::{self, Block, Value};
use super::parts::{self, ImageEntry, Manifest, SourceEntry, StoredPixels, Version};
use super::source::{PartSource, parse};
use super::tile_runs::TilesetPart;
use super::{object_runs, size};
use crate::reading::{claimed_size, decode_bitmap, deferred};
use crate::stored::{self, Form};
use retile_model::toolkit::PackedTiles;
use retile_model::{
    Bitmap, CHUNK, Cell, Content, Document, Grid, Image, ImageId, KeptFile, Map, MapId, Pixels, Rect, Size,
    Source, Tileset, TilesetId, Tint, limits, pace,
};
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A stored block of a grid, not yet read.
struct BlockPart {
    name: String,
    area: Rect,
}

/// A block to be counted, with the bytes of one of its chunks and a way to count the chunks that it fills.
type Uncounted = (BlockPart, u64, fn(&PartSource, &BlockPart) -> Result<u64, ReadError>);

struct Reader {
    source: PartSource,
    sections: BTreeSet<String>,
    /// The source's base, or an empty document.
    base: Document,
    document: Document,
    /// The maps whose scenes were stored without scripts.
    without_scripts: BTreeSet<MapId>,
}

pub(super) async fn document(mut source: PartSource) -> Result<Document, ReadError> {
    let Version { version } = parse(parts::MANIFEST, &source.bytes(parts::MANIFEST)?)?;
    if version > parts::VERSION {
        return Err(ReadError::NewerVersion(version));
    }
    let Manifest { project, tilesets, maps, kept, sections, .. } = source.json(parts::MANIFEST)?;
    let base = source.base.clone().unwrap_or_default();
    let mut reader =
        Reader { source, sections, base, document: project.restore(), without_scripts: BTreeSet::new() };
    // An autosave from before version 4 lists its stories from its next save on, and has them from their first edit.
    let is_left_out = reader.sections.contains(parts::STORIES) && !reader.source.has(parts::STORIES);
    reader.document.stories = match is_left_out {
        true => reader.base.stories.clone(),
        false => reader.section::<Vec<stored::Story>>(parts::STORIES)?.restore(),
    };
    reader.contents(tilesets.restore(), maps.restore()).await?;
    reader.files(kept)?;
    let layers: Vec<stored::StructureLayers> = reader.section(parts::STRUCTURE_LAYERS)?;
    layers.into_iter().for_each(|layers| layers.restore_into(&mut reader.document));
    reader.document.losses = match reader.is_shared_section(parts::LOSSES) {
        true => reader.base.losses.clone(),
        false => reader.section::<Vec<stored::KeptLoss>>(parts::LOSSES)?.restore(),
    };
    if reader.source.base.is_none() {
        let lacks_stories = version < 4 || is_left_out;
        crate::maker::restore_scripts(&mut reader.document, &reader.without_scripts, lacks_stories);
    }
    Ok(reader.document)
}

impl Reader {
    /// The default where the manifest does not list the section. That is also the step from version 1, which has none.
    fn section<T: DeserializeOwned + Default>(&mut self, name: &str) -> Result<T, ReadError> {
        if self.sections.contains(name) { self.source.json(name) } else { Ok(T::default()) }
    }

    fn is_shared_section(&self, name: &str) -> bool {
        self.sections.contains(name) && self.source.is_left_out(name)
    }

    /// The images, tilesets and maps.
    async fn contents(&mut self, set_ids: Vec<TilesetId>, map_ids: Vec<MapId>) -> Result<(), ReadError> {
        let images: Vec<ImageEntry> = if self.source.has(parts::IMAGES) {
            self.source.json(parts::IMAGES)?
        } else {
            self.document.images = self.base.images.clone();
            Vec::new()
        };

        // A few bytes can stand for a great many pixels, tiles or cells, so all are counted before any is made.
        let (mut counted_sets, mut counted_maps, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
        for entry in &images {
            self.count_image(entry)?;
            pace::pause(0, 1).await;
        }
        for &id in &set_ids {
            if !self.source.is_left_out(&parts::tileset(id)) {
                counted_sets.push((id, self.count_tileset(id)?));
                pace::pause(0, 1).await;
            }
        }
        for &id in &map_ids {
            if !self.source.is_left_out(&parts::map(id)) {
                counted_maps.push(self.count_map(id, &mut blocks)?);
                pace::pause(0, 1).await;
            }
        }
        self.count_blocks(&blocks)?;

        for entry in images {
            let (id, image) = (ImageId(entry.id), self.shared_image(entry)?);
            Arc::make_mut(&mut self.document.images).insert(id, image);
            pace::pause(0, 1).await;
        }
        let mut sets: BTreeMap<_, _> = self.base.tilesets.iter().map(|set| (set.id, set.clone())).collect();
        for (id, part) in counted_sets {
            sets.insert(id, Arc::new(self.tileset(id, part)?));
            pace::pause(0, 1).await;
        }
        let mut maps: BTreeMap<_, _> = self.base.maps.iter().map(|map| (map.id, map.clone())).collect();
        for (done, map) in counted_maps.into_iter().enumerate() {
            maps.insert(map.id, Arc::new(pace::step(done, map_ids.len(), self.with_grids(map)).await?));
        }
        for id in set_ids {
            let set = sets.remove(&id).ok_or_else(|| ReadError::MissingPart(parts::tileset(id)))?;
            self.document.tilesets.edit().push(set);
        }
        for id in map_ids {
            self.document.maps.push(maps.remove(&id).ok_or_else(|| ReadError::MissingPart(parts::map(id)))?);
        }
        Ok(())
    }

    /// The kept files and the sources.
    fn files(&mut self, kept: Vec<String>) -> Result<(), ReadError> {
        for (position, path) in kept.into_iter().enumerate() {
            let name = parts::kept(position);
            let old = self.base.kept.get(position).filter(|_| self.source.is_left_out(&name));
            let bytes = old.map_or_else(|| self.source.bytes(&name), |old| Ok(old.bytes.clone()))?;
            Arc::make_mut(&mut self.document.kept).push(KeptFile { path, bytes });
        }
        if self.is_shared_section(parts::SOURCES) {
            self.document.sources = self.base.sources.clone();
            return Ok(());
        }
        let entries: Vec<SourceEntry> = self.section(parts::SOURCES)?;
        let (_, old) = SourceEntry::all_of(&self.base);
        for SourceEntry { path, format, part } in entries {
            let bytes = match old.get(&part).filter(|_| self.source.is_left_out(&part)) {
                Some(&bytes) => bytes.clone(),
                None => self.source.take(&part)?,
            };
            self.document.keep_source(&path, Source { format, bytes });
        }
        Ok(())
    }

    fn count_image(&mut self, entry: &ImageEntry) -> Result<(), ReadError> {
        if let (StoredPixels::Original { .. } | StoredPixels::Encoded, Some(name)) =
            (&entry.pixels, entry.part())
            && !self.source.is_left_out(&name)
        {
            // An image whose size cannot be read is refused when it is decoded.
            let pixels = claimed_size(&self.source.bytes(&name)?).unwrap_or_default().area();
            self.source.spend(pixels.saturating_mul(size::PIXEL))?;
        }
        Ok(())
    }

    fn count_tileset(&mut self, id: TilesetId) -> Result<TilesetPart, ReadError> {
        let part: TilesetPart = self.source.json(&parts::tileset(id))?;
        limits::check_tileset(part.tile_count())?;
        self.source.spend(part.tile_count() * size::TILE)?;
        Ok(part)
    }

    /// Reads all of a map but its grids, and adds their blocks to those to be counted.
    fn count_map(&mut self, id: MapId, blocks: &mut Vec<Uncounted>) -> Result<Map, ReadError> {
        let part: stored::Map = self.source.json(&parts::map(id))?;
        // An autosave's manifest lists the scene of such a map before the map is first written with one.
        let scene = if part.has_version_1_objects() && !self.source.has(&parts::scene(id)) {
            stored::Scene::default()
        } else {
            self.section(&parts::scene(id))?
        };
        let has_scripts = scene.has_scripts;
        let mut map = Map { id, ..part.restore(scene, || self.document.new_id()) };
        object_runs::read(&mut map, &mut self.source)?;
        if !has_scripts && map.objects().any(|object| object.event.is_some()) {
            self.without_scripts.insert(id);
        }
        limits::check_map(map.size, map.tile_layers().count())?;
        let prefix = |layer, grid| parts::grid_prefix(id, layer, grid);
        self.count_grid::<u8>(&prefix(None, "shadows"), map.size, blocks)?;
        self.count_grid::<u8>(&prefix(None, "regions"), map.size, blocks)?;
        for layer in map.tile_layers() {
            self.count_grid::<Cell>(&prefix(Some(layer.id), "cells"), map.size, blocks)?;
            self.count_grid::<Tint>(&prefix(Some(layer.id), "tints"), map.size, blocks)?;
        }
        Ok(map)
    }

    fn count_grid<T: Value>(
        &mut self,
        prefix: &str,
        size: Size,
        all: &mut Vec<Uncounted>,
    ) -> Result<(), ReadError> {
        self.source.spend(size::empty_grid(size))?;
        for block in self.blocks(prefix, size)? {
            all.push((block, T::CHUNK_BYTES, filled_chunks::<T>));
        }
        Ok(())
    }

    /// Looks into the blocks only if they would not fit with every chunk filled.
    fn count_blocks(&mut self, blocks: &[Uncounted]) -> Result<(), ReadError> {
        let chunks = |area: Rect| u64::from(area.width.div_ceil(CHUNK) * area.height.div_ceil(CHUNK));
        if blocks.iter().map(|(block, each, _)| chunks(block.area) * each).sum::<u64>() > self.source.room {
            for (block, each, filled_chunks) in blocks {
                self.source.spend(filled_chunks(&self.source, block)? * each)?;
            }
        }
        Ok(())
    }

    fn blocks(&self, prefix: &str, size: Size) -> Result<Vec<BlockPart>, ReadError> {
        let names = self.source.names_from(prefix);
        let places = names.filter_map(|(name, ending)| Some((name, blocks::place(ending)?)));
        let area = |name: &str, place| {
            blocks::area(place, size).ok_or_else(|| ReadError::damaged(name, "it lies outside its map"))
        };
        places.map(|(name, place)| Ok(BlockPart { name: name.clone(), area: area(name, place)? })).collect()
    }

    /// The base's own image where that is the same.
    fn shared_image(&mut self, entry: ImageEntry) -> Result<Arc<Image>, ReadError> {
        let old = self.base.images.get(&ImageId(entry.id)).cloned();
        if let Some(old) =
            old.as_ref().filter(|_| entry.part().is_some_and(|it| self.source.is_left_out(&it)))
        {
            return Ok(old.clone());
        }
        let image = self.image(entry)?;
        Ok(old.filter(|old| image.is_missing() && **old == image).unwrap_or_else(|| Arc::new(image)))
    }

    fn image(&mut self, entry: ImageEntry) -> Result<Image, ReadError> {
        let name = entry.part().unwrap_or_else(|| parts::IMAGES.to_owned());
        let pixels = match entry.pixels {
            StoredPixels::Missing => Pixels::Missing,
            StoredPixels::Empty(size) => {
                let bitmap = Bitmap::from_pixels(size.restore(), Vec::new())
                    .ok_or_else(|| ReadError::damaged(&name, "pixels are missing"))?;
                Pixels::Decoded { bitmap, file: None }
            }
            kind @ (StoredPixels::Original { .. } | StoredPixels::Encoded) => {
                let file = self.source.take(&name)?;
                // What a worker or the page sends has been decoded before, and so is known to be sound.
                // A user's own file may only have been listed, and must not keep the project from opening.
                let waits = self.source.base.is_some() || matches!(kind, StoredPixels::Original { .. });
                let bitmap = match waits.then(|| deferred(&file)).flatten() {
                    Some(bitmap) => bitmap,
                    None => decode_bitmap(&file).map_err(|cause| ReadError::damaged(&name, cause))?,
                };
                Pixels::Decoded {
                    bitmap,
                    file: matches!(kind, StoredPixels::Original { .. }).then_some(file),
                }
            }
            StoredPixels::Packed { detail, start, count } => {
                let tiles =
                    PackedTiles { detail: detail.restore(), bytes: self.source.take(&name)?, start, count };
                limits::check_tileset(count.into())?;
                if count.checked_sub(1).is_some_and(|last| tiles.tile(last).is_none()) {
                    return Err(ReadError::damaged(&name, "it ends before its last tile"));
                }
                Pixels::Packed(tiles)
            }
        };
        Ok(Image { path: entry.path, pixels })
    }

    fn tileset(&mut self, id: TilesetId, part: TilesetPart) -> Result<Tileset, ReadError> {
        let broken = || ReadError::damaged(&parts::tileset(id), "a run of tiles cannot be continued");
        let mut set = Tileset { id, ..part.restore().ok_or_else(broken)? };
        self.section::<stored::TilesetDetails>(&parts::details(id))?.restore_into(&mut set);
        crate::tiled::flatten_shapes(&mut set);
        set.terrains = self.section::<Vec<stored::TerrainSet>>(&parts::terrains(id))?.restore();
        Ok(set)
    }

    async fn with_grids(&mut self, mut map: Map) -> Result<Map, ReadError> {
        let (id, size, count) = (map.id, map.size, map.all_layers().count());
        let prefix = |layer, grid| parts::grid_prefix(id, layer, grid);
        map.shadows = self.grid(&prefix(None, "shadows"), size).await?;
        map.regions = self.grid(&prefix(None, "regions"), size).await?;
        for (done, layer) in map.leaves_mut().enumerate() {
            if let Content::Tiles(tiles) = &mut layer.content {
                tiles.cells =
                    pace::step(done, count, self.grid(&prefix(Some(layer.id), "cells"), size)).await?;
                tiles.tints = self.grid(&prefix(Some(layer.id), "tints"), size).await?;
            }
        }
        Ok(map)
    }

    async fn grid<T: Value>(&mut self, prefix: &str, size: Size) -> Result<Grid<T>, ReadError> {
        let mut grid = Grid::new(size);
        let blocks = self.blocks(prefix, size)?;
        for (done, BlockPart { name, area }) in blocks.iter().enumerate() {
            fill(&mut grid, *area, name, &self.source.take(name)?)?;
            pace::pause(done, blocks.len()).await;
        }
        Ok(grid)
    }
}

fn filled_chunks<T: Value>(source: &PartSource, block: &BlockPart) -> Result<u64, ReadError> {
    let mut grid = Grid::<T>::new(block.area.size());
    fill(&mut grid, block.area.size().rect(), &block.name, &source.bytes(&block.name)?)?;
    Ok(grid.chunks().count() as u64)
}

fn fill<T: Value>(grid: &mut Grid<T>, area: Rect, name: &str, json: &[u8]) -> Result<(), ReadError> {
    let filled = parse::<Block<T>>(name, json)?.fill(grid, area);
    filled.ok_or_else(|| ReadError::damaged(name, "it does not have one value for each cell"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project_file::{TooLarge, document_changes};
    use retile_model::{Art, Layer, Point, Tile, TileLayer};

    #[test]
    fn the_reader_counts_exactly_what_the_editor_measures() {
        let (mut project, cells) = (Document::default(), Size::new(300, 130));
        let picture = project.add_picture(Image::new(Bitmap::new(Size::new(5, 7))));
        let tile = Tile::new(project.new_id(), Art::Still(picture));
        let mut tiles = TileLayer { cells: Grid::new(cells), tints: Grid::new(cells) };
        for (x, y) in [(0, 0), (1, 0), (40, 0), (299, 129)] {
            tiles.cells.set(Point::new(x, y), Cell::of(tile.id));
        }
        tiles.tints.set(Point::new(200, 5), Tint([1, 2, 3]));
        let mut map = Map::new(project.new_id(), "map", cells, project.tile_size);
        map.layers.push(Layer::new(project.new_id(), "sparse", Content::Tiles(tiles)));
        map.regions.set(Point::new(130, 0), 9);
        let set = Tileset { tiles: vec![tile], ..Tileset::new(project.new_id(), "set", Size::new(5, 7)) };
        project.add_map(map);
        project.tilesets.add(set);

        let bytes = 35 * 4 + 32 + 1024 * (3 * 12 + 6 + 1) + 4 * 14 * 4;
        assert_eq!(size::size(&project), bytes);
        let read_within = |limit| {
            pace::finish(document(PartSource::new(document_changes(None, &project).write, limit, None)))
        };
        assert_eq!(read_within(bytes).as_ref(), Ok(&project));
        assert_eq!(read_within(bytes - 1), Err(TooLarge.into()));
    }
}
