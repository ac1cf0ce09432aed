//! GNU Unifont, packed so that it adds as little as it can to the page's first visit.
//!
//! A pack has a width for each of its code points, then all their left halves, then all their right halves. Ideographs
//! share halves, so this compresses far better than whole letters do. A pack is unpacked when it is first needed.

use lzma_rust2::LzmaReader;
use std::io::Read;
use std::sync::LazyLock;

/// The height of every letter, in pixels.
pub const HEIGHT: usize = 16;
const FIRST_IDEOGRAPH: usize = 0x3400;

static ALPHABETS: LazyLock<Vec<u8>> =
    LazyLock::new(|| unpack(include_bytes!(concat!(env!("OUT_DIR"), "/alphabets"))));
static IDEOGRAPHS: LazyLock<Vec<u8>> =
    LazyLock::new(|| unpack(include_bytes!(concat!(env!("OUT_DIR"), "/ideographs"))));

fn unpack(pack: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let read = LzmaReader::new_mem_limit(pack, u32::MAX, None).and_then(|mut it| it.read_to_end(&mut bytes));
    read.expect("the font was packed by the build");
    bytes
}

#[derive(Clone, Copy)]
pub struct Glyph {
    /// 8 or 16 pixels.
    pub width: u8,
    halves: [&'static [u8]; 2],
}

impl Glyph {
    /// Returns `None` for a letter that the font lacks.
    pub fn of(letter: char) -> Option<Self> {
        let code = usize::from(u16::try_from(letter).ok()?);
        let (pack, position): (&'static [u8], _) = match code.checked_sub(FIRST_IDEOGRAPH) {
            Some(position) => (&IDEOGRAPHS, position),
            None => (&ALPHABETS, code),
        };
        let count = pack.len() / (1 + 2 * HEIGHT);
        let halves = [0, 1].map(|half| &pack[count + (half * count + position) * HEIGHT..][..HEIGHT]);
        (pack[position] > 0).then_some(Self { width: pack[position], halves })
    }

    pub fn has_ink(self, x: usize, y: usize) -> bool {
        self.halves[x / 8][y] & (0x80 >> (x % 8)) != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letters_of_games_are_there_and_rare_ones_are_not() {
        let ranges = [
            ' '..='\u{58f}',
            '\u{1e00}'..='\u{2bff}',
            '\u{3000}'..='\u{33ff}',
            '가'..='힣',
            '\u{ff01}'..='\u{fffd}',
        ];
        for letter in ranges.into_iter().flatten().chain("勇者の剣髙 龙镇 龍鎮 峠畑 畓".chars()) {
            assert_eq!(Glyph::of(letter).is_some(), unifont::get_glyph(letter).is_some(), "{letter:?}");
        }
        assert!(['\u{3400}', '\u{a000}', '\u{1f600}'].into_iter().all(|letter| Glyph::of(letter).is_none()));
    }

    #[test]
    fn every_letter_unpacks_as_the_font_has_it() {
        for letter in ('\0'..='\u{ffff}').filter(|&letter| Glyph::of(letter).is_some()) {
            let (ours, theirs) = (Glyph::of(letter), unifont::get_glyph(letter));
            assert_eq!(ours.map(|it| usize::from(it.width)), theirs.map(|it| it.get_width()), "{letter:?}");
            let Some((ours, theirs)) = ours.zip(theirs) else { continue };
            let mut pixels = (0..HEIGHT).flat_map(|y| (0..theirs.get_width()).map(move |x| (x, y)));
            assert!(pixels.all(|(x, y)| ours.has_ink(x, y) == theirs.get_pixel(x, y)), "{letter:?}");
        }
    }
}
