//! Where the tiles of RPG Maker 2000 and 2003 lie in a chipset.

use super::blocks::{self, SHAPES, corner_of, quarter_in_block};
use super::cutter::Cutter;
use crate::maker::sets::art_of;
use retile_model::autotile::Style;
use retile_model::{Art, ImageId, Picture, Point, Rect, Wait};

pub(crate) const SIDE: u32 = 16;
pub(crate) const FIRST_ANIMATED: u16 = 3000;
pub(crate) const FIRST_TERRAIN: u16 = 4000;
pub(crate) const FIRST_LOWER: u16 = 5000;
pub(crate) const FIRST_UPPER: u16 = 10000;
pub(crate) const PLAIN_TILES: u16 = 144;
/// How many numbers each depth of water, animated tile and terrain takes.
pub(crate) const STEP: u16 = 50;

/// The order of the water's frames. Water that does not go back and forth lacks the last.
pub(super) const WAVE_FRAMES: [u32; 4] = [0, 1, 2, 1];

/// How a chipset's water moves.
#[derive(Clone, Copy)]
pub(crate) struct Waves {
    pub go_back_and_forth: bool,
    pub wait: Wait,
}

/// Several numbers in a map can show the same tile. This gives the tile's own number, or `None` if nothing shows.
pub(crate) fn normal(number: u16) -> Option<u16> {
    let shape = number % STEP;
    match number {
        ..FIRST_ANIMATED if number % 1000 >= 16 * STEP => None,
        ..FIRST_ANIMATED => Some(number).filter(|_| shape < 47),
        FIRST_ANIMATED..3150 => Some(number - shape),
        FIRST_TERRAIN..4600 if shape == 47 || shape == 48 => Some(number - shape),
        FIRST_TERRAIN..4600 | FIRST_LOWER..5144 | FIRST_UPPER..10144 => Some(number),
        _ => None,
    }
}

/// Each terrain's name and first number.
pub(crate) fn terrains() -> impl Iterator<Item = (String, u16)> {
    let waters = ["Water A", "Water B", "Deep water"]
        .into_iter()
        .zip([0, 1000, 2000])
        .map(|(name, first)| (name.to_owned(), first));
    waters.chain((0..12).map(|index| (format!("Terrain {}", index + 1), FIRST_TERRAIN + index * STEP)))
}

pub(crate) fn waterfall_numbers() -> impl Iterator<Item = u16> {
    (0..3).map(|index| FIRST_ANIMATED + index * STEP)
}

/// The tiles that every chipset has, in the order of the palette. Water that borders on another depth is added as maps need it.
pub(crate) fn usual_numbers() -> Vec<u16> {
    let plain = [FIRST_LOWER, FIRST_UPPER].into_iter().flat_map(|first| first..first + PLAIN_TILES);
    let shapes =
        |(_, first): (String, u16)| (first..first + 47).chain((first >= FIRST_TERRAIN).then_some(first + 49));

    plain
        .chain(terrains().skip(3).flat_map(shapes))
        .chain(waterfall_numbers())
        .chain(terrains().take(3).flat_map(shapes))
        .collect()
}

fn tile_rect(column: u16, row: u16) -> Rect {
    Rect::new(i32::from(column) * SIDE as i32, i32::from(row) * SIDE as i32, SIDE, SIDE)
}

/// Where each frame of a tile lies in the chipset. A tile that is put together from quarters has no such place.
pub(super) fn whole_frames(number: u16) -> Vec<Rect> {
    let plain = |index: u16| vec![tile_rect(12 + 6 * (index / 96) + index % 6, index % 96 / 6)];
    match number {
        FIRST_UPPER.. => plain(number - FIRST_UPPER + PLAIN_TILES),
        FIRST_LOWER.. => plain(number - FIRST_LOWER),
        FIRST_ANIMATED..FIRST_TERRAIN => {
            (4..8).map(|row| tile_rect(3 + (number - FIRST_ANIMATED) / STEP, row)).collect()
        }
        _ => Vec::new(),
    }
}

/// The top left of one of the twelve terrains' blocks, in tiles.
pub(crate) fn terrain_block(index: u16) -> Point {
    let place = i32::from(index) + 4;
    Point::new(6 * (place / 8) + 3 * (place % 2), 4 * (place / 2 % 4))
}

/// Splits a tile's number into the number of its autotile's shape 0, and its own shape.
fn first_and_shape(number: u16) -> (u16, u16) {
    (number - number % STEP, (number % STEP).min(SHAPES - 1))
}

/// Where a quarter of a water or terrain tile lies in the chipset, in half tiles.
pub(super) fn source_of(number: u16, frame: u32, quarter: Point) -> Option<Point> {
    let (first, shape) = first_and_shape(number);
    match number {
        ..FIRST_ANIMATED => Some(water_quarter(first, shape, quarter).offset(2 * frame as i32, 0)),
        FIRST_TERRAIN..FIRST_LOWER if frame == 0 => {
            let block = terrain_block((first - FIRST_TERRAIN) / STEP);
            Some(quarter_in_block(shape, quarter).offset(2 * block.x, 2 * block.y))
        }
        _ => None,
    }
}

pub(super) fn art(cutter: &mut Cutter, image: ImageId, number: u16, waves: Waves) -> Art {
    let (first, shape) = first_and_shape(number);
    let source =
        move |shape: u16, frame, quarter| source_of(first + shape, frame, quarter).unwrap_or_default();
    if number < FIRST_ANIMATED {
        let image = cutter.assembled(image, first, SIDE, 3, source);
        let order = &WAVE_FRAMES[..if waves.go_back_and_forth { 4 } else { 3 }];
        art_of(image, order.iter().map(|&frame| blocks::place(SIDE, shape, frame)).collect(), waves.wait)
    } else if (FIRST_TERRAIN..FIRST_LOWER).contains(&number) {
        let image = cutter.assembled(image, first, SIDE, 1, source);
        Art::Still(Picture { image, rect: blocks::place(SIDE, shape, 0) })
    } else {
        art_of(image, whole_frames(number), Wait::fixed(100))
    }
}

/// Where a quarter of a water tile lies in frame 0, in half tiles. `first` is the number of shape 0, which tells the
/// kind of water and which quarters have another depth.
fn water_quarter(first: u16, shape: u16, quarter: Point) -> Point {
    let (kind, is_marked) = (first / 1000, (first % 1000 / STEP) >> (quarter.x + 2 * quarter.y) & 1 == 1);
    let edges = Style::Floor.edges(shape as u8);
    let (side_is_open, end_is_open) =
        (edges.open[2 * quarter.x as usize], edges.open[1 + 2 * quarter.y as usize]);
    let shore = if kind == 1 { 3 } else { 0 };
    let (column, row) = match (side_is_open, end_is_open) {
        _ if is_marked => (0, if kind == 2 { 6 } else { 5 }),
        (true, true) => (shore, 0),
        (true, false) => (shore, 1),
        (false, true) => (shore, 2),
        _ if edges.corners[corner_of(quarter)] => (shore, 3),
        _ => (0, if kind == 2 { 7 } else { 4 }),
    };
    quarter.offset(2 * column, 2 * row)
}
