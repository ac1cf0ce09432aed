//! Text as old Windows programs wrote it.

use encoding_rs::WINDOWS_1252;
use std::borrow::Cow;

const DOS_END_MARK: char = '\x1a';

/// Windows-1252, unless a byte-order mark says otherwise.
pub(crate) fn ansi(bytes: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode(bytes).0
}

/// The lines that hold something, trimmed, each with its number.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let trimmed = lines.map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == DOS_END_MARK));
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}
