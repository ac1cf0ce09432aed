//! Makes the art of tiles from the sheets that they lie in.

use super::blocks::{self, Source};
use super::chipset::{self, Waves};
use super::{sheet_of, xp};
use retile_model::{Art, Bitmap, Document, Image, ImageId, Numbering};
use std::collections::HashMap;

/// The pictures that have been put together, by their source and the first number of their autotile.
pub(in crate::maker) type Assembled = HashMap<(ImageId, u16), ImageId>;

pub(super) struct Cutter<'a> {
    pub document: &'a mut Document,
    pub assembled: &'a mut Assembled,
}

impl Cutter<'_> {
    /// Returns `None` where the tileset has no sheet for the number.
    pub fn art(
        &mut self,
        numbering: Numbering,
        sheets: &[Option<ImageId>],
        number: u16,
        waves: Waves,
    ) -> Option<Art> {
        let image = (*sheets.get(sheet_of(numbering, number))?)?;
        Some(match numbering {
            Numbering::Xp => xp::art(self, image, number),
            Numbering::Chipset => chipset::art(self, image, number, waves),
        })
    }

    /// Adds the picture of an autotile's shapes, once. While the sheet is missing, its placeholder stands in.
    pub fn assembled(
        &mut self,
        sheet: ImageId,
        key: u16,
        side: u32,
        frames: u32,
        source: impl Source,
    ) -> ImageId {
        *self.assembled.entry((sheet, key)).or_insert_with(|| {
            let Some(image) = self.document.images.get(&sheet).filter(|it| it.bitmap().is_some()).cloned()
            else {
                return sheet;
            };
            // Most autotiles of a game are on no map.
            let assemble = move || Some(blocks::assemble(image.bitmap()?, side, frames, &source));
            self.document.add_image(Image::new(Bitmap::deferred(blocks::size(side, frames), assemble)))
        })
    }
}
