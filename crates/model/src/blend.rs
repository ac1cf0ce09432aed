//! How the colours of a layer or an event mix with those under them.

/// All but [`Blend::Subtract`], which RPG Maker's events use, are Tiled's modes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    #[default]
    Normal,
    Add,
    Subtract,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColourDodge,
    ColourBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
}

impl Blend {
    /// The modes that a layer can have, with their names.
    pub const OF_LAYERS: [(Self, &'static str); 13] = [
        (Self::Normal, "Normal"),
        (Self::Add, "Add"),
        (Self::Multiply, "Multiply"),
        (Self::Screen, "Screen"),
        (Self::Overlay, "Overlay"),
        (Self::Darken, "Darken"),
        (Self::Lighten, "Lighten"),
        (Self::ColourDodge, "Colour dodge"),
        (Self::ColourBurn, "Colour burn"),
        (Self::HardLight, "Hard light"),
        (Self::SoftLight, "Soft light"),
        (Self::Difference, "Difference"),
        (Self::Exclusion, "Exclusion"),
    ];

    /// Mixes one channel of two opaque pixels.
    pub fn mix(self, under: u8, top: u8) -> u8 {
        let times = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
        let divided = |a: u8, b: u8| match a {
            0 => 0,
            _ if a >= b => 255,
            _ => ((u32::from(a) * 255 + u32::from(b / 2)) / u32::from(b)) as u8,
        };
        match self {
            Self::Normal => top,
            Self::Add => under.saturating_add(top),
            Self::Subtract => under.saturating_sub(top),
            Self::Multiply => times(under, top),
            Self::Screen => !times(!under, !top),
            Self::Overlay => Self::HardLight.mix(top, under),
            Self::Darken => under.min(top),
            Self::Lighten => under.max(top),
            Self::ColourDodge => divided(under, !top),
            Self::ColourBurn => !divided(!under, top),
            Self::HardLight if top < 128 => times(under, 2 * top),
            Self::HardLight => Self::Screen.mix(under, top - !top),
            Self::SoftLight => {
                let (under, top) = (f64::from(under) / 255.0, f64::from(top) / 255.0);
                let reach = match under {
                    _ if top <= 0.5 => under * (1.0 - under),
                    ..=0.25 => ((16.0 * under - 12.0) * under + 3.0) * under,
                    _ => under.sqrt() - under,
                };
                ((under + (2.0 * top - 1.0) * reach) * 255.0).round() as u8
            }
            Self::Difference => under.abs_diff(top),
            Self::Exclusion => (under - times(under, top)).saturating_add(top - times(under, top)),
        }
    }
}
