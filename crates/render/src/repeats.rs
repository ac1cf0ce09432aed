//! Finds the cells of a map that look alike, without drawing them.

use crate::list::{Item, Step};
use crate::mosaic::Mosaic;
use crate::picture::rescaled;
use crate::{MapPicture, Stacked};
use retile_model::{Point, Position, Projection, Rect, Size};
use rustc_hash::FxHashMap;

/// The most pixels of all the pieces together. A map that needs more is drawn strip by strip.
const MOST_PIXELS: u64 = 4 << 20;
/// Below this many pixels, a cell is drawn sooner than it is looked up.
const SMALLEST_CELL: u64 = 64;
const MOST_CELLS: u64 = 1 << 20;
/// Items are limited, since drawing a piece looks at every one.
const MOST_ITEMS: usize = 2000;

/// Gives `None` unless every tile keeps to its square cell, and the cells repeat enough to gain by it.
pub(crate) fn mosaic(picture: &MapPicture) -> Option<Mosaic> {
    let MapPicture { map, cell, .. } = *picture;
    let items = items_over_plain_cells(picture).filter(|items| items.len() <= MOST_ITEMS)?;
    if cell.area() < SMALLEST_CELL || map.size.area() > MOST_CELLS {
        return None;
    }
    let index = |at: Point| at.y as usize * map.size.width as usize + at.x as usize;
    let mut has_item = vec![false; map.size.area() as usize];
    for item in items {
        let cells =
            rescaled(picture.scaled(item.bounds), cell, Size::square(1)).intersection(map.size.rect());
        cells.into_iter().flat_map(Rect::points).for_each(|at| has_item[index(at)] = true);
    }

    // `firsts` has the cell that first shows each piece. `known` finds a piece by its shadow and sprites.
    let (mut firsts, mut known) = (Vec::new(), <[FxHashMap<Vec<Stacked>, u32>; 16]>::default());
    let (mut places, mut sprites) = (Vec::with_capacity(has_item.len()), Vec::new());
    let most = (MOST_PIXELS / cell.area()).min(map.size.area() * 3 / 4) as usize;
    for at in map.size.rect().points() {
        picture.stacks.fill(at, &mut sprites);
        let alike = Some(&mut known[usize::from(picture.shadow(at))]).filter(|_| !has_item[index(at)]);
        let piece = alike.as_ref().and_then(|alike| alike.get(&sprites).copied());
        places.push(piece.unwrap_or(firsts.len() as u32));
        if piece.is_none() {
            alike.into_iter().for_each(|alike| _ = alike.insert(sprites.clone(), firsts.len() as u32));
            firsts.push(at);
        }
        if firsts.len() > most {
            return None;
        }
    }
    let area = |at: Point| rescaled(Rect::spanning(at, at), Size::square(1), cell);
    Some(Mosaic { cell, columns: map.size.width, places, pieces: firsts.into_iter().map(area).collect() })
}

/// The items that are drawn besides the cells. `None` unless the cells lie on the picture's own grid.
fn items_over_plain_cells<'a>(picture: &'a MapPicture) -> Option<Vec<&'a Item>> {
    let list = &picture.list;
    let is_on_grid = |step: &Step| !matches!(step, Step::Cells(cells) if cells.offset != Position::ZERO);
    let is_plain = picture.reach == 0
        && list.layout.projection() == Projection::Orthogonal
        && list.bounds == list.layout.pixel_size().rect()
        && list.steps.iter().all(is_on_grid);
    is_plain.then(|| list.steps.iter().flat_map(Step::items).collect())
}
