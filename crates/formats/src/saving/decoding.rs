//! Lets an export go through all the maps of a large game without keeping all its pictures decoded.

use retile_model::{Document, Image, Pixels};
use std::sync::Arc;

/// Once the pictures that an export has decoded take this many bytes, they are let go.
const MOST_BYTES: u64 = 40 << 20;

/// A copy of a document, whose pictures can be let go since the document does not share what it decodes.
pub(crate) struct Decoding<'a> {
    original: &'a Document,
    copy: Document,
}

impl<'a> Decoding<'a> {
    pub fn new(original: &'a Document) -> Self {
        let mut copy = original.clone();
        for image in Arc::make_mut(&mut copy.images).values_mut() {
            if let Pixels::Decoded { bitmap, file } = &image.pixels
                && let Some(bitmap) = bitmap.deferred_copy()
            {
                let pixels = Pixels::Decoded { bitmap, file: file.clone() };
                *image = Arc::new(Image { path: image.path.clone(), pixels });
            }
        }
        Self { original, copy }
    }

    /// The document to draw the next picture from.
    pub fn document(&mut self) -> &Document {
        let pairs = self.copy.images.values().zip(self.original.images.values());
        let own =
            pairs.filter(|(own, original)| !Arc::ptr_eq(own, original)).filter_map(|(own, _)| own.bitmap());
        let pixels: u64 = own.filter(|it| !it.is_deferred()).map(|it| it.size().area()).sum();
        if 4 * pixels > MOST_BYTES {
            *self = Self::new(self.original);
        }
        &self.copy
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use retile_model::{Bitmap, Point, Size};

    #[test]
    fn pictures_are_kept_until_there_are_too_many_and_never_reach_the_original() {
        let (mut original, size) = (Document::default(), Size::square(2500));
        let picture = || Image::new(Bitmap::deferred(size, move || Some(Bitmap::filled(size, [7; 4]))));
        let ids = [(); 2].map(|()| original.add_image(picture()));
        let waiting =
            |document: &Document| ids.map(|id| document.images[&id].bitmap().unwrap().is_deferred());
        let mut decoding = Decoding::new(&original);
        for (id, expected) in ids.into_iter().zip([[false, true], [true, true]]) {
            assert_eq!(decoding.document().images[&id].bitmap().unwrap().get(Point::default()), [7; 4]);
            assert_eq!(waiting(decoding.document()), expected);
        }
        assert_eq!(waiting(&original), [true, true]);
    }
}
