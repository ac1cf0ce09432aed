//! Text in pictures. The font is GNU Unifont, which is built in so that the page and the command draw the same, and
//! which has the Japanese, Chinese, Korean and Cyrillic letters of old games.

use retile_font::Glyph;
use retile_model::{Bitmap, Point, Rect, Rgba, Size};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The height of every letter, in pixels.
pub(super) const HEIGHT: u32 = retile_font::HEIGHT as u32;

pub(super) struct Line(Vec<Glyph>);

fn glyph(letter: char) -> Glyph {
    let own = Glyph::of(if letter.is_whitespace() && letter.is_ascii() { ' ' } else { letter });
    own.or_else(|| Glyph::of(char::REPLACEMENT_CHARACTER)).expect("the font has the replacement character")
}

/// Whether the font has every letter of a text, and none of them is stacked on another.
pub(super) fn can_show(text: &str) -> bool {
    text.nfc().all(|letter| !is_combining_mark(letter) && Glyph::of(letter).is_some())
}

impl Line {
    fn new(letters: &[char]) -> Self {
        Self(letters.iter().copied().map(glyph).collect())
    }

    pub fn width(&self) -> u32 {
        self.0.iter().map(|glyph| u32::from(glyph.width)).sum()
    }

    /// The pixels of the letters, counted from the line's top left corner.
    pub fn ink(&self) -> impl Iterator<Item = Point> {
        let mut end = 0;
        self.0.iter().flat_map(move |glyph| {
            let (start, size) = (end, Size::new(u32::from(glyph.width), HEIGHT));
            end += size.width as i32;
            let ink = size.rect().points().filter(|at| glyph.has_ink(at.x as usize, at.y as usize));
            ink.map(move |at| at.offset(start, 0))
        })
    }
}

/// How many letters go into a line of `width` pixels, and where the next line starts. It breaks at a space or after
/// a hyphen or an underscore where there is one, and else within a word.
fn line_end(letters: &[char], width: u32) -> (usize, usize) {
    let mut taken = 0u32;
    let is_over = |&letter: &char| {
        taken = taken.saturating_add(u32::from(glyph(letter).width));
        taken > width
    };
    let Some(over) =
        letters.iter().position(is_over).map(|over| over.max(1)).filter(|&it| it < letters.len())
    else {
        return (letters.len(), letters.len());
    };
    let break_at = |end: usize| match (letters[end - 1], letters[end]) {
        (_, ' ') => Some((end, end + 1)),
        ('-' | '_', _) => Some((end, end)),
        _ => None,
    };
    (1..=over).rev().find_map(break_at).unwrap_or((over, over))
}

/// Breaks text into lines of at most `width` pixels. If it needs more than `most`, the last ends in an ellipsis.
pub(super) fn lines(text: &str, width: u32, most: usize) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for paragraph in text.lines() {
        let letters = Vec::from_iter(paragraph.nfc());
        let mut rest = letters.as_slice();
        loop {
            if lines.len() == most
                && let Some(last) = lines.last_mut()
            {
                last.0.push(glyph('…'));
                if last.width() > width && last.0.len() > 1 {
                    last.0.remove(last.0.len() - 2);
                }
                return lines;
            }
            let (end, next) = line_end(rest, width);
            lines.push(Line::new(&rest[..end]));
            rest = &rest[next..];
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// Lines in one colour, each from the left edge.
pub(super) fn plain(lines: &[Line], colour: Rgba) -> Bitmap {
    let width = lines.iter().map(Line::width).max().unwrap_or(0);
    let mut text = Bitmap::new(Size::new(width, lines.len() as u32 * HEIGHT));
    for (line, row) in lines.iter().zip(0..) {
        line.ink().for_each(|at| text.set(at.offset(0, row * HEIGHT as i32), colour));
    }
    text
}

/// Centred lines in white with a black edge, which can be read on any ground.
pub(super) fn label(lines: &[Line]) -> Bitmap {
    let width = lines.iter().map(Line::width).max().unwrap_or(0);
    let mut label = Bitmap::new(Size::new(width + 2, lines.len() as u32 * HEIGHT + 2));
    for (edge, colour) in [(1, [0, 0, 0, 255]), (0, [255; 4])] {
        for (line, row) in lines.iter().zip(0..) {
            let corner = Point::new(1 + (width - line.width()) as i32 / 2, 1 + row * HEIGHT as i32);
            let dots = line.ink().map(|at| Rect::at(at + corner, Size::square(1)).grown(edge));
            dots.flat_map(Rect::points).for_each(|at| label.set(at, colour));
        }
    }
    label
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_then_within_words_and_always_take_a_letter() {
        let widths = |text, width| Vec::from_iter(lines(text, width, 4).iter().map(Line::width));
        assert_eq!(widths("old mill pond", 64), [64, 32]);
        assert_eq!(widths("millpond\n\nx", 40), [40, 24, 0, 8]);
        assert_eq!(widths("森の村", 40), [32, 16]);
        assert_eq!(widths("old_millpond", 64), [32, 64]);
        assert_eq!(widths("ab", 0), [8, 8]);
        let cut = lines("millpond", 32, 1);
        assert!(cut.len() == 1 && cut[0].ink().eq(lines("mil…", 32, 1)[0].ink()));
    }
}
