//! What the TaT and Tiled writers share of XML.

use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use std::fmt::Display;

/// Each a name and a value.
pub(crate) type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

/// Whether XML can hold a character at all.
pub(crate) fn is_allowed(c: char) -> bool {
    !matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

/// A file of one element a line, indented. A character that XML cannot hold becomes U+FFFD.
pub(crate) struct Writer {
    events: quick_xml::Writer<Vec<u8>>,
    open: Vec<String>,
    /// Whether a character was replaced.
    pub replaced: bool,
}

impl Writer {
    /// For elements that are to go inside another file.
    pub fn fragment() -> Self {
        let events = quick_xml::Writer::new_with_indent(Vec::new(), ' ', 2);
        Self { events, open: Vec::new(), replaced: false }
    }

    /// Starts a file with its declaration.
    pub fn file() -> Self {
        let mut writer = Self::fragment();
        writer.write(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        writer
    }

    /// Starts the file and opens its root element.
    pub fn new(root: &str, attributes: Attributes) -> Self {
        let mut writer = Self::file();
        writer.open(root, attributes);
        writer
    }

    pub fn open(&mut self, name: &str, attributes: Attributes) {
        let tag = self.tag(name, attributes);
        self.write(Event::Start(tag));
        self.open.push(name.to_owned());
    }

    /// An element with nothing inside.
    pub fn leaf(&mut self, name: &str, attributes: Attributes) {
        let tag = self.tag(name, attributes);
        self.write(Event::Empty(tag));
    }

    /// Text inside the open element, with no line end or indent added around it.
    pub fn text(&mut self, text: &str) {
        let text = self.storable(text.to_owned());
        self.write(Event::Text(BytesText::new(&text)));
    }

    pub fn close(&mut self) {
        if let Some(name) = self.open.pop() {
            self.write(Event::End(BytesEnd::new(name)));
        }
    }

    /// Closes what is still open.
    pub fn finish(mut self) -> Vec<u8> {
        (0..self.open.len()).for_each(|_| self.close());
        let mut bytes = self.events.into_inner();
        bytes.push(b'\n');
        bytes
    }

    fn tag<'a>(&mut self, name: &'a str, attributes: Attributes) -> BytesStart<'a> {
        let mut tag = BytesStart::new(name);
        for (name, value) in attributes {
            tag.push_attribute((*name, self.storable(value.to_string()).as_str()));
        }
        tag
    }

    fn storable(&mut self, text: String) -> String {
        if text.chars().all(is_allowed) {
            return text;
        }
        self.replaced = true;
        text.replace(|c| !is_allowed(c), "\u{fffd}")
    }

    fn write(&mut self, event: Event) {
        self.events.write_event(event).expect("writing to memory cannot fail");
    }
}
