//! Trees, bushes and crops.

use crate::draw::{Draw, TILE, blank, noise, sketch};
use crate::palette::*;
use retile_model::Bitmap;
use std::f32::consts::TAU;

/// Clumps of leaves, set in two rings and drawn from the bottom up.
fn crown(art: &mut Bitmap, centre: (f32, f32), radii: (f32, f32), clump: f32, ramp: Ramp) {
    let mut leaves = Bitmap::new(art.size());
    leaves.oval(centre, (radii.0 - 4.0, radii.1 - 4.0), |_, _| ramp[1]);
    let ring = |count: i32, distance: f32| {
        let angle = move |n: i32| (n as f32 / count as f32 - 0.25) * TAU;
        (0..count).map(move |n| (distance * angle(n).cos(), distance * angle(n).sin()))
    };
    let outer = (radii.0 / clump * 2.9) as i32;
    let mut seeds: Vec<(f32, f32)> = ring(outer, 1.0).chain(ring(outer / 2 - 1, 0.45)).collect();
    seeds.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (u, v) in seeds {
        let (x, y) = (centre.0 + u * (radii.0 - clump), centre.1 + v * (radii.1 - clump));
        let light = 3.65 - 1.15 * (u + 0.35).hypot(v + 0.6);
        leaves.paint(|column, row| {
            let (across, down) = (column as f32 + 0.5 - x, row as f32 + 0.5 - y);
            let edge = clump + if down > 0.0 { [0.6, -0.1, -0.6][column as usize % 3] } else { 0.0 };
            let rim = across.hypot(down * 1.1) / edge;
            let fleck = (noise(column / 2, row) - 0.5) * 0.3;
            let level = light - (0.75 * down + 0.35 * across) / clump + fleck;
            (rim <= 1.0).then(|| lit(ramp, if rim > 0.8 && down > 0.5 { level - 0.6 } else { level }))
        });
    }
    leaves.outline(ramp[0]);
    art.lay(&leaves, 0, 0);
}

fn trunk(art: &mut Bitmap, half: i32) {
    let (middle, foot) = (art.size().width as i32 / 2, art.size().height as i32 - 4);
    art.paint(|x, y| {
        let flare = half + [2, 1, 1].get((foot - 1 - y) as usize).unwrap_or(&0);
        let level =
            if y < foot - 7 { 1.0 } else { 2.1 - (x - middle) as f32 / half as f32 - noise(x, y / 3) * 0.7 };
        ((foot - 14..foot).contains(&y) && (-flare..flare).contains(&(x - middle))).then(|| lit(WOOD, level))
    });
    art.outline(WOOD[0]);
    art.ground((middle as f32, foot as f32 - 1.0), (middle as f32 * 0.7, 4.3));
}

/// So many tiles a side.
pub fn tree(tiles: i32, ramp: Ramp, fruit: Option<Ramp>) -> Bitmap {
    let (mut art, side) = (blank(tiles, tiles), (tiles * TILE) as f32);
    trunk(&mut art, tiles);
    crown(&mut art, (side / 2.0, side * 0.4), (side * 0.47, side * 0.385), 1.9 + 1.7 * tiles as f32, ramp);
    for (x, y) in [(9, 9), (18, 6), (21, 14), (13, 16)] {
        fruit.inspect(|&fruit| art.lay(&sketch("42 21", fruit, fruit), x, y));
    }
    art
}

pub fn pine() -> Bitmap {
    let mut art = blank(2, 3);
    trunk(&mut art, 2);
    for (top, height, half) in [(22, 16, 14.5), (14, 15, 12.0), (7, 13, 9.0), (1, 11, 6.0)] {
        let mut tier = blank(2, 3);
        tier.paint(|x, y| {
            let (across, down) = ((x as f32 - 15.5) / half, (y - top) as f32 / height as f32);
            let hem = 1.0 - 0.16 * across * across - [0.0, 0.07, 0.14, 0.07][x as usize % 4];
            let level = 1.5 + 1.3 * down - 1.5 * across + (noise(x, y / 2) - 0.5) * 0.8;
            (across.abs() < down * 1.1 + 0.1 && across.abs() < 1.0 && (0.0..hem).contains(&down))
                .then(|| lit(PINE, level))
        });
        tier.outline(PINE[0]);
        art.lay(&tier, 0, 0);
    }
    art
}

pub fn bush(ramp: Ramp, berries: Option<Ramp>) -> Bitmap {
    let mut art = blank(1, 1);
    crown(&mut art, (8.0, 7.8), (7.2, 6.2), 3.2, ramp);
    for (x, y) in [(4, 6), (9, 4), (10, 9), (6, 10)] {
        berries.inspect(|&berries| art.lay(&sketch("43 32", berries, berries), x, y));
    }
    art.ground((8.5, 13.0), (7.0, 2.8));
    art
}

pub fn pumpkin() -> Bitmap {
    let mut art = blank(1, 1);
    for (x, width) in [(5.0, 3.0), (11.0, 3.0), (8.0, 2.6)] {
        art.ball((x, 9.5), (width, 4.2), GOLD);
    }
    art.outline(GOLD[0]);
    art.lay(&sketch(".21.33 .1.322 01....", LEAF, LEAF), 7, 3);
    art
}

pub fn cabbage() -> Bitmap {
    let mut art = blank(1, 1);
    for centre in [(5.0, 7.5), (11.0, 7.5), (5.5, 11.0), (10.5, 11.0)] {
        art.ball(centre, (3.0, 2.6), PINE);
    }
    art.ball((8.0, 8.5), (3.3, 3.3), GRASS);
    art.outline(LEAF[0]);
    art
}

/// A row of stalks: wheat, reeds or tall grass.
pub fn stalks(stalk: &str, stem: Ramp, head: Ramp) -> Bitmap {
    let mut art = blank(1, 1);
    for (x, y) in [(1, 0), (6, 1), (11, 0), (3, 5), (8, 6), (12, 5)] {
        art.lay(&sketch(stalk, stem, head), x, y);
    }
    art
}

pub fn lilies(flower: bool) -> Bitmap {
    let mut art = blank(1, 1);
    let pad = sketch(".333.3. 3433.32 3333222 .22222. ..aaa..", LEAF, WATER);
    art.lay(&pad, 1, 3);
    art.lay(&pad, 8, 9);
    if flower {
        art.lay(&sketch("..4.. 34e43 .232.", BLOSSOM, GOLD), 2, 2);
    }
    art
}
