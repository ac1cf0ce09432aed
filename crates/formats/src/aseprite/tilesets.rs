//! An Aseprite file's tilesets, and its frames and tags as one more.

use super::drawing::{Drawing, tile_size};
use super::error::Read;
use crate::reading::{Reading, new_tileset};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use retile_model::{
    Animation, Art, Frame, Image, Picture, Point, Size, SourceFormat, Tile, Tileset, Wait, limits,
};
use std::sync::Arc;

const MOST_COLUMNS: u32 = 16;

/// Each tileset has its tiles in Aseprite's order, the empty one included, so that they keep their numbers.
pub(super) fn of_tiles(reading: &mut Reading, path: &str, drawing: &Drawing) -> Read<Vec<Tileset>> {
    let mut sets = Vec::new();
    for (chunk, strip) in drawing.file.tilesets.iter().zip(&drawing.strips) {
        let (tile, count) = (tile_size(chunk), chunk.number_of_tiles);
        reading.spend(u64::from(count) * (4 * tile.area() + size_of::<Tile>() as u64))?;
        let document = &mut reading.document;
        let mut set = new_tileset(document, path, SourceFormat::Aseprite, tile);
        if drawing.file.tilesets.len() > 1 || drawing.file.frames.len() > 1 {
            let own = if chunk.name.is_empty() {
                format!("tileset {}", sets.len() + 1)
            } else {
                chunk.name.to_owned()
            };
            set.name = format!("{} {own}", set.name);
        }
        let image = document.add_image(Image::new(strip.clone().unwrap_or_default()));
        let art = |index: u32| Art::Still(Picture { image, rect: tile.cell(Point::new(0, index as i32)) });
        set.tiles = (0..count).map(|index| Tile::new(document.new_id(), art(index))).collect();
        set.columns = Some(count.clamp(1, MOST_COLUMNS));
        if strip.is_none() {
            reading
                .lose(path, format!("the tiles of “{}” are in another file, so they are blank.", set.name));
        }
        sets.push(set);
    }
    Ok(sets)
}

/// The frames that one loop of a tag shows.
fn order(tag: &Tag, frames: usize) -> Vec<usize> {
    let mut order =
        Vec::from_iter(usize::from(*tag.frames.start())..=usize::from(*tag.frames.end()).min(frames - 1));
    if matches!(tag.animation_direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
        order.reverse();
    }
    if matches!(tag.animation_direction, AnimationDirection::PingPong | AnimationDirection::PingPongReverse) {
        // The two ends are not shown twice.
        let back = Vec::from_iter(order.iter().skip(1).rev().skip(1).copied());
        order.extend(back);
    }
    order
}

/// A still tile for each frame, then an animated one for each tag or, without tags, for all frames.
pub(super) fn of_frames(reading: &mut Reading, path: &str, drawing: &mut Drawing) -> Read<Tileset> {
    let (file, size, count) = (drawing.file, drawing.file.size(), drawing.file.frames.len());
    limits::check_picture(size)?;
    reading.spend(count as u64 * (4 * size.area() + 4 * size_of::<Tile>() as u64))?;
    let tile = Size::new(size.width.min(limits::TILE_SIDE), size.height.min(limits::TILE_SIDE));
    let mut set = new_tileset(&mut reading.document, path, SourceFormat::Aseprite, tile);
    set.columns = Some(MOST_COLUMNS.min(count as u32));
    let mut frames = Vec::new();
    for (position, frame) in file.frames.iter().enumerate() {
        let image = reading.document.add_image(Image::new(drawing.frame(position)?));
        let picture = Picture { image, rect: size.rect() };
        frames.push(Frame { picture, wait: Wait::fixed(frame.milliseconds.into()) });
        set.tiles.push(Tile::new(reading.document.new_id(), Art::Still(picture)));
    }
    let whole = (file.tags.is_empty() && count > 1).then(|| (set.name.clone(), Vec::from_iter(0..count)));
    let tags = file.tags.iter().map(|tag| (tag.name.to_owned(), order(tag, count)));
    for (name, order) in tags.chain(whole).filter(|(_, order)| !order.is_empty()) {
        reading.spend((order.len() * size_of::<Frame>() + 4 * size_of::<Tile>()) as u64)?;
        let animation =
            Animation { name: name.clone(), frames: order.into_iter().map(|at| frames[at]).collect() };
        let mut tile = Tile::new(reading.document.new_id(), Art::Animated(Arc::new(animation)));
        tile.attributes_mut().name = name;
        set.tiles.push(tile);
    }
    limits::check_tileset(set.tiles.len() as u64)?;
    Ok(set)
}
