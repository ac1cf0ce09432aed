//! The inside of the cottage.

use crate::draw::{Draw, TILE, blank, noise};
use crate::palette::*;
use retile_model::Bitmap;

pub fn boards() -> Bitmap {
    let mut art = blank(1, 1);
    art.paint(|x, y| {
        let is_joint = y % 4 == 3 || x == [3, 11, 7, 14][y as usize / 4];
        Some(WOOD[if is_joint { 2 } else { 3 + usize::from(noise(x / 3, y) < 0.12) }])
    });
    art
}

pub fn beam() -> Bitmap {
    let mut art = blank(1, 1);
    art.paint(|x, y| Some(WOOD[usize::from(noise(x / 4, y) < 0.1)]));
    art
}

/// One tile wide and two high.
pub fn wall() -> Bitmap {
    let mut art = blank(1, 2);
    art.paint(|x, y| {
        Some(match y {
            0..=1 => PLASTER[1],
            22 => WOOD[3],
            31 => WOOD[0],
            23.. => WOOD[1 + usize::from(x % 4 != 0)],
            _ => PLASTER[if noise(x, y) < 0.05 { 2 } else { 3 }],
        })
    });
    art
}

pub fn window() -> Bitmap {
    let mut art = wall();
    art.bar(2..14, 5..19, WOOD[1]);
    art.shade(3..13, 6..18, |x, y| match (x, y) {
        (4..=5, _) | (_, 5) => WOOD[2],
        _ if (x + y) % 7 == 2 => WHITE,
        _ => SKY,
    });
    art
}

/// Three tiles each way: four corners, four edges and the middle.
pub fn rug() -> Bitmap {
    let mut art = blank(3, 3);
    art.paint(|x, y| match x.min(y).min(3 * TILE - 1 - x.max(y)) {
        0..=1 => None,
        2 => Some(RED[0]),
        4..=5 => Some(GOLD[3]),
        8.. if (x % 8 - 4).abs() + (y % 8 - 4).abs() == 2 => Some(RED[2]),
        _ => Some(RED[1]),
    });
    art
}

pub fn bed() -> Bitmap {
    let mut art = blank(1, 2);
    art.bar(1..15, 1..30, WOOD[2]);
    art.bar(2..14, 5..13, PLASTER[3]);
    art.bar(4..12, 6..10, WHITE);
    art.shade(2..14, 13..28, |x, y| BLUE[if y < 2 { 4 } else { 2 + (x / 3 + y / 3) as usize % 2 }]);
    art.outline(INK);
    art
}

pub fn table() -> Bitmap {
    let mut art = blank(2, 1);
    art.bar(3..5, 10..15, WOOD[1]);
    art.bar(27..29, 10..15, WOOD[1]);
    art.shade(1..31, 1..11, |_, y| WOOD[if y < 8 { 4 } else { 2 }]);
    art.oval((11.0, 5.0), (4.0, 2.5), |_, _| WHITE);
    art.ball((21.0, 4.5), (2.2, 2.2), RED);
    art.outline(INK);
    art
}

pub fn coin(frame: i32) -> Bitmap {
    let mut art = blank(1, 1);
    art.ball((8.0, 7.0), ([4.0, 2.8, 1.2, 2.8][frame as usize], 4.0), GOLD);
    art.outline(GOLD[0]);
    art.ground((8.0, 13.5), (3.5, 1.5));
    art
}
