//! Animated tiles and characters as APNG, as GIF, or as strips with a JSON atlas. Random waits become their mean.

mod clip;

use crate::descriptor::{Format, Purpose, Writer};
use crate::losses::Holds;
use crate::saving::settings::SCALE;
use crate::saving::{Writing, report_missing};
use crate::{Diagnostic, Output, characters, paths};
use clip::Clip;
use retile_model::{Pose, Size, TRANSPARENT, Tile, Tileset, limits};
use retile_render::png_bytes;
use serde_json::json;
use std::collections::BTreeSet;

/// Browsers show a GIF frame of less than two hundredths of a second for a tenth.
const SHORTEST_GIF_DELAY: u32 = 2;

type Written = Result<(), Box<dyn std::error::Error>>;

const fn format(
    id: &'static str,
    name: &'static str,
    about: &'static str,
    write: fn(Writing) -> Result<(), Diagnostic>,
) -> Format {
    let writer = Writer {
        name,
        about,
        purpose: Purpose::Animations,
        settings: &[&SCALE],
        one_file: None,
        holds: Holds::Pictures,
        write,
    };
    Format { id, reader: None, writer: Some(writer) }
}

pub(crate) const APNG: Format = format(
    "apng",
    "Animated PNG",
    "A file for each animated tile, and each animation of a character.",
    |it| write(it, apng),
);
pub(crate) const GIF: Format = format(
    "gif",
    "Animated GIF",
    "A file for each animated tile, and each animation of a character.",
    |it| write(it, gif),
);
pub(crate) const STRIP: Format = format(
    "strip",
    "Animation strips and atlas",
    "The frames of each animated tile or character side by side, with their durations in JSON.",
    |it| write(it, strip),
);

fn write(writing: Writing, format: fn(&Clip, &mut Output) -> Written) -> Result<(), Diagnostic> {
    let characters = characters::chosen(&writing);
    let Writing { document, scope, settings, output, progress, .. } = writing;
    let tiles: Vec<&Tile> = match writing.tiles {
        Some(ids) => ids.iter().filter_map(|&id| document.tilesets.tile(id?)).collect(),
        None if writing.characters.is_some() => Vec::new(),
        None => {
            let used = scope.used_tiles(document);
            let is_wanted =
                |set: &Tileset, tile: &Tile| scope.tilesets.contains(&set.id) || used.contains(&tile.id);
            document
                .tilesets
                .iter()
                .flat_map(|set| set.tiles.iter().filter(|tile| is_wanted(set, tile)))
                .collect()
        }
    };
    let has_art =
        |tile: &Tile| tile.pictures().any(|p| document.read(p).is_none_or(|pixels| !pixels.is_blank()));
    let tiles: Vec<&Tile> =
        tiles.into_iter().filter(|tile| tile.frames().len() > 1 && has_art(tile)).collect();
    let (scale, all) = ((settings.factor(&SCALE) as u32).max(1), (tiles.len() + characters.len()) as f32);
    let add = |clip: &Clip, output: &mut Output| {
        let written =
            limits::check_image(clip.size()).map_err(Into::into).and_then(|()| format(clip, output));
        written
            .map_err(|cause| output.losses.push(Diagnostic::error(&clip.name, format!("{cause}."))))
            .is_ok()
    };
    for (done, tile) in tiles.iter().enumerate() {
        let clip = Clip::of_tile(document, tile, scale);
        if add(&clip, output) {
            report_missing(document, &clip.name, [tile.id].into_iter(), output);
            if tile.has_random_waits() {
                output.lose(&clip.name, "its random waits became their mean.");
            }
        }
        progress((done + 1) as f32 / all);
    }
    for (done, character) in (tiles.len()..).zip(characters) {
        if characters::has_art(document, character, output) {
            let motions = character.motions().into_iter();
            for motion in motions.filter(|it| it.frames.len() > 1 || !matches!(it.pose, Pose::Stand(_))) {
                add(&Clip::of_motion(document, character, motion, scale), output);
            }
        }
        progress((done + 1) as f32 / all);
    }
    if output.count() == 0 {
        let nothing =
            || Diagnostic::error(&document.name, "there is no animated tile or character to export.");
        return Err(output.losses.pop().unwrap_or_else(nothing));
    }
    Ok(())
}

fn apng(animation: &Clip, output: &mut Output) -> Written {
    let (size, frames, mut bytes) = (animation.size(), animation.shown(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, size.width, size.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(frames.len() as u32, 0)?;
    let mut writer = encoder.write_header()?;
    for &frame in &frames {
        // A delay is a fraction of two 16-bit numbers.
        match u16::try_from(frame.1) {
            Ok(milliseconds) => writer.set_frame_delay(milliseconds, 1000)?,
            Err(_) => writer.set_frame_delay(u16::try_from(frame.1 / 1000).unwrap_or(u16::MAX), 1)?,
        }
        writer.write_image_data(animation.draw(frame.0).bytes())?;
    }
    writer.finish()?;
    if frames.iter().any(|frame| frame.1 > u16::MAX.into() && frame.1 % 1000 != 0) {
        output.lose(&animation.name, "waits of over 65 seconds became whole seconds.");
    }
    output.add_named("", &animation.name, "png", bytes);
    Ok(())
}

fn gif(animation: &Clip, output: &mut Output) -> Written {
    let side = |side: u32| {
        u16::try_from(side).map_err(|_| "a GIF is at most 65,535 px a side; choose a smaller scale")
    };
    let (width, height) = (side(animation.size().width)?, side(animation.size().height)?);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut losses = BTreeSet::new();
    for frame in animation.shown() {
        let mut bitmap = animation.draw(frame.0);
        for pixel in bitmap.pixels_mut().iter_mut().filter(|pixel| pixel[3] != 0 && pixel[3] != 255) {
            *pixel = if pixel[3] < 128 { TRANSPARENT } else { [pixel[0], pixel[1], pixel[2], 255] };
            losses.insert("GIF has no partial transparency, so such pixels became opaque or clear.");
        }
        if bitmap.pixels().iter().copied().collect::<BTreeSet<_>>().len() > 256 {
            losses.insert("GIF has 256 colours a frame, so some were changed.");
        }
        let delay = (frame.1.saturating_add(5) / 10).clamp(SHORTEST_GIF_DELAY, u16::MAX.into());
        if delay * 10 != frame.1 && frame.1 > 0 {
            losses.insert("GIF counts hundredths of a second, from 2 up, so waits were rounded.");
        }
        let image = gif::Frame::from_rgba_speed(width, height, bitmap.pixels_mut().as_flattened_mut(), 10);
        encoder.write_frame(&gif::Frame {
            delay: delay as u16,
            dispose: gif::DisposalMethod::Background,
            ..image
        })?;
    }
    losses.into_iter().for_each(|loss| output.lose(&animation.name, loss));
    output.add_named("", &animation.name, "gif", encoder.into_inner()?);
    Ok(())
}

/// The atlas is in Aseprite's array form, which Phaser and most engines read.
fn strip(animation: &Clip, output: &mut Output) -> Written {
    let sheet = animation.strip()?;
    let bytes = png_bytes(&*sheet, &mut |_| {})?;
    let image = output.path("", &animation.name, "png");
    let Size { width, height } = animation.size();
    let area = |x: u32| json!({"x": x, "y": 0, "w": width, "h": height});
    let frame = |(&duration, index): (&u32, u32)| {
        json!({
            "filename": index.to_string(),
            "frame": area(index * width),
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": area(0),
            "sourceSize": {"w": width, "h": height},
            "duration": duration,
        })
    };
    let meta = json!({
        "app": "Retile",
        "image": image,
        "format": "RGBA8888",
        "size": {"w": sheet.size().width, "h": height},
        "scale": "1",
        "frameTags": [{"name": animation.name, "from": 0, "to": animation.durations.len() - 1, "direction": "forward"}],
    });
    let frames: Vec<_> = animation.durations.iter().zip(0..).map(frame).collect();
    let atlas = format!("{:#}\n", json!({"frames": frames, "meta": meta}));
    let path = output.path("", paths::stem(&image), "json");
    output.add(image, bytes);
    output.add(path, atlas.into_bytes());
    Ok(())
}
