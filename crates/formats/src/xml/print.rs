//! Writes a tree with one element a line, indented.

use super::element::Element;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use std::borrow::Cow;

const INDENT: usize = 2;

/// A whole file, and whether it had characters that XML cannot hold. Those become U+FFFD.
pub(crate) fn file(root: &Element) -> (Vec<u8>, bool) {
    file_indented(root, INDENT)
}

/// As [`file`], with so many spaces for each level.
pub(crate) fn file_indented(root: &Element, indent: usize) -> (Vec<u8>, bool) {
    let mut printer = Printer::new(indent).declared();
    printer.element(root);
    printer.finish()
}

/// An element without a declaration. Elements that say the same give the same text.
pub(crate) fn fragment(element: &Element) -> String {
    let mut printer = Printer::new(INDENT);
    printer.element(element);
    String::from_utf8_lossy(&printer.finish().0).into_owned()
}

/// Prints element by element, for a file whose whole tree would take too much memory.
pub(crate) struct Printer {
    writer: quick_xml::Writer<Vec<u8>>,
    replaced: bool,
}

impl Printer {
    fn new(indent: usize) -> Self {
        Self { writer: quick_xml::Writer::new_with_indent(Vec::new(), ' ', indent), replaced: false }
    }

    pub fn of_file() -> Self {
        Self::new(INDENT).declared()
    }

    fn declared(mut self) -> Self {
        self.emit(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        self
    }

    fn emit(&mut self, event: Event) {
        self.writer.write_event(event).expect("writing to memory cannot fail");
    }

    fn tag<'a>(&mut self, element: &'a Element) -> BytesStart<'a> {
        let mut tag = BytesStart::new(&element.tag);
        for (name, value) in &element.attributes {
            tag.push_attribute((name.as_str(), &*storable(value, &mut self.replaced)));
        }
        tag
    }

    pub fn element(&mut self, element: &Element) {
        if element.children.is_empty() && element.text.is_empty() && !element.has_end_tag {
            let tag = self.tag(element);
            self.emit(Event::Empty(tag));
        } else {
            self.enclose(element, &mut |_| {});
        }
    }

    /// Prints an element, with what `more` prints after its own children.
    pub fn enclose(&mut self, element: &Element, more: &mut dyn FnMut(&mut Self)) {
        let tag = self.tag(element);
        self.emit(Event::Start(tag));
        element.children.iter().for_each(|child| self.element(child));
        more(self);
        if !element.text.is_empty() {
            let text = storable(&element.text, &mut self.replaced);
            self.emit(Event::Text(BytesText::new(&text)));
        }
        self.emit(Event::End(BytesEnd::new(&element.tag)));
    }

    /// Returns what [`file`] does.
    pub fn finish(mut self) -> (Vec<u8>, bool) {
        self.writer.get_mut().push(b'\n');
        (self.writer.into_inner(), self.replaced)
    }
}

fn storable<'a>(text: &'a str, replaced: &mut bool) -> Cow<'a, str> {
    let is_barred =
        |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    let has_barred = text.contains(is_barred);
    *replaced |= has_barred;
    if has_barred { text.replace(is_barred, "\u{fffd}").into() } else { text.into() }
}
