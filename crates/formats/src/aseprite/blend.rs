//! Mixes pixels with Aseprite's rounding, so that a picture equals the one that it exports.

use aseprite_loader::binary::blend_mode::BlendMode;
use retile_model::{Blend, Rgba, TRANSPARENT};

/// The model's mode with the same effect on opaque pixels, if there is one.
pub(super) fn in_model(mode: BlendMode) -> Option<Blend> {
    Some(match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => Blend::Normal,
        BlendMode::Multiply => Blend::Multiply,
        BlendMode::Screen => Blend::Screen,
        BlendMode::Overlay => Blend::Overlay,
        BlendMode::Darken => Blend::Darken,
        BlendMode::Lighten => Blend::Lighten,
        BlendMode::ColorDodge => Blend::ColourDodge,
        BlendMode::ColorBurn => Blend::ColourBurn,
        BlendMode::HardLight => Blend::HardLight,
        BlendMode::SoftLight => Blend::SoftLight,
        BlendMode::Difference => Blend::Difference,
        BlendMode::Exclusion => Blend::Exclusion,
        BlendMode::Addition => Blend::Add,
        _ => return None,
    })
}

pub(super) fn times(a: u8, b: u8) -> u8 {
    Blend::Multiply.mix(a, b)
}

fn over(under: Rgba, top: Rgba, opacity: u8) -> Rgba {
    let above = times(top[3], opacity);
    match (under[3], above) {
        (_, 0) => under,
        (0, _) | (_, 255) => [top[0], top[1], top[2], above],
        (below, _) => {
            let alpha = above + (below - times(below, above));
            let channel = |at: usize| {
                let (old, new) = (i32::from(under[at]), i32::from(top[at]));
                (old + (new - old) * i32::from(above) / i32::from(alpha)) as u8
            };
            [channel(0), channel(1), channel(2), alpha]
        }
    }
}

/// Goes a share of the way, from 0 to 255, between two pixels that are not transparent.
fn between(from: Rgba, to: Rgba, share: u8) -> Rgba {
    std::array::from_fn(|at| {
        let way = (i32::from(to[at]) - i32::from(from[at])) * i32::from(share) + 128;
        (i32::from(from[at]) + (((way >> 8) + way) >> 8)) as u8
    })
}

pub(super) fn pixel(mode: BlendMode, under: Rgba, top: Rgba, opacity: u8) -> Rgba {
    let plain = over(under, top, opacity);
    if plain[3] == 0 {
        return TRANSPARENT;
    } else if mode == BlendMode::Normal || under[3] == 0 {
        return plain;
    }
    let [red, green, blue] = colour(mode, [under[0], under[1], under[2]], [top[0], top[1], top[2]]);
    let mixed = over(under, [red, green, blue, top[3]], opacity);
    // The mode counts as far as there is something under the pixel.
    between(between(plain, mixed, under[3]), mixed, times(under[3], times(top[3], opacity)))
}

type Colour = [f64; 3];

fn colour(mode: BlendMode, under: [u8; 3], top: [u8; 3]) -> [u8; 3] {
    let each = |mix: &dyn Fn(u8, u8) -> u8| std::array::from_fn(|at| mix(under[at], top[at]));
    if let Some(blend) = in_model(mode) {
        return each(&|under, top| blend.mix(under, top));
    }
    let [old, new] = [under, top].map(|colour| colour.map(|channel| f64::from(channel) / 255.0));
    let (hue, lightness) = match mode {
        BlendMode::Subtract => return each(&u8::saturating_sub),
        BlendMode::Divide => return each(&|under, top| Blend::ColourDodge.mix(under, !top)),
        BlendMode::Hue => (saturated_like(new, old), luminosity(old)),
        BlendMode::Saturation => (saturated_like(old, new), luminosity(old)),
        BlendMode::Color => (new, luminosity(old)),
        _ => (old, luminosity(new)),
    };
    with_luminosity(hue, lightness).map(|channel| (channel * 255.0) as u8)
}

fn luminosity([red, green, blue]: Colour) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn range([red, green, blue]: Colour) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn saturated_like(colour: Colour, other: Colour) -> Colour {
    let ((least, most), (low, high)) = (range(colour), range(other));
    colour.map(|channel| match channel {
        _ if most == least => 0.0,
        _ if channel == most => high - low,
        _ => (channel - least) * (high - low) / (most - least),
    })
}

/// Channels that would leave their range are pulled towards grey.
fn with_luminosity(colour: Colour, wanted: f64) -> Colour {
    let step = wanted - luminosity(colour);
    let mut colour = colour.map(|channel| channel + step);
    let (grey, (least, most)) = (luminosity(colour), range(colour));
    if least < 0.0 {
        colour = colour.map(|channel| grey + (channel - grey) * grey / (grey - least));
    }
    if most > 1.0 {
        colour = colour.map(|channel| grey + (channel - grey) * (1.0 - grey) / (most - grey));
    }
    colour
}
