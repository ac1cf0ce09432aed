//! Values as Visual Basic's `Input #` reads them and its `Write #` writes them.

use super::error::ReadError;
use crate::diagnostic::excerpt;
use crate::text::{DOS_END_MARK, line_at, to_ansi};

const SPACES: [char; 2] = [' ', '\t'];
const LINE_ENDS: [char; 2] = ['\r', '\n'];

#[derive(Clone)]
pub(super) struct Input<'a> {
    text: &'a str,
    rest: &'a str,
    /// Whether a blank line is an empty string, as it is to Visual Basic, or only layout.
    blank_lines_count: bool,
}

impl<'a> Input<'a> {
    /// The ways to read a file, the likelier first.
    pub fn readings(text: &'a str) -> [Self; 2] {
        let text = text.trim_end_matches(|c: char| c.is_ascii_whitespace() || c == DOS_END_MARK);
        [false, true].map(|blank_lines_count| Self { text, rest: text, blank_lines_count })
    }

    pub fn is_finished(&self) -> bool {
        self.rest.trim_start_matches(|c: char| c.is_ascii_whitespace() || c == ',').is_empty()
    }

    /// The line of the next value.
    pub fn line(&self) -> usize {
        line_at(self.text, self.text.len() - self.rest.trim_ascii_start().len())
    }

    /// Passes what ends a value: spaces, then one comma or line end.
    fn pass_separator(&mut self, after: &'a str) {
        let after = after.trim_start_matches(SPACES);
        self.rest = after.strip_prefix("\r\n").or(after.strip_prefix([',', '\r', '\n'])).unwrap_or(after);
    }

    /// Reads a whole number and converts it with `accept`. `what` tells the user what was expected.
    pub fn number<T>(
        &mut self,
        what: &'static str,
        accept: impl FnOnce(i32) -> Option<T>,
    ) -> Result<T, ReadError> {
        let rest =
            Some(self.rest.trim_ascii_start()).filter(|rest| !rest.is_empty()).ok_or(ReadError::Ended)?;
        let length = rest.bytes().take_while(|byte| !byte.is_ascii_whitespace() && *byte != b',').count();
        let (word, after) = rest.split_at(length);
        let value = whole_number(word).and_then(accept).ok_or_else(|| ReadError::Unexpected {
            line: self.line(),
            word: excerpt(word, 20),
            expected: what,
        })?;
        self.pass_separator(after);
        Ok(value)
    }

    pub fn string(&mut self) -> Result<&'a str, ReadError> {
        let rest = if self.blank_lines_count {
            self.rest.trim_start_matches(SPACES)
        } else {
            self.rest.trim_ascii_start()
        };
        let (text, after) = match rest.strip_prefix('"') {
            _ if rest.is_empty() => return Err(ReadError::Ended),
            Some(quoted) => quoted
                .split_once('"')
                .filter(|(text, _)| !text.contains(LINE_ENDS))
                .ok_or_else(|| ReadError::OpenQuotation { line: self.line() })?,
            None => {
                let (text, after) = rest.split_at(rest.find([',', '\r', '\n']).unwrap_or(rest.len()));
                (text.trim_end_matches(SPACES), after)
            }
        };
        self.pass_separator(after);
        Ok(text)
    }
}

/// Visual Basic also takes `16.0` and `1.6E+01` for a whole number.
fn whole_number(word: &str) -> Option<i32> {
    let real = || word.parse::<f64>().ok().filter(|real| f64::from(*real as i32) == *real);
    word.parse().ok().or_else(|| Some(real()? as i32))
}

/// The nearest text that a file can hold. A quotation mark fits only into a string written without them.
pub(super) fn storable(text: &str) -> String {
    let can_be_bare = !text.contains(',') && !text.starts_with(['"', ' ']) && !text.ends_with(' ');
    let character = |c: char| match c {
        '"' if !can_be_bare => '\'',
        _ if c.is_ascii_control() || to_ansi(c.encode_utf8(&mut [0; 4])).is_none() => '?',
        _ => c,
    };
    text.chars().map(character).collect()
}

/// Writes text from [`storable`], then `separator`.
pub(super) fn write_string(file: &mut Vec<u8>, text: &str, separator: &str) {
    let quote = if text.contains('"') { "" } else { "\"" };
    file.extend(&*to_ansi(&format!("{quote}{text}{quote}{separator}")).unwrap_or_default());
}

/// Writes one line.
pub(super) fn write_numbers(file: &mut Vec<u8>, numbers: impl IntoIterator<Item = i32>) {
    // A set has millions of pixels, and most are like the one before, so the last number's text is kept.
    let (mut last, mut text, mut spare) = (None, [0; 12], 0);
    for number in numbers {
        if last.is_some() {
            file.push(b',');
        }
        if last.replace(number) != Some(number) {
            // JSON spells numbers faster than `write!` does, and each fits into the text.
            let mut rest = &mut text[..];
            _ = serde_json::to_writer(&mut rest, &number);
            spare = rest.len();
        }
        // A copy of a fixed length is quicker than one of just the digits.
        file.extend_from_slice(&text);
        file.truncate(file.len() - spare);
    }
    file.extend(b"\r\n");
}
