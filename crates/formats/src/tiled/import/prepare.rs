//! Makes a file safe for the `tiled` crate, which recurses without a limit, allocates what a file claims and
//! fails a whole map over one absent tileset. Cells and tilesets are taken out, to be read by themselves.

use super::cells::{self, Patch};
use crate::reading::Spend;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};
use retile_model::{Size, limits};
use std::str::FromStr;

pub(super) type Xml<'a> = Reader<&'a [u8]>;

/// Stands in for all the tilesets, so that the crate still tells which objects are tiles.
const ANY_TILESET: &[u8] =
    br#"<tileset firstgid="1" tilecount="0" columns="0" tilewidth="1" tileheight="1"/>"#;
const MOST_ATTRIBUTES: usize = 64;
/// Roughly what the crate and the model together hold for one element.
const ELEMENT_WEIGHT: u64 = 400;

pub(super) enum Source {
    File(String),
    Embedded(Vec<u8>),
}

pub(super) struct LayerCells {
    pub locked: bool,
    pub patches: Vec<Patch>,
}

#[derive(Default)]
pub(super) struct Prepared {
    pub xml: Vec<u8>,
    /// Each with its first global id.
    pub tilesets: Vec<(u32, Source)>,
    /// A tile layer's id in `xml` is its position here.
    pub layers: Vec<LayerCells>,
    pub has_terrains: bool,
}

pub(super) fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, String> {
    let value = tag.try_get_attribute(name).map_err(|cause| cause.to_string())?;
    value
        .map(|value| {
            Ok(quick_xml::escape::unescape(&value.value).map_err(|cause| cause.to_string())?.into_owned())
        })
        .transpose()
}

pub(super) fn number<T: FromStr>(tag: &BytesStart, name: &str) -> Result<Option<T>, String> {
    let wrong = |_| format!("the attribute “{name}” is not a whole number in its range");
    attribute(tag, name)?.map(|value| value.trim().parse().map_err(wrong)).transpose()
}

fn size(tag: &BytesStart, width: &str, height: &str) -> Result<Size, String> {
    let side = |name: &str| number(tag, name)?.ok_or(format!("the attribute “{name}” is missing"));
    Ok(Size::new(side(width)?, side(height)?))
}

/// A copy with attributes given `defaults`, or `changed`, where `None` removes one.
fn edited(
    tag: &BytesStart,
    defaults: &[(&str, &str)],
    changed: &[(&str, Option<&str>)],
) -> Result<BytesStart<'static>, String> {
    let mut copy = tag.to_owned();
    copy.clear_attributes();
    for old in tag.attributes() {
        let old = old.map_err(|cause| cause.to_string())?;
        if !changed.iter().any(|(name, _)| *name == old.key.local_name().as_ref()) {
            let value = quick_xml::escape::unescape(&old.value).map_err(|cause| cause.to_string())?;
            copy.push_attribute((old.key.0, &*value));
        }
    }
    copy.extend_attributes(
        defaults.iter().copied().filter(|(name, _)| matches!(attribute(tag, name), Ok(None))),
    );
    copy.extend_attributes(changed.iter().filter_map(|&(name, value)| Some((name, value?))));
    Ok(copy)
}

pub(super) fn prepare(bytes: &[u8], spend: Spend) -> Result<Prepared, String> {
    let text = crate::text::exact_unicode(bytes)
        .ok_or("it is not UTF-8 text, as Tiled's files are. Save it as UTF-8")?;
    // XML asks for this, and the crate would keep the carriage returns in text of several lines.
    let text = text.replace("\r\n", "\n");
    let mut xml = Reader::from_str(&text);
    xml.config_mut().expand_empty_elements = true;
    let mut pass = Pass::default();
    pass.run(&mut xml, spend).map_err(|cause| {
        let line = crate::text::line_at(&text, xml.buffer_position() as usize);
        format!("line {line}: {cause}")
    })?;
    Ok(pass.prepared)
}

#[derive(Default)]
struct Pass {
    prepared: Prepared,
    /// The names of the open elements.
    open: Vec<String>,
    /// The size of a finite map, and that of the layer being read.
    map: Option<Size>,
    layer: Size,
}

impl Pass {
    fn run(&mut self, xml: &mut Xml, spend: Spend) -> Result<(), String> {
        loop {
            match xml.read_event().map_err(|cause| cause.to_string())? {
                Event::Start(tag) => self.start(xml, &tag, spend)?,
                Event::Eof => return Err("the file ends early".to_owned()),
                event @ Event::End(_) => {
                    self.write(event)?;
                    self.open.pop();
                    if self.open.is_empty() {
                        return Ok(());
                    }
                }
                event @ (Event::Text(_) | Event::CData(_) | Event::GeneralRef(_)) => self.write(event)?,
                _ => {}
            }
        }
    }

    fn write(&mut self, event: Event) -> Result<(), String> {
        let sink = match (self.open.get(1).map(String::as_str), self.prepared.tilesets.last_mut()) {
            (Some("tileset"), Some((_, Source::Embedded(xml)))) => xml,
            _ => &mut self.prepared.xml,
        };
        Writer::new(sink).write_event(event).map_err(|cause| cause.to_string())
    }

    fn start(&mut self, xml: &mut Xml, tag: &BytesStart, spend: Spend) -> Result<(), String> {
        if self.open.len() >= limits::NESTING {
            return Err("its elements are nested past the limit of 64".to_owned());
        } else if tag.attributes().with_checks(false).nth(MOST_ATTRIBUTES).is_some() {
            return Err("an element has more than 64 attributes".to_owned());
        }
        spend(ELEMENT_WEIGHT)?;
        let name = tag.local_name().into_inner().to_owned();
        let mut skip = || xml.read_to_end(tag.name()).map(drop).map_err(|cause| cause.to_string());
        let root = self.open.first().map_or("", String::as_str);
        let tag = match (self.open.last().map_or("", String::as_str), name.as_str()) {
            ("", "map") => {
                let orientation = attribute(tag, "orientation")?.unwrap_or("orthogonal".to_owned());
                if orientation != "orthogonal" {
                    return Err(format!("the map is {orientation}, and Retile opens only orthogonal maps"));
                }
                limits::check_tile(size(tag, "tilewidth", "tileheight")?)?;
                if number(tag, "infinite")? != Some(1) {
                    limits::check_map(*self.map.insert(size(tag, "width", "height")?), 0)?;
                }
                edited(tag, &[("version", "1.0"), ("orientation", "orthogonal")], &[])?
            }
            (_, "tileset") => {
                if self.open.len() == 1 {
                    let (first, file) = (number(tag, "firstgid")?.unwrap_or(1), attribute(tag, "source")?);
                    let is_file = file.is_some();
                    self.prepared
                        .tilesets
                        .push((first, file.map_or(Source::Embedded(Vec::new()), Source::File)));
                    if is_file {
                        return skip();
                    }
                }
                // Tiled itself counts tiles from the image.
                edited(tag, &[], &[("tilecount", Some("0")), ("columns", Some("0"))])?
            }
            (_, "layer") => {
                limits::check_map(self.map.unwrap_or(Size::square(1)), self.prepared.layers.len() + 1)?;
                self.layer = size(tag, "width", "height")?;
                let position = self.prepared.layers.len().to_string();
                self.prepared
                    .layers
                    .push(LayerCells { locked: number(tag, "locked")? == Some(1), patches: Vec::new() });
                edited(tag, &[], &[("id", Some(&position))])?
            }
            ("layer", "data") => {
                let patches = cells::read(xml, tag, self.map.map(|_| self.layer), spend)?;
                self.prepared
                    .layers
                    .last_mut()
                    .into_iter()
                    .zip([patches])
                    .for_each(|(layer, read)| layer.patches = read);
                return Ok(());
            }
            (_, "wangsets" | "terraintypes") => {
                self.prepared.has_terrains = true;
                return skip();
            }
            (_, "image") => edited(tag, &[("source", ""), ("width", "0"), ("height", "0")], &[])?,
            // A template could otherwise refer to itself.
            (_, "object") if root == "template" => edited(tag, &[], &[("template", None)])?,
            // Tiled saves a colour that is not set as an empty value, which the crate refuses.
            (_, "property") if attribute(tag, "value")?.is_some_and(|value| value.is_empty()) => {
                edited(tag, &[], &[("type", None)])?
            }
            _ => tag.to_owned(),
        };
        let needs_tileset = self.open.is_empty() && name != "tileset";
        self.open.push(name);
        self.write(Event::Start(tag))?;
        self.prepared.xml.extend(ANY_TILESET.iter().filter(|_| needs_tileset));
        Ok(())
    }
}
