//! The pictures in a big project's folder that none of its maps names. They are listed, and decoded only when shown.

use crate::cutting::{CutError, checked_grid};
use crate::reading::{InputFile, Reading, common_folder, deferred, new_tileset};
use crate::{Diagnostic, counted, maker, project_file};
use retile_model::{Art, Cut, Image, ImageId, Picture, Pixels, Size, SourceFormat, Tile, limits};

/// Up to this many pixels in all, such pictures are decoded at once, so that their grids can be guessed.
const MOST_DECODED: u64 = 8 << 20;
/// Listing stops at this size of the project, which leaves room to edit it.
const FULL: u64 = limits::PROJECT_BYTES / 8 * 7;

/// Claims and lists the pictures, if the drop has maps and many pictures besides.
pub(crate) fn open(reading: &mut Reading) {
    if reading.document.maps.iter().all(|map| map.id.0 < reading.first_id) {
        return;
    }
    let unclaimed = (0..reading.files.len()).filter(|&index| !reading.is_claimed(index));
    let in_folders = unclaimed.filter(|&index| !reading.files[index].direct);
    let found =
        Vec::from_iter(in_folders.filter_map(|index| Some((index, deferred(&reading.files[index].bytes)?))));
    if found.iter().map(|(_, bitmap)| bitmap.size().area()).sum::<u64>() <= MOST_DECODED {
        return;
    }
    let folder = common_folder(found.iter().map(|&(index, _)| reading.files[index].path.as_str())).to_owned();
    let (mut room, mut images) = (FULL.saturating_sub(project_file::size(&reading.document)), Vec::new());
    let count = found.len();
    for (index, bitmap) in found {
        reading.take(index);
        let InputFile { path, bytes, .. } = reading.files[index].clone();
        if let Some(left) = room.checked_sub(4 * bitmap.size().area()) {
            room = left;
            let pixels = Pixels::Decoded { bitmap, file: Some(bytes) };
            images.push((path.clone(), reading.document.add_image(Image { path, pixels })));
        }
    }
    let (listed, left_out) = (counted(images.len(), "picture"), count - images.len());
    for (path, image) in maker::open_loose(reading, images) {
        reading.attempt(&path, |reading| open_whole(reading, &path, image));
    }
    let message =
        format!("listed {listed} that no map uses, without a grid. Set a tile size to cut one into tiles.");
    reading.diagnostics.push(Diagnostic::note(&folder, message));
    if left_out > 0 {
        let left_out = counted(left_out, "picture");
        reading.warn(
            &folder,
            format!("left out {left_out} that no map uses, to keep the project under the limit of 2 GiB."),
        );
    }
}

/// The picture becomes one tile or, past the limit of a tile, a few equal ones.
pub(crate) fn open_whole(reading: &mut Reading, path: &str, image: ImageId) -> Result<(), CutError> {
    let size = reading.document.image(image).and_then(Image::size).unwrap_or_default();
    let side = |length: u32| {
        let fewest = length.div_ceil(limits::TILE_SIDE);
        length / (fewest..fewest + 16).find(|parts| length.is_multiple_of(*parts)).unwrap_or(fewest)
    };
    let (cut, tile) = (Cut { image, margin: 0, spacing: 0 }, Size::new(side(size.width), side(size.height)));
    let (grid, document) = (checked_grid(cut, size, tile)?, &mut reading.document);
    let mut set = new_tileset(document, path, SourceFormat::Image, tile);
    (set.cut, set.columns) = (Some(cut), Some(grid.width));
    let art = |place| Art::Still(Picture { image, rect: cut.rect(place, tile) });
    set.tiles = grid.rect().points().map(|place| Tile::new(document.new_id(), art(place))).collect();
    document.tilesets.add(set);
    Ok(())
}
