//! A layer's `<data>` in each of Tiled's encodings. No more is unpacked than the layer has cells.

use crate::reading::{Spend, grid_bytes};
use crate::tiled::element::Element;
use crate::tiled::error::{Fault, Read};
use crate::tiled::words::GID;
use base64::Engine;
use retile_model::{Cell, Point, Rect, Size, limits};
use std::io::Read as _;

/// A finite layer's cells, or one chunk of an infinite layer's.
pub(super) struct Patch {
    area: Rect,
    gids: Vec<u32>,
}

impl Patch {
    pub fn filled(&self) -> impl Iterator<Item = (Point, u32)> {
        self.area.points().zip(self.gids.iter().copied()).filter(|(_, gid)| gid & GID != 0)
    }
}

/// Takes the cells and the size out of a layer.
pub(super) fn take(layer: &mut Element, is_infinite: bool, spend: Spend) -> Read<Vec<Patch>> {
    let size = layer.take_size(["width", "height"])?;
    let Some(mut data) = layer.take_child("data") else { return Ok(Vec::new()) };
    let packing = [data.take_text("encoding"), data.take_text("compression")];
    let mut parts = Vec::new();
    for mut chunk in data.take_children(&["chunk"]) {
        let corner = Point::new(chunk.take_number("x")?.unwrap_or(0), chunk.take_number("y")?.unwrap_or(0));
        limits::verify_place(corner)?;
        parts.push((Rect::at(corner, chunk.take_size(["width", "height"])?), chunk));
    }
    if parts.is_empty() && !(is_infinite && data.is_empty()) {
        parts.push((size.rect(), data));
    }
    let patch = |(area, part): (Rect, Element)| {
        let line = part.line;
        read(area.size(), &packing, part, spend)
            .map(|gids| Patch { area, gids })
            .map_err(|fault| fault.on(line))
    };
    parts.into_iter().map(patch).collect()
}

fn read(size: Size, packing: &[String; 2], part: Element, spend: Spend) -> Read<Vec<u32>> {
    limits::verify_map(size, 1)?;
    spend(grid_bytes::<Cell>(size))?;
    let count = size.area() as usize;
    let gids = decode(packing, part, count)?;
    if gids.len() != count {
        let found = if gids.len() > count { "more".to_owned() } else { gids.len().to_string() };
        return Err(Fault::CellCount { size, found });
    }
    Ok(gids)
}

fn damaged(cause: impl ToString) -> Fault {
    Fault::Damaged(cause.to_string())
}

pub(super) fn from_base64(text: &str) -> Result<Vec<u8>, base64::DecodeError> {
    let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    base64::prelude::BASE64_STANDARD.decode(digits)
}

/// Packed data gives at most one cell more than `count`.
fn decode([encoding, compression]: &[String; 2], part: Element, count: usize) -> Read<Vec<u32>> {
    match encoding.as_str() {
        "" => {
            return part
                .children
                .into_iter()
                .map(|mut tile| Ok(tile.take_number("gid")?.unwrap_or(0)))
                .collect();
        }
        "csv" => {
            let cells = part.text.trim().trim_end_matches(',').split(',').take(count + 1);
            return cells.map(|cell| cell.trim().parse().map_err(damaged)).collect();
        }
        "base64" => {}
        other => return Err(Fault::UnknownPacking("encoding", other.to_owned())),
    }
    let packed = from_base64(&part.text).map_err(damaged)?;
    let packed = packed.as_slice();
    let unpacker: Box<dyn std::io::Read> = match compression.as_str() {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?),
        other => return Err(Fault::UnknownPacking("compression", other.to_owned())),
    };
    let mut bytes = Vec::new();
    unpacker.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes.as_chunks().0.iter().map(|gid| u32::from_le_bytes(*gid)).collect())
}
