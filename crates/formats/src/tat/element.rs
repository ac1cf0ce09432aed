//! Reads the XML tree as TaT's. Names may be in any case, and what was never looked at is reported.

use super::error::{Fault, ReadError};
use crate::diagnostic::{excerpt, name_list};
use crate::text::line_at;
use crate::xml::{self, Element, Strictness};
use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;
use retile_model::{OrderBy, Size, limits};
use std::collections::BTreeSet;
use std::str::FromStr;

/// The most elements and attributes in one file, which is about 200,000 tile definitions.
pub(super) const MOST_NODES: usize = 4 << 20;

/// The pairs of attributes that many elements have.
pub(super) const PLACE: [&str; 2] = ["posX", "posY"];
pub(super) const SIZE: [&str; 2] = ["width", "height"];
pub(super) const TILE_SIZE: [&str; 2] = ["tileWidth", "tileHeight"];

/// Decodes UTF-8, unless a byte-order mark or the declaration says otherwise.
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

pub(super) fn parse(bytes: &[u8]) -> Result<Element, ReadError> {
    let mut nodes = 0;
    let count = |element: &mut Element| {
        nodes += 1 + element.attributes.len();
        if nodes > MOST_NODES { Err(ReadError::TooManyNodes) } else { Ok(()) }
    };
    match xml::parse(&decode(bytes)?, Strictness::Lenient(MOST_NODES), count)? {
        (root, None) => Ok(root),
        (_, Some(line)) => Err(ReadError::AfterRoot { line }),
    }
}

/// The bit of [`Element::seen`] for the attribute at a position. The highest bit serves all that have no other.
fn attribute_bit(position: usize) -> u64 {
    2 << position.min(62)
}

impl Element {
    fn mark(&self, bits: u64) {
        self.seen.update(|seen| seen | bits);
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.tag.eq_ignore_ascii_case(name)
    }

    /// The children with any of these names.
    pub(super) fn all<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = &'a Self> {
        self.children
            .iter()
            .filter(|child| names.iter().any(|name| child.is(name)))
            .inspect(|child| child.mark(1))
    }

    pub(super) fn find(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.is(name)).inspect(|child| child.mark(1))
    }

    pub(super) fn optional(&self, name: &str) -> Option<&str> {
        let position = self.attributes.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))?;
        self.mark(attribute_bit(position));
        Some(&self.attributes[position].1)
    }

    /// Makes an error that names this element and its line.
    pub(super) fn fault(&self, fault: impl Into<Fault>) -> ReadError {
        ReadError::InElement { line: self.line, element: self.tag.clone(), fault: fault.into() }
    }

    pub(super) fn required_child(&self, name: &'static str) -> Result<&Self, ReadError> {
        self.find(name).ok_or_else(|| self.fault(Fault::NoChild(name)))
    }

    pub(super) fn text(&self, name: &'static str) -> Result<&str, ReadError> {
        self.optional(name).ok_or_else(|| self.fault(Fault::NoAttribute(name)))
    }

    /// Parses an attribute. `what` tells the user what it should have been.
    pub(super) fn value<T>(
        &self,
        name: &'static str,
        what: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, ReadError> {
        parse(self.text(name)?.trim()).ok_or_else(|| self.wrong(name, what.to_owned()))
    }

    fn wrong(&self, name: &'static str, expected: String) -> ReadError {
        self.fault(Fault::Value {
            name,
            found: excerpt(self.optional(name).unwrap_or_default(), 40),
            expected,
        })
    }

    pub(super) fn number<T: FromStr>(&self, name: &'static str) -> Result<T, ReadError> {
        self.value(name, "a whole number in its range", |text| text.parse().ok())
    }

    pub(super) fn tile_size(&self, [width, height]: [&'static str; 2]) -> Result<Size, ReadError> {
        let size = Size::new(self.number(width)?, self.number(height)?);
        limits::check_tile(size).map(|()| size).map_err(|cause| self.fault(cause))
    }

    /// Looks up a child's attribute in a table. If either is absent, the table's first value applies.
    pub(super) fn choice<T: Copy>(
        &self,
        child: &str,
        name: &'static str,
        table: &[(T, &str)],
    ) -> Result<T, ReadError> {
        let Some((child, text)) = self.find(child).and_then(|child| Some((child, child.optional(name)?)))
        else {
            return Ok(table[0].0);
        };
        let found = table.iter().find(|(_, word)| word.eq_ignore_ascii_case(text.trim()));
        let words = || format!("one of {}", name_list(table.iter().map(|(_, word)| word)));
        Ok(found.ok_or_else(|| child.wrong(name, words()))?.0)
    }

    /// Reads the children with these names, and sorts them by their `index`.
    pub(super) fn by_index<'a, T>(
        &'a self,
        names: &'a [&str],
        mut read: impl FnMut(&'a Self) -> Result<T, ReadError>,
    ) -> Result<Vec<T>, ReadError> {
        let all = self.all(names).map(|child| Ok((read(child)?, child.number::<i32>("index")?)));
        let mut all = all.collect::<Result<Vec<_>, ReadError>>()?;
        all.order_by(|(_, index)| *index);
        Ok(all.into_iter().map(|(item, _)| item).collect())
    }

    /// Returns a warning if an attribute states another count than `actual`.
    pub(super) fn miscount(&self, name: &'static str, actual: usize) -> Option<String> {
        let stated = self.optional(name).filter(|stated| stated.trim().parse() != Ok(actual))?;
        Some(self.fault(Fault::Miscount { name, stated: excerpt(stated, 20), actual }).to_string())
    }

    /// Marks the element and all inside it as looked at, for when it is reported as a whole.
    pub(super) fn pass_over(&self) {
        self.mark(u64::MAX);
        self.children.iter().for_each(Self::pass_over);
    }

    /// Returns a warning if anything inside this element was never looked at.
    pub(super) fn unread(&self) -> Option<String> {
        let mut names = BTreeSet::new();
        self.list_unread(&mut names);
        (!names.is_empty()).then(|| format!("left out {}, which Retile does not read.", name_list(names)))
    }

    fn list_unread(&self, names: &mut BTreeSet<String>) {
        let unseen =
            self.attributes.iter().enumerate().filter(|(at, _)| self.seen.get() & attribute_bit(*at) == 0);
        names.extend(unseen.map(|(_, (name, _))| format!("<{} {name}>", self.tag)));
        for child in &self.children {
            if child.seen.get() != 0 {
                child.list_unread(names);
            } else {
                names.insert(format!("<{}>", child.tag));
            }
        }
    }
}
