//! Makes text comparable whatever its letter case, accents and line breaks.

use std::ops::Range;

/// The plain letters for U+00E0 to U+017F. A full stop stands where a letter has none.
const UNACCENTED: &[u8; 160] = b"aaaaaa.ceeeeiiii.nooooo.ouuuuy.y\
    aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii..jjkk.lllllll\
    lllnnnnnn...oooooo..rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
/// How many letters of a long line are shown before the first match, and in all.
const LEAD: usize = 30;
const EXCERPT: usize = 160;

/// One letter always gives one, so that positions carry over.
fn fold(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_lowercase();
    }
    let lower = letter.to_lowercase().next().unwrap_or(letter);
    match lower {
        '\u{e0}'..='\u{17f}' => match UNACCENTED[lower as usize - 0xe0] {
            b'.' => lower,
            plain => plain.into(),
        },
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        'ё' => 'е',
        'ς' => 'σ',
        // Japanese games write Latin letters and digits in full width.
        '！'..='～' => char::from((lower as u32 - 0xfee0) as u8).to_ascii_lowercase(),
        _ => lower,
    }
}

pub(super) fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}

/// Text on one line, with single spaces. Chinese and Japanese lines are joined without one.
pub(super) fn one_line(text: &str) -> String {
    let is_unspaced = |letter: char| matches!(letter, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        let runs_on = line.ends_with(is_unspaced) && word.starts_with(is_unspaced);
        if !line.is_empty() && !runs_on {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

/// The part of a hit's text that shows why it was found, in pieces, each with whether it matches.
pub fn excerpt(text: &str, query: &str) -> Vec<(String, bool)> {
    let (haystack, phrase) = (folded(text), folded(&one_line(query)));
    let needles = if haystack.contains(&phrase) { vec![&*phrase] } else { phrase.split(' ').collect() };
    let mut marks: Vec<Range<usize>> = Vec::new();
    for needle in needles.into_iter().filter(|needle| !needle.is_empty()) {
        for (at, _) in haystack.match_indices(needle).take(8) {
            let start = haystack[..at].chars().count();
            marks.push(start..start + needle.chars().count());
        }
    }
    let length = text.chars().count();
    let first = marks.iter().map(|mark| mark.start).min().unwrap_or(0);
    let start = if first > 2 * LEAD { first - LEAD } else { 0 };
    let mut pieces = Vec::from_iter((start > 0).then(|| ("…".to_owned(), false)));
    for (position, letter) in text.chars().enumerate().skip(start).take(EXCERPT) {
        let is_marked = marks.iter().any(|mark| mark.contains(&position));
        match pieces.last_mut() {
            Some((piece, was_marked)) if *was_marked == is_marked => piece.push(letter),
            _ => pieces.push((letter.to_string(), is_marked)),
        }
    }
    pieces.extend((start + EXCERPT < length).then(|| ("…".to_owned(), false)));
    pieces
}
