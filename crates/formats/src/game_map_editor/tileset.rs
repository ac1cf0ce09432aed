//! A `.tls` file as it is stored.

use super::error::ReadError;
use super::error::TooLarge;
use super::input::{Input, write_numbers, write_string};
use retile_model::{Bitmap, Rgba, Size, TRANSPARENT, limits};

const CLEAR: i32 = -1;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Entry {
    pub key: String,
    pub behaviour: String,
    pub bitmap: Bitmap,
}

#[derive(Default)]
pub(super) struct TilesetFile {
    /// Whether a tile's size comes before its key, as in the manual. The author's loader has the key first.
    pub size_first: bool,
    pub entries: Vec<Entry>,
}

/// One way of reading a file, as far as it got.
pub(super) struct Parsed {
    pub file: TilesetFile,
    /// Why the tiles did not end exactly where the file does.
    pub damage: Option<ReadError>,
    /// Whether every tile that the header counts was read.
    pub complete: bool,
    /// How many values were read, to tell the nearest of readings that all fail.
    progress: usize,
}

impl TilesetFile {
    /// Takes the field order that consumes the file, else the one that gets furthest.
    pub fn parse(text: &str) -> Parsed {
        let mut best: Option<Parsed> = None;
        for (input, size_first) in
            Input::readings(text).iter().flat_map(|input| [(input, false), (input, true)])
        {
            let parsed = Self::parse_as(input.clone(), size_first);
            let rank = |parsed: &Parsed| (parsed.file.entries.len(), parsed.progress);
            if parsed.damage.is_none() {
                return parsed;
            } else if best.as_ref().is_none_or(|best| rank(&parsed) > rank(best)) {
                best = Some(parsed);
            }
        }
        best.expect("there is a reading")
    }

    fn parse_as(mut input: Input, size_first: bool) -> Parsed {
        let file = Self { size_first, entries: Vec::new() };
        let mut parsed = Parsed { file, damage: None, complete: false, progress: 0 };
        let mut count = 0;
        let mut read = || {
            count = input.number("the number of tiles", |count| usize::try_from(count).ok())?;
            limits::check_tileset(count as u64)?;
            for _ in 0..count {
                parsed.file.entries.push(entry(&mut input, size_first, &mut parsed.progress)?);
            }
            Ok(())
        };
        let outcome = read();
        let tile = parsed.file.entries.len() + 1;
        parsed.complete = outcome.is_ok();
        parsed.damage = match outcome {
            Ok(()) if input.is_finished() => None,
            Ok(()) => Some(ReadError::TooLong { count, noun: "tile", line: input.line() }),
            Err(ReadError::Ended) => Some(ReadError::TooFewTiles { claimed: count, tile }),
            Err(cause) => Some(cause),
        };
        parsed
    }
}

impl Entry {
    /// The caller has passed the key and the behaviour through `storable`. Alpha under half becomes transparent.
    pub fn write(&self, file: &mut Vec<u8>, size_first: bool) {
        let Self { key, behaviour, bitmap } = self;
        let size = [bitmap.size().width as i32, bitmap.size().height as i32];
        if size_first {
            write_numbers(file, size);
        }
        write_string(file, key, if size_first { "\r\n" } else { "," });
        write_string(file, behaviour, "\r\n");
        if !size_first {
            write_numbers(file, size);
        }
        let number = |&[red, green, blue, alpha]: &Rgba| {
            if alpha < 128 { CLEAR } else { i32::from_le_bytes([red, green, blue, 0]) }
        };
        (0..bitmap.size().height).for_each(|y| write_numbers(file, bitmap.row(y).iter().map(number)));
    }
}

fn entry(input: &mut Input, size_first: bool, progress: &mut usize) -> Result<Entry, ReadError> {
    let mut size = |input: &mut Input| {
        let mut side =
            || input.number("a tile's size", |side| u32::try_from(side).ok()).inspect(|_| *progress += 1);
        Ok::<_, ReadError>(Size::new(side()?, side()?))
    };
    let early = size_first.then(|| size(input)).transpose()?;
    let (key, behaviour) = (input.string()?, input.string()?);
    let size = early.map_or_else(|| size(input), Ok)?;
    limits::check_tile(size)?;
    // The list grows as pixels come, since the size is only a claim.
    let mut pixels = Vec::new();
    for _ in 0..size.area() {
        pixels.push(input.number("a colour", |number| match number.to_le_bytes() {
            [red, green, blue, 0] => Some([red, green, blue, 255]),
            _ => (number == CLEAR).then_some(TRANSPARENT),
        })?);
        *progress += 1;
    }
    let bitmap = Bitmap::from_pixels(size, pixels).ok_or(ReadError::Ended)?;
    Ok(Entry { key: key.to_owned(), behaviour: behaviour.to_owned(), bitmap })
}

/// A pixel takes up to eight digits and a comma.
const PIXEL_BYTES: u64 = 9;

/// Fails where a set of this many pixels could not be opened again.
pub(super) fn check_size(pixels: u64) -> Result<(), TooLarge> {
    if pixels * PIXEL_BYTES > limits::DROP_BYTES {
        return Err(TooLarge);
    }
    Ok(())
}
