//! The first frame of an Aseprite file with tilemap layers, as a map.

use super::blend;
use super::drawing::{Drawing, corner, tile_size};
use super::error::{Fault, Read};
use super::file::is_shown;
use crate::diagnostic::{counted, name_list};
use crate::reading::{Reading, grid_bytes, new_map};
use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use retile_model::{
    Blend, Cell, Content, Grid, Image, ImageLayer, Layer, Map, Point, Rect, Size, SourceFormat, TileLayer,
    Tileset, limits,
};

struct Layers<'a, 'b> {
    drawing: &'b mut Drawing<'a>,
    sets: &'b [Tileset],
    cells: Size,
    tile: Size,
    tile_layers: usize,
    /// The cells that lie outside the canvas.
    outside: usize,
    /// The names of the tilemap layers that became pictures.
    off_grid: Vec<&'a str>,
    /// The names of the layers that a map cannot mix in as Aseprite does.
    unlike: Vec<&'a str>,
}

/// `None` if the file has no tilemap layer. `sets` are its tilesets.
pub(super) fn read(
    reading: &mut Reading,
    path: &str,
    drawing: &mut Drawing,
    sets: &[Tileset],
) -> Read<Option<Map>> {
    let file = drawing.file;
    let tilemaps = file.layers.iter().filter(|layer| layer.layer_type == LayerType::Tilemap);
    let grids = tilemaps.map(|layer| Ok(tile_size(&file.tilesets[file.tileset_of(layer)?])));
    let grids = grids.collect::<Read<Vec<Size>>>()?;
    // The grid of most layers wins, and among equals that of the lowest.
    let users = |grid: &&Size| grids.iter().filter(|other| other == grid).count();
    let Some(&tile) = grids.iter().rev().max_by_key(users) else { return Ok(None) };
    let cells = Size::new(file.size().width.div_ceil(tile.width), file.size().height.div_ceil(tile.height));
    limits::check_map(cells, 1)?;
    let mut map = new_map(&mut reading.document, path, SourceFormat::Aseprite, cells, tile);
    let (tile_layers, outside, off_grid, unlike) = Default::default();
    let mut layers = Layers { drawing, sets, cells, tile, tile_layers, outside, off_grid, unlike };
    map.layers = layers.inside(reading, None, 0)?;
    map.tilesets = sets.iter().map(|set| set.id).collect();
    if layers.tile_layers == 0 {
        map.layers.push(Layer::of_tiles(reading.document.new_id(), "Tiles", cells));
    }
    if layers.outside > 0 {
        reading.lose(path, format!("left out {} outside the canvas.", counted(layers.outside, "cell")));
    }
    if !layers.off_grid.is_empty() {
        let names = name_list(&layers.off_grid);
        reading
            .lose(path, format!("tilemap layers off the map's grid of {tile} px became pictures: {names}."));
    }
    if !layers.unlike.is_empty() {
        let names = name_list(&layers.unlike);
        reading.lose(path, format!("a map has no such blend mode or z-index as these layers have: {names}."));
    }
    Ok(Some(map))
}

impl<'a> Layers<'a, '_> {
    fn inside(&mut self, reading: &mut Reading, group: Option<usize>, depth: usize) -> Read<Vec<Layer>> {
        if depth > limits::GROUP_DEPTH {
            return Err(Fault::ManyLayers);
        }
        self.drawing.file.inside(group).into_iter().map(|at| self.layer(reading, at, depth)).collect()
    }

    fn layer(&mut self, reading: &mut Reading, position: usize, depth: usize) -> Read<Layer> {
        let file = self.drawing.file;
        let (chunk, cel) = (&file.layers[position], file.cel(0, position));
        let is_group = chunk.layer_type == LayerType::Group;
        let content = match chunk.layer_type {
            LayerType::Group => Content::Group(self.inside(reading, Some(position), depth + 1)?),
            LayerType::Tilemap if self.is_on_grid(chunk, cel)? => self.tiles(reading, chunk, cel)?,
            kind => {
                self.off_grid.extend((kind == LayerType::Tilemap).then_some(chunk.name));
                self.picture(reading, chunk, cel)?
            }
        };
        let wanted = if is_group && !file.composes_groups() {
            Some(Blend::Normal)
        } else {
            blend::in_model(chunk.blend_mode)
        };
        let mode = wanted.filter(|mode| !is_group || *mode == Blend::Normal);
        if mode.is_none() || cel.is_some_and(|cel| cel.z_index != 0) {
            self.unlike.push(chunk.name);
        }
        let opacity = blend::times(file.opacity(chunk), cel.map_or(255, |cel| cel.opacity));
        Ok(Layer {
            visible: is_shown(chunk),
            locked: !chunk.flags.contains(LayerFlags::EDITABLE),
            opacity: (f64::from(opacity) / 255.0).into(),
            blend: mode.unwrap_or_default(),
            ..Layer::new(reading.document.new_id(), chunk.name, content)
        })
    }

    fn is_on_grid(&self, layer: &LayerChunk, cel: Option<&CelChunk>) -> Read<bool> {
        let Point { x, y } = cel.map(corner).unwrap_or_default();
        let own = self.sets[self.drawing.file.tileset_of(layer)?].tile_size;
        Ok(own == self.tile && x % own.width as i32 == 0 && y % own.height as i32 == 0)
    }

    fn tiles(&mut self, reading: &mut Reading, layer: &LayerChunk, cel: Option<&CelChunk>) -> Read<Content> {
        self.tile_layers += 1;
        limits::check_map(self.cells, self.tile_layers)?;
        reading.spend(grid_bytes::<Cell>(self.cells))?;
        let (set, mut cells) = (&self.sets[self.drawing.file.tileset_of(layer)?], Grid::new(self.cells));
        if let Some(cel) = cel {
            let first =
                Point::new(corner(cel).x / self.tile.width as i32, corner(cel).y / self.tile.height as i32);
            self.drawing.cells(layer, cel, &mut |_, at, index, orientation| match self
                .cells
                .rect()
                .contains(first + at)
            {
                true => cells.set(first + at, Cell { orientation, ..Cell::of(set.tiles[index as usize].id) }),
                false => self.outside += 1,
            })?;
        }
        Ok(Content::Tiles(TileLayer { cells, tints: Grid::new(self.cells) }))
    }

    /// The picture covers the canvas, since an offset would make the map's picture grow.
    fn picture(
        &mut self,
        reading: &mut Reading,
        layer: &LayerChunk,
        cel: Option<&CelChunk>,
    ) -> Read<Content> {
        let (canvas, mut content) = (self.drawing.file.size(), ImageLayer::default());
        if let Some(cel) = cel {
            reading.spend(4 * canvas.area())?;
            let (pixels, place) = self.drawing.cel(layer, cel, 0)?;
            let image = Image::new(pixels.crop(Rect::at(Point::default() - place, canvas)));
            content.image = Some(reading.document.add_image(image));
        }
        Ok(Content::Image(content))
    }
}
