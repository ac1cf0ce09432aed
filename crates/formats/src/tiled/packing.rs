//! How a layer's cells are spelled in its file, so that they are written back in the same way.

use super::error::{Fault, Read};
use super::words::number;
use crate::number_list::plain_numbers;
use crate::xml::{Element, word};
use base64::Engine;
use flate2::read::{GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::fmt::Write;
use std::io::Read as _;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    /// Each cell is a `<tile>`.
    Elements,
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

pub(super) fn from_base64(text: &str) -> Result<Vec<u8>, base64::DecodeError> {
    let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    base64::prelude::BASE64_STANDARD.decode(digits)
}

fn damaged(cause: impl ToString) -> Fault {
    Fault::Damaged(cause.to_string())
}

const COMPRESSIONS: [(Packing, &str); 4] =
    [(Packing::Base64, ""), (Packing::Zlib, "zlib"), (Packing::Gzip, "gzip"), (Packing::Zstd, "zstd")];

fn read_all(mut encoder: impl std::io::Read) -> Vec<u8> {
    let mut packed = Vec::new();
    encoder.read_to_end(&mut packed).expect("compressing in memory does not fail");
    packed
}

impl Packing {
    /// Takes the attributes that name the packing out of a `<data>`.
    pub fn take(data: &mut Element) -> Read<Self> {
        let (encoding, compression) = (data.take_text("encoding"), data.take_text("compression"));
        let compressed = COMPRESSIONS.iter().find(|known| known.1 == compression).map(|known| known.0);
        match encoding.as_str() {
            "" => Ok(Self::Elements),
            "csv" => Ok(Self::Csv),
            "base64" => compressed.ok_or(Fault::UnknownPacking("compression", compression)),
            _ => Err(Fault::UnknownPacking("encoding", encoding)),
        }
    }

    pub fn noted(mut notes: Element) -> Option<Self> {
        Self::take(&mut notes.take_child("data")?).ok()
    }

    /// An empty `<data>` that names this packing.
    pub fn data(self) -> Element {
        let encoding = match self {
            Self::Elements => "",
            Self::Csv => "csv",
            _ => "base64",
        };
        Element::new("data").unless("encoding", encoding, "").unless(
            "compression",
            word(&COMPRESSIONS, self),
            "",
        )
    }

    /// The global ids in a `<data>` or a `<chunk>`. Not many more than `count` are unpacked.
    pub fn unpack(self, element: Element, count: usize) -> Read<Vec<u32>> {
        let packed = || from_base64(&element.text).map(std::io::Cursor::new).map_err(damaged);
        let unpacker: Box<dyn std::io::Read> = match self {
            Self::Elements => {
                let gid = |mut tile: Element| Ok(tile.take_number("gid")?.unwrap_or(0));
                return element.children.into_iter().map(gid).collect();
            }
            Self::Csv => {
                let text = element.text.trim().trim_end_matches(',');
                // A cell takes ten digits at most, and a comma and a line end.
                if let Some(gids) =
                    (text.len() / 13 <= count).then(|| plain_numbers(text.as_bytes(), Some)).flatten()
                {
                    return Ok(gids);
                }
                let cells = text.split(',').take(count + 1);
                let gid =
                    |cell: &str| cell.parse().or_else(|cause| number(cell).ok_or_else(|| damaged(cause)));
                return cells.map(|cell| gid(cell.trim())).collect();
            }
            Self::Base64 => Box::new(packed()?),
            Self::Zlib => Box::new(ZlibDecoder::new(packed()?)),
            Self::Gzip => Box::new(GzDecoder::new(packed()?)),
            Self::Zstd => Box::new(ruzstd::decoding::StreamingDecoder::new(packed()?).map_err(damaged)?),
        };
        let mut bytes = Vec::new();
        unpacker.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
        Ok(bytes.as_chunks().0.iter().map(|gid| u32::from_le_bytes(*gid)).collect())
    }

    /// Puts rows of `width` global ids into a `<data>` or a `<chunk>`.
    pub fn fill(self, element: Element, width: u32, gids: impl Iterator<Item = u32>) -> Element {
        let compress: fn(&[u8]) -> Vec<u8> = match self {
            Self::Elements => {
                return element.holding(gids.map(|gid| Element::new("tile").unless("gid", gid, 0)));
            }
            Self::Csv => return Element { text: csv(width, gids), ..element },
            Self::Base64 => <[u8]>::to_vec,
            Self::Zlib => |bytes| read_all(ZlibEncoder::new(bytes, Default::default())),
            Self::Gzip => |bytes| read_all(GzEncoder::new(bytes, Default::default())),
            Self::Zstd => |bytes| compress_to_vec(bytes, CompressionLevel::Fastest),
        };
        let packed = compress(&Vec::from_iter(gids.flat_map(u32::to_le_bytes)));
        Element { text: format!("\n{}\n", base64::prelude::BASE64_STANDARD.encode(packed)), ..element }
    }
}

fn csv(width: u32, gids: impl Iterator<Item = u32>) -> String {
    let mut lines = String::new();
    for (gid, position) in gids.zip(0u32..) {
        let separator = match position {
            0 => "\n",
            _ if position.is_multiple_of(width) => ",\n",
            _ => ",",
        };
        let _ = write!(lines, "{separator}{gid}");
    }
    lines + "\n"
}
