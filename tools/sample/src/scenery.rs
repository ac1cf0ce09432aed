//! Side views for the parallax preset. Each joins up with itself sideways.

use crate::draw::{Draw, TILE, blank, noise};
use crate::palette::*;
use retile_model::Bitmap;
use std::f32::consts::TAU;

pub fn mountains() -> Bitmap {
    let (mut art, width) = (blank(6, 3), 6 * TILE);
    for (peak, top) in [(70, 12), (28, 1), (90, 22)] {
        art.paint(|x, y| {
            let across = (x - peak + width * 3 / 2) % width - width / 2;
            let ridge = (y - top) / 4 + [0, 1, 2, 3, 2, 1, 0, -1][y as usize % 8];
            let snow = y < 15 + [0, 2, 4, 2, 1, 3, 1][x as usize % 7] + top / 3;
            let shade = if snow { 3 } else { 0 } + usize::from(across < ridge);
            (y >= top + across.abs() * 9 / 10 + (noise(x / 3, top) * 2.0) as i32).then_some(HAZE[shade])
        });
    }
    // Mist at the foot, down to one flat colour that can go on below.
    art.paint(|x, y| (y > 43 || (y > 39 && (x + y) % 2 == 0) || (y == 38 && x % 4 == 1)).then_some(HAZE[2]));
    art
}

pub fn hills() -> Bitmap {
    let mut art = blank(6, 2);
    let crest = |x: i32, phase: f32, base: f32| (base + 3.0 * (x as f32 * TAU / 96.0 + phase).sin()) as i32;
    for (tree, x) in (0..6 * TILE).step_by(6).enumerate() {
        let top = crest(x, 0.0, 4.0) + (noise(x, 3) * 5.0) as i32;
        art.paint(|column, y| {
            let across = (column - x + 144) % 96 - 48;
            (across.abs() * 3 <= y - top + (y - top) % 3 && y >= top)
                .then_some(PINE[2 + (tree % 2) * usize::from(across < 1)])
        });
    }
    art.paint(|x, y| match y - crest(x, 2.0, 22.0) {
        ..0 => None,
        0 => Some(GRASS[4]),
        1..=2 => Some(GRASS[3]),
        3..=4 if (x + y) % 2 == 0 => Some(GRASS[3]),
        _ => Some(GRASS[2]),
    });
    art
}

pub fn cloud(tiles: i32) -> Bitmap {
    let (mut art, width) = (blank(tiles, 1), (tiles * TILE) as f32);
    for (along, radius) in [(0.18, 4.0), (0.82, 4.2), (0.62, 6.0), (0.38, 7.5)] {
        let colour = |u: f32, v: f32| HAZE[if (u + 0.15).hypot(v + 0.35) < 0.95 { 4 } else { 3 }];
        art.oval((width * along, 14.5 - radius * 0.75), (radius * width / 36.0, radius * 0.85), colour);
    }
    art.bar(0..tiles * TILE, 14..TILE, [0; 4]);
    art
}

pub fn mist() -> Bitmap {
    Bitmap::filled(blank(1, 1).size(), HAZE[2])
}
