//! The pictures of one or more tiles as one picture, for the pixel editor.

use super::locate;
use super::redraw::{Redrawn, redraw};
use crate::Refusal;
use retile_model::{Bitmap, Document, Picture, Point, Rect, Size, TileId};

/// Each tile, with its place in the joined picture.
pub(super) struct Joined(Vec<(TileId, Picture, Point)>);

impl Joined {
    /// `tiles` are in reading order, so many to a row. One that lacks the frame shows its first.
    pub fn new(
        project: &Document,
        tiles: &[Option<TileId>],
        columns: u32,
        frame: usize,
    ) -> Result<Self, Refusal> {
        let mut parts = Vec::new();
        for (&tile, place) in tiles.iter().zip(0..).filter_map(|(tile, place)| Some((tile.as_ref()?, place)))
        {
            let found = locate(project, tile)?.1;
            let picture = found
                .picture(frame)
                .or(found.picture(0).filter(|_| tiles.len() > 1))
                .ok_or("the tile has no such frame")?;
            parts.push((tile, picture, Point::new(place % columns as i32, place / columns as i32)));
        }
        let step = parts.iter().fold(Size::default(), |step, (_, picture, _)| step.max(picture.rect.size()));
        parts
            .iter_mut()
            .for_each(|(.., at)| *at = Point::new(at.x * step.width as i32, at.y * step.height as i32));
        Ok(Self(parts))
    }

    pub fn size(&self) -> Size {
        self.0.iter().fold(Size::default(), |size, &(_, picture, at)| {
            size.max(Size::new(at.x as u32 + picture.rect.width, at.y as u32 + picture.rect.height))
        })
    }

    /// Where the tiles lie. Tiles that are not selected leave gaps.
    pub fn rects(&self) -> Vec<Rect> {
        self.0.iter().map(|&(_, picture, at)| Rect::at(at, picture.rect.size())).collect()
    }

    pub fn read(&self, project: &Document) -> Result<Bitmap, Refusal> {
        let mut all = Bitmap::new(self.size());
        for &(_, picture, at) in &self.0 {
            all.paste(
                &project.read(picture).ok_or("the tile's image is a placeholder; open its file first")?,
                at,
            );
        }
        Ok(all)
    }

    /// Gives each tile whose part has changed a new picture.
    pub fn store(&self, document: &mut Document, frame: usize, pixels: &Bitmap) -> Result<(), Refusal> {
        let mut changes = Vec::new();
        for &(tile, old, at) in &self.0 {
            let Some(image) = document.image(old.image) else { continue };
            let edited = image.edited(old.rect, pixels.crop(Rect::at(at, old.rect.size())));
            if edited.read(old.rect.size().rect()) != image.read(old.rect) {
                let frame = if locate(document, tile)?.1.picture(frame).is_some() { frame } else { 0 };
                changes.push(Redrawn { tile, frame, picture: document.add_picture(edited) });
            }
        }
        redraw(document, &changes)
    }
}
