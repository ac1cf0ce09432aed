//! Autotile blocks, and the grass that they meet.

use crate::draw::{Draw, TILE, blank, noise, sketch};
use crate::palette::*;
use retile_model::{Bitmap, Rgba, TRANSPARENT};
use std::f32::consts::TAU;

/// A floor block. `colour` gets the pixel's place in its tile, and the depth inside the edge so many rows up.
fn floor(colour: impl Fn(i32, i32, &dyn Fn(i32) -> f32) -> Rgba) -> Bitmap {
    let rounded_box = |x: f32, y: f32, half: f32| {
        let (x, y) = ((x - half).abs() - (half - 8.0), (y - half).abs() - (half - 8.0));
        8.0 - x.max(0.0).hypot(y.max(0.0))
    };
    let mut block = blank(2, 3);
    block.paint(|x, y| {
        let depth = |up: i32| {
            let (u, v) = (x as f32 + 0.5, (y - up) as f32 + 0.5);
            // It repeats every half tile, so that any two quarters join.
            let wobble = 0.45 * ((u * TAU / 8.0).sin() + (v * TAU / 8.0).cos());
            let corner = |at: i32| (at % TILE / 8 * TILE) as f32;
            wobble
                + match (x < TILE, y < TILE) {
                    (true, true) => rounded_box(u, v, 8.0),
                    (false, true) => (u - 16.0 - corner(x)).hypot(v - corner(y)),
                    _ => rounded_box(u, v - 16.0, 16.0),
                }
        };
        Some(colour(x % TILE, y % TILE, &depth))
    });
    block
}

/// Short dashes that swell and fade.
fn ripple(x: i32, y: i32, frame: i32) -> bool {
    [(3, 3, 0), (11, 11, 2)].iter().any(|&(column, row, phase)| {
        let length = [1, 3, 4, 2][((frame + phase) % 4) as usize];
        y == row && (0..length).contains(&(x - column + 1 - (frame + phase) % 4 / 3 * 2))
    })
}

pub fn water(frame: i32) -> Bitmap {
    let tide = [0.0, 0.5, 1.0, 0.5][frame as usize];
    floor(|x, y, depth| match (depth(0), depth(0).min(depth(3))) {
        (..1.0, _) => GRASS[2],
        (..2.0, _) => GRASS[0],
        (_, ..2.0) => ROCK[if depth(1) < 2.0 { 1 } else { 2 }],
        (_, wet) if wet < 2.7 + tide * 0.7 => WATER[4],
        (_, wet) if wet < 4.0 + tide * 0.6 => WATER[3],
        _ => WATER[if ripple(x, y, frame) { 3 } else { 2 }],
    })
}

/// Goes over water.
pub fn deep_water(frame: i32) -> Bitmap {
    floor(|x, y, depth| match depth(0) {
        ..1.0 => TRANSPARENT,
        ..3.5 if (x + y) % 2 == 0 => TRANSPARENT,
        _ => WATER[if ripple(x, y, frame) { 2 } else { 1 }],
    })
}

pub fn path() -> Bitmap {
    floor(|x, y, depth| match (depth(0) + noise(x % 8, y % 8) * 1.2, (x, y)) {
        (..1.8, _) => GRASS[2],
        (..2.8, _) => GRASS[1],
        (..4.0, _) => SAND[if depth(2) < depth(0) { 1 } else { 2 }],
        (..5.2, _) | (_, (3..=4, 6) | (11, 2) | (9..=11, 13)) => SAND[2],
        (_, (3..=4, 5) | (9..=10, 12) | (14, 8)) => SAND[4],
        _ => SAND[3],
    })
}

pub fn soil() -> Bitmap {
    floor(|x, y, depth| match (depth(0), y % 8) {
        (..0.6, _) => GRASS[2],
        (..1.6, _) => GRASS[0],
        (..2.6, _) | (_, 7) => WOOD[1],
        (_, 6) if noise(x, y) < 0.5 => WOOD[1],
        (_, 1) if noise(x, y) < 0.6 => SAND[1],
        _ => SAND[0],
    })
}

pub fn lush_grass() -> Bitmap {
    let lush = rgb(0x6ab155);
    floor(|x, y, depth| match (depth(0) + noise(x % 8, y % 8 / 2) * 3.0, (x, y)) {
        (..4.0, _) => GRASS[2],
        (_, (2 | 4, 4) | (3, 5) | (10 | 12, 11) | (11, 12)) => GRASS[1],
        (_, (2 | 4, 3) | (10 | 12, 10)) => GRASS[2],
        _ => lush,
    })
}

/// Rounded stones, lit from the top left, that repeat every tile. Gives a light level from 0 to 4.
fn stones(x: i32, y: i32, centres: &[(i32, i32)], squash: f32) -> f32 {
    let wrapped = |offset: i32| ((offset + 24) % TILE - 8) as f32;
    let mut offsets: Vec<_> =
        centres.iter().map(|at| (wrapped(x - at.0), wrapped(y - at.1) * squash)).collect();
    offsets.sort_by(|a, b| a.0.hypot(a.1).total_cmp(&b.0.hypot(b.1)));
    let [(u, v), (next_u, next_v), ..] = offsets[..] else { return 0.0 };
    if next_u.hypot(next_v) - u.hypot(v) < 0.9 { 0.6 } else { 2.4 - 0.2 * u - 0.25 * v }
}

/// Goes over a path.
pub fn cobbles() -> Bitmap {
    let centres = [(2, 2), (8, 3), (13, 1), (4, 8), (11, 8), (0, 12), (7, 13), (15, 6), (12, 13)];
    floor(|x, y, depth| match (depth(0), stones(x, y, &centres, 1.2)) {
        (..3.0, _) => TRANSPARENT,
        (..5.0, ..2.4) => TRANSPARENT,
        (_, ..1.0) => SAND[1],
        (_, level) => PLASTER[if level > 2.8 { 3 } else { 2 }],
    })
}

/// A wall block.
pub fn cliff() -> Bitmap {
    let mut block = blank(2, 2);
    block.paint(|x, y| {
        let side = x.min(31 - x);
        let round = [4, 2, 1].get(side as usize).copied().unwrap_or(0);
        let lip = 2 + [1, 2, 2, 1, 0, 1, 1, 0][x as usize % 8];
        let foot = 28 - round + [0, 1, 1, 1, 0, 0, 1, 0][x as usize % 8];
        let level = stones(x % TILE, y % TILE, &[(3, 3), (11, 6), (5, 11), (14, 14)], 0.7);
        match y {
            _ if y < lip - 1 => Some(GRASS[2]),
            _ if y < lip => Some(GRASS[3]),
            _ if y == lip => Some(GRASS[0]),
            _ if y > foot + 2 => None,
            _ if y > foot => Some(SHADOW),
            _ if y == foot || side == 0 => Some(ROCK[0]),
            _ if y < lip + 3 || y > foot - 3 => Some(ROCK[if level < 1.0 { 0 } else { 1 }]),
            _ => Some(lit(ROCK, level)),
        }
    });
    block
}

pub fn waterfall(frame: i32) -> Bitmap {
    let mut block = blank(2, 1);
    block.paint(|x, y| {
        let along = (y - 4 * frame + (noise(x % TILE / 2, 9) * 16.0) as i32).rem_euclid(TILE);
        Some(match (x.min(31 - x), along) {
            (0, _) => ROCK[0],
            (1, _) => WATER[0],
            (2, _) => WATER[1],
            (_, 0..=5) => WATER[2],
            (_, 6..=12) => WATER[3],
            _ => WATER[3 + usize::from(x % 2 == 0 || along > 13)],
        })
    });
    block
}

pub fn foam(frame: i32) -> Bitmap {
    let mut foam = blank(1, 1);
    for (colour, more) in [(WATER[3], 1.6), (WATER[4], 0.0)] {
        for puff in -1..5 {
            let swell = [0.0, 1.0, 1.6, 0.8][((puff + 4) * 3 + frame) as usize % 4];
            foam.oval((puff as f32 * 4.0 + 2.0, 0.5), (2.6 + more, 3.0 + swell + more), |_, _| colour);
        }
    }
    for x in [2, 7, 12] {
        foam.dot(x, 7 + (frame + x) % 4, WATER[4]);
    }
    foam
}

/// Grass with a small picture at each of some places.
pub fn grass(motif: &str, ramp: Ramp, places: &[(i32, i32)]) -> Bitmap {
    let mut tile = blank(1, 1);
    tile.paint(|_, _| Some(GRASS[2]));
    places.iter().for_each(|&(x, y)| tile.lay(&sketch(motif, GRASS, ramp), x, y));
    tile
}
