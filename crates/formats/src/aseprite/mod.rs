//! Aseprite's files. One with tilesets, tags or several frames opens here; any other is only a picture.

mod blend;
mod decoder;
mod drawing;
mod error;
mod file;
mod map;
mod tilesets;

pub(crate) use decoder::Decoder;
pub(crate) use file::is_aseprite;

use crate::counted;
use crate::descriptor::{Format, Reader, WelcomeLine};
use crate::reading::Reading;
use drawing::Drawing;
use error::Read;
use file::File;

pub(crate) const DESCRIPTOR: Format = Format {
    id: "aseprite",
    reader: Some(Reader {
        extensions: &["aseprite", "ase"],
        // Adobe's swatches are called `.ase` too.
        promises: &[(&["aseprite"], "an Aseprite file")],
        folder: None,
        welcome: Some(WelcomeLine { order: 6, name: "Aseprite", files: ".aseprite .ase" }),
        read,
    }),
    writer: None,
};

/// Whether a file has frames that its use as a picture leaves out.
pub(crate) fn is_animated(bytes: &[u8]) -> bool {
    is_aseprite(bytes) && !matches!(bytes[6..8], [0 | 1, 0])
}

fn read(reading: &mut Reading) {
    // A damaged file is claimed too, so that its fault is told in Aseprite's terms.
    let is_plain = |file: File| file.frames.len() == 1 && file.tilesets.is_empty();
    let claimed =
        reading.claim(|file| is_aseprite(&file.bytes) && !File::parse(&file.bytes).is_ok_and(is_plain));
    for (_, file) in claimed {
        reading.attempt(&file.path, |reading| open(reading, &file.path, &File::parse(&file.bytes)?));
    }
}

fn open(reading: &mut Reading, path: &str, file: &File) -> Read<()> {
    let mut drawing = Drawing::new(file)?;
    let frames =
        (file.frames.len() > 1).then(|| tilesets::of_frames(reading, path, &mut drawing)).transpose()?;
    let sets = tilesets::of_tiles(reading, path, &drawing)?;
    let map = map::read(reading, path, &mut drawing, &sets)?;
    if map.is_some() && frames.is_some() {
        reading.lose(
            path,
            "the map shows its first frame. The others are only pictures, in a tileset of frames.",
        );
    }
    // Without a map or frames, nothing else would show what is painted on the canvas.
    let frames = match (&map, frames) {
        (None, None) => Some(tilesets::of_frames(reading, path, &mut drawing)?),
        (_, frames) => frames,
    };
    sets.into_iter().chain(frames).for_each(|set| reading.document.tilesets.add(set));
    map.into_iter().for_each(|map| reading.document.add_map(map));
    let repeats = file.tags.iter().filter(|tag| tag.animation_repeat > 0).count();
    let counts = [(file.slices, "slice"), (file.annotations, "user data note"), (repeats, "repeat count")];
    let lost = counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
    let lost = crate::diagnostic::name_list(lost);
    if !lost.is_empty() {
        reading.lose(path, format!("left out {lost}."));
    }
    Ok(())
}
