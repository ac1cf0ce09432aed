//! An [`Element`] as XML, and back.

use super::element::Element;
use super::error::{Fault, Read};
use crate::reading::Spend;
use crate::xml::Writer;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape::unescape};
use retile_model::limits;
use std::fmt::Display;

const MOST_ATTRIBUTES: usize = 64;
/// Roughly what the tree and the model together hold for one element.
const ELEMENT_WEIGHT: u64 = 400;

pub(super) fn parse(text: &str, spend: Spend) -> Read<Element> {
    // XML asks for this, and it shows in text of several lines.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut xml = Reader::from_str(&text);
    xml.config_mut().expand_empty_elements = true;
    let (mut open, mut line, mut counted) = (Vec::new(), 1, 0);
    loop {
        let event = xml.read_event();
        let end = (xml.buffer_position() as usize).clamp(counted, text.len());
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..end]).count();
        counted = end;
        let step = event.map_err(Fault::from).and_then(|event| follow(&mut open, event, line, spend));
        if let Some(root) = step.map_err(|fault| fault.on(line))? {
            return Ok(root);
        }
    }
}

/// Adds an event to the elements that are open. Gives the root once that ends.
fn follow(open: &mut Vec<Element>, event: Event, line: usize, spend: Spend) -> Read<Option<Element>> {
    let mut add_text =
        |text: &str| open.last_mut().into_iter().for_each(|element| element.text.push_str(text));
    match event {
        Event::Text(text) => add_text(&text),
        Event::CData(text) => add_text(&text),
        Event::GeneralRef(name) => add_text(&unescaped(&format!("&{};", &*name))?),
        Event::Start(_) if open.len() >= limits::NESTING => return Err(Fault::TooDeep),
        Event::Start(tag) => {
            spend(ELEMENT_WEIGHT)?;
            open.push(Element { attributes: attributes(&tag)?, line, ..Element::new(tag.name().0) });
        }
        Event::End(_) => {
            let mut element = open.pop().ok_or(Fault::EndsEarly)?;
            let is_indent =
                !["text", "property", "item"].contains(&&*element.tag) && element.text.trim().is_empty();
            if is_indent || !element.children.is_empty() {
                element.text = String::new();
            }
            let Some(outer) = open.last_mut() else { return Ok(Some(element)) };
            outer.children.push(element);
        }
        Event::Eof => return Err(Fault::EndsEarly),
        _ => {}
    }
    Ok(None)
}

fn unescaped(text: &str) -> Read<String> {
    Ok(unescape(text).map_err(quick_xml::Error::from)?.into_owned())
}

fn attributes(tag: &BytesStart) -> Read<Vec<(String, String)>> {
    let mut all = Vec::new();
    for attribute in tag.attributes() {
        if all.len() == MOST_ATTRIBUTES {
            return Err(Fault::ManyAttributes);
        }
        let attribute = attribute.map_err(quick_xml::Error::from)?;
        all.push((attribute.key.0.to_owned(), unescaped(&attribute.value)?));
    }
    Ok(all)
}

pub(super) fn write(element: &Element, xml: &mut Writer) {
    let attributes: Vec<_> =
        element.attributes.iter().map(|(name, value)| (&**name, value as &dyn Display)).collect();
    if element.children.is_empty() && element.text.is_empty() {
        return xml.leaf(&element.tag, &attributes);
    }
    xml.open(&element.tag, &attributes);
    element.children.iter().for_each(|child| write(child, xml));
    if !element.text.is_empty() {
        xml.text(&element.text);
    }
    xml.close();
}

/// Without a declaration. Elements that say the same give the same text.
pub(super) fn fragment(element: &Element) -> String {
    let mut xml = Writer::fragment();
    write(element, &mut xml);
    String::from_utf8_lossy(&xml.finish()).into_owned()
}
