//! Cuts a message into text and codes.

use retile_model::SourceFormat;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Text(&'a str),
    /// `\C[2]` or `\!`, with its name in lower case. The argument is empty where there is none.
    Code(String, &'a str),
    /// `\n<Name>`, and its like in other plugins.
    Speaker(&'a str),
    /// `<b>` or `</center>`: the name in lower case, and whether it opens.
    Tag(String, bool),
}

/// The tags of the message plugins. Anything else between angle brackets is text.
const TAGS: [&str; 26] = [
    "b",
    "i",
    "u",
    "s",
    "br",
    "line break",
    "linebreak",
    "wordwrap",
    "nowordwrap",
    "left",
    "center",
    "right",
    "ac",
    "al",
    "ar",
    "c",
    "c2",
    "c3",
    "fn",
    "fs",
    "icon",
    "o",
    "outln",
    "outln2",
    "color",
    "colorlock",
];
/// Codes without an argument, which text may follow at once. The longer of two that start alike is first.
const BARE: [&str; 4] = ["fb", "fi", "fr", "g"];
/// The same in XP, with those of Pokémon Essentials.
const BARE_IN_XP: [&str; 14] =
    ["pog", "pg", "pn", "pm", "cn", "op", "cl", "wu", "wm", "wd", "g", "b", "r", "n"];
/// How far the end of a code is looked for, so that a line of open brackets is still read quickly.
const LONGEST: usize = 500;

/// The first token of some text, and the text after it.
pub(super) fn next(text: &str, format: SourceFormat) -> (Token<'_>, &str) {
    let special = match text.as_bytes() {
        [b'\\', ..] => code(&text[1..], format),
        [b'<', ..] if format != SourceFormat::Maker2000 => tag(text),
        _ => None,
    };
    special.unwrap_or_else(|| {
        let end = text.bytes().skip(1).position(|byte| matches!(byte, b'\\' | b'<'));
        let (plain, rest) = text.split_at(end.map_or(text.len(), |end| end + 1));
        (Token::Text(plain), rest)
    })
}

fn code(text: &str, format: SourceFormat) -> Option<(Token<'_>, &str)> {
    let first = text.chars().next()?;
    if first == '\\' {
        return Some((Token::Text("\\"), &text[1..]));
    }
    if !first.is_ascii_alphabetic() {
        let known = "$.|^!><{}_*".contains(first) || (first == '1' && format == SourceFormat::MakerXp);
        return known.then(|| (Token::Code(first.to_string(), ""), &text[1..]));
    }
    let most = if format == SourceFormat::Maker2000 { 1 } else { LONGEST };
    let (name, rest) = text.split_at(text.bytes().take(most).take_while(u8::is_ascii_alphabetic).count());
    let name = name.to_ascii_lowercase();
    if let Some(speaker) = speaker(&name, rest) {
        return Some(speaker);
    }
    if let Some((argument, rest)) =
        enclosed(rest, *b"[]").or_else(|| enclosed(rest, *b"<>").filter(|_| name == "fn"))
    {
        return Some((Token::Code(name, argument), rest));
    }
    let bare: &[&str] = if format == SourceFormat::MakerXp { &BARE_IN_XP } else { &BARE };
    match bare.iter().find(|code| name.starts_with(**code)) {
        Some(code) => Some((Token::Code((*code).to_owned(), ""), &text[code.len()..])),
        // XP and VX print a code that they do not know, and the others drop it.
        None if matches!(format, SourceFormat::MakerXp | SourceFormat::MakerVx) => None,
        None => Some((Token::Code(name, ""), rest)),
    }
}

fn speaker<'a>(name: &str, rest: &'a str) -> Option<(Token<'a>, &'a str)> {
    let is_a_number = |text: &str| text.starts_with('\\') || text.bytes().all(|byte| byte.is_ascii_digit());
    let found = match name {
        "n" | "nl" | "nc" | "nr" | "nd" | "ndc" | "ndr" | "nt" | "ntc" | "ntr" => {
            enclosed(rest.strip_prefix(['1', '2', '3', '4', '5']).unwrap_or(rest), *b"<>")
        }
        "name" | "nm" | "nb" | "xn" | "dxn" => enclosed(rest, *b"[]").or_else(|| enclosed(rest, *b"{}")),
        // With a number, this is a weapon's name.
        "nw" => enclosed(rest, *b"[]").filter(|(inside, _)| !is_a_number(inside)),
        _ => None,
    };
    found.map(|(speaker, rest)| (Token::Speaker(speaker), rest))
}

fn tag(text: &str) -> Option<(Token<'_>, &str)> {
    let (inside, rest) = enclosed(text, *b"<>")?;
    let name =
        inside.trim_start_matches('/').split('=').next()?.trim_end_matches('/').trim().to_ascii_lowercase();
    TAGS.contains(&name.as_str()).then(|| (Token::Tag(name, !inside.starts_with('/')), rest))
}

/// What stands between the bracket that starts the text and its partner, and what follows that.
fn enclosed(text: &str, [open, close]: [u8; 2]) -> Option<(&str, &str)> {
    if text.as_bytes().first() != Some(&open) {
        return None;
    }
    let mut depth = 0;
    let end = text.bytes().take(LONGEST).position(|byte| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    })?;
    Some((&text[1..end], &text[end + 1..]))
}
