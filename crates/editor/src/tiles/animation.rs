//! The frames of animated tiles. A still tile that gains a frame becomes one.

use super::arrange::{insert, rekeyed};
use super::images::cut_up;
use super::{Added, Sizing, locate, redrawn, step_name};
use crate::{Editor, Refusal};
use retile_model::{
    Animation, Art, Document, Frame, Image, ImageId, Picture, Pixels, Rect, Size, Tile, TileId, TilesetId,
    Wait, limits,
};
use retile_render::Sprite;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The waits that can be set, in milliseconds.
pub const FRAME_WAITS: RangeInclusive<i32> = 0..=3_600_000;
const USUAL_WAIT: Wait = Wait::fixed(200);
const MOST_FRAMES: usize = 4096;
const FRAME_GONE: &str = "the tile has no such frame";

/// The opened images that a frame can be cut from.
pub fn frame_sources(project: &Document) -> impl Iterator<Item = (ImageId, &Image)> {
    let images = project.images.iter().map(|(id, image)| (*id, &**image));
    images.filter(|(_, image)| !image.path.is_empty() && matches!(image.pixels, Pixels::Decoded { .. }))
}

impl Editor {
    /// Appends an animated tile to a set, with the pictures of `from`, which may be empty, as its frames.
    pub fn new_animation(&mut self, set: TilesetId, name: &str, from: &[TileId]) -> Result<TileId, Refusal> {
        self.edit("New animated tile", |project| {
            let animation = Animation { name: name.trim().to_owned(), frames: Vec::new() };
            let id = project.new_id();
            insert(project, set, usize::MAX, vec![Tile::new(id, Art::Animated(animation.into()))])?;
            append_tiles(project, id, from)?;
            Ok(id)
        })
    }

    pub fn add_frames_from_tiles(&mut self, tile: TileId, from: &[TileId]) -> Result<(), Refusal> {
        if from.is_empty() {
            return Err("select the tiles to add first".into());
        }
        self.edit(&step_name("Add", from.len(), "frame"), |project| append_tiles(project, tile, from))
    }

    /// Adds the part of a rectangle that lies on an image.
    pub fn add_frame_from_image(&mut self, tile: TileId, image: ImageId, rect: Rect) -> Result<(), Refusal> {
        self.edit("Add frame", |project| {
            let size = project.image(image).and_then(Image::size).ok_or("that image is a placeholder")?;
            let rect = rect.intersection(size.rect()).ok_or("the rectangle lies outside the image")?;
            append(project, tile, vec![Picture { image, rect }])
        })
    }

    /// Adds image files as frames of the tile's size. [`Sizing::Structures`] only splits.
    pub fn add_frames_from_images(
        &mut self,
        tile: TileId,
        images: Vec<Image>,
        sizing: Sizing,
    ) -> Result<Added, Refusal> {
        self.edit("Add frames", |project| {
            let (set, target) = locate(project, tile)?;
            let own = target.picture(0).map(|picture| picture.rect.size()).filter(|size| size.area() > 0);
            let (set, size) = (set.id, own.unwrap_or(set.tile_size));
            let (all, rejected) = cut_up(project, set, size, images, sizing)?;
            append(project, tile, all.into_iter().flat_map(|pieces| pieces.pictures).collect())?;
            Ok(Added { tiles: vec![tile], rejected })
        })
    }

    /// Makes an image file one of the [`frame_sources`] without cutting it into tiles.
    pub fn add_frame_source(&mut self, image: Image) -> Result<ImageId, Refusal> {
        self.edit("Add image", |project| Ok(project.add_image(image)))
    }

    fn change_animation(
        &mut self,
        step: &str,
        tile: TileId,
        frames: &[usize],
        change: &dyn Fn(&mut Animation),
    ) -> Result<(), Refusal> {
        self.edit(step, |project| {
            let count = locate(project, tile)?.1.pictures().count();
            if frames.iter().any(|&frame| frame >= count) {
                return Err(FRAME_GONE.into());
            }
            animate(project, tile, change)
        })
    }

    /// Afterwards the frame is at position `to`.
    pub fn move_frame(&mut self, tile: TileId, from: usize, to: usize) -> Result<(), Refusal> {
        self.change_animation("Move frame", tile, &[from, to], &|animation| {
            let frame = animation.frames.remove(from);
            animation.frames.insert(to, frame);
        })
    }

    /// The copy follows the frame.
    pub fn copy_frame(&mut self, tile: TileId, frame: usize) -> Result<(), Refusal> {
        self.change_animation("Copy frame", tile, &[frame], &|a| a.frames.insert(frame, a.frames[frame]))
    }

    pub fn delete_frame(&mut self, tile: TileId, frame: usize) -> Result<(), Refusal> {
        if locate(self.document(), tile)?.1.pictures().count() == 1 {
            return Err("a tile needs at least one frame; delete the tile instead".into());
        }
        self.change_animation("Delete frame", tile, &[frame], &|animation| {
            animation.frames.remove(frame);
        })
    }

    pub fn set_wait(&mut self, tile: TileId, frames: &[usize], wait: Wait) -> Result<(), Refusal> {
        if !FRAME_WAITS.contains(&wait.least) || !FRAME_WAITS.contains(&wait.greatest) {
            return Err("a wait must be from 0 to 3,600,000 ms".into());
        } else if wait.least > wait.greatest {
            return Err(format!("the least wait must be from 0 to the greatest, {} ms", wait.greatest).into());
        }
        self.change_animation("Set wait", tile, frames, &|a| {
            frames.iter().for_each(|&at| a.frames[at].wait = wait)
        })
    }

    /// Cuts a frame from another part of its image.
    pub fn set_frame_rect(&mut self, tile: TileId, frame: usize, rect: Rect) -> Result<(), Refusal> {
        let found = locate(self.document(), tile)?.1;
        let old = found.picture(frame).ok_or(FRAME_GONE)?;
        if found.autotile.is_some() && rect.size() != old.rect.size() {
            return Err(
                format!("each frame of this autotile must be a block of {} px", old.rect.size()).into()
            );
        }
        limits::check_tile(rect.size()).and(limits::check_place(rect.origin()))?;
        self.change_animation("Move frame in its image", tile, &[frame], &|animation| {
            animation.frames[frame].picture.rect = rect
        })
    }

    pub fn rename_animation(&mut self, tile: TileId, name: &str) -> Result<(), Refusal> {
        self.change_animation("Rename animation", tile, &[], &|animation| {
            animation.name = name.trim().to_owned()
        })
    }
}

fn animate(project: &mut Document, id: TileId, change: &dyn Fn(&mut Animation)) -> Result<(), Refusal> {
    let tile = redrawn(project, id)?;
    let mut animation = match &tile.art {
        &Art::Still(picture) => {
            Animation { name: String::new(), frames: vec![Frame { picture, wait: USUAL_WAIT }] }
        }
        Art::Animated(animation) => Animation::clone(animation),
    };
    let before = animation.frames.len();
    change(&mut animation);
    let count = animation.frames.len();
    if count > before.max(MOST_FRAMES) {
        return Err(format!("{count} frames are over the limit of 4,096 in a tile").into());
    }
    tile.art = Art::Animated(Arc::new(animation));
    // M3's flag is independent of the frame count, but whoever adds a second frame expects it to play.
    if before < 2 && count >= 2 && !tile.plays() {
        tile.attributes_mut().m3.iter_mut().for_each(|m3| m3.animated = true);
    }
    project.drop_unused_images();
    Ok(())
}

/// New frames wait as long as the last one.
fn append(project: &mut Document, id: TileId, pictures: Vec<Picture>) -> Result<(), Refusal> {
    let tile = locate(project, id)?.1;
    let block: Option<Size> = tile.autotile.and(tile.picture(0)).map(|picture| picture.rect.size());
    for size in pictures.iter().map(|picture| picture.rect.size()) {
        match block {
            Some(block) if block == size => {}
            Some(block) => {
                return Err(format!("each frame of this autotile must be a block of {block} px").into());
            }
            None => limits::check_tile(size)?,
        }
    }
    let wait = tile.frames().last().map_or(USUAL_WAIT, |frame| frame.wait);
    animate(project, id, &|animation| {
        animation.frames.extend(pictures.iter().map(|&picture| Frame { picture, wait }))
    })
}

fn append_tiles(project: &mut Document, id: TileId, from: &[TileId]) -> Result<(), Refusal> {
    let (set, target) = locate(project, id)?;
    let (key, takes_blocks) = (set.key, target.autotile.is_some());
    let mut pictures = Vec::new();
    for &source in from {
        let (set, tile) = locate(project, source)?;
        let (source_key, mut own): (_, Vec<_>) = (set.key, tile.pictures().collect());
        if tile.autotile.is_some() && !takes_blocks {
            let icon = Sprite::icon(tile);
            for (picture, frame) in own.iter_mut().zip(0..) {
                let drawn = Image::new(Sprite { frame, ..icon }.draw(project));
                *picture = project.add_picture(drawn);
            }
        }
        for picture in own {
            pictures.push(rekeyed(project, picture, source_key, key)?);
        }
    }
    append(project, id, pictures)
}
