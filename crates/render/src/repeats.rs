//! Finds the cells of a map that look alike, without drawing them.

use crate::list::{Item, Step};
use crate::mosaic::Mosaic;
use crate::picture::rescaled;
use crate::prepared::place_in_picture;
use crate::{MapPicture, Stacked};
use retile_model::{Point, Position, Projection, Rect, Size};
use rustc_hash::FxHashMap;

/// Below this many pixels, a cell is drawn sooner than it is looked up.
const SMALLEST_CELL: u64 = 64;
const MOST_CELLS: u64 = 1 << 20;
/// Items are limited, since drawing a piece looks at every one.
const MOST_ITEMS: usize = 2000;
/// The most tiles, on average, that may hang into a cell from others.
const MOST_OVERHANGS: usize = 8;

/// Gives `None` unless the cells are square, and repeat enough to gain by it.
pub(crate) fn mosaic(picture: &MapPicture) -> Option<Mosaic> {
    let MapPicture { map, cell, .. } = *picture;
    let items = items_over_plain_cells(picture).filter(|items| items.len() <= MOST_ITEMS)?;
    if cell.area() < SMALLEST_CELL || map.size.area() > MOST_CELLS {
        return None;
    }
    let (places, stacks) = distinct_stacks(picture)?;
    let overhangs = if picture.reach == 0 { Vec::new() } else { overhangs(picture, &places, &stacks)? };
    let mut has_item = vec![false; places.len()];
    for item in items {
        let cells = cells_under(picture.scaled(item.bounds), cell).intersection(map.size.rect());
        cells.into_iter().flat_map(Rect::points).for_each(|at| has_item[index(map.size, at)] = true);
    }
    Mosaic::of_keys(cell, map.size, |at| {
        let index = index(map.size, at);
        (!has_item[index]).then(|| (places[index], picture.shadow(at), overhangs.get(index).copied()))
    })
}

fn index(cells: Size, at: Point) -> usize {
    at.y as usize * cells.width as usize + at.x as usize
}

/// The cells that an area of pixels touches.
pub fn cells_under(area: Rect, cell: Size) -> Rect {
    rescaled(area, cell, Size::square(1))
}

/// The different stacks of visible sprites, after the position of each cell's own among them.
fn distinct_stacks(picture: &MapPicture) -> Option<(Vec<u32>, Vec<Vec<Stacked>>)> {
    let is_drawn = |layer: usize| {
        picture
            .list
            .steps
            .iter()
            .any(|step| matches!(step, Step::Cells(cells) if cells.colours[layer][3] > 0))
    };
    let drawn = Vec::from_iter((0..picture.stacks.layers.len()).map(is_drawn));
    let (mut known, mut places, mut stacks) = (FxHashMap::default(), Vec::new(), Vec::new());
    let (mut sprites, most) = (Vec::new(), Mosaic::most_pieces(picture.cell, picture.map.size));
    for at in picture.map.size.rect().points() {
        picture.stacks.fill(at, &mut sprites);
        sprites.retain(|stacked| drawn[stacked.layer]);
        places.push(known.get(&sprites).copied().unwrap_or_else(|| {
            known.insert(sprites.clone(), stacks.len() as u32);
            stacks.push(sprites.clone());
            stacks.len() as u32 - 1
        }));
        if stacks.len() > most {
            return None;
        }
    }
    Some((places, stacks))
}

/// For each cell, a number that stands for all the tiles that hang into it, and for where they stand.
fn overhangs(picture: &MapPicture, places: &[u32], stacks: &[Vec<Stacked>]) -> Option<Vec<u32>> {
    let MapPicture { document, map, cell, .. } = *picture;
    let mut reaches = vec![0; picture.stacks.layers.len()];
    let mut covered = |stacked: &Stacked| {
        let (tile, sprite) = (document.tilesets.tile(stacked.sprite.tile)?, stacked.sprite);
        let reach = &mut reaches[stacked.layer];
        *reach = crate::reach::of_tiles(document, map, || [tile.id]).max(*reach);
        // A placeholder is never turned, and a frame may be smaller than its tile.
        let sizes = tile.pictures().map(|it| it.rect.size()).chain([tile.size()]);
        let areas = sizes.flat_map(|size| [size, sprite.orientation.size(size)]).map(|size| {
            let (size, offset) = place_in_picture(picture, sprite, size);
            Rect::at(offset, size)
        });
        Some((*stacked, cells_under(areas.reduce(Rect::union)?, cell)))
            .filter(|it| it.1 != Size::square(1).rect())
    };
    let hanging =
        Vec::from_iter(stacks.iter().map(|stack| Vec::from_iter(stack.iter().filter_map(&mut covered))));
    picture.layer_reaches.get_or_init(|| reaches);

    let (mut numbers, mut known, mut count) = (vec![0; places.len()], FxHashMap::default(), 0);
    for (from, &place) in map.size.rect().points().zip(places) {
        for &(stacked, cells) in &hanging[place as usize] {
            for at in cells.moved(from).intersection(map.size.rect()).into_iter().flat_map(Rect::points) {
                let (number, next) = (&mut numbers[index(map.size, at)], known.len() as u32 + 1);
                *number = *known.entry((*number, stacked, at - from)).or_insert(next);
                count += 1;
            }
        }
        if count > MOST_OVERHANGS * places.len() {
            return None;
        }
    }
    Some(numbers)
}

/// The items that are drawn besides the cells. `None` unless the cells lie on the picture's own grid.
fn items_over_plain_cells<'a>(picture: &'a MapPicture) -> Option<Vec<&'a Item>> {
    let list = &picture.list;
    let is_on_grid = |step: &Step| !matches!(step, Step::Cells(cells) if cells.offset != Position::ZERO);
    let is_plain = list.layout.projection() == Projection::Orthogonal
        && list.bounds == list.layout.pixel_size().rect()
        && list.steps.iter().all(is_on_grid);
    is_plain.then(|| list.steps.iter().flat_map(Step::items).collect())
}
