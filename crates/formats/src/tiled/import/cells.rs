//! A layer's `<data>` in each of Tiled's encodings. No more is unpacked than the layer has cells.

use super::prepare::{Xml, attribute, number};
use crate::reading::Spend;
use base64::Engine;
use quick_xml::events::{BytesStart, Event};
use retile_model::{Cell, Rect, Size, limits};
use std::io::Read;

/// A finite layer's cells, or one chunk of an infinite layer's.
pub(super) struct Patch {
    pub area: Rect,
    pub gids: Vec<u32>,
}

/// Reads up to the end of `data`. `size` is that of a finite layer.
pub(super) fn read(
    xml: &mut Xml,
    data: &BytesStart,
    size: Option<Size>,
    spend: Spend,
) -> Result<Vec<Patch>, String> {
    let (encoding, compression) = (attribute(data, "encoding")?, attribute(data, "compression")?);
    let format = (encoding.as_deref().unwrap_or(""), compression.as_deref().unwrap_or(""));
    let (mut patches, mut area, mut text, mut listed) =
        (Vec::new(), size.map(Size::rect), String::new(), Vec::new());
    loop {
        match xml.read_event().map_err(|cause| cause.to_string())? {
            Event::Start(tag) if tag.name().0 == "tile" => listed.push(number(&tag, "gid")?.unwrap_or(0)),
            Event::Start(tag) if tag.name().0 == "chunk" && area.is_none() => {
                let (x, y) = (number(&tag, "x")?.unwrap_or(0), number(&tag, "y")?.unwrap_or(0));
                area = Some(Rect::new(
                    x,
                    y,
                    number(&tag, "width")?.unwrap_or(0),
                    number(&tag, "height")?.unwrap_or(0),
                ));
            }
            Event::Start(_) => {
                return Err("a layer's data holds an element that does not belong there".to_owned());
            }
            Event::Text(part) => text.push_str(&part),
            Event::CData(part) => text.push_str(&part),
            Event::End(tag) if tag.name().0 != "tile" => {
                if let Some(area) = area.take() {
                    limits::check_map(area.size(), 1)?;
                    spend(area.size().area() * size_of::<Cell>() as u64)?;
                    let count = area.size().area() as usize;
                    let gids =
                        decode(format, &std::mem::take(&mut text), std::mem::take(&mut listed), count)?;
                    if gids.len() != count {
                        let found =
                            if gids.len() > count { "more".to_owned() } else { gids.len().to_string() };
                        return Err(format!(
                            "a layer of {} needs {count} cells, but its data has {found}",
                            area.size()
                        ));
                    }
                    patches.push(Patch { area, gids });
                } else if !text.trim().is_empty() || !listed.is_empty() {
                    return Err("an infinite map has cells outside any chunk".to_owned());
                }
                if tag.name().0 != "chunk" {
                    return Ok(patches);
                }
            }
            Event::Eof => return Err("the file ends inside a layer".to_owned()),
            _ => {}
        }
    }
}

/// At most one cell more than `count`.
fn decode(format: (&str, &str), text: &str, listed: Vec<u32>, count: usize) -> Result<Vec<u32>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("a layer's data is damaged: {cause}");
    let compression = match format {
        ("", _) => return Ok(listed),
        ("csv", _) => {
            let cells = text.trim().trim_end_matches(',').split(',').take(count + 1);
            return cells.map(|cell| cell.trim().parse().map_err(|cause| damaged(&cause))).collect();
        }
        ("base64", compression) => compression,
        (other, _) => return Err(format!("the layer encoding “{other}” is unknown")),
    };
    let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = base64::prelude::BASE64_STANDARD.decode(digits).map_err(|cause| damaged(&cause))?;
    let packed = packed.as_slice();
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| damaged(&cause))?),
        other => return Err(format!("the layer compression “{other}” is unknown")),
    };
    let mut bytes = Vec::new();
    unpacker.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes.as_chunks().0.iter().map(|gid| u32::from_le_bytes(*gid)).collect())
}
