//! From the parts of version 1 to a project.

use super::blocks::{self, Block, Value};
use super::parts::{
    self, IMAGES, ImageEntry, MANIFEST, Manifest, Run, Stored, TilesetPart, VERSION, Version,
};
use super::size::{self, TooLarge};
use super::{Part, ReadError};
use crate::reading::{decode_paced, deferred};
use retile_model::stored::{Form, Storable};
use retile_model::toolkit::{Detail, PackedTiles};
use retile_model::{
    Bitmap, Blob, CHUNK, Cell, Grid, Image, ImageId, KeptFile, Map, MapId, Pixels, Project, Rect, Size,
    Tileset, TilesetId, Tint, limits,
};
use retile_model::{Document, pace};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::sync::Arc;

fn parse<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, ReadError> {
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    serde_json::from_slice(json).map_err(|cause| ReadError::damaged(name, cause))
}

/// A stored block of a grid, not yet read.
struct BlockPart {
    name: String,
    area: Rect,
}

/// A block to be counted, with the bytes of one of its chunks and a way to count the chunks that it fills.
type Uncounted = (BlockPart, u64, fn(&Reader, &BlockPart) -> Result<u64, ReadError>);

pub(super) struct Reader {
    parts: BTreeMap<String, Blob>,
    /// The memory still allowed.
    room: u64,
    /// Whether the parts were made from an open document, so that they are known to be sound.
    pub is_own: bool,
    /// Has what own parts leave out.
    pub base: Document,
}

impl Reader {
    /// `limit` is in the bytes of [`size::size`].
    pub fn new(parts: Vec<Part>, limit: u64) -> Self {
        Self {
            parts: parts.into_iter().map(|part| (part.name, part.bytes)).collect(),
            room: limit,
            is_own: false,
            base: Document::default(),
        }
    }

    pub fn manifest(&mut self) -> Result<Manifest, ReadError> {
        let Version { version } = parse(MANIFEST, &self.bytes(MANIFEST)?)?;
        if version > VERSION {
            return Err(ReadError::NewerVersion(version));
        }
        self.json(MANIFEST)
    }

    /// Whether a part is to be taken from the base.
    pub fn is_left_out(&self, name: &str) -> bool {
        self.is_own && !self.parts.contains_key(name)
    }

    pub async fn project(&mut self, manifest: Manifest) -> Result<Project, ReadError> {
        let (base, mut project) = (Project::clone(&self.base), manifest.project);
        let images: Vec<ImageEntry> = if self.parts.contains_key(IMAGES) {
            self.json(IMAGES)?
        } else {
            project.images = base.images.clone();
            Vec::new()
        };
        let [set_ids, map_ids] = [manifest.tilesets, manifest.maps];
        let mut sets: BTreeMap<_, _> = base.tilesets.iter().map(|set| (set.id, set.clone())).collect();
        let mut maps: BTreeMap<_, _> = base.maps.iter().map(|map| (map.id, map.clone())).collect();

        // A few bytes can stand for a great many pixels, tiles or cells, so all are counted before any is made.
        for entry in &images {
            self.count_image(entry)?;
            pace::pause(0, 1).await;
        }
        let (mut counted_sets, mut counted_maps, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
        for id in set_ids.iter().map(|&id| TilesetId(id)) {
            if !self.is_left_out(&parts::tileset_part(id)) {
                counted_sets.push(self.count_tileset(id)?);
                pace::pause(0, 1).await;
            }
        }
        for id in map_ids.iter().map(|&id| MapId(id)) {
            if !self.is_left_out(&parts::map_part(id)) {
                counted_maps.push(self.count_map(id, &mut blocks)?);
                pace::pause(0, 1).await;
            }
        }
        self.count_blocks(&blocks)?;

        for entry in images {
            let (id, image) = (
                ImageId::restore(entry.id),
                pace::step(0, 1 + map_ids.len(), self.shared_image(entry)).await?,
            );
            Arc::make_mut(&mut project.images).insert(id, image);
            pace::pause(0, 1).await;
        }
        for (set, runs) in counted_sets {
            sets.insert(set.id, Arc::new(with_tiles(set, runs)?));
            pace::pause(0, 1).await;
        }
        for (done, map) in counted_maps.into_iter().enumerate() {
            maps.insert(map.id, Arc::new(pace::step(done, map_ids.len(), self.map(map)).await?));
        }
        for id in set_ids.into_iter().map(TilesetId) {
            project
                .tilesets
                .edit()
                .push(sets.remove(&id).ok_or_else(|| ReadError::MissingPart(parts::tileset_part(id)))?);
        }
        for id in map_ids.into_iter().map(MapId) {
            project.maps.push(maps.remove(&id).ok_or_else(|| ReadError::MissingPart(parts::map_part(id)))?);
        }
        for (position, path) in manifest.kept.into_iter().enumerate() {
            let name = parts::kept_part(position);
            let old = base.kept.get(position).filter(|_| self.is_left_out(&name));
            let bytes = old.map_or_else(|| self.bytes(&name), |old| Ok(old.bytes.clone()))?;
            Arc::make_mut(&mut project.kept).push(KeptFile { path, bytes });
        }
        Ok(project)
    }

    fn bytes(&self, name: &str) -> Result<Blob, ReadError> {
        self.parts.get(name).cloned().ok_or_else(|| ReadError::MissingPart(name.to_owned()))
    }

    /// A part is used up by reading it, so that a list cannot multiply one by naming it many times.
    pub fn take(&mut self, name: &str) -> Result<Blob, ReadError> {
        self.bytes(name).inspect(|_| drop(self.parts.remove(name)))
    }

    pub fn json<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, ReadError> {
        parse(name, &self.take(name)?)
    }

    fn spend(&mut self, bytes: u64) -> Result<(), TooLarge> {
        self.room = self.room.checked_sub(bytes).ok_or(TooLarge)?;
        Ok(())
    }

    fn count_image(&mut self, entry: &ImageEntry) -> Result<(), ReadError> {
        let (Stored::Original { .. } | Stored::Encoded, Some(name)) = (&entry.pixels, entry.part()) else {
            return Ok(());
        };
        if self.is_left_out(&name) {
            return Ok(());
        }
        let bytes = self.bytes(&name)?;
        // An image whose size cannot be read is refused when it is decoded.
        Ok(self.spend(
            crate::reading::claimed_size(&bytes).unwrap_or_default().area().saturating_mul(size::PIXEL),
        )?)
    }

    fn count_tileset(&mut self, id: TilesetId) -> Result<(Tileset, Vec<Run>), ReadError> {
        let (set, runs) = self.json::<TilesetPart>(&parts::tileset_part(id))?.restore();
        limits::check_tileset(Run::count(&runs)).map_err(ReadError::invalid)?;
        self.spend(Run::count(&runs) * size::TILE)?;
        Ok((Tileset { id, ..set }, runs))
    }

    fn count_map(&mut self, id: MapId, blocks: &mut Vec<Uncounted>) -> Result<Map, ReadError> {
        let map = Map { id, ..Map::restore(self.json::<Form<Map>>(&parts::map_part(id))?) };
        limits::check_map(map.size, map.layers.len()).map_err(ReadError::invalid)?;
        let prefix = |layer, grid| parts::grid_prefix(id, layer, grid);
        self.count_grid::<u8>(&prefix(None, "shadows"), map.size, blocks)?;
        self.count_grid::<u8>(&prefix(None, "regions"), map.size, blocks)?;
        for layer in &map.layers {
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
        self.spend(size::empty_grid(size))?;
        for block in self.blocks(prefix, size)? {
            all.push((block, T::CHUNK_BYTES, Self::filled_chunks::<T>));
        }
        Ok(())
    }

    /// Looks into the blocks only if they would not fit with every chunk filled.
    fn count_blocks(&mut self, blocks: &[Uncounted]) -> Result<(), ReadError> {
        let chunks = |area: Rect| u64::from(area.width.div_ceil(CHUNK) * area.height.div_ceil(CHUNK));
        if blocks.iter().map(|(block, each, _)| chunks(block.area) * each).sum::<u64>() > self.room {
            for (block, each, filled_chunks) in blocks {
                self.spend(filled_chunks(self, block)? * each)?;
            }
        }
        Ok(())
    }

    fn filled_chunks<T: Value>(&self, block: &BlockPart) -> Result<u64, ReadError> {
        let mut grid = Grid::<T>::new(block.area.size());
        fill(&mut grid, block.area.size().rect(), &block.name, &self.bytes(&block.name)?)?;
        Ok(grid.chunks().count() as u64)
    }

    /// The names of the unread parts that start with `prefix`, each with the rest of it.
    pub fn names_from(&self, prefix: &str) -> impl Iterator<Item = (&String, &str)> {
        let names = self.parts.range(prefix.to_owned()..).map(|(name, _)| name);
        names.map_while(move |name| Some((name, name.strip_prefix(prefix)?)))
    }

    fn blocks(&self, prefix: &str, size: Size) -> Result<Vec<BlockPart>, ReadError> {
        let places =
            self.names_from(prefix).filter_map(|(name, ending)| Some((name, blocks::place(ending)?)));
        let area = |name: &str, place| {
            blocks::area(place, size).ok_or_else(|| ReadError::damaged(name, "it lies outside its map"))
        };
        places.map(|(name, place)| Ok(BlockPart { name: name.clone(), area: area(name, place)? })).collect()
    }

    async fn shared_image(&mut self, entry: ImageEntry) -> Result<Arc<Image>, ReadError> {
        let old = self.base.images.get(&ImageId::restore(entry.id)).cloned();
        if let Some(old) = old.as_ref().filter(|_| entry.part().is_some_and(|name| self.is_left_out(&name))) {
            return Ok(old.clone());
        }
        let image = self.image(entry).await?;
        Ok(old
            .filter(|old| matches!(image.pixels, Pixels::Missing) && **old == image)
            .unwrap_or_else(|| Arc::new(image)))
    }

    async fn image(&mut self, entry: ImageEntry) -> Result<Image, ReadError> {
        let name = entry.part().unwrap_or_else(|| IMAGES.to_owned());
        let pixels = match entry.pixels {
            Stored::Missing => Pixels::Missing,
            Stored::Empty(size) => {
                let bitmap = Bitmap::from_pixels(Size::restore(size), Vec::new())
                    .ok_or_else(|| ReadError::damaged(&name, "pixels are missing"))?;
                Pixels::Decoded { bitmap, file: None }
            }
            kind @ (Stored::Original { .. } | Stored::Encoded) => {
                let file = self.take(&name)?;
                let mut pixels = match self.is_own.then(|| deferred(&file)).flatten() {
                    Some(pixels) => pixels,
                    None => {
                        let bitmap =
                            decode_paced(&file).await.map_err(|cause| ReadError::damaged(&name, cause))?;
                        Pixels::Decoded { bitmap, file: Some(file) }
                    }
                };
                if let Pixels::Decoded { file, .. } = &mut pixels {
                    file.take_if(|_| matches!(kind, Stored::Encoded));
                }
                pixels
            }
            Stored::Packed { detail, start, count } => {
                let tiles =
                    PackedTiles { detail: Detail::restore(detail), bytes: self.take(&name)?, start, count };
                limits::check_tileset(count.into()).map_err(ReadError::invalid)?;
                if count.checked_sub(1).is_some_and(|last| tiles.tile(last).is_none()) {
                    return Err(ReadError::damaged(&name, "it ends before its last tile"));
                }
                Pixels::Packed(tiles)
            }
        };
        Ok(Image { path: entry.path, pixels })
    }

    async fn map(&mut self, mut map: Map) -> Result<Map, ReadError> {
        let prefix = |layer, grid| parts::grid_prefix(map.id, layer, grid);
        map.shadows = self.grid(&prefix(None, "shadows"), map.size).await?;
        map.regions = self.grid(&prefix(None, "regions"), map.size).await?;
        let count = map.layers.len();
        for (done, layer) in map.layers.iter_mut().enumerate() {
            layer.cells =
                pace::step(done, count, self.grid(&prefix(Some(layer.id), "cells"), map.size)).await?;
            layer.tints = self.grid(&prefix(Some(layer.id), "tints"), map.size).await?;
        }
        Ok(map)
    }

    async fn grid<T: Value>(&mut self, prefix: &str, size: Size) -> Result<Grid<T>, ReadError> {
        let mut grid = Grid::new(size);
        let blocks = self.blocks(prefix, size)?;
        for (done, BlockPart { name, area }) in blocks.iter().enumerate() {
            fill(&mut grid, *area, name, &self.take(name)?)?;
            pace::pause(done, blocks.len()).await;
        }
        Ok(grid)
    }
}

fn fill<T: Value>(grid: &mut Grid<T>, area: Rect, name: &str, json: &[u8]) -> Result<(), ReadError> {
    let filled = parse::<Block<T>>(name, json)?.fill(grid, area);
    filled.ok_or_else(|| ReadError::damaged(name, "it does not have one value for each cell"))
}

fn with_tiles(mut tileset: Tileset, runs: Vec<Run>) -> Result<Tileset, ReadError> {
    let broken =
        || ReadError::damaged(&parts::tileset_part(tileset.id), "a run of tiles cannot be continued");
    tileset.tiles.reserve_exact(Run::count(&runs) as usize);
    for Run { tile, more, step } in runs {
        tileset.tiles.push(tile.clone());
        for count in 1..=more {
            tileset.tiles.push(Run::stepped(&tile, step, count).ok_or_else(broken)?);
        }
    }
    Ok(tileset)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project_file::changes;
    use retile_model::{Art, Layer, Point, Tile};

    #[test]
    fn the_reader_counts_exactly_what_the_editor_measures() {
        let (mut project, cells) = (Project::default(), Size::new(300, 130));
        let picture = project.add_picture(Image::new(Bitmap::new(Size::new(5, 7))));
        let tile = Tile::new(project.new_id(), Art::Still(picture));
        let mut layer = Layer::new(project.new_id(), "sparse", cells);
        for (x, y) in [(0, 0), (1, 0), (40, 0), (299, 129)] {
            layer.cells.set(Point::new(x, y), Cell::of(tile.id));
        }
        layer.tints.set(Point::new(200, 5), Tint([1, 2, 3]));
        let mut map =
            Map { layers: vec![layer], ..Map::new(project.new_id(), "map", cells, project.tile_size) };
        map.regions.set(Point::new(130, 0), 9);
        let set = Tileset { tiles: vec![tile], ..Tileset::new(project.new_id(), "set", Size::new(5, 7)) };
        project.add_map(map);
        project.tilesets.add(set);

        let bytes = 35 * 4 + 32 + 1024 * (3 * 12 + 6 + 1) + 4 * 14 * 4;
        assert_eq!(size::size(&project), bytes);
        let read_within = |limit| {
            let mut reader = Reader::new(changes(None, &project).write, limit);
            reader.manifest().and_then(|manifest| pace::finish(reader.project(manifest)))
        };
        assert_eq!(read_within(bytes).as_ref(), Ok(&project));
        assert_eq!(read_within(bytes - 1), Err(TooLarge.into()));
    }
}
