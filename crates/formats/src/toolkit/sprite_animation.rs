//! `.anm`: the frames of a character or an effect. Each file becomes a tileset of one animated tile.

use super::error::ReadError;
use super::names::Names;
use crate::binary::Fields;
use crate::paths;
use crate::reading::{InputFile, Reading};
use crate::references::Unresolved;
use retile_model::{Frame, Image, Picture, Rgb, Size, Wait, limits};
use std::collections::BTreeSet;

const SIGNATURE: &[u8] = b"RPGTLKIT ANIM\0";

pub(super) fn recognise(file: &InputFile) -> bool {
    file.bytes.starts_with(SIGNATURE)
}

pub(super) fn read(reading: &mut Reading, file: &InputFile, names: &mut Names) -> Result<(), ReadError> {
    let mut fields = Fields::new(&file.bytes);
    fields.take(SIGNATURE.len())?;
    let (major, minor) = (fields.short()?, fields.short()?);
    if (major, minor) != (2, 3) {
        return Err(ReadError::AnimationVersion { major, minor });
    }
    let (size, last) = (Size::new(fields.long()? as u32, fields.long()? as u32), fields.long()?);
    limits::check_tile(size)?;
    fields.part = "its frames";
    let mut slots = Vec::new();
    for _ in 0..=last {
        let (name, [red, green, blue, _], sound) =
            (fields.string()?, fields.long()?.to_le_bytes(), fields.string()?);
        slots.extend((!name.trim().is_empty()).then_some((name, Rgb([red, green, blue]), sound)));
    }
    let seconds = f64::from_le_bytes(fields.take(8)?.try_into().unwrap_or_default());
    let wait = Wait::fixed((seconds * 1000.0).round().clamp(0.0, 3_600_000.0) as i32);
    reading.spend(slots.len() as u64 * size.area() * 4)?;
    let (mut unresolved, mut images, mut frames) = (Unresolved::default(), BTreeSet::new(), Vec::new());
    for (name, key, _) in &slots {
        let extension = &*paths::extension(name);
        let source = if extension == "tbm" || crate::reading::IMAGE_EXTENSIONS.contains(&extension) {
            let image = super::tile_bitmap::image(reading, names, name, &file.path);
            images.insert(image);
            let whole = reading.document.image(image).and_then(Image::size).unwrap_or(size);
            Some(Picture { image, rect: whole.rect() })
        } else {
            let tile = names.tile(&mut reading.document, name, &file.path, &mut unresolved);
            tile.and_then(|(_, tile)| tile.picture(0))
        };
        let Some(source) = source else { continue };
        // A frame whose image is missing keeps referring to it, so that it can be filled in later.
        let picture = reading.document.read(source).map_or(source, |mut pixels| {
            pixels.apply_key(*key);
            reading.document.add_picture(Image::new(pixels.resized(size)))
        });
        frames.push(Frame { picture, wait });
    }
    super::animation::add_tileset(&mut reading.document, &file.path, size, frames, Vec::new());
    unresolved.report(reading, &file.path);
    reading.report_missing(&file.path, &images);
    if slots.iter().any(|(.., sound)| !sound.is_empty()) {
        reading.lose(&file.path, "the sounds of its frames are not kept.");
    }
    Ok(())
}
