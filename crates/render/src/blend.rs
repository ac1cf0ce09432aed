use retile_model::{Bitmap, Blend, Point, Rgba};

/// Straight-alpha "source over". A pixel drawn on a transparent one comes through exactly.
#[inline]
fn over(under: Rgba, top: Rgba) -> Rgba {
    match (top[3], under[3]) {
        (0, _) => under,
        (255, _) | (_, 0) => top,
        (top_alpha, under_alpha) => {
            let top_weight = u32::from(top_alpha) * 255;
            let under_weight = u32::from(under_alpha) * u32::from(255 - top_alpha);
            let total = top_weight + under_weight;
            let mix = |channel: usize| {
                let sum = u32::from(top[channel]) * top_weight + u32::from(under[channel]) * under_weight;
                ((sum + total / 2) / total) as u8
            };
            [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
        }
    }
}

/// Gives the same as [`over`] on an opaque pixel. It has no branch, so that it compiles to SIMD.
#[inline]
fn over_opaque(under: Rgba, top: Rgba) -> Rgba {
    const PAIR: u32 = 0x00ff_00ff;
    let (alpha, under, top) = (u32::from(top[3]), u32::from_le_bytes(under), u32::from_le_bytes(top));
    let mix = |shift: u32| {
        let sums = (top >> shift & PAIR) * alpha + (under >> shift & PAIR) * (255 - alpha) + 0x0080_0080;
        // Divides both by 255.
        ((sums + (sums >> 8 & PAIR)) >> 8 & PAIR) << shift
    };
    (mix(0) | mix(8) | 0xff00_0000).to_le_bytes()
}

/// Whether every pixel is opaque.
#[inline]
pub(crate) fn is_opaque(pixels: &[Rgba]) -> bool {
    pixels.iter().fold(u32::MAX, |all, pixel| all & u32::from_le_bytes(*pixel)) >> 24 == 255
}

/// Blends `source` onto `target` with its top left corner at `at`.
pub fn draw_over(target: &mut Bitmap, source: &Bitmap, at: Point) {
    target.combine(source, at, |under, top| match is_opaque(under) {
        true => under.iter_mut().zip(top).for_each(|(u, t)| *u = over_opaque(*u, *t)),
        false => under.iter_mut().zip(top).for_each(|(u, t)| *u = over(*u, *t)),
    });
}

/// A blend mode, and how much of its effect shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mix {
    pub blend: Blend,
    strength: u8,
}

impl Mix {
    pub const NORMAL: Self = Self::of(Blend::Normal);

    pub const fn of(blend: Blend) -> Self {
        Self { blend, strength: 255 }
    }

    /// The mix for a layer's pixels, and the colour that then multiplies them. Tiled adds light in full, cuts it
    /// off at white and only then fades it, so there the opacity cannot go into the pixels.
    pub fn of_layer(blend: Blend, colour: Rgba) -> (Self, Rgba) {
        let [red, green, blue, strength] = colour;
        match blend {
            Blend::Add => (Self { blend, strength }, [red, green, blue, 255]),
            _ => (Self::of(blend), colour),
        }
    }

    fn pixel(self, under: Rgba, top: Rgba) -> Rgba {
        let share = |value: u8| f32::from(value) / 255.0;
        let (below, above, strength) = (share(under[3]), share(top[3]), share(self.strength));
        let alpha = match self.blend {
            Blend::Add => below + ((below + above).min(1.0) - below) * strength,
            _ => below + above - below * above,
        };
        // The channels are weighted by their alpha here.
        let channel = |at: usize| {
            let (old, new) = (f32::from(under[at]) * below, f32::from(top[at]) * above);
            match self.blend {
                Blend::Add => old + ((old + new).min(255.0) - old) * strength,
                blend => {
                    let mixed = f32::from(blend.mix(under[at], top[at]));
                    old * (1.0 - above) + new * (1.0 - below) + mixed * below * above
                }
            }
        };
        match self.blend {
            _ if top[3] == 0 || alpha == 0.0 => under,
            Blend::Subtract if under[3] > 0 => {
                let less = |at: usize| under[at].saturating_sub(Blend::Multiply.mix(top[at], top[3]));
                [less(0), less(1), less(2), under[3]]
            }
            _ => [channel(0) / alpha, channel(1) / alpha, channel(2) / alpha, alpha * 255.0]
                .map(|value| (value + 0.5) as u8),
        }
    }

    pub fn draw(self, target: &mut Bitmap, source: &Bitmap, at: Point) {
        if self.blend == Blend::Normal {
            return draw_over(target, source, at);
        }
        target.combine(source, at, |under, top| {
            under.iter_mut().zip(top).for_each(|(under, top)| *under = self.pixel(*under, *top));
        });
    }
}

/// The cheapest way to draw a bitmap correctly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Coverage {
    Opaque,
    /// Each pixel is opaque or invisible.
    Mask,
    Partial,
}

impl Coverage {
    pub fn of(bitmap: &Bitmap) -> Self {
        if is_opaque(bitmap.pixels()) {
            Self::Opaque
        } else if bitmap.pixels().iter().all(|pixel| pixel[3] == 255 || pixel[3] == 0) {
            Self::Mask
        } else {
            Self::Partial
        }
    }

    #[inline]
    pub fn draw(self, target: &mut Bitmap, source: &Bitmap, at: Point) {
        match (self, source.pixels()) {
            (_, &[pixel]) => target.set(at, over(target.get(at), pixel)),
            (Self::Opaque, _) => target.paste(source, at),
            (Self::Partial, _) => draw_over(target, source, at),
            (Self::Mask, _) => target.combine(source, at, |under, top| {
                // The loop has no branch, so that it compiles to SIMD.
                for (under, top) in under.iter_mut().zip(top) {
                    let (below, above) = (i32::from_le_bytes(*under), i32::from_le_bytes(*top));
                    *under = ((above & (above >> 31)) | (below & !(above >> 31))).to_le_bytes();
                }
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{over, over_opaque};

    #[test]
    fn the_short_way_on_opaque_pixels_is_exact_for_every_value() {
        for [below, above, alpha, _] in (0..1 << 24).map(u32::to_le_bytes) {
            let (under, top) = ([below, above, !below, 255], [above, below, !above, alpha]);
            assert!(over_opaque(under, top) == over(under, top), "{top:?} on {under:?}");
        }
    }

    #[test]
    fn a_faint_pixel_survives_being_drawn_on_nothing() {
        assert_eq!(over([9, 9, 9, 0], [200, 100, 50, 25]), [200, 100, 50, 25]);
    }

    #[test]
    fn half_black_halves_an_opaque_pixel() {
        assert_eq!(over([200, 100, 50, 255], [0, 0, 0, 128]), [100, 50, 25, 255]);
    }
}
