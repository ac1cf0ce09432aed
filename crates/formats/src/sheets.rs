//! Opens the images that no other file uses: as self-describing sheets, as RPG Maker's sheets, or on a guessed grid.

use crate::cutting::{CutError, checked_grid, leaves_an_edge};
use crate::descriptor::{Format, Reader, WelcomeLine};
use crate::reading::{IMAGE_EXTENSIONS, Reading, is_image, new_tileset};
use crate::{Diagnostic, described, maker, paths};
use retile_model::{Art, Cut, ImageId, Picture, Size, SourceFormat, Tile, Tileset, limits, pace};
use retile_render::recovery::grid_guesses;
use std::collections::HashMap;

pub(crate) const WELCOME: WelcomeLine =
    WelcomeLine { order: 7, name: "Sheets", files: "PNG, BMP, GIF, JPEG, WebP, TGA" };

pub(crate) const DESCRIPTOR: Format = Format {
    id: "image",
    reader: Some(Reader {
        extensions: IMAGE_EXTENSIONS,
        promises: &[(IMAGE_EXTENSIONS, "an image")],
        folder: None,
        welcome: Some(WELCOME),
        read,
    }),
    writer: None,
};

/// Whether a tileset was opened from pictures alone.
pub(crate) fn is_loose(set: &Tileset) -> bool {
    matches!(set.format, SourceFormat::Image | SourceFormat::MakerSheet)
}

fn read(reading: &mut Reading) {
    pass_over_used(reading);
    crate::listed::open(reading);
    let (mut plain, mut unmarked) = (Vec::new(), Vec::new());
    for (index, file) in reading.claim(|file| is_image(&file.bytes)) {
        let Some(image) = reading.decode(index) else { continue };
        match described::open(reading, &file.path, image) {
            described::Outcome::Opened => {}
            described::Outcome::Damaged => plain.push((file.path, image)),
            described::Outcome::Unmarked => unmarked.push((file.path, image)),
        }
    }
    plain.extend(maker::open_loose(reading, unmarked));
    for (path, image) in plain {
        let open = if maker::is_backdrop(&path) { crate::listed::open_whole } else { open_sheet };
        reading.attempt(&path, |reading| open(reading, &path, image));
    }
}

/// Claims the images that a file of an earlier drop already uses, which are no sheets of their own.
fn pass_over_used(reading: &mut Reading) {
    let unclaimed = reading.files.iter().enumerate().filter(|(index, _)| !reading.is_claimed(*index));
    let known: Vec<_> =
        unclaimed.filter_map(|(index, file)| Some((index, reading.same_image(file)?))).collect();
    if known.is_empty() {
        return;
    }
    let sets = reading.document.tilesets.clone();
    let mut users = HashMap::new();
    for set in sets.iter().rev().filter(|set| {
        !is_loose(set) && !matches!(set.format, SourceFormat::None | SourceFormat::SelfDescribingSheet)
    }) {
        set.images().for_each(|image| _ = users.insert(image, &set.name));
    }
    for (index, image) in known {
        let Some(name) = users.get(&image) else { continue };
        reading.take(index);
        reading.repeats = true;
        let message = format!("it is open already, as a part of “{name}”.");
        reading.diagnostics.push(Diagnostic::warning(&reading.files[index].path, message));
    }
}

/// Opens an image as a tileset, with a guessed tile size.
fn open_sheet(reading: &mut Reading, path: &str, image: ImageId) -> Result<(), CutError> {
    let size = reading.document.image(image).and_then(|image| image.size()).unwrap_or_default();
    let (tile, margin, spacing) = match reading.document.image(image).and_then(|image| image.bitmap()) {
        // The blocks of a chipset's terrains are larger than its tiles.
        _ if size == maker::CHIPSET => Some((Size::square(16), 0, 0)),
        // XP's autotiles and VX's single characters both have this size.
        _ if size == Size::new(96, 128) => Some((Size::square(32), 0, 0)),
        Some(bitmap) if maker::is_autotile(bitmap) => Some((Size::square(32), 0, 0)),
        Some(bitmap) => pace::finish(grid_guesses(bitmap, paths::stem(path)))
            .into_iter()
            .find(|(tile, ..)| size.area() / tile.area() <= limits::TILESET_TILES),
        _ => None,
    }
    .unwrap_or_else(|| (guess_tile(size, reading.document.tile_size), 0, 0));
    let cut = Cut { image, margin, spacing };
    let grid = checked_grid(cut, size, tile)?;
    reading.spend(grid.area() * size_of::<Tile>() as u64)?;
    let document = &mut reading.document;
    let mut set = new_tileset(document, path, SourceFormat::Image, tile);
    (set.cut, set.columns) = (Some(cut), Some(grid.width));
    let art = |place| Art::Still(Picture { image, rect: cut.rect(place, tile) });
    set.tiles = grid.rect().points().map(|place| Tile::new(document.new_id(), art(place))).collect();
    document.tilesets.add(set);
    if leaves_an_edge(cut, size, tile) {
        let message = format!(
            "{size} px does not divide into tiles of {tile} px, so its right or bottom edge is left out. Set its tile size, margin and spacing."
        );
        reading.diagnostics.push(Diagnostic::warning(path, message).about(crate::Subject::GuessedGrid));
    }
    Ok(())
}

/// The tile size for a picture that suggests no grid. It is a common size that divides the image or else the whole
/// image, so that no pixel is lost unasked.
fn guess_tile(image: Size, usual: Size) -> Size {
    let divides =
        |tile: &Size| image.width.is_multiple_of(tile.width) && image.height.is_multiple_of(tile.height);
    let sizes = [usual].into_iter().chain([32, 48, 16, 24, 20, 8].map(Size::square)).chain([image]);
    let mut fitting = sizes.filter(|tile| {
        limits::check_tile(*tile).is_ok() && image.area() / tile.area() <= limits::TILESET_TILES
    });
    fitting.find(divides).unwrap_or(Size::new(image.width.min(32), image.height.min(32)))
}
