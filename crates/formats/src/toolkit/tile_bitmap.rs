//! `.tbm`: a picture that is laid out of tinted tiles. It can stand wherever a picture can.

use super::error::ReadError;
use super::names::{CELL, Names};
use crate::binary::Fields;
use crate::diagnostic::name_list;
use crate::reading::{FILLED_IN, InputFile, Reading, new_tileset};
use crate::{Diagnostic, paths};
use retile_model::{
    Art, Bitmap, Cut, Image, ImageId, Picture, Point, Rgb, Size, SourceFormat, Tile, Tint, limits,
};
use retile_render::Sprite;
use std::collections::BTreeSet;

const SIGNATURE: &[u8] = b"TK3 TILEBITMAP\0";
/// The engine leaves this colour out of every tile that it draws.
const MAGENTA: Rgb = Rgb([255, 0, 255]);

/// A tile's place, name and tint.
pub(super) type Laid = (Point, String, Tint);

fn recognise(file: &InputFile) -> bool {
    file.bytes.starts_with(SIGNATURE)
}

fn parse(bytes: &[u8]) -> Result<(Size, Vec<Laid>), ReadError> {
    let mut fields = Fields::new(bytes);
    fields.take(SIGNATURE.len())?;
    let (major, minor, columns, rows) = (fields.short()?, fields.short()?, fields.short()?, fields.short()?);
    if major != 3 {
        return Err(ReadError::TileBitmapVersion { major, minor });
    } else if columns < 1 || rows < 1 {
        return Err(ReadError::TileBitmapSize { columns, rows });
    }
    fields.part = "its tiles";
    let mut tiles = Vec::new();
    // The file has one more column and one more row than are drawn.
    for x in 0..=columns {
        for y in 0..=rows {
            let (name, tint) = (fields.string()?, Tint([fields.short()?, fields.short()?, fields.short()?]));
            tiles.extend((x < columns && y < rows).then_some((Point::new(x.into(), y.into()), name, tint)));
        }
    }
    Ok((Size::new(columns as u32, rows as u32), tiles))
}

/// Draws tiles into one picture, and warns of those that are not open.
pub(super) fn draw(
    reading: &mut Reading,
    names: &Names,
    path: &str,
    (grid, tiles): (Size, Vec<Laid>),
) -> Result<Bitmap, ReadError> {
    let size = Size::new(grid.width * CELL.width, grid.height * CELL.height);
    limits::check_image(size)?;
    reading.spend(size.area() * 4)?;
    let (document, mut picture, mut absent) = (&reading.document, Bitmap::new(size), BTreeSet::new());
    for (at, name, tint) in tiles.iter().filter(|(_, name, _)| !name.trim().is_empty()) {
        let Some(tile) = names.open_tile(document, name, path) else {
            absent.insert(name);
            continue;
        };
        let mut pixels = Sprite { tint: *tint, ..Sprite::of(tile) }.draw(document).resized(CELL);
        pixels.apply_key(MAGENTA);
        picture.paste(&pixels, CELL.cell(*at).origin());
    }
    if !absent.is_empty() {
        let advice = "Open it together with its tilesets.";
        reading.lose(
            path,
            format!("it has gaps for the tiles that are not open: {}. {advice}", name_list(absent)),
        );
    }
    Ok(picture)
}

/// Claims a file and draws it. `None` if it is damaged, which is reported.
fn open(reading: &mut Reading, names: &Names, index: usize) -> Option<Image> {
    reading.take(index);
    let InputFile { path, bytes, .. } = reading.files[index].clone();
    let picture = parse(&bytes).and_then(|tiles| draw(reading, names, &path, tiles));
    let picture = picture.map_err(|cause| reading.fail(&path, cause)).ok()?;
    Some(Image { path, ..Image::new(picture) })
}

/// The picture or tile bitmap of this name in a game's `Bitmap` folder, or its placeholder.
pub(super) fn image(reading: &mut Reading, names: &mut Names, name: &str, from: &str) -> ImageId {
    let reference = format!("Bitmap/{name}");
    let Some(index) = reading.find(&reference, from).filter(|&index| recognise(&reading.files[index])) else {
        return reading.image(&reference, from);
    };
    if let Some(&known) = names.tile_bitmaps.get(&index).filter(|&&id| reading.document.image(id).is_some()) {
        return known;
    }
    let image = match open(reading, names, index) {
        Some(image) => reading.document.add_image(image),
        None => reading.placeholder(&reference),
    };
    names.tile_bitmaps.insert(index, image);
    image
}

/// Draws the tile bitmaps that the files of an earlier drop were waiting for.
pub(super) fn fill_in(reading: &mut Reading, names: &mut Names) {
    for (&id, image) in reading.document.images.clone().iter() {
        let is_awaited = image.is_missing() && paths::extension(&image.path) == "tbm";
        let file = is_awaited.then(|| reading.find(&image.path, "")).flatten();
        if let Some(index) = file.filter(|&index| recognise(&reading.files[index]))
            && let Some(image) = open(reading, names, index)
        {
            reading.diagnostics.push(Diagnostic::note(&image.path, FILLED_IN));
            reading.document.set_image(id, image);
            names.tile_bitmaps.insert(index, id);
        }
    }
}

/// Opens the tile bitmaps that nothing names as sheets.
pub(super) fn open_others(reading: &mut Reading, names: &Names) {
    for (index, file) in reading.claim(recognise) {
        let Some(image) = open(reading, names, index) else { continue };
        let size = image.size().unwrap_or_default();
        let grid = Size::new(size.width / CELL.width, size.height / CELL.height);
        if let Err(cause) = limits::check_tileset(grid.area()) {
            reading.fail(&file.path, cause);
            continue;
        }
        let document = &mut reading.document;
        let image = document.add_image(image);
        let mut set = new_tileset(document, &file.path, SourceFormat::Image, CELL);
        (set.cut, set.columns) = (Some(Cut { image, margin: 0, spacing: 0 }), Some(grid.width));
        let art = |at| Art::Still(Picture { image, rect: CELL.cell(at) });
        set.tiles = grid.rect().points().map(|at| Tile::new(document.new_id(), art(at))).collect();
        document.tilesets.add(set);
    }
}
