//! The tiles that a picture has beyond the sheet that it replaces.

use super::visible::visible;
use crate::Refusal;
use crate::tiles::arrange::insert;
use crate::tiles::{find_set, set_mut};
use retile_model::{Art, Bitmap, Document, Picture, Point, Rect, Size, Tile, TilesetId, limits};

pub(super) struct Growth<'a> {
    pub set: TilesetId,
    /// The columns and rows of the old sheet, and how many of its places were taken.
    pub old: (Size, usize),
    /// The columns and rows of the picture.
    pub new: Size,
    pub picture: &'a Bitmap,
    pub rect: &'a dyn Fn(Point) -> Rect,
}

impl Growth<'_> {
    /// Adds the tiles that something is drawn in, with the blank ones that keep those in their columns.
    pub fn add_tiles(
        &self,
        document: &mut Document,
        mut art: impl FnMut(&mut Document, Rect) -> Picture,
    ) -> Result<(), Refusal> {
        let (set, (old, count)) = (find_set(document, self.set)?, self.old);
        limits::check_tileset(self.new.area())?;
        let is_new = |at: &Point| {
            at.x as u32 >= old.width || at.y as usize * old.width as usize + at.x as usize >= count
        };
        let is_drawn = |at: &Point| {
            self.picture.crop((self.rect)(*at)).pixels().iter().any(|&pixel| visible(pixel, set.key)[3] > 0)
        };
        let mut places: Vec<Point> = self.new.rect().points().filter(is_new).filter(is_drawn).collect();
        let Some(&last) = places.last() else { return Ok(()) };
        let width = places.iter().fold(old.width, |width, at| width.max(at.x as u32 + 1));
        let widens = width > old.width
            && set.columns == Some(old.width)
            && set.runs.is_empty()
            && set.tiles.len() == count;
        if widens || width == old.width {
            let grid = Size::new(width, old.height.max(last.y as u32 + 1));
            places = grid.rect().points().filter(is_new).filter(|at| grid != old || at.x <= last.x).collect();
        }
        for row in places.chunk_by(|a, b| !widens || a.y == b.y) {
            let position =
                if widens { row[0].y as usize * width as usize + row[0].x as usize } else { usize::MAX };
            let tile = |&at: &Point| {
                let picture = art(document, (self.rect)(at));
                Tile::new(document.new_id(), Art::Still(picture))
            };
            let tiles = row.iter().map(tile).collect();
            insert(document, self.set, position, tiles)?;
        }
        if widens {
            set_mut(document, self.set)?.columns = Some(width);
        }
        Ok(())
    }
}
