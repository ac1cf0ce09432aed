//! The colours that `\C[n]` picks from.

use super::Colour;
use retile_model::{Bitmap, Document, Point, Rgb, SourceFormat, Story};

/// The colours of the window skin that comes with VX, VX Ace, MV and MZ.
const STANDARD: [u32; 32] = [
    0xffffff, 0x20a0d6, 0xff784c, 0x66cc40, 0x99ccff, 0xccc0ff, 0xffffa0, 0x808080, 0xc0c0c0, 0x2080cc,
    0xff3810, 0x00a010, 0x3e9ade, 0xa098ff, 0xffcc20, 0x000000, 0x84aaff, 0xffff40, 0xff2020, 0x202040,
    0xe08040, 0xf0c040, 0x4080c0, 0x40c0f0, 0x80ff80, 0xc08080, 0x8080ff, 0xff80ff, 0x00a040, 0x00e060,
    0xa060e0, 0xc080ff,
];
/// XP has its colours in its scripts, not in the skin.
const XP: [u32; 8] = [0xffffff, 0x8080ff, 0xff8080, 0x80ff80, 0x80ffff, 0xff80ff, 0xffff80, 0xc0c0c0];
/// 2000 and 2003 give the first five a meaning: normal, values, rises, disabled and warnings.
const OLDEST: [u32; 5] = [0xffffff, 0x84aaff, 0xffcc66, 0x909090, 0xffff40];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Palette(Vec<Rgb>);

impl Palette {
    /// The colours of a game's window skin, or its engine's own while that is missing.
    pub fn of(document: &Document, story: Option<&Story>) -> Self {
        let format = story.map_or(SourceFormat::None, |story| story.format);
        let skin = story.and_then(|story| document.image(story.window?)?.bitmap());
        Self(skin.and_then(|skin| from_skin(skin, format)).unwrap_or_else(|| {
            let numbers = match format {
                SourceFormat::MakerXp => XP.to_vec(),
                SourceFormat::Maker2000 => [&OLDEST, &STANDARD[5..15], &STANDARD[20..25]].concat(),
                _ => STANDARD.to_vec(),
            };
            numbers
                .into_iter()
                .map(u32::to_be_bytes)
                .map(|[_, red, green, blue]| Rgb([red, green, blue]))
                .collect()
        }))
    }

    pub fn colour(&self, colour: Colour) -> Rgb {
        match colour {
            Colour::Normal => self.0[0],
            Colour::Numbered(number) => *self.0.get(usize::from(number)).unwrap_or(&self.0[0]),
            Colour::Exact(exact) => exact,
        }
    }

    /// Whether the normal text is dark, so that it needs a light box.
    pub fn is_dark(&self) -> bool {
        let [red, green, blue] = self.0[0].0.map(u32::from);
        2 * red + 5 * green + blue < 8 * 110
    }
}

fn from_skin(skin: &Bitmap, format: SourceFormat) -> Option<Vec<Rgb>> {
    let (first, side, columns, count) = match format {
        SourceFormat::Maker2000 => (Point::new(0, 48), 16, 10, 20),
        SourceFormat::MakerVx | SourceFormat::MakerVxAce => (Point::new(64, 96), 8, 8, 32),
        SourceFormat::MakerMv => (Point::new(96, 144), 12, 8, 32),
        _ => return None,
    };
    let middle = |n: i32| first.offset(n % columns * side + side / 2, n / columns * side + side / 2);
    let fits = skin.size().rect().contains(middle(count - 1));
    (fits && skin.get(middle(0))[3] > 0).then(|| (0..count).map(|n| Rgb::of(skin.get(middle(n)))).collect())
}
