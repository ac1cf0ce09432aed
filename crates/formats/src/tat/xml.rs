//! XML as a tree that remembers what was looked at, so that the rest can be reported; and XML written out.

use crate::diagnostic::{excerpt, listed};
use crate::text::{DOS_END_MARK, ansi};
use crate::xml::{is_allowed, push_attribute};
use quick_xml::events::{BytesStart, Event};
use retile_model::{Size, limits};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt::Display;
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
                return Some(String::from_utf8_lossy(root.name().0).into_owned());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// UTF-8, unless a byte-order mark or the declaration says otherwise.
fn decode(bytes: &[u8]) -> Result<String, String> {
    let declaration = bytes.split(|&byte| byte == b'>').next().filter(|start| start.starts_with(b"<?xml"));
    let declaration = String::from_utf8_lossy(declaration.unwrap_or_default()).to_lowercase();
    if declaration.contains("iso-8859-1") || declaration.contains("1252") {
        return Ok(ansi(bytes));
    }
    crate::text::exact_unicode(bytes).ok_or_else(|| {
        let text = crate::text::unicode(bytes);
        let line = crate::text::line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        format!("line {line} is not UTF-8 text. Save the file as UTF-8.")
    })
}

impl Element {
    /// The root element.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = decode(bytes)?;
        let mut reader = quick_xml::Reader::from_str(&text);
        let (mut open, mut nodes) = (Vec::<Self>::new(), 0);
        let (mut line, mut counted) = (1, 0);
        loop {
            let start = (reader.buffer_position() as usize).min(text.len());
            line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
            counted = start;
            let damaged = |cause: &dyn Display| {
                format!(
                    "the XML is damaged or cut short on line {line}: {}.",
                    excerpt(&cause.to_string(), 200)
                )
            };
            let event = reader.read_event().map_err(|cause| damaged(&cause))?;
            let content: &[u8] = match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    if open.len() >= limits::NESTING {
                        return Err(format!("line {line} is over the limit of 64 levels of nesting."));
                    }
                    open.push(Self::of_tag(tag, line, &mut nodes).map_err(|cause| damaged(&cause))?);
                    if nodes > MOST_NODES {
                        return Err(
                            "the XML is over the limit of 4 million elements and attributes.".to_owned()
                        );
                    }
                    b""
                }
                Event::Text(text) => text,
                Event::CData(text) => text,
                // Only map data is text, and Java writes a carriage return in it as a reference.
                Event::GeneralRef(name) => match name.resolve_char_ref() {
                    Ok(Some(character)) if character.is_whitespace() => b" ",
                    _ => b"&",
                },
                Event::Eof => {
                    let inside = excerpt(open.last().map_or("xml", |element| &element.name), 40);
                    return Err(format!("the file ends early, on line {line}, inside <{inside}>."));
                }
                _ => b"",
            };
            if let Some(element) = open
                .last_mut()
                .filter(|element| !(element.text.is_empty() && content.trim_ascii().is_empty()))
            {
                element.text += &String::from_utf8_lossy(content);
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

    fn finish(root: Self, reader: &mut quick_xml::Reader<&[u8]>, line: usize) -> Result<Self, String> {
        let is_blank = |byte: &u8| byte.is_ascii_whitespace() || char::from(*byte) == DOS_END_MARK;
        loop {
            match reader.read_event() {
                Ok(Event::Eof) => return Ok(root),
                Ok(Event::Comment(_) | Event::PI(_)) => {}
                Ok(Event::Text(text)) if text.iter().all(is_blank) => {}
                _ => return Err(format!("the XML goes on after its root element ends on line {line}.")),
            }
        }
    }

    fn of_tag(tag: &BytesStart, line: usize, nodes: &mut usize) -> Result<Self, quick_xml::Error> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut element = Self { name: text(tag.name().0), line, ..Self::default() };
        // The library's check for repeated attributes is quadratic. A repeat is reported as not read.
        for attribute in tag.attributes().with_checks(false).take(MOST_NODES) {
            let attribute = attribute?;
            let value = quick_xml::escape::unescape(&text(&attribute.value))?.into_owned();
            element.attributes.push(Attribute { name: text(attribute.key.0), value, seen: Cell::new(false) });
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
    pub fn fault(&self, cause: impl Display) -> String {
        format!("line {}, <{}>: {cause}.", self.line, self.name)
    }

    pub fn text(&self, name: &str) -> Result<&str, String> {
        self.optional(name).ok_or_else(|| self.fault(format_args!("{name} is missing")))
    }

    /// An attribute as `parse` reads it; `what` says what it should be.
    pub fn value<T>(
        &self,
        name: &str,
        what: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, String> {
        let text = self.text(name)?;
        parse(text.trim())
            .ok_or_else(|| self.fault(format_args!("{name} is “{}”, not {what}", excerpt(text, 40))))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<T, String> {
        self.value(name, "a whole number in its range", |text| text.parse().ok())
    }

    pub fn tile_size(&self, width: &str, height: &str) -> Result<Size, String> {
        let size = Size::new(self.number(width)?, self.number(height)?);
        limits::check_tile(size).map(|()| size).map_err(|cause| self.fault(cause))
    }

    /// An attribute of a child, as one of a table's words; the table's first value if either is absent.
    pub fn choice<T: Copy>(&self, child: &str, name: &str, table: &[(T, &str)]) -> Result<T, String> {
        let Some(child) = self.child(child).filter(|child| child.optional(name).is_some()) else {
            return Ok(table[0].0);
        };
        let find = |text: &str| {
            table.iter().find(|(_, word)| word.eq_ignore_ascii_case(text)).map(|(value, _)| *value)
        };
        child.optional(name).and_then(|text| find(text.trim())).map_or_else(
            || child.value(name, &format!("one of {}", listed(table.iter().map(|(_, word)| word))), find),
            Ok,
        )
    }

    /// The warning, if an attribute that counts things disagrees with the things.
    pub fn miscount(&self, name: &str, actual: usize) -> Option<String> {
        let stated = self.optional(name).filter(|stated| stated.trim().parse() != Ok(actual))?;
        Some(self.fault(format_args!("{name} is “{}”, but there are {actual}", excerpt(stated, 20))))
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
        (!names.is_empty()).then(|| format!("left out {}, which Retile does not read.", listed(names)))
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

pub(super) type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

/// Writes one element a line, indented.
pub(super) struct Writer {
    pub text: String,
    open: Vec<&'static str>,
    /// Whether a character that XML cannot hold was replaced.
    pub replaced: bool,
}

impl Writer {
    pub fn new(root: &'static str, attributes: Attributes) -> Self {
        let text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
        let mut writer = Self { text, open: Vec::new(), replaced: false };
        writer.open(root, attributes);
        writer
    }

    fn tag(&mut self, name: &str, attributes: Attributes, end: &str) {
        self.text += &format!("{:1$}<{name}", "", 2 * self.open.len());
        for (name, value) in attributes {
            let value = value.to_string();
            self.replaced |= !value.chars().all(is_allowed);
            push_attribute(&mut self.text, name, &value);
        }
        self.text += end;
    }

    pub fn open(&mut self, name: &'static str, attributes: Attributes) {
        self.tag(name, attributes, ">\n");
        self.open.push(name);
    }

    pub fn leaf(&mut self, name: &str, attributes: Attributes) {
        self.tag(name, attributes, "/>\n");
    }

    pub fn close(&mut self) {
        if let Some(name) = self.open.pop() {
            self.text += &format!("{:1$}</{name}>\n", "", 2 * self.open.len());
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        (0..self.open.len()).for_each(|_| self.close());
        self.text.into_bytes()
    }
}
