//! XML as a tree that remembers what was looked at, so that the rest can be reported.

use super::error::{Fault, ReadError};
use crate::diagnostic::{excerpt, name_list};
use crate::text::{DOS_END_MARK, line_at};
use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::{BytesStart, Event};
use retile_model::{Size, limits};
use std::cell::Cell;
use std::collections::BTreeSet;

use std::str::FromStr;

/// Elements and attributes in one file, which is about 200,000 tile definitions.
pub(super) const MOST_NODES: usize = 4 << 20;
/// The root element is looked for in this many bytes.
const START_BYTES: usize = 16 << 10;

struct Attribute {
    name: String,
    value: String,
    seen: Cell<bool>,
}

/// Names are compared without regard to case.
#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    pub line: usize,
    pub text: String,
    attributes: Vec<Attribute>,
    children: Vec<Element>,
    seen: Cell<bool>,
}

/// The name of the root element, if the bytes start as XML.
pub(super) fn root_name(bytes: &[u8]) -> Option<String> {
    bytes.trim_ascii_start().first().filter(|first| b"<\xef\xfe\xff".contains(first))?;
    let start = crate::text::unicode(&bytes[..bytes.len().min(START_BYTES)]);
    let mut reader = quick_xml::Reader::from_str(&start);
    loop {
        match reader.read_event().ok()? {
            Event::Start(root) | Event::Empty(root) => {
                return Some(root.name().0.to_owned());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// UTF-8, unless a byte-order mark or the declaration says otherwise.
fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let declared = || match quick_xml::Reader::from_reader(bytes).read_event().ok()? {
        // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
        Event::Decl(declaration) => {
            Some(Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())?.output_encoding())
        }
        _ => None,
    };
    let (text, encoding, is_damaged) = declared().unwrap_or(UTF_8).decode(bytes);
    if is_damaged {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(ReadError::NotText { line, encoding: encoding.name() });
    }
    Ok(text.into_owned())
}

impl Element {
    /// The root element.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = decode(bytes)?;
        let mut reader = quick_xml::Reader::from_str(&text);
        let (mut open, mut nodes) = (Vec::<Self>::new(), 0);
        let (mut line, mut counted) = (1, 0);
        loop {
            let start = (reader.buffer_position() as usize).min(text.len());
            line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
            counted = start;
            let damaged = |cause| ReadError::Damaged { line, cause };
            let event = reader.read_event().map_err(damaged)?;
            let content: &str = match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    if open.len() >= limits::NESTING {
                        return Err(ReadError::TooDeep { line });
                    }
                    open.push(Self::of_tag(tag, line, &mut nodes).map_err(damaged)?);
                    if nodes > MOST_NODES {
                        return Err(ReadError::TooManyNodes);
                    }
                    ""
                }
                Event::Text(text) => text,
                Event::CData(text) => text,
                // Only map data is text, and Java writes a carriage return in it as a reference.
                Event::GeneralRef(name) => match name.resolve_char_ref() {
                    Ok(Some(character)) if character.is_whitespace() => " ",
                    _ => "&",
                },
                Event::Eof => {
                    let element = excerpt(open.last().map_or("xml", |element| &element.name), 40);
                    return Err(ReadError::EndsEarly { line, element });
                }
                _ => "",
            };
            if let Some(element) = open
                .last_mut()
                .filter(|element| !(element.text.is_empty() && content.trim_ascii().is_empty()))
            {
                element.text += content;
            }
            if let (Event::End(_) | Event::Empty(_), Some(_)) = (&event, open.last()) {
                let closed = open.pop().unwrap_or_default();
                match open.last_mut() {
                    Some(parent) => parent.children.push(closed),
                    None => return Self::finish(closed, &mut reader, line),
                }
            }
        }
    }

    fn finish(root: Self, reader: &mut quick_xml::Reader<&[u8]>, line: usize) -> Result<Self, ReadError> {
        let is_blank = |c: char| c.is_ascii_whitespace() || c == DOS_END_MARK;
        loop {
            match reader.read_event() {
                Ok(Event::Eof) => return Ok(root),
                Ok(Event::Comment(_) | Event::PI(_)) => {}
                Ok(Event::Text(text)) if text.chars().all(is_blank) => {}
                _ => return Err(ReadError::AfterRoot { line }),
            }
        }
    }

    fn of_tag(tag: &BytesStart, line: usize, nodes: &mut usize) -> Result<Self, quick_xml::Error> {
        let mut element = Self { name: tag.name().0.to_owned(), line, ..Self::default() };
        // The library's check for repeated attributes is quadratic. A repeat is reported as not read.
        for attribute in tag.attributes().with_checks(false).take(MOST_NODES) {
            let attribute = attribute?;
            let value = quick_xml::escape::unescape(&attribute.value)?.into_owned();
            element.attributes.push(Attribute {
                name: attribute.key.0.to_owned(),
                value,
                seen: Cell::new(false),
            });
        }
        *nodes += 1 + element.attributes.len();
        Ok(element)
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// The children with any of these names.
    pub fn all<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = &'a Self> {
        self.children
            .iter()
            .filter(|child| names.iter().any(|name| child.is(name)))
            .inspect(|child| child.seen.set(true))
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.is(name)).inspect(|child| child.seen.set(true))
    }

    pub fn optional(&self, name: &str) -> Option<&str> {
        let attribute = self.attributes.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name))?;
        attribute.seen.set(true);
        Some(&attribute.value)
    }

    /// A cause, with its place.
    pub fn fault(&self, fault: impl Into<Fault>) -> ReadError {
        ReadError::InElement { line: self.line, element: self.name.clone(), fault: fault.into() }
    }

    pub fn required_child(&self, name: &'static str) -> Result<&Self, ReadError> {
        self.child(name).ok_or_else(|| self.fault(Fault::NoChild(name)))
    }

    pub fn text(&self, name: &'static str) -> Result<&str, ReadError> {
        self.optional(name).ok_or_else(|| self.fault(Fault::NoAttribute(name)))
    }

    /// An attribute as `parse` reads it; `what` says what it should be.
    pub fn value<T>(
        &self,
        name: &'static str,
        what: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, ReadError> {
        let text = self.text(name)?;
        parse(text.trim()).ok_or_else(|| {
            self.fault(Fault::Value { name, found: excerpt(text, 40), expected: what.to_owned() })
        })
    }

    pub fn number<T: FromStr>(&self, name: &'static str) -> Result<T, ReadError> {
        self.value(name, "a whole number in its range", |text| text.parse().ok())
    }

    pub fn tile_size(&self, width: &'static str, height: &'static str) -> Result<Size, ReadError> {
        let size = Size::new(self.number(width)?, self.number(height)?);
        limits::verify_tile(size).map(|()| size).map_err(|cause| self.fault(cause))
    }

    /// An attribute of a child, as one of a table's words; the table's first value if either is absent.
    pub fn choice<T: Copy>(
        &self,
        child: &str,
        name: &'static str,
        table: &[(T, &str)],
    ) -> Result<T, ReadError> {
        let Some(child) = self.child(child).filter(|child| child.optional(name).is_some()) else {
            return Ok(table[0].0);
        };
        let find = |text: &str| {
            table.iter().find(|(_, word)| word.eq_ignore_ascii_case(text)).map(|(value, _)| *value)
        };
        child.optional(name).and_then(|text| find(text.trim())).map_or_else(
            || child.value(name, &format!("one of {}", name_list(table.iter().map(|(_, word)| word))), find),
            Ok,
        )
    }

    /// The warning, if an attribute that counts things disagrees with the things.
    pub fn miscount(&self, name: &'static str, actual: usize) -> Option<String> {
        let stated = self.optional(name).filter(|stated| stated.trim().parse() != Ok(actual))?;
        Some(self.fault(Fault::Miscount { name, stated: excerpt(stated, 20), actual }).to_string())
    }

    /// Counts all of it as looked at, for an element that is reported as a whole.
    pub fn pass_over(&self) {
        self.seen.set(true);
        self.attributes.iter().for_each(|attribute| attribute.seen.set(true));
        self.children.iter().for_each(Self::pass_over);
    }

    /// The warning, if anything below this element was never looked at.
    pub fn unread(&self) -> Option<String> {
        let mut names = BTreeSet::new();
        self.list_unread(&mut names);
        (!names.is_empty()).then(|| format!("left out {}, which Retile does not read.", name_list(names)))
    }

    fn list_unread(&self, names: &mut BTreeSet<String>) {
        let unseen = self.attributes.iter().filter(|attribute| !attribute.seen.get());
        names.extend(unseen.map(|attribute| format!("<{} {}>", self.name, attribute.name)));
        for child in &self.children {
            if child.seen.get() {
                child.list_unread(names);
            } else {
                names.insert(format!("<{}>", child.name));
            }
        }
    }
}
