//! Small things to stand about.

use crate::draw::{Draw, TILE, blank, noise, sketch};
use crate::palette::*;
use retile_model::Bitmap;

/// A sketch, outlined and standing on its shadow at the bottom of as many tiles as it needs.
pub fn standing(rows: &str, first: Ramp, second: Ramp) -> Bitmap {
    let thing = sketch(rows, first, second);
    let (width, height) = (thing.size().width as i32, thing.size().height as i32);
    let tiles = (height + 2) / TILE + 1;
    let mut art = blank(1, tiles);
    art.lay(&thing, (TILE - width) / 2, tiles * TILE - 2 - height);
    art.outline(INK);
    art.ground((8.7, (tiles * TILE) as f32 - 2.2), (width as f32 / 2.0 + 1.5, 2.2));
    art
}

pub const BARREL: &str =
    "..333333.. .34444443. .23333332. .32222221. deeddccbbb 3432322211 3432322211 3432322211
    deeddccbbb .33222211. ..222111..";
pub const CRATE: &str = "444444444444 433333333333 222222222222 411111111132 412222223312 412222332212
    412233222212 413322222212 333333333332 222222222221";
pub const CHEST: &str =
    ".3e333333d2. 34e444444d32 33e333333d22 22d222222c21 cccccddccccb 11c11ed11b11 22d22ca22c21
    22d222222c21 11c111111b11";
pub const SIGN: &str = "....32..... 444444444.. 3111311333. 33333333333 3113111332. 222222222.. ....10.....
    ....32..... ....32..... ....32..... ....21.....";
pub const STUMP: &str =
    "..444444.. .44333344. .43444434. .34333343. .23444421. .32222211. .32122121. 3221.21111";
pub const ROCK_LARGE: &str = "....4443.... ..44443332.. .4444333322. .4433333221. 433333322221 333323222211
    23222d221111 .2dcdcc1111.";
pub const ROCK_SMALL: &str = ".443... 44332.. 3322143 .211.21";
pub const MUSHROOMS: &str = "..333..... .3e332.... 3333e22... 2e22221... ..dc...33. ..dc..3e22 ..db...dc.";
pub const LAMP: &str =
    "..22.. .2211. 211111 .eeed. .eedd. .eddc. .1111. ..21.. ..21.. ..21.. ..21.. ..21.. ..21..
    ..21.. ..21.. ..21.. ..21.. ..21.. .2211. .2111.";
pub const SCARECROW: &str = "....4433.... ....4332.... ..44333322.. ....4444.... ....0440.... ....4343....
    .....33..... 4dddcddcccb3 3cccdccccbb2 ....dccb.... ....dceb.... ....cccb.... ....4342.... .....10.....
    .....10..... .....10..... .....10.....";
pub const HAY: &str =
    "....4443.... ..44434333.. .4344433232. .4434333322. 443433323221 bbbbbbbbaaaa 434333232221
    343323222121 .3232212111.";
pub const SHEEP: [&str; 2] = [
    "....44443... .44444444433 bbc444344432 ebeb44444332 bbbb44433322 .bb33333222. ...b.a..b.a.",
    "....44443... ..4444444433 .44444344432 bbc444444332 abab44433322 bbbb3333222. .bbb.a..b.a.",
];

pub fn duck(frame: i32) -> Bitmap {
    let mut art = blank(1, 1);
    art.oval((8.0, 11.5), (6.0 + frame as f32, 2.5), |_, _| WATER[3]);
    let mut duck = blank(1, 1);
    duck.lay(
        &sketch("..44...... .4044..... cd443....4 ..44344443 ..44432332 ...333222.", PLASTER, GOLD),
        3,
        5 + frame,
    );
    duck.outline(WATER[0]);
    art.lay(&duck, 0, 0);
    art
}

pub fn campfire(frame: i32) -> Bitmap {
    let mut art = standing("43.b.c..b.43 32bcb.bcb.32 .43.43.43.2. .32.32.32...", STONE, WOOD);
    art.paint(|x, y| {
        let rise = (12 - y) as f32;
        let across = x as f32 - 7.5 - (rise * 0.6 - frame as f32 * 1.571).sin() * rise * 0.13;
        let heat = 1.0 - (across / 3.8).powi(2) - rise / (10.0 + noise(x, frame) * 2.0);
        (rise > 0.0 && heat > 0.0)
            .then(|| [RED[2], GOLD[2], GOLD[3], GOLD[4], WHITE][(heat * 5.0) as usize % 5])
    });
    art
}

/// A post, with rails to the left, to the right and downwards as asked.
pub fn fence(left: bool, right: bool, down: bool) -> Bitmap {
    let mut art = blank(1, 1);
    let columns = if left { 0 } else { 8 }..if right { TILE } else { 8 };
    for top in [4, 9] {
        art.shade(columns.clone(), top..top + 2, |_, y| WOOD[3 - y as usize]);
    }
    art.shade(7..9, 0..if down { TILE } else { 0 }, |x, _| WOOD[3 - x as usize]);
    art.shade(6..10, 1..13, |x, y| WOOD[if y < 2 { 4 } else { [3, 3, 2, 1][x as usize] }]);
    art.outline(WOOD[0]);
    art.ground((9.0, 13.5), (4.0, 2.0));
    art
}

pub fn boat() -> Bitmap {
    let mut art = blank(2, 1);
    art.oval((16.0, 9.0), (13.0, 4.6), |_, v| RED[if v < 0.6 { 2 } else { 1 }]);
    art.oval((16.0, 6.5), (14.0, 4.4), |u, v| match (u.hypot(v), u.abs()) {
        (0.76.., _) => WOOD[4],
        (_, 0.22..0.4) => WOOD[3],
        _ => WOOD[if v < -0.1 { 1 } else { 2 }],
    });
    art.outline(WOOD[0]);
    art.ground((17.0, 12.0), (14.0, 3.8));
    art
}

pub fn log() -> Bitmap {
    let mut art = blank(2, 1);
    art.shade(4..27, 6..13, |x, y| lit(WOOD, 3.4 - y as f32 * 0.35 - noise(x / 4, y) * 0.8));
    art.oval((26.5, 9.5), (2.8, 3.6), |u, v| WOOD[if (0.3..0.7).contains(&u.hypot(v)) { 3 } else { 4 }]);
    art.lay(&sketch(".3443.. 3332232 .2...2.", LEAF, LEAF), 8, 5);
    art.outline(WOOD[0]);
    art.ground((17.0, 13.0), (14.0, 2.6));
    art
}
