//! Small pictures of whole maps.

use crate::picture::Sources;
use crate::{Compositor, MapOptions, MapPicture, Raster, SceneOptions, Shown, Time, reduce};
use retile_model::scene::Layout;
use retile_model::{Bitmap, Document, Drawing, Map, Point, Rect, Size, pace};
use std::sync::Arc;

/// Past this, looking at every cell takes too long, and a tile that hangs far over its cell is too small to be missed.
const MANY_CELLS: u64 = 1 << 20;
/// About so many cells are drawn between two pauses.
const STRIP_CELLS: u32 = 4096;

/// Draws thumbnails, and keeps the shrunk tiles for the next, since a game's maps share most of them.
#[derive(Default)]
pub struct Thumbnails {
    /// What the tiles were made from.
    document: Document,
    /// By the maps' rules, their tile size and the size of a drawn cell.
    compositors: Vec<((Drawing, Size, Size), Compositor)>,
}

/// A map as the player sees it, shrunk to fit `room`. It keeps its proportions, and is never enlarged.
pub fn thumbnail(document: &Document, map: &Map, room: Size) -> Bitmap {
    Thumbnails::default().draw(document, map, room)
}

impl Thumbnails {
    /// As [`thumbnail`].
    pub fn draw(&mut self, document: &Document, map: &Map, room: Size) -> Bitmap {
        pace::finish(self.draw_paced(document, map, room))
    }

    /// As [`thumbnail`], with pauses.
    #[doc(hidden)]
    pub async fn draw_paced(&mut self, document: &Document, map: &Map, room: Size) -> Bitmap {
        if !has_same_tiles(&self.document, document) {
            *self = Self { document: document.clone(), compositors: Vec::new() };
        }
        let whole = Layout::new(map, document.scene(map.id)).pixel_size();
        let level = (1.0 / share(whole, room)).log2().floor().clamp(0.0, 16.0) as u32;
        let cell =
            Size::new(map.tile_size.width.div_ceil(1 << level), map.tile_size.height.div_ceil(1 << level));
        let options =
            SceneOptions::new(MapOptions { cell: Some(cell), ..MapOptions::default() }).in_game(true);
        let sources = Sources::of(document);
        let reach = match map.size.area() > MANY_CELLS {
            true => sources.greatest_reach(map).min(1),
            false => sources.whole_reach(map),
        };
        let picture =
            MapPicture::with_scene(sources, map, document.scene(map.id), &options, Time::default(), reach);
        let (bounds, drawn) = (picture.bounds().size(), picture.size());
        let side = |length: u32| ((f64::from(length) * share(bounds, room)).round() as u32).max(1);
        let size = Size::new(side(bounds.width), side(bounds.height));

        let rules = (map.drawing, map.tile_size, cell);
        let place = self.compositors.iter().position(|(other, _)| *other == rules).unwrap_or_else(|| {
            self.compositors.push((rules, Compositor::default()));
            self.compositors.len() - 1
        });
        let mut draw = |area: Rect| self.compositors[place].1.draw(&picture, area, &mut Shown::default());
        if drawn.height <= 4 * size.height {
            let (mut large, rows) = (Bitmap::new(drawn), (STRIP_CELLS / map.size.width.max(1)).max(1));
            let rows = rows.saturating_mul(cell.height.max(1));
            for y in (0..drawn.height).step_by(rows as usize) {
                let strip = Rect::new(0, y as i32, drawn.width, rows.min(drawn.height - y));
                large.paste(&draw(strip), strip.origin());
                pace::pause(y as usize, drawn.height as usize).await;
            }
            return reduce(&large, size);
        }
        // A map with many cells to a pixel is drawn only at one row of them for each row of pixels, and a huge one
        // only at one cell of that row for each pixel.
        let middle = |at: u32, small: u32, large: u32| {
            (u64::from(2 * at + 1) * u64::from(large) / u64::from(2 * small)) as i32
        };
        let mut small = Bitmap::new(size);
        for y in 0..size.height {
            let row = middle(y, size.height, drawn.height);
            let line = match drawn.width > 8 * size.width {
                true => Bitmap::from_fn(Size::new(size.width, 1), |at| {
                    draw(Rect::new(middle(at.x as u32, size.width, drawn.width), row, 1, 1))
                        .get(Point::default())
                }),
                false => reduce(&draw(Rect::new(0, row, drawn.width, 1)), Size::new(size.width, 1)),
            };
            small.paste(&line, Point::new(0, y as i32));
            pace::pause(y as usize, size.height as usize).await;
        }
        small
    }
}

/// The scale, at most 1, at which a picture fits the room.
fn share(size: Size, room: Size) -> f64 {
    let share = |room: u32, length: u32| f64::from(room.max(1)) / f64::from(length.max(1));
    share(room.width, size.width).min(share(room.height, size.height)).min(1.0)
}

/// Whether sprites that were prepared for one document serve the other.
pub(crate) fn has_same_tiles(old: &Document, new: &Document) -> bool {
    old.tilesets.is_shared_with(&new.tilesets)
        && Arc::ptr_eq(&old.images, &new.images)
        && new.tilesets.iter().all(|set| Arc::ptr_eq(old.details(set.id), new.details(set.id)))
}
