//! What each code does.

use super::tokens::{self, Token};
use super::{Codes, Colour, Cue, Line, Piece, Shown, Style};
use crate::words::{Link, name_in};
use retile_model::script::{ItemId, ItemKind};
use retile_model::{Rgb, SourceFormat};

struct Reader<'a> {
    codes: Codes<'a>,
    format: SourceFormat,
    style: Style,
    line: Line,
    shown: Shown,
}

/// A style lasts from one line into the next, and so may a code, since the engines join the lines first.
pub(super) fn read(codes: Codes, lines: &mut dyn Iterator<Item = &str>) -> Shown {
    let format = codes.story.map_or(SourceFormat::MakerMv, |story| story.format);
    let mut reader =
        Reader { codes, format, style: Style::default(), line: Line::default(), shown: Shown::default() };
    let text = String::from_iter(lines.flat_map(|line| [line, "\n"]));
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let token;
        (token, rest) = tokens::next(rest, format);
        reader.take(token);
    }
    reader.shown
}

impl Reader<'_> {
    fn take(&mut self, token: Token) {
        match token {
            Token::Text(text) => {
                for (position, part) in text.split('\n').enumerate() {
                    if position > 0 {
                        self.end_line();
                    }
                    if !part.is_empty() {
                        self.write(part, None);
                    }
                }
            }
            Token::Speaker(name) => self.shown.speaker = self.codes.line(name),
            Token::Code(name, argument) => self.code(&name, argument),
            Token::Tag(name, opens) => match name.as_str() {
                "b" => self.style.bold = opens,
                "i" => self.style.italic = opens,
                "br" | "line break" | "linebreak" => self.end_line(),
                _ => {}
            },
        }
    }

    fn end_line(&mut self) {
        self.shown.lines.push(std::mem::take(&mut self.line));
    }

    fn write(&mut self, more: &str, link: Option<Link>) {
        match self.line.0.last_mut() {
            Some(Piece::Text { text, style, link: None }) if *style == self.style && link.is_none() => {
                text.push_str(more);
            }
            _ => self.line.0.push(Piece::Text { text: more.to_owned(), style: self.style, link }),
        }
    }

    fn cue(&mut self, cue: Cue) {
        self.line.0.push(Piece::Cue(cue));
    }

    /// Lists the answers of Essentials' `\ch`, which come after a variable and the answer for cancelling.
    fn answers(&mut self, argument: &str) {
        for answer in argument.split(',').skip(2) {
            let answer = self.codes.plain(answer);
            self.end_line();
            self.write(&format!("• {}", Vec::from_iter(answer.split_whitespace()).join(" ")), None);
        }
    }

    fn code(&mut self, name: &str, argument: &str) {
        let is_xp = self.format == SourceFormat::MakerXp;
        let number = self.number(argument);
        match name {
            "c" => self.style.colour = colour(argument, number),
            "hc" | "hexcolor" => self.style.colour = colour(argument, None),
            "b" if is_xp => self.style.colour = Colour::Numbered(1),
            "r" if is_xp => self.style.colour = Colour::Numbered(2),
            "{" => self.style.size = self.style.size.saturating_add(1),
            "}" => self.style.size = self.style.size.saturating_sub(1),
            "fb" => self.style.bold ^= true,
            "fi" => self.style.italic ^= true,
            "fr" => self.style = Style { colour: self.style.colour, ..Style::default() },
            "_" => self.write(" ", None),
            "n" if is_xp && argument.is_empty() => self.end_line(),
            "pn" if is_xp => self.write("[Player]", None),
            "ch" if is_xp => self.answers(argument),
            "pm" if is_xp => self.write("[Money]", None),
            "g" if is_xp || self.format == SourceFormat::MakerVx => self.cue(Cue::ShowGold),
            "g" => self.write(self.codes.story.map_or("G", |story| &story.currency), None),
            "$" => self.cue(Cue::ShowGold),
            "." => self.cue(Cue::Pause { milliseconds: 250 }),
            "|" => self.cue(Cue::Pause { milliseconds: 1000 }),
            "wt" => self.cue(Cue::Pause { milliseconds: number.unwrap_or(0).saturating_mul(50) }),
            "!" | "1" => self.cue(Cue::AwaitKey),
            ">" | "<" => self.cue(Cue::Instant(name == ">")),
            "^" => self.cue(Cue::Close),
            "i" | "icon" => self.line.0.extend(number.map(Piece::Icon)),
            _ => self.reference(name, argument, number),
        }
    }

    /// Writes the value or the name that a code stands for.
    fn reference(&mut self, name: &str, argument: &str, number: Option<u32>) {
        let Codes { story, state } = self.codes;
        let item = |kind| number.map(|number| Link::Item(ItemId { kind, number }));
        let party = state.map(|state| &state.party).or(story.map(|story| &story.party));
        let member = |position: u32| party?.get(position as usize).copied().map(Link::Actor);
        let link = match name {
            "v" => number.map(Link::Variable),
            "n" if number == Some(0) => member(0),
            "n" => number.map(Link::Actor),
            "p" => number.and_then(|number| member(number.checked_sub(1)?)),
            "ni" | "ii" | "item" | "itemname" => item(ItemKind::Item),
            "nw" | "iw" | "weapon" | "weaponname" => item(ItemKind::Weapon),
            "na" | "ia" | "armor" | "armorname" => item(ItemKind::Armour),
            _ => return,
        };
        let text = match (link, state) {
            (Some(Link::Variable(variable)), Some(state)) => state.variable(variable).to_string(),
            (Some(link @ Link::Variable(_)), None) => format!("[{}]", name_in(story, link)),
            (Some(Link::Actor(actor)), Some(state)) if state.names.contains_key(&actor) => {
                state.names[&actor].clone()
            }
            (Some(link), _) => name_in(story, link),
            (None, Some(_)) => return,
            (None, None) if number.is_some() => "[Party member]".to_owned(),
            // A variable holds the number, so the variable is all that can be shown.
            (None, None) => return self.line.0.extend(self.codes.line(argument).0),
        };
        self.write(&text, link);
    }

    /// A number, or the value of the variable in `\V[n]` where there is a state.
    fn number(&self, argument: &str) -> Option<u32> {
        if !argument.starts_with('\\') {
            return argument.trim().parse().ok();
        }
        let (Token::Code(name, inner), _) = tokens::next(argument, self.format) else { return None };
        self.codes.state.filter(|_| name == "v")?.variable(self.number(inner)?).try_into().ok()
    }
}

fn colour(argument: &str, number: Option<u32>) -> Colour {
    match number.map(u8::try_from) {
        Some(Ok(number @ 1..)) => Colour::Numbered(number),
        Some(_) => Colour::Normal,
        None => argument.parse::<Rgb>().map_or(Colour::Normal, Colour::Exact),
    }
}
