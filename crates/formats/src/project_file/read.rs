//! From parts to a project.

use super::blocks::{self, Block, Value};
use super::types::{
    self, IMAGES, ImageEntry, MANIFEST, Manifest, Run, Stored, TilesetPart, VERSION, Version,
};
use super::{Part, checks};
use crate::decode_image;
use retile_model::toolkit::PackedTiles;
use retile_model::{
    Bitmap, Blob, CHUNK, Grid, Image, KeptFile, Map, MapId, Pixels, Project, Size, Tile, Tileset, TilesetId,
    limits,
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
    if reader.parts.contains_key(IMAGES) {
        for entry in reader.json::<Vec<ImageEntry>>(IMAGES)? {
            project.set_image(entry.id, reader.image(entry)?);
        }
    }
    for id in tilesets {
        project.tilesets.add(reader.tileset(id)?);
    }
    for id in maps {
        project.add_map(reader.map(id)?);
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
    /// The memory still allowed, since a few bytes of a part can stand for a great many tiles or cells.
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
                if let Pixels::Decoded { bitmap, file } = &mut pixels {
                    self.spend(bitmap.size().area(), 4)?;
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

    fn tileset(&mut self, id: TilesetId) -> Result<Tileset, String> {
        let name = types::tileset_part(id);
        let TilesetPart { mut tileset, tiles } = self.json::<TilesetPart>(&name)?;
        let count = tiles.iter().map(|run| u64::from(run.more) + 1).sum();
        limits::check_tileset(count)?;
        self.spend(count, size_of::<Tile>())?;
        tileset.id = id;
        tileset.tiles.reserve_exact(count as usize);
        for Run { tile, more, step } in tiles {
            tileset.tiles.push(tile.clone());
            for count in 1..=more {
                let next = Run::stepped(&tile, step, count);
                tileset.tiles.push(next.ok_or_else(|| damaged(&name, "a run of tiles cannot be continued"))?);
            }
        }
        Ok(tileset)
    }

    fn map(&mut self, id: MapId) -> Result<Map, String> {
        let mut map = Map { id, ..self.json(&types::map_part(id))? };
        limits::check_map(map.size, map.layers.len())?;
        let prefix = |layer, grid| types::grid_prefix(id, layer, grid);
        map.shadows = self.grid(&prefix(None, "shadows"), map.size)?;
        map.regions = self.grid(&prefix(None, "regions"), map.size)?;
        for layer in &mut map.layers {
            layer.cells = self.grid(&prefix(Some(layer.id), "cells"), map.size)?;
            layer.tints = self.grid(&prefix(Some(layer.id), "tints"), map.size)?;
        }
        Ok(map)
    }

    fn grid<T: Value>(&mut self, prefix: &str, size: Size) -> Result<Grid<T>, String> {
        self.spend((size.width + size.height).div_ceil(CHUNK).into(), size_of::<usize>())?;
        let mut grid = Grid::new(size);
        let names = self.parts.range(prefix.to_owned()..).map(|(name, _)| name);
        let blocks = names.map_while(|name| Some((name.clone(), blocks::place(name.strip_prefix(prefix)?))));
        for (name, place) in blocks.collect::<Vec<_>>() {
            let Some(place) = place else { continue };
            let area = blocks::area(place, size).ok_or_else(|| damaged(&name, "it lies outside its map"))?;
            let cells = area.width.next_multiple_of(CHUNK) * area.height.next_multiple_of(CHUNK);
            self.spend(cells.into(), size_of::<T>())?;
            let block: Block<T> = self.json(&name)?;
            block
                .fill(&mut grid, area)
                .ok_or_else(|| damaged(&name, "it does not have one value for each cell"))?;
        }
        Ok(grid)
    }
}
