//! What an export of pictures will be, without making it.

use super::first::{First, first};
use super::settings::sheet_options;
use super::write::{map_options, map_picture};
use crate::saving::{Scope, Settings};
use retile_model::{Bitmap, Document, LayerId, Rect, Size, TileId, limits, pace};
use retile_render::{Raster, Sheet, SheetOptions};

/// So many rows are drawn between two pauses.
const STRIP_ROWS: u32 = 32;

#[doc(hidden)]
#[non_exhaustive]
pub struct Preview {
    /// Of the export's first picture.
    pub size: Size,
    /// A map shrunk to fit the room, or the top left corner of a sheet.
    pub bitmap: Bitmap,
    pub is_corner: bool,
}

async fn corner(picture: &dyn Raster, room: Size) -> Bitmap {
    let part = picture.size().rect().intersection(room.rect());
    let Some(part) = part.filter(|_| picture.size().area() <= limits::EXPORT_PIXELS) else {
        return Bitmap::default();
    };
    let (mut painter, mut bitmap) = (picture.painter(), Bitmap::new(part.size()));
    for y in (0..part.height).step_by(STRIP_ROWS as usize) {
        let strip = Rect::new(0, y as i32, part.width, STRIP_ROWS.min(part.height - y));
        bitmap.paste(&painter(strip), strip.origin());
        pace::pause(y as usize, part.height as usize).await;
    }
    bitmap
}

/// With an empty `room`, nothing is drawn.
pub(crate) async fn preview(
    document: &Document,
    scope: &Scope,
    tiles: Option<&[Option<TileId>]>,
    layers: Option<&[LayerId]>,
    settings: &Settings,
    room: Size,
) -> Option<Preview> {
    Some(match first(document, scope, tiles, settings)? {
        First::Sheet(tiles) => {
            let sheet = Sheet::of_tiles(document, &tiles, &sheet_options(settings));
            let bitmap = corner(&sheet, room).await;
            Preview { size: sheet.size(), is_corner: bitmap.size() != sheet.size(), bitmap }
        }
        First::Map(map) => {
            let mut options = map_options(map, layers, settings);
            let picture = |options: &_| map_picture(document, map, options, settings);
            let size = picture(&options).size();
            let shrink =
                size.width.div_ceil(room.width.max(1)).max(size.height.div_ceil(room.height.max(1))).max(1);
            options.map.cell =
                options.map.cell.map(|cell| Size::new(cell.width / shrink, cell.height / shrink));
            let picture = picture(&options);
            Preview { size, bitmap: corner(&picture, room).await, is_corner: false }
        }
    })
}

/// How many pixels must be read for the first picture, which may be more than are written.
pub(crate) fn pixels_read(
    document: &Document,
    scope: &Scope,
    tiles: Option<&[Option<TileId>]>,
    settings: &Settings,
) -> u64 {
    /// A cell takes about as long as this many pixels, however small it is drawn.
    const CELL_COST: u64 = 64;
    match first(document, scope, tiles, settings) {
        Some(First::Sheet(tiles)) => {
            let options = SheetOptions {
                drop_empty: false,
                drop_duplicates: false,
                minimap: None,
                ..sheet_options(settings)
            };
            Sheet::of_tiles(document, &tiles, &options).size().area()
        }
        Some(First::Map(map)) => {
            let cell = map_options(map, None, settings).map.cell.unwrap_or(map.tile_size);
            map.size.area() * cell.area().max(CELL_COST)
        }
        None => 0,
    }
}
