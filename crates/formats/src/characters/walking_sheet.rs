//! A character as a sheet of MV and MZ: three frames across, and rows that face down, left, right and up.

use super::guess::{guess_layout, signs};
use super::{chosen, has_art, list_picture, picture_of};
use crate::maker::{SCALING, TILE_SIDE, smoothed};
use crate::saving::settings::SCALE;
use crate::saving::{Settings, Writing};
use crate::{Diagnostic, counted, sheets};
use retile_model::script::Facing;
use retile_model::{Bitmap, Character, Document, Point, Pose, SheetLayout, Size, SourceFormat, limits};

const FRAMES: Size = Size::new(3, 4);

pub(super) fn write(mut writing: Writing) -> Result<(), Diagnostic> {
    let mut document = writing.document.clone();
    let mut characters = Vec::from_iter(chosen(&writing).into_iter().cloned());
    if characters.is_empty() && writing.characters.is_none() && writing.scope.maps.is_empty() {
        characters = of_pictures(&mut document, &writing);
    }
    if characters.is_empty() {
        return Err(Diagnostic::error(&document.name, "there is no character to export."));
    }
    let share = 1.0 / characters.len() as f32;
    for (done, character) in characters.iter().enumerate() {
        if !has_art(&document, character, writing.output) {
            continue;
        }
        let sheet = match draw(&document, character, writing.settings) {
            Ok(sheet) => sheet,
            Err(cause) => {
                writing.output.losses.push(Diagnostic::error(&character.name, format!("{cause}.")));
                continue;
            }
        };
        // Without the `$`, the game would look for eight characters on the sheet.
        let mark = if signs(&character.path).contains('!') { "!$" } else { "$" };
        let path = writing.output.path("", &format!("{mark}{}", character.name), "png");
        writing.add_picture(&path, &sheet, (done as f32 * share, (done + 1) as f32 * share))?;
        losses(&document, character).into_iter().for_each(|loss| writing.output.lose(&character.name, loss));
    }
    Ok(())
}

/// Someone who asks for the characters of plain pictures means those as character sheets.
fn of_pictures(document: &mut Document, writing: &Writing) -> Vec<Character> {
    let mut ids = Vec::new();
    for set in writing.scope.needed_sets(writing.document).into_iter().filter(|set| sheets::is_loose(set)) {
        if let Some((_, sheet)) = picture_of(writing.document, set) {
            ids.extend(list_picture(document, set, &guess_layout(&set.path, sheet)));
        }
    }
    ids.iter().filter_map(|id| document.characters.get(id).cloned()).collect()
}

/// The frames of one row: a step, standing, and the other step.
fn row(character: &Character, facing: Facing) -> Option<[Point; 3]> {
    let walk = character.motion(&Pose::Walk(facing))?.frames;
    let standing = *character.motion(&Pose::Stand(facing))?.frames.first()?;
    let is_listed = matches!(character.layout, SheetLayout::Listed { .. });
    Some(match walk[..] {
        [] => [standing; 3],
        [_, last, _, first] if !is_listed && character.layout != SheetLayout::Xp => [first, standing, last],
        [first, middle, last] if first == standing => [first, middle, last],
        _ if walk.len() < 4 => [walk[0], standing, walk[walk.len() - 1]],
        // A longer walk has its widest steps a quarter and three quarters of the way through.
        _ => [walk[walk.len() / 4], standing, walk[walk.len() * 3 / 4]],
    })
}

/// The side of the tiles that a character was drawn for.
fn tile_side(character: &Character, frame: Size) -> u32 {
    match (character.format, &character.layout) {
        (_, SheetLayout::Maker2000) => 16,
        (SourceFormat::MakerMv, _) => 48,
        (SourceFormat::MakerSheet, SheetLayout::Eight | SheetLayout::Single)
            if frame.width.is_multiple_of(48) =>
        {
            48
        }
        _ => 32,
    }
}

fn draw(document: &Document, character: &Character, settings: &Settings) -> Result<Bitmap, limits::Exceeded> {
    let own = document.frame_size(character).unwrap_or_default();
    let from = tile_side(character, own);
    let factor =
        settings.factor(&SCALE) * f64::from(settings.number(&TILE_SIDE).unwrap_or(from)) / f64::from(from);
    let side = |own: u32| (f64::from(own) * factor).round().max(1.0) as u32;
    let frame = Size::new(side(own.width), side(own.height));
    let size =
        Size::new(frame.width.saturating_mul(FRAMES.width), frame.height.saturating_mul(FRAMES.height));
    limits::check_image(size)?;
    let mut sheet = Bitmap::new(size);
    for (facing, y) in Facing::ALL.into_iter().zip(0..) {
        for (source, x) in row(character, facing).into_iter().flatten().zip(0..) {
            // Each frame is scaled by itself, so that none takes colour from its neighbour.
            let pixels = document.draw_frame(character, source);
            let is_smooth = settings.text(&SCALING) == "smooth" && own != frame && own.area() > 0;
            let scaled = if is_smooth { smoothed(&pixels, frame) } else { pixels.resized(frame) };
            sheet.paste(&scaled, frame.cell(Point::new(x, y)).origin());
        }
    }
    Ok(sheet)
}

fn losses(document: &Document, character: &Character) -> Vec<String> {
    let (mut named, mut frames) = (Vec::new(), 0);
    for motion in character.motions() {
        let facing = match motion.pose {
            Pose::Stand(facing) | Pose::Walk(facing) => facing,
            Pose::Named(name) => {
                named.push(name);
                continue;
            }
        };
        let kept = row(character, facing).unwrap_or_default();
        let draw = |frame: Point| document.draw_frame(character, frame);
        let is_lost = |frame: &&Point| !kept.contains(frame) && !kept.map(draw).contains(&draw(**frame));
        frames += motion.frames.iter().filter(is_lost).count();
    }
    let frames = (frames > 0)
        .then(|| format!("a walk has three frames here, which leaves out {}.", counted(frames, "frame")));
    let named =
        (!named.is_empty()).then(|| format!("a walking sheet has no place for: {}.", named.join(", ")));
    frames.into_iter().chain(named).collect()
}
