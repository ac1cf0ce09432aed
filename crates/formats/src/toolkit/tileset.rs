//! `.tst` and `.iso`: a six-byte header, then the tiles without gaps.

use super::FORMAT;
use crate::opening::Reading;
use crate::{InputFile, counted, paths};
use retile_model::toolkit::{Detail, PackedTiles};
use retile_model::{Art, Image, Picture, Pixels, Project, Tile, Tileset};

pub(super) const HEADER_BYTES: usize = 6;
const FLAT_VERSION: u16 = 20;
const ISOMETRIC_VERSION: u16 = 30;

/// The version, the tile count and the detail.
fn header(bytes: &[u8]) -> Option<[u16; 3]> {
    let &[a, b, c, d, e, f] = bytes.first_chunk()?;
    Some([[a, b], [c, d], [e, f]].map(u16::from_le_bytes))
        .filter(|[version, ..]| [FLAT_VERSION, ISOMETRIC_VERSION].contains(version))
}

pub(super) fn new_header(detail: Detail, count: u16) -> Vec<u8> {
    let version = if detail == Detail::Diamond { ISOMETRIC_VERSION } else { FLAT_VERSION };
    [version, count, detail as u16].map(u16::to_le_bytes).concat()
}

/// Two bytes are a weak signature, so an unknown detail counts only under the format's own extension.
pub(super) fn recognise(file: &InputFile) -> bool {
    header(&file.bytes).is_some_and(|[.., detail]| {
        Detail::from_number(detail).is_some()
            || matches!(paths::extension(&file.path).as_str(), "tst" | "iso")
    })
}

pub(super) fn read(reading: &mut Reading, file: &InputFile) -> Result<Tileset, String> {
    let [_, claimed, number] = header(&file.bytes).ok_or("the file ends inside its header.")?;
    let detail = Detail::from_number(number)
        .ok_or_else(|| format!("the header gives detail level {number}, but only 1 to 6 and 150 exist."))?;
    let (claimed, body) = (usize::from(claimed), file.bytes.len() - HEADER_BYTES);
    let count = claimed.min(body / detail.tile_bytes());
    let spare = body - count * detail.tile_bytes();
    if count < claimed {
        let place = if spare == 0 { "before" } else { "inside" };
        let cause = format!(
            "the header says {}, but the file ends {place} tile {}.",
            counted(claimed, "tile"),
            count + 1
        );
        if count == 0 {
            return Err(cause);
        }
        reading.warn(&file.path, format!("{cause} Opened the {}.", counted(count, "whole tile")));
    } else if spare > 0 {
        let (spare, tiles) = (counted(spare, "byte"), counted(count, "tile"));
        reading.warn(&file.path, format!("ignored {spare} after the {tiles} that the header counts."));
    } else if count == 0 {
        reading.warn(&file.path, "the tileset has no tiles.");
    }
    reading.spend((count * size_of::<Tile>()) as u64)?;
    let packed = PackedTiles { detail, bytes: file.bytes.clone(), start: HEADER_BYTES, count: count as u32 };
    Ok(packed_set(&mut reading.document, &file.path, packed))
}

/// A tileset that shows `packed` without decoding it.
pub(super) fn packed_set(project: &mut Project, path: &str, packed: PackedTiles) -> Tileset {
    let image = project.add_image(Image { path: path.to_owned(), pixels: Pixels::Packed(packed.clone()) });
    let mut set = Tileset::new(project.new_id(), paths::stem(path), packed.detail.tile_size());
    (set.path, set.format, set.origin.detail) = (path.to_owned(), FORMAT.to_owned(), Some(packed.detail));
    let tile = |index| Tile::new(project.new_id(), Art::Still(Picture { image, rect: packed.rect(index) }));
    set.tiles = (0..packed.count).map(tile).collect();
    set
}
