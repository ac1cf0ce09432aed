//! Adding image files to a tileset.

use super::arrange::{image_for, insert};
use super::{colours, find_set};
use crate::maps::put_in_palette;
use crate::{Editor, Refusal};
use retile_formats::paths;
use retile_model::toolkit::Detail;
use retile_model::{
    Art, Cell, Cut, Document, Image, Picture, Pixels, Size, Stamp, Structure, Tile, TileId, TilesetId, limits,
};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Transparency {
    Opaque,
    /// Every pixel is wholly opaque or wholly transparent.
    Bitmask,
    Alpha,
}

impl Transparency {
    pub fn name(self) -> &'static str {
        ["Opaque", "Bitmask", "Alpha channel"][self as usize]
    }
}

/// How an image's size compares with the tile size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Exact,
    Divisible,
    Neither,
}

impl Fit {
    pub fn of(image: Size, tile: Size) -> Self {
        match image.width.is_multiple_of(tile.width) && image.height.is_multiple_of(tile.height) {
            true if image == tile => Self::Exact,
            true => Self::Divisible,
            false => Self::Neither,
        }
    }

    pub fn name(self) -> &'static str {
        ["Exact", "Divisible", "Neither"][self as usize]
    }
}

/// A line of the table shown before images are added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImageRow {
    pub name: String,
    pub size: Size,
    pub transparency: Transparency,
    pub fit: Fit,
}

impl ImageRow {
    /// Takes an image from `retile_formats::decode_image`.
    pub fn of(image: &Image, tile: Size) -> Self {
        let pixels = match &image.pixels {
            Pixels::Decoded { bitmap, .. } => bitmap.pixels(),
            _ => &[],
        };
        let kinds = pixels.iter().map(|pixel| match pixel[3] {
            255 => Transparency::Opaque,
            0 => Transparency::Bitmask,
            _ => Transparency::Alpha,
        });
        let (name, size) = (paths::file_name(&image.path).to_owned(), image.size().unwrap_or_default());
        Self {
            name,
            size,
            transparency: kinds.max().unwrap_or(Transparency::Opaque),
            fit: Fit::of(size, tile),
        }
    }
}

/// What becomes of an image that is not of the tile size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sizing {
    /// Pieces at the right and bottom edges are filled up with transparent pixels.
    #[default]
    Split,
    Scale,
    Reject,
    /// Split, and kept together as a structure too.
    Structures,
}

impl Sizing {
    pub const ALL: [Self; 4] = [Self::Split, Self::Scale, Self::Reject, Self::Structures];

    pub fn name(self) -> &'static str {
        ["Split", "Scale to the tile size", "Reject other sizes", "Split and make structures"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Added {
    /// The new tiles, or the one tile that gained frames.
    pub tiles: Vec<TileId>,
    /// The names of the images that were rejected.
    pub rejected: Vec<String>,
}

/// An image as pictures of one size, in reading order.
pub(super) struct Pieces {
    pub name: String,
    pub grid: Size,
    pub pictures: Vec<Picture>,
}

/// Adds images to the project as pieces of the size `tile`, and names those rejected. Refuses if all are.
pub(super) fn cut_up(
    project: &mut Document,
    set: TilesetId,
    tile: Size,
    images: Vec<Image>,
    sizing: Sizing,
) -> Result<(Vec<Pieces>, Vec<String>), Refusal> {
    let set = find_set(project, set)?;
    let indexed = set.origin.detail.filter(|_| colours::palette(set).is_some());
    let (mut all, mut rejected) = (Vec::new(), Vec::new());
    for mut image in images {
        let (name, size) = (paths::stem(&image.path).to_owned(), image.size().unwrap_or_default());
        if size.area() == 0 || (size != tile && sizing == Sizing::Reject) {
            rejected.push(paths::file_name(&image.path).to_owned());
            continue;
        }
        if size != tile && sizing == Sizing::Scale {
            image = Image::new(image.read(size.rect()).unwrap_or_default().resized(tile));
        }
        let size = image.size().unwrap_or_default();
        let grid = Size::new(size.width.div_ceil(tile.width), size.height.div_ceil(tile.height));
        limits::check_tileset(grid.area())?;
        all.push(Pieces { name, grid, pictures: split(project, image, grid, tile, indexed) });
    }
    if all.is_empty() {
        return Err(format!("none of the images is {tile} px").into());
    }
    Ok((all, rejected))
}

fn split(
    project: &mut Document,
    image: Image,
    grid: Size,
    tile: Size,
    indexed: Option<Detail>,
) -> Vec<Picture> {
    let cut = Cut { image: project.add_image(image), margin: 0, spacing: 0 };
    let pictures =
        grid.rect().points().map(|place| Picture { image: cut.image, rect: cut.rect(place, tile) });
    if indexed.is_none() {
        return pictures.collect();
    }
    let reduced =
        |picture| project.add_picture(image_for(indexed, project.read(picture).unwrap_or_default()));
    let pictures = pictures.map(reduced).collect();
    Arc::make_mut(&mut project.images).remove(&cut.image);
    pictures
}

impl Editor {
    /// Appends images to a tileset as tiles.
    pub fn add_images(
        &mut self,
        set: TilesetId,
        images: Vec<Image>,
        sizing: Sizing,
    ) -> Result<Added, Refusal> {
        self.edit("Add images", |project| {
            let target = find_set(project, set)?;
            let (size, palette, was_empty) = (target.tile_size, target.name.clone(), target.tiles.is_empty());
            let (all, rejected) = cut_up(project, set, size, images, sizing)?;
            let mut tiles = Vec::new();
            for Pieces { name, grid, pictures } in &all {
                let start = tiles.len();
                tiles
                    .extend(pictures.iter().map(|&picture| Tile::new(project.new_id(), Art::Still(picture))));
                if let [only] = &mut tiles[start..] {
                    only.attributes_mut().name = name.clone();
                } else if sizing == Sizing::Structures {
                    limits::check_map(*grid, 1)?;
                    let stamp =
                        Stamp { size: *grid, cells: tiles[start..].iter().map(|t| Cell::of(t.id)).collect() };
                    put_in_palette(
                        Arc::make_mut(&mut project.structures),
                        &palette,
                        Structure::new(name.clone(), stamp),
                    );
                }
            }
            let ids = tiles.iter().map(|tile| tile.id).collect();
            let set = insert(project, set, usize::MAX, tiles)?;
            if let (true, [only]) = (was_empty, &all[..]) {
                set.runs.clear();
                set.columns = Some(only.grid.width).filter(|_| only.pictures.len() > 1);
            }
            Ok(Added { tiles: ids, rejected })
        })
    }
}
