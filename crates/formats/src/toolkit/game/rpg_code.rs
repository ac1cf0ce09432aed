//! RPGCode as a script. `send` and `mwin` with plain values are understood, and all else stays text.
//!
//! A block that holds one of the two becomes a branch, with the block's first line as its condition. Such a condition
//! is never run, so a door or a line inside it is known to be guarded.

use crate::toolkit::error::ReadError;
use retile_model::Point;
use retile_model::script::{Action, Condition, Destination, Language, Message, Script};

/// The deepest that blocks and `elseif` may be nested.
pub(super) const DEEPEST: usize = 20;
/// These govern the next statement even where no braces follow.
const KEYWORDS: [&str; 7] = ["if", "elseif", "while", "until", "for", "switch", "case"];

/// `destination` is given a board's name, and a place in that board's own coordinates.
pub(super) fn parse(
    code: &str,
    destination: &dyn Fn(&str, Point) -> Destination,
) -> Result<Script, ReadError> {
    let code = code.replace("\r\n", "\n").replace('\r', "\n");
    Ok(Parser { code: &code, at: 0, destination }.statements(0, Extent::File)?.into_iter().collect())
}

/// Source text, without the indent that its lines share. `None` if it is blank.
pub(super) fn as_text(code: &str) -> Option<Action> {
    let code = code.trim();
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = code.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines = Vec::from_iter(code.lines().map(|line| line[indent(line).min(shared)..].trim_end()));
    (!code.is_empty()).then(|| Action::Code { language: Language::RpgCode, text: lines.join("\n") })
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    File,
    Braces,
    OneStatement,
}

struct Parser<'a> {
    code: &'a str,
    at: usize,
    destination: &'a dyn Fn(&str, Point) -> Destination,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.code[self.at..]
    }

    fn take(&mut self, sign: char) -> bool {
        let is_next = self.rest().starts_with(sign);
        self.at += usize::from(is_next);
        is_next
    }

    /// Passes spaces, comments, and the `#` with which commands started before version 3.
    fn skip_blanks(&mut self) {
        loop {
            let rest = self.rest().trim_start_matches(|it: char| it.is_whitespace() || it == '#');
            let end = if rest.starts_with("/*") { "*/" } else { "\n" };
            let is_comment = rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('*');
            let rest = if is_comment { rest.split_once(end).map_or("", |(_, after)| after) } else { rest };
            self.at = self.code.len() - rest.len();
            if !is_comment {
                return;
            }
        }
    }

    /// The next statement's first word, in lower case. Nothing is passed.
    fn word(&self) -> String {
        self.rest()
            .chars()
            .take_while(|it| it.is_alphanumeric() || *it == '_')
            .collect::<String>()
            .to_lowercase()
    }

    /// Passes the text up to the end of a statement or, with `is_head`, to the end of its first parentheses.
    fn clause(&mut self, is_head: bool) -> &'a str {
        let (rest, mut open, mut is_quoted) = (self.rest(), 0usize, false);
        let end = rest.char_indices().find_map(|(at, sign)| {
            match sign {
                '\n' if is_quoted || open == 0 => return Some(at),
                '"' => is_quoted ^= true,
                _ if is_quoted => {}
                '(' => open += 1,
                ')' if open == 1 && is_head => return Some(at + 1),
                ')' => open = open.saturating_sub(1),
                '{' | '}' => return Some(at),
                ';' if open == 0 => return Some(at),
                '/' if open == 0 && rest[at + 1..].starts_with(['/', '*']) => return Some(at),
                _ => {}
            }
            None
        });
        let clause = &rest[..end.unwrap_or(rest.len())];
        self.at += clause.len();
        clause.trim()
    }

    fn statements(&mut self, depth: usize, extent: Extent) -> Result<Vec<Action>, ReadError> {
        if depth > DEEPEST {
            return Err(ReadError::ProgramDepth(DEEPEST));
        }
        // The text from `plain` on has not become an action yet.
        let (mut actions, mut plain) = (Vec::new(), self.at);
        loop {
            self.skip_blanks();
            if self.rest().is_empty() || (extent != Extent::File && self.rest().starts_with('}')) {
                break;
            }
            let start = self.at;
            if let Some(action) = self.statement(depth)? {
                actions.extend(as_text(self.code[plain..start].trim_end_matches('#')));
                plain = self.at;
                match (actions.last_mut(), action) {
                    // The lines of one window are given one by one.
                    (Some(Action::Say(before)), Action::Say(next)) => before.lines.extend(next.lines),
                    (_, action) => actions.push(action),
                }
            }
            if extent == Extent::OneStatement {
                break;
            }
        }
        actions.extend(as_text(&self.code[plain..self.at]));
        Ok(actions)
    }

    /// Passes one statement with its blocks. Returns `None` where nothing in it is understood.
    fn statement(&mut self, depth: usize) -> Result<Option<Action>, ReadError> {
        if self.take('}') || self.take(';') {
            return Ok(None);
        }
        let word = self.word();
        let is_keyword = KEYWORDS.contains(&&*word);
        let head = self.clause(is_keyword);
        let end = self.at;
        self.skip_blanks();
        if !is_keyword && !self.rest().starts_with('{') {
            self.at = end;
            self.take(';');
            return Ok(self.call(&word, head));
        }
        let then = self.body(depth)?;
        let is_test = word == "if" || word == "elseif";
        let otherwise = if is_test { self.alternative(depth)? } else { Vec::new() };
        let test = head.split_once('(').and_then(|(_, test)| test.strip_suffix(')')).filter(|_| is_test);
        let is_understood = then.iter().chain(&otherwise).any(|it| !matches!(it, Action::Code { .. }));
        Ok(is_understood.then(|| Action::If {
            condition: Condition::Code(test.unwrap_or(head).trim().to_owned()),
            then: then.into_iter().collect(),
            otherwise: otherwise.into_iter().collect(),
        }))
    }

    fn body(&mut self, depth: usize) -> Result<Vec<Action>, ReadError> {
        self.skip_blanks();
        if !self.take('{') {
            return self.statements(depth + 1, Extent::OneStatement);
        }
        let actions = self.statements(depth + 1, Extent::Braces)?;
        self.take('}');
        Ok(actions)
    }

    /// The `else` or `elseif` that follows a test, if one does.
    fn alternative(&mut self, depth: usize) -> Result<Vec<Action>, ReadError> {
        let end = self.at;
        self.skip_blanks();
        match &*self.word() {
            "elseif" => self.statements(depth + 1, Extent::OneStatement),
            "else" => {
                // Version 2 wrote it as a call.
                let rest = self.rest().get("else".len()..).unwrap_or("");
                self.at = self.code.len() - rest.strip_prefix("()").unwrap_or(rest).len();
                self.body(depth)
            }
            _ => {
                self.at = end;
                Ok(Vec::new())
            }
        }
    }

    fn call(&self, name: &str, statement: &str) -> Option<Action> {
        let inside = statement.get(name.len()..)?.trim_start().strip_prefix('(')?.strip_suffix(')')?;
        // A string has no escapes, so it ends at the next quotation mark.
        let (text, others) = inside.trim_start().strip_prefix('"')?.split_once('"')?;
        match (name, others.trim()) {
            ("mwin", "") => {
                // In a message, a single backslash starts a code.
                Some(Action::Say(Box::new(Message {
                    lines: vec![text.replace('\\', "\\\\")],
                    ..Message::default()
                })))
            }
            ("send", others) => {
                let number =
                    |text: &str| Some(text.trim().parse::<f64>().ok().filter(|it| it.abs() < 1e6)? as i32);
                let numbers: Vec<i32> =
                    others.strip_prefix(',')?.split(',').map(number).collect::<Option<_>>()?;
                let ([x, y] | [x, y, _]) = numbers[..] else { return None };
                Some(Action::Transfer { to: (self.destination)(text, Point::new(x, y)), facing: None })
            }
            _ => None,
        }
    }
}
