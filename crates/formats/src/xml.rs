//! What the TaT and Tiled writers share of XML.

use std::fmt::Write;

/// Whether XML can hold a character at all.
pub(crate) fn is_allowed(c: char) -> bool {
    !matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

/// Writes ` name="value"`. A character that XML cannot hold becomes U+FFFD.
pub(crate) fn push_attribute(out: &mut String, name: &str, value: &str) {
    _ = write!(out, " {name}=\"");
    for c in value.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            // Parsers turn these into spaces unless they are written as references.
            '\t' | '\n' | '\r' => _ = write!(out, "&#{};", u32::from(c)),
            _ => out.push(if is_allowed(c) { c } else { char::REPLACEMENT_CHARACTER }),
        }
    }
    out.push('"');
}
