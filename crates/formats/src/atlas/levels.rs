//! A map's pictures: the whole map, smaller copies of a very large one, and a thumbnail.

use super::area;
use crate::Diagnostic;
use crate::pictures::placed_shapes;
use crate::saving::Writing;
use retile_model::{Bitmap, Map, Point, Rect, Size, limits, pace};
use retile_render::{MapOptions, MapPicture, Mosaic, Painter, Raster, Thumbnails, Time};
use serde_json::{Value, json};

/// A picture with a longer side is cut into pieces, and gets a smaller copy.
const LONGEST_WHOLE: u32 = 4096;
/// A piece is about this many pixels a side, in whole cells.
const PIECE: u32 = 1536;
/// Each copy is this many times smaller than the one before.
const STEP: u32 = 4;
/// A thumbnail is this many times smaller than its map, and its longer side stays within these bounds.
const THUMBNAIL_STEP: u32 = 16;
const THUMBNAIL_SIDES: (u32, u32) = (48, 640);

/// Writes the pictures and describes them. A blank map gives `None`.
pub(super) fn write(
    writing: &mut Writing,
    map: &Map,
    key: &str,
    thumbnails: &mut Thumbnails,
    span: (f32, f32),
) -> Result<Option<Value>, Diagnostic> {
    let document = writing.document;
    let picture_with = |cell: Size| {
        let options = MapOptions { cell: Some(cell), in_game: true, ..MapOptions::default() };
        MapPicture::new(document, map, &options, Time::default())
    };
    let (mut cell, mut picture) = (map.tile_size, picture_with(map.tile_size));
    let (bounds, longest) = (picture.bounds(), |size: Size| size.width.max(size.height));
    if bounds.size().area() == 0 {
        return Ok(None);
    }
    let side = (longest(bounds.size()) / THUMBNAIL_STEP).clamp(THUMBNAIL_SIDES.0, THUMBNAIL_SIDES.1);
    let thumbnail = pace::finish(thumbnails.draw(document, map, Size::square(side)));
    // Most maps show something in their thumbnail, which spares them the search through their pixels.
    let is_even = thumbnail.pixels().windows(2).all(|pair| pair[0] == pair[1]);
    if is_even && placed_shapes(map, None).next().is_none() && picture.content().is_none() {
        return Ok(None);
    }

    let mut levels = Vec::new();
    loop {
        let size = picture.size();
        let is_large = longest(size) > LONGEST_WHOLE;
        if size.area() <= limits::EXPORT_PIXELS {
            let side = |cell: u32| if cell <= PIECE { PIECE.next_multiple_of(cell.max(1)) } else { PIECE };
            let piece = if is_large { Size::new(side(cell.width), side(cell.height)) } else { size };
            let span = if levels.is_empty() { span } else { (span.1, span.1) };
            levels.push(add_level(writing, &format!("{key}_{}", levels.len()), &picture, piece, span)?);
        } else if cell == map.tile_size {
            writing.output.lose(&map.name, "the map is over 1,024 megapixels, so the atlas has it smaller.");
        }
        let smaller = Size::new(cell.width / STEP, cell.height / STEP).max(Size::square(1));
        if !is_large || smaller == cell {
            break;
        }
        (cell, picture) = (smaller, picture_with(smaller));
    }
    let name = format!("{key}_{}", levels.len());
    levels.push(add_level(writing, &name, &thumbnail, thumbnail.size(), (span.1, span.1))?);
    Ok(Some(json!({
        "area": area(bounds),
        "view": area(drawn_part(&thumbnail, bounds).unwrap_or(bounds)),
        "cells": [map.size.width, map.size.height],
        "tile": map.tile_size.height,
        "levels": levels,
    })))
}

fn add_level(
    writing: &mut Writing,
    name: &str,
    picture: &dyn Raster,
    piece: Size,
    span: (f32, f32),
) -> Result<Value, Diagnostic> {
    let (size, mosaic) = (picture.size(), picture.mosaic());
    let grid = Size::new(size.width.div_ceil(piece.width), size.height.div_ceil(piece.height));
    let share = |done: usize| span.0 + (span.1 - span.0) * done as f32 / grid.area() as f32;
    for (done, at) in grid.rect().points().enumerate() {
        let Some(part) = piece.cell(at).intersection(size.rect()) else { continue };
        let (path, piece) =
            (format!("maps/{name}_{}_{}.png", at.x, at.y), Piece { picture, mosaic: &mosaic, part });
        writing.add_picture(&path, &piece, (share(done), share(done + 1)))?;
    }
    Ok(json!({ "size": [size.width, size.height], "piece": [piece.width, piece.height] }))
}

/// The part of a map that is not black or clear, roughly. Many maps are a room in a wide black field.
fn drawn_part(thumbnail: &Bitmap, bounds: Rect) -> Option<Rect> {
    let all = thumbnail.size().rect();
    let shows =
        |at: &Point| matches!(thumbnail.get(*at), [red, green, blue, (1..)] if red | green | blue > 0);
    let part = all.points().filter(shows).map(|at| Rect::spanning(at, at)).reduce(Rect::union)?;
    let scaled =
        |length: u32, to: u32, from: u32| (u64::from(length) * u64::from(to) / u64::from(from)) as u32;
    let [x, width] = [part.x as u32, part.width].map(|it| scaled(it, bounds.width, all.width));
    let [y, height] = [part.y as u32, part.height].map(|it| scaled(it, bounds.height, all.height));
    Some(Rect::new(x as i32, y as i32, width, height).moved(bounds.origin()))
}

/// A part of a picture.
struct Piece<'a> {
    picture: &'a dyn Raster,
    /// The mosaic of the whole picture.
    mosaic: &'a Option<Mosaic>,
    part: Rect,
}

impl Raster for Piece<'_> {
    fn size(&self) -> Size {
        self.part.size()
    }

    fn row_step(&self) -> u32 {
        self.picture.row_step()
    }

    fn mosaic(&self) -> Option<Mosaic> {
        self.mosaic.as_ref()?.part(self.part)
    }

    fn painter(&self) -> Painter<'_> {
        let mut paint = self.picture.painter();
        Box::new(move |area| paint(area.moved(self.part.origin())))
    }
}
