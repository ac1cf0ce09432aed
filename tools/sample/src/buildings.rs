//! Houses, the mill, the well and the bridge.

use crate::draw::{Draw, blank, noise, sketch};
use crate::palette::*;
use retile_model::{Bitmap, Rgba};
use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

pub const MILL_FRAMES: i32 = 8;

fn shingle(ramp: Ramp, x: i32, y: i32) -> Rgba {
    let (row, shifted) = (y / 4, x + y / 4 % 2 * 3);
    let tone = if noise(shifted / 6, row) > 0.7 { 3 } else { 2 };
    match (shifted % 6, y % 4) {
        (0, 1..) | (1 | 5, 3) => ramp[1],
        (_, 3) => ramp[tone - 1],
        (2..=3, 1) => ramp[tone + 1],
        _ => ramp[tone],
    }
}

fn brick(x: i32, y: i32) -> Rgba {
    let shifted = x + y / 3 % 2 * 3;
    let tone = if noise(shifted / 5, y / 3) > 0.5 { 3 } else { 2 };
    STONE[if y % 3 == 2 || shifted % 5 == 0 { 1 } else { tone }]
}

fn roof(art: &mut Bitmap, columns: Range<i32>, rows: Range<i32>, ramp: Ramp) {
    art.paint(|x, y| {
        let inset = (rows.end - 1 - y) / 5;
        let margin = (x - columns.start).min(columns.end - 1 - x) - inset;
        (margin >= 0 && rows.contains(&y)).then(|| match (y - rows.start, rows.end - y) {
            (_, 1) => ramp[0],
            (0, _) => ramp[4],
            (1, _) | (_, 2) => ramp[3],
            (2, _) => ramp[1],
            _ if margin == 0 => ramp[if x < columns.start + 8 { 4 } else { 1 }],
            (down, _) => shingle(ramp, x, down + 1),
        })
    });
}

fn wall(art: &mut Bitmap, columns: Range<i32>, rows: Range<i32>) {
    let (width, height) = (columns.len() as i32, rows.len() as i32);
    art.shade(columns, rows, |x, y| match (x.min(width - 1 - x), height - y) {
        (_, ..=4) => brick(x, y - height + 7),
        (_, 5) | (1, _) => WOOD[1],
        (0, _) => WOOD[2],
        _ if y < 2 => PLASTER[1],
        _ if y < 4 || noise(x / 2, y) > 0.94 => PLASTER[2],
        _ => PLASTER[3],
    });
}

fn door() -> Bitmap {
    sketch(
        "...0000... .00322300. .03322320. 0323223220 0323223220 0111111110 0323223220 0323223220
         0323223e20 0323223c20 0323223220 0111111110 0323223220 0212112110",
        WOOD,
        GOLD,
    )
}

fn window(art: &mut Bitmap, x: i32, y: i32, shutters: Ramp) {
    let panes = "111111111 1eed1edc1 1edc1dcc1 1dcc1ccc1 111111111 1ccc1ccd1 1ccc1cdd1 111111111";
    art.lay(&sketch(panes, WOOD, WATER), x, y);
    for left in [x - 2, x + 9] {
        art.shade(left..left + 2, y..y + 8, |_, row| shutters[2 - row as usize % 2]);
    }
    art.lay(&sketch(".d2.e3d.c2. 2c3d2c23d32", LEAF, BLOSSOM), x - 1, y + 6);
    art.lay(&sketch("33333333333 .111111111.", WOOD, WOOD), x - 1, y + 8);
}

/// Puts the shadow of a building behind it.
fn settle(art: &mut Bitmap, columns: Range<i32>, rows: Range<i32>) {
    let top = std::mem::replace(art, Bitmap::new(art.size()));
    art.bar(columns, rows, SHADOW);
    art.lay(&top, 0, 0);
}

pub fn cottage(frame: i32) -> Bitmap {
    let mut art = blank(5, 5);
    wall(&mut art, 7..73, 52..77);
    roof(&mut art, 3..77, 20..53, RED);
    // The gable over the door.
    art.paint(|x, y| {
        let across = (2 * x - 79).abs() / 2;
        match (y - 30 - across, across) {
            (_, 18..) | (..-1, _) => None,
            (-1, _) => Some(RED[0]),
            (0..=2, _) => Some(RED[if x < 40 { 4 } else { 2 } - usize::from(y - 30 - across == 2)]),
            (3, _) => Some(RED[0]),
            _ if y > 71 || across > 13 => None,
            (_, 12..) => Some(WOOD[1 + usize::from(across == 13)]),
            _ if y == 55 || y == 56 => Some(WOOD[57 - y as usize]),
            (4..=5, _) => Some(PLASTER[1]),
            _ => Some(PLASTER[if y == 57 { 2 } else { 3 }]),
        }
    });
    art.lay(&sketch("..1111.. .1ee1d1. 1eed1dc1 11111111 1ddc1cc1 .1dc1c1. ..1111..", WOOD, GOLD), 36, 44);
    art.lay(&door(), 35, 62);
    art.shade(33..47, 76..79, |_, y| STONE[4 - y as usize]);
    window(&mut art, 13, 59, PINE);
    window(&mut art, 58, 59, PINE);
    art.bar(57..67, 15..30, INK);
    art.shade(58..66, 17..29, brick);
    art.shade(57..67, 14..17, |_, y| STONE[[4, 3, 0][y as usize]]);
    art.outline(INK);
    settle(&mut art, 9..78, 56..80);
    for puff in 0..2 {
        let age = (frame + 4 * puff) as f32 / 8.0;
        let (size, alpha) = (1.6 + 2.2 * age, (240.0 - 190.0 * age) as u8);
        art.oval((62.0 + 7.0 * age * age, 11.5 - 9.0 * age), (size + 0.4, size), |_, _| {
            [255, 250, 240, alpha]
        });
    }
    art
}

pub fn cabin() -> Bitmap {
    let mut art = blank(3, 3);
    wall(&mut art, 4..44, 24..46);
    roof(&mut art, 1..47, 3..25, BLUE);
    art.lay(&door(), 8, 32);
    window(&mut art, 26, 30, RED);
    art.outline(INK);
    settle(&mut art, 6..48, 28..48);
    art
}

pub fn mill(frame: i32) -> Bitmap {
    let mut art = blank(5, 5);
    art.paint(|x, y| {
        let across = (x as f32 - 39.5) / (10.0 + (y - 30) as f32 * 0.16);
        let bent = y + (across * across * 3.0) as i32;
        let level = 3.2 - 1.3 * across - across * across * 0.8 - f32::from(u8::from(y < 38));
        (across.abs() <= 1.0 && y >= 30 && bent < 77).then(|| match bent {
            68.. => brick(x, bent),
            56 | 57 | 67 => WOOD[2 - bent as usize % 2],
            _ => lit(PLASTER, level - f32::from(u8::from(noise(x / 3, bent / 2) > 0.88))),
        })
    });
    art.paint(|x, y| {
        let across = (x as f32 - 39.5) / (((y - 14) as f32).powf(0.75) * 1.7);
        (across.abs() <= 1.0 && y + (across * across * 2.0) as i32 <= 35)
            .then(|| lit(RED, 2.6 - 1.4 * across - f32::from(u8::from(y % 4 == 3))))
    });
    art.lay(&door(), 35, 63);
    art.lay(&sketch(".111. 1edc1 1dcc1 1ccc1 11111", WOOD, WATER), 38, 47);
    art.outline(INK);
    art.ground((44.0, 74.0), (22.0, 6.0));
    let mut sails = blank(5, 5);
    for arm in 0..4 {
        let (sine, cosine) = ((arm as f32 + 0.4 + frame as f32 / MILL_FRAMES as f32) * FRAC_PI_2).sin_cos();
        sails.paint(|x, y| {
            let (x, y) = (x as f32 - 39.5, y as f32 - 32.5);
            match (x * cosine + y * sine, y * cosine - x * sine) {
                (0.0..30.0, -1.0..1.0) => Some(WOOD[2]),
                (out @ 8.0..29.5, side @ 1.0..8.5) => {
                    Some(if out % 5.4 < 1.0 || side < 2.0 { PLASTER[2] } else { WHITE })
                }
                _ => None,
            }
        });
    }
    sails.ball((40.0, 33.0), (3.0, 3.0), WOOD);
    sails.outline(WOOD[0]);
    art.lay(&sails, 0, 0);
    art
}

pub fn well() -> Bitmap {
    let mut art = blank(2, 2);
    art.paint(|x, y| {
        let bent = y + (2 * x - 31).pow(2) / 130;
        ((6..26).contains(&x) && y >= 20 && bent < 30).then(|| brick(x, bent))
    });
    art.oval((16.0, 20.5), (10.0, 4.2), |u, v| match u.hypot(v) {
        0.7.. => STONE[if u + v < 0.6 { 4 } else { 3 }],
        _ if v < 0.0 => STONE[0],
        _ => WATER[1],
    });
    for left in [6, 24] {
        art.shade(left..left + 2, 10..21, |x, _| WOOD[3 - 2 * x as usize]);
    }
    roof(&mut art, 3..29, 2..12, BLUE);
    art.outline(INK);
    art.lay(&sketch("..e. ..d. 0000 0320 0210", WOOD, SAND), 14, 13);
    art.ground((17.5, 27.5), (13.0, 4.4));
    art
}

/// Its middle column repeats.
pub fn bridge() -> Bitmap {
    let mut art = blank(3, 3);
    art.shade(3..45, 13..38, |x, y| match ((x + 3) % 4, y) {
        (_, 23..) | (3, _) => WOOD[1],
        (0, _) => WOOD[4],
        (1, 2 | 20) => WOOD[2],
        _ => WOOD[if noise((x + 3) % 16, y / 4) > 0.85 { 2 } else { 3 }],
    });
    for top in [6, 30] {
        let mut rail = blank(3, 3);
        rail.shade(5..43, top + 2..top + 4, |_, y| RED[3 - y as usize]);
        for left in [3, 22, 41] {
            rail.shade(left..left + 4, top..top + 10, |x, y| {
                RED[if y == 0 { 4 } else { [3, 2, 2, 1][x as usize] }]
            });
        }
        rail.outline(RED[0]);
        art.lay(&rail, 0, 0);
    }
    art.outline(WOOD[0]);
    settle(&mut art, 5..45, 38..43);
    art
}
