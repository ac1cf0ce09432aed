//! What the writers of the legacy formats share: what to write, and baking what they cannot say.

mod atlas;
mod slicer;

pub(crate) use atlas::{Atlas, Draw};
pub(crate) use slicer::Slicer;

use crate::losses::Tally;
use crate::{Output, Scope, paths};
use retile_model::{
    Bitmap, Blob, Cell, Collision, Document, Image, Map, Pixels, Size, Tile, Tileset, TilesetId,
};
use retile_render::{Progress, Sprite};
use std::collections::BTreeSet;

const SOLID_TYPE: u8 = 1;

pub(crate) struct Conversion<'a> {
    pub document: &'a Document,
    /// The tilesets that were asked for or that the maps need, in the document's order. Placeholders are among them.
    pub sets: Vec<&'a Tileset>,
    /// The tilesets that were asked for.
    pub asked: BTreeSet<TilesetId>,
    pub maps: Vec<&'a Map>,
    pub losses: Tally<'a>,
    progress: Progress<'a>,
    /// Progress is counted in tiles and in rows of cells.
    done: usize,
    total: usize,
}

impl<'a> Conversion<'a> {
    pub fn new(document: &'a Document, scope: &Scope, progress: Progress<'a>) -> Self {
        let (sets, maps) = (scope.needed_sets(document), scope.maps_of(document));
        let asked = scope.tilesets.iter().copied().collect();
        let rows = maps.iter().map(|map| map.size.height as usize);
        let total = sets.iter().map(|set| set.tiles.len()).chain(rows).sum();
        Self { document, sets, asked, maps, losses: Tally::default(), progress, done: 0, total }
    }

    /// Counts one tile or one row of cells as done.
    pub fn advance(&mut self) {
        self.done += 1;
        if self.done.is_multiple_of(64) {
            (self.progress)((self.done as f32 / self.total as f32).min(1.0));
        }
    }

    /// The sets that have pixels to write. The others are reported.
    pub fn real_sets(&self, output: &mut Output) -> Vec<&'a Tileset> {
        for set in self.sets.iter().filter(|set| set.missing) {
            let cause = crate::missing::label(self.document, &set.path);
            output.lose(&set.name, format!("it is {cause}, so it is not written."));
        }
        self.sets.iter().copied().filter(|set| !set.missing).collect()
    }

    pub fn finish(self, output: &mut Output) {
        output.losses.extend(self.losses.report());
        (self.progress)(1.0);
    }
}

/// A set's tiles for a format without autotiles, where each shape is a tile of its own.
pub(crate) fn shapes(set: &Tileset) -> impl Iterator<Item = (&Tile, Sprite)> {
    set.tiles.iter().flat_map(|tile| {
        let count = tile.shapes();
        (0..count).map(move |shape| (tile, Sprite { shape, ..Sprite::of(tile.id) }))
    })
}

/// The smallest size that holds each of a set's tiles.
pub(crate) fn largest_tile(set: &Tileset) -> Size {
    set.tiles.iter().map(Tile::size).reduce(Size::max).filter(|size| size.area() > 0).unwrap_or(set.tile_size)
}

/// Adds transparency at the right and the bottom.
pub(crate) fn padded(bitmap: Bitmap, size: Size) -> Bitmap {
    if bitmap.size() == size { bitmap } else { bitmap.crop(size.rect()) }
}

pub(crate) fn has_partial_alpha(bitmap: &Bitmap) -> bool {
    bitmap.pixels().iter().any(|pixel| !matches!(pixel[3], 0 | 255))
}

/// The file that an image was decoded from, and the extension that its content should have. `None` for the
/// formats that games and engines cannot be expected to read.
pub(crate) fn image_file(image: &Image) -> Option<(&Blob, String)> {
    let Pixels::Decoded { file: Some(file), .. } = &image.pixels else { return None };
    use image::ImageFormat::{Bmp, Gif, Jpeg, Png};
    let format = image::guess_format(file).ok().filter(|format| [Png, Bmp, Gif, Jpeg].contains(format))?;
    let (usual, own) = (format.extensions_str(), paths::file_name(&image.path).rsplit('.').next()?);
    let extension = if usual.contains(&own.to_lowercase().as_str()) { own } else { usual.first()? };
    Some((file, extension.to_owned()))
}

/// Whether a cell blocks the way as a whole, in the terms of any legacy format.
pub(crate) fn is_solid(document: &Document, cell: Cell) -> bool {
    cell.collision == Collision::Full
        || cell.tile_type == SOLID_TYPE
        || cell
            .tile
            .and_then(|tile| document.tilesets.tile(tile))
            .is_some_and(|tile| tile.attributes.is_no_go())
}
