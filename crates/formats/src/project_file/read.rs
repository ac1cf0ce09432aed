//! From parts to a project.

use super::blocks::{self, Block, Value};
use super::types::{
    self, IMAGES, ImageEntry, MANIFEST, Manifest, Run, Stored, TilesetPart, VERSION, Version,
};
use super::{Part, checks};
use crate::decode_image;
use retile_model::toolkit::PackedTiles;
use retile_model::{
    Bitmap, Blob, CHUNK, Cell, Grid, Image, KeptFile, Map, MapId, Pixels, Project, Rect, Rgba, Size, Tile,
    Tileset, TilesetId, Tint, limits,
};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The project that these parts hold, once everything in it has been checked. The error is the cause.
pub fn from_parts(parts: Vec<Part>) -> Result<Project, String> {
    let parts = parts.into_iter().map(|part| (part.name, part.bytes)).collect();
    let mut reader = Reader { parts, room: limits::PROJECT_BYTES };
    let Version { version } = parse(MANIFEST, &reader.bytes(MANIFEST)?)?;
    if version > VERSION {
        return Err(format!(
            "the project was saved by a newer Retile (project version {version}; this one reads up to {VERSION}). Update Retile to open it"
        ));
    }
    let Manifest { mut project, tilesets, maps, kept, .. } = reader.json(MANIFEST)?;
    let images: Vec<ImageEntry> =
        if reader.parts.contains_key(IMAGES) { reader.json(IMAGES)? } else { Vec::new() };
    // A few bytes can stand for a great many pixels, tiles or cells, so all are counted before any is made.
    images.iter().try_for_each(|entry| reader.count_image(entry))?;
    let tilesets = tilesets.into_iter().map(|id| reader.count_tileset(id)).collect::<Result<Vec<_>, _>>()?;
    let maps = maps.into_iter().map(|id| reader.count_map(id)).collect::<Result<Vec<_>, _>>()?;

    for entry in images {
        project.set_image(entry.id, reader.image(entry)?);
    }
    for part in tilesets {
        project.tilesets.add(tileset(part)?);
    }
    for map in maps {
        project.add_map(reader.map(map)?);
    }
    for (position, path) in kept.into_iter().enumerate() {
        let bytes = reader.bytes(&types::kept_part(position))?;
        Arc::make_mut(&mut project.kept).push(KeptFile { path, bytes });
    }
    checks::check(&project)?;
    Ok(project)
}

fn parse<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, String> {
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    serde_json::from_slice(json).map_err(|cause| damaged(name, &cause.to_string()))
}

fn damaged(name: &str, cause: &str) -> String {
    format!("the project's part {name} is damaged: {cause}")
}

struct Reader {
    parts: BTreeMap<String, Blob>,
    /// The memory still allowed.
    room: u64,
}

impl Reader {
    fn bytes(&self, name: &str) -> Result<Blob, String> {
        self.parts.get(name).cloned().ok_or_else(|| format!("the project's part {name} is missing"))
    }

    /// A part is used up by reading it, so that a list cannot multiply one by naming it many times.
    fn take(&mut self, name: &str) -> Result<Blob, String> {
        self.bytes(name).inspect(|_| drop(self.parts.remove(name)))
    }

    fn json<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, String> {
        parse(name, &self.take(name)?)
    }

    fn spend(&mut self, count: u64, each: usize) -> Result<(), String> {
        let room = self.room.checked_sub(count.saturating_mul(each as u64));
        self.room = room.ok_or("the project's pixels, tiles and cells are over the limit of 2 GiB")?;
        Ok(())
    }

    fn count_image(&mut self, entry: &ImageEntry) -> Result<(), String> {
        let (Stored::Original { .. } | Stored::Encoded, Some(name)) = (&entry.pixels, entry.part()) else {
            return Ok(());
        };
        let bytes = self.bytes(&name)?;
        // An image whose size cannot be read is refused when it is decoded.
        self.spend(crate::reading::claimed_size(&bytes).unwrap_or_default().area(), size_of::<Rgba>())
    }

    fn count_tileset(&mut self, id: TilesetId) -> Result<TilesetPart, String> {
        let mut part: TilesetPart = self.json(&types::tileset_part(id))?;
        part.tileset.id = id;
        limits::check_tileset(part.count())?;
        self.spend(part.count(), size_of::<Tile>())?;
        Ok(part)
    }

    fn count_map(&mut self, id: MapId) -> Result<Map, String> {
        let map = Map { id, ..self.json(&types::map_part(id))? };
        limits::check_map(map.size, map.layers.len())?;
        let own = [(None, "shadows", 1), (None, "regions", 1)];
        let layers = map.layers.iter().map(|layer| Some(layer.id));
        let grids =
            layers.flat_map(|id| [(id, "cells", size_of::<Cell>()), (id, "tints", size_of::<Tint>())]);
        for (layer, grid, each) in grids.chain(own) {
            self.spend((map.size.width + map.size.height).div_ceil(CHUNK).into(), size_of::<usize>())?;
            for (_, area) in self.blocks(&types::grid_prefix(id, layer, grid), map.size)? {
                self.spend(
                    (area.width.next_multiple_of(CHUNK) * area.height.next_multiple_of(CHUNK)).into(),
                    each,
                )?;
            }
        }
        Ok(map)
    }

    /// The names and cells of a grid's stored blocks.
    fn blocks(&self, prefix: &str, size: Size) -> Result<Vec<(String, Rect)>, String> {
        let names = self.parts.range(prefix.to_owned()..).map(|(name, _)| name);
        let endings = names.map_while(|name| Some((name, name.strip_prefix(prefix)?)));
        let places = endings.filter_map(|(name, ending)| Some((name, blocks::place(ending)?)));
        let area = |name: &str, place| {
            blocks::area(place, size).ok_or_else(|| damaged(name, "it lies outside its map"))
        };
        places.map(|(name, place)| Ok((name.clone(), area(name, place)?))).collect()
    }

    fn image(&mut self, entry: ImageEntry) -> Result<Image, String> {
        let name = entry.part().unwrap_or_else(|| IMAGES.to_owned());
        let pixels = match entry.pixels {
            Stored::Missing => Pixels::Missing,
            Stored::Empty(size) => {
                let bitmap = Bitmap::from_pixels(size, Vec::new())
                    .ok_or_else(|| damaged(&name, "pixels are missing"))?;
                Pixels::Decoded { bitmap, file: None }
            }
            Stored::Original { .. } | Stored::Encoded => {
                let mut pixels =
                    decode_image("", &self.take(&name)?).map_err(|cause| damaged(&name, &cause))?.pixels;
                if let Pixels::Decoded { file, .. } = &mut pixels {
                    file.take_if(|_| matches!(entry.pixels, Stored::Encoded));
                }
                pixels
            }
            Stored::Packed { detail, start, count } => {
                let tiles = PackedTiles { detail, bytes: self.take(&name)?, start, count };
                limits::check_tileset(count.into())?;
                if count.checked_sub(1).is_some_and(|last| tiles.tile(last).is_none()) {
                    return Err(damaged(&name, "it ends before its last tile"));
                }
                Pixels::Packed(tiles)
            }
        };
        Ok(Image { path: entry.path, pixels })
    }

    fn map(&mut self, mut map: Map) -> Result<Map, String> {
        let prefix = |layer, grid| types::grid_prefix(map.id, layer, grid);
        map.shadows = self.grid(&prefix(None, "shadows"), map.size)?;
        map.regions = self.grid(&prefix(None, "regions"), map.size)?;
        for layer in &mut map.layers {
            layer.cells = self.grid(&prefix(Some(layer.id), "cells"), map.size)?;
            layer.tints = self.grid(&prefix(Some(layer.id), "tints"), map.size)?;
        }
        Ok(map)
    }

    fn grid<T: Value>(&mut self, prefix: &str, size: Size) -> Result<Grid<T>, String> {
        let mut grid = Grid::new(size);
        for (name, area) in self.blocks(prefix, size)? {
            let block: Block<T> = self.json(&name)?;
            block
                .fill(&mut grid, area)
                .ok_or_else(|| damaged(&name, "it does not have one value for each cell"))?;
        }
        Ok(grid)
    }
}

fn tileset(part: TilesetPart) -> Result<Tileset, String> {
    let (count, TilesetPart { mut tileset, tiles }) = (part.count(), part);
    let broken = || damaged(&types::tileset_part(tileset.id), "a run of tiles cannot be continued");
    tileset.tiles.reserve_exact(count as usize);
    for Run { tile, more, step } in tiles {
        tileset.tiles.push(tile.clone());
        for count in 1..=more {
            tileset.tiles.push(Run::stepped(&tile, step, count).ok_or_else(broken)?);
        }
    }
    Ok(tileset)
}
