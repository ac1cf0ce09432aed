//! Unpacks cels and tilesets, and draws frames from them.

use super::blend;
use super::error::{Fault, Read};
use super::file::{File, is_shown};
use crate::baking::orientation;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, TilesetFlags};
use flate2::read::ZlibDecoder;
use retile_model::{Bitmap, OrderBy, Orientation, Point, Size, TRANSPARENT, limits};
use std::io::Read as _;

pub(super) fn tile_size(set: &TilesetChunk) -> Size {
    Size::new(set.width.into(), set.height.into())
}

pub(super) fn corner(cel: &CelChunk) -> Point {
    Point::new(cel.x.into(), cel.y.into())
}

/// Takes memory only as the data proves to be there.
fn inflate(packed: &[u8], length: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    // Asking for one more byte reaches the checksum.
    ZlibDecoder::new(packed).take(length + 1).read_to_end(&mut bytes).ok()?;
    bytes.truncate(length as usize);
    (bytes.len() as u64 == length).then_some(bytes)
}

pub(super) struct Drawing<'a> {
    pub file: &'a File<'a>,
    /// The tiles of each tileset, in one column. `None` where they are in another file.
    pub strips: Vec<Option<Bitmap>>,
    /// The pixels unpacked and drawn so far. Linked cels let a small file ask for any number.
    work: u64,
}

impl<'a> Drawing<'a> {
    pub fn new(file: &'a File<'a>) -> Read<Self> {
        let (mut drawing, mut pixels) = (Self { file, strips: Vec::new(), work: 0 }, 0);
        for set in &file.tilesets {
            limits::check_tile(tile_size(set))?;
            limits::check_tileset(set.number_of_tiles.into())?;
            let size = Size::new(set.width.into(), u32::from(set.height) * set.number_of_tiles);
            // All are held at once, so they share the limit of one image.
            pixels += size.area();
            if pixels > limits::IMAGE_PIXELS {
                return Err(limits::Exceeded::Image(size).into());
            }
            let strip = set.tiles.as_ref().map(|tiles| {
                let bytes = drawing.unpack(tiles.data, size, drawing.depth(), set.name)?;
                drawing.colours(&bytes, size, 0, false).ok_or_else(|| Fault::Pixels(set.name.to_owned()))
            });
            let strip = strip.transpose()?;
            drawing.strips.push(strip);
        }
        Ok(drawing)
    }

    /// The bytes of one pixel.
    fn depth(&self) -> u64 {
        (self.file.header.color_depth.bpp() / 8).into()
    }

    fn count(&mut self, size: Size) -> Read<()> {
        limits::check_image(size)?;
        self.work += size.area();
        if self.work > limits::EXPORT_PIXELS { Err(Fault::Work) } else { Ok(()) }
    }

    fn unpack(&mut self, packed: &[u8], size: Size, depth: u64, name: &str) -> Read<Vec<u8>> {
        self.count(size)?;
        inflate(packed, size.area() * depth).ok_or_else(|| Fault::Pixels(name.to_owned()))
    }

    fn colours(&self, bytes: &[u8], size: Size, frame: usize, is_background: bool) -> Option<Bitmap> {
        let bytes = bytes.get(..usize::try_from(size.area() * self.depth()).ok()?)?;
        let pixels = match self.depth() {
            4 => bytes.as_chunks().0.to_vec(),
            2 => bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
            _ => {
                let mut palette = *self.file.frames[frame].palette;
                if !is_background {
                    palette[usize::from(self.file.header.transparent_index)] = TRANSPARENT;
                }
                bytes.iter().map(|&index| palette[usize::from(index)]).collect()
            }
        };
        Bitmap::from_pixels(size, pixels)
    }

    /// Visits each filled cell of a tilemap cel, with the position of its tile and its flips.
    pub fn cells(
        &mut self,
        layer: &LayerChunk,
        cel: &CelChunk,
        visit: &mut dyn FnMut(&Self, Point, u32, Orientation),
    ) -> Read<()> {
        // The library has the names of the first two flips swapped.
        let CelContent::CompressedTilemap {
            width,
            height,
            bits_per_tile,
            bitmask_tile_id,
            bitmask_y_flip: across,
            bitmask_x_flip: down,
            bitmask_diagonal_flip: diagonal,
            data,
        } = cel.content
        else {
            return Ok(());
        };
        if ![8, 16, 32].contains(&bits_per_tile) {
            return Err(Fault::Pixels(layer.name.to_owned()));
        }
        let set = &self.file.tilesets[self.file.tileset_of(layer)?];
        let (size, depth) = (Size::new(width.into(), height.into()), bits_per_tile / 8);
        let bytes = self.unpack(data, size, depth.into(), layer.name)?;
        let tiles = u32::from(set.flags.contains(TilesetFlags::TILE_0_EMPTY))..set.number_of_tiles;
        for (at, bytes) in size.rect().points().zip(bytes.chunks(depth.into())) {
            let cell = bytes.iter().rfold(0, |cell, &byte| cell << 8 | u32::from(byte));
            let flips =
                [across, down, diagonal].iter().fold(0, |bits, mask| bits << 1 | u32::from(cell & mask != 0));
            if tiles.contains(&(cell & bitmask_tile_id)) {
                // The three flips are those of Tiled, in its order.
                visit(self, at, cell & bitmask_tile_id, orientation(flips << 29, false));
            }
        }
        Ok(())
    }

    /// A cel's pixels, and their place on the canvas.
    pub fn cel(&mut self, layer: &LayerChunk, cel: &CelChunk, frame: usize) -> Read<(Bitmap, Point)> {
        let CelContent::Image(image) = &cel.content else {
            return Ok((self.tilemap(layer, cel)?, Point::default()));
        };
        let size = Size::new(image.width.into(), image.height.into());
        let unpacked;
        let bytes = if image.compressed {
            unpacked = self.unpack(image.data, size, self.depth(), layer.name)?;
            &unpacked[..]
        } else {
            self.count(size)?;
            image.data
        };
        let bitmap = self.colours(bytes, size, frame, layer.flags.contains(LayerFlags::BACKGROUND));
        Ok((bitmap.ok_or_else(|| Fault::Pixels(layer.name.to_owned()))?, corner(cel)))
    }

    fn tilemap(&mut self, layer: &LayerChunk, cel: &CelChunk) -> Read<Bitmap> {
        if layer.layer_type != LayerType::Tilemap {
            return Ok(Bitmap::default());
        }
        let (position, canvas) = (self.file.tileset_of(layer)?, self.file.size());
        let tile = tile_size(&self.file.tilesets[position]);
        self.count(canvas)?;
        let mut bitmap = Bitmap::new(canvas);
        self.cells(layer, cel, &mut |drawing, at, index, flips| {
            let place = tile.cell(at).moved(corner(cel));
            if let (Some(strip), Some(_)) = (&drawing.strips[position], place.intersection(canvas.rect())) {
                let pixels = strip.crop(tile.cell(Point::new(0, index as i32))).oriented(flips);
                bitmap.paste(&pixels.crop(tile.rect()), place.origin());
            }
        })?;
        Ok(bitmap)
    }

    /// A frame as Aseprite exports it.
    pub fn frame(&mut self, frame: usize) -> Read<Bitmap> {
        self.group(None, frame)
    }

    /// The shown layers that are drawn straight onto a group's picture.
    fn drawn_in(&self, group: Option<usize>) -> Vec<usize> {
        let shown = self.file.inside(group).into_iter().filter(|&at| is_shown(&self.file.layers[at]));
        let is_opened =
            |at: usize| self.file.layers[at].layer_type == LayerType::Group && !self.file.composes_groups();
        shown.flat_map(|at| if is_opened(at) { self.drawn_in(Some(at)) } else { vec![at] }).collect()
    }

    fn group(&mut self, group: Option<usize>, frame: usize) -> Read<Bitmap> {
        let file = self.file;
        self.count(file.size())?;
        let (mut canvas, mut layers) = (Bitmap::new(file.size()), self.drawn_in(group));
        self.count(Size::new(16, layers.len() as u32))?;
        // A cel's z-index moves it past that many layers.
        layers.order_by(|&at| {
            let z = file.frames[frame].cels.get(&at).map_or(0, |cel| i64::from(cel.z_index));
            (at as i64 + z, z)
        });
        for at in layers {
            let layer = &file.layers[at];
            let ((pixels, place), opacity) = match file.cel(frame, at) {
                _ if layer.layer_type == LayerType::Group => {
                    ((self.group(Some(at), frame)?, Point::default()), 255)
                }
                Some(cel) => (self.cel(layer, cel, frame)?, cel.opacity),
                None => continue,
            };
            let (opacity, mode) = (blend::times(opacity, file.opacity(layer)), layer.blend_mode);
            canvas.combine(&pixels, place, |under, top| {
                for (under, top) in under.iter_mut().zip(top).filter(|(_, top)| top[3] > 0) {
                    *under = blend::pixel(mode, *under, *top, opacity);
                }
            });
        }
        Ok(canvas)
    }
}
