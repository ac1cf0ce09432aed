//! Makes the art of tiles from the sheets that they lie in.

use retile_model::{Animation, Art, Bitmap, Frame, Image, ImageId, Picture, Pixels, Project, Rect, Wait};
use std::collections::HashMap;
use std::sync::Arc;

/// The pictures that have been put together, by their source and the first number of their autotile.
pub(in crate::maker) type Assembled = HashMap<(ImageId, u16), ImageId>;

pub(super) struct Cutter<'a> {
    pub project: &'a mut Project,
    pub assembled: &'a mut Assembled,
}

impl Cutter<'_> {
    /// While the source is missing, it stands for what will be made of it.
    pub fn assembled(&mut self, source: ImageId, key: u16, make: impl FnOnce(&Bitmap) -> Bitmap) -> ImageId {
        *self.assembled.entry((source, key)).or_insert_with(|| {
            match self.project.image(source).map(|image| &image.pixels) {
                Some(Pixels::Decoded { bitmap, .. }) => self.project.add_image(Image::new(make(bitmap))),
                _ => source,
            }
        })
    }
}

pub(super) fn animated(image: ImageId, frames: Vec<Rect>, wait: Wait) -> Art {
    match frames[..] {
        [rect] => Art::Still(Picture { image, rect }),
        _ => {
            let frames =
                frames.into_iter().map(|rect| Frame { picture: Picture { image, rect }, wait }).collect();
            Art::Animated(Arc::new(Animation { name: String::new(), frames }))
        }
    }
}
