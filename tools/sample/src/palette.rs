//! Ramps of five shades, darkest first. Shadows lean to violet and lights to yellow.

use retile_model::Rgba;

pub type Ramp = [Rgba; 5];

pub const fn rgb(colour: u32) -> Rgba {
    (colour << 8 | 255).to_be_bytes()
}

const fn ramp([a, b, c, d, e]: [u32; 5]) -> Ramp {
    [rgb(a), rgb(b), rgb(c), rgb(d), rgb(e)]
}

pub const INK: Rgba = rgb(0x33253c);
pub const WHITE: Rgba = rgb(0xfffaf0);
pub const SHADOW: Rgba = [24, 52, 72, 72];
pub const SKY: Rgba = rgb(0xa9def0);

pub const GRASS: Ramp = ramp([0x3b7d55, 0x5ca453, 0x7bbd58, 0x9bd162, 0xc6e67e]);
pub const LEAF: Ramp = ramp([0x1f4745, 0x2b6650, 0x3e8a50, 0x66b04f, 0xa3d663]);
pub const PINE: Ramp = ramp([0x1b3442, 0x21514e, 0x2c7059, 0x45935f, 0x7cba6e]);
pub const BLOSSOM: Ramp = ramp([0x66305e, 0xa84e7f, 0xdc7c9f, 0xf4abbd, 0xfedde0]);
pub const GOLD: Ramp = ramp([0x6b3030, 0xa9502f, 0xdb8235, 0xf2b148, 0xfbdf7f]);
pub const WATER: Ramp = ramp([0x33649f, 0x3f8ccb, 0x52abdd, 0x8bd6ec, 0xe6f9f5]);
pub const SAND: Ramp = ramp([0x9c6c4e, 0xc79a68, 0xdfb97f, 0xeacb93, 0xf6e2b0]);
pub const WOOD: Ramp = ramp([0x4a2c35, 0x754338, 0xa2643f, 0xc98c52, 0xe5b573]);
pub const STONE: Ramp = ramp([0x3f3d56, 0x62627c, 0x898b9e, 0xb2b5bd, 0xdddcd5]);
pub const ROCK: Ramp = ramp([0x47344a, 0x6f5059, 0x96716a, 0xb8947c, 0xd6b893]);
pub const RED: Ramp = ramp([0x5e2638, 0x96363f, 0xc44f45, 0xdf7052, 0xf5a271]);
pub const BLUE: Ramp = ramp([0x263357, 0x34507e, 0x4873a3, 0x6496bf, 0x9cc7da]);
pub const PLASTER: Ramp = ramp([0x7d6470, 0xb49a8e, 0xdcc7a8, 0xf3e6c6, 0xfffaf0]);
pub const HAZE: Ramp = ramp([0x6f86b8, 0x839fc9, 0x9dbbdb, 0xd0e4f2, 0xf6fbfd]);

/// The shade for a light level from 0 to 4, kept off the darkest, which is for outlines.
pub fn lit(ramp: Ramp, level: f32) -> Rgba {
    ramp[level.round().clamp(1.0, 4.0) as usize]
}
