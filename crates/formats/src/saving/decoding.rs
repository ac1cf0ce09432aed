//! Lets an export go through all the maps of a large game without keeping all its pictures decoded.

use retile_model::{Document, Image, ImageId, OrderBy, Pixels};
use std::collections::BTreeMap;
use std::ops::Range;

/// Decoded pictures are kept for later steps while all take no more than this many bytes.
const MOST_BYTES: u64 = 64 << 20;

/// A copy of a document, whose pictures can be let go since the document does not share what it decodes.
pub(crate) struct Decoding<'a> {
    original: &'a Document,
    copy: Document,
    /// The steps that draw each picture that the original has not decoded, in order.
    uses: BTreeMap<ImageId, Vec<usize>>,
}

impl<'a> Decoding<'a> {
    /// `steps` has the images that each step of the export draws.
    pub fn new(original: &'a Document, steps: impl Iterator<Item = Vec<ImageId>>) -> Self {
        let mut decoding = Self { original, copy: original.clone(), uses: BTreeMap::new() };
        for &id in original.images.keys() {
            if decoding.let_go(id).is_some() {
                decoding.uses.insert(id, Vec::new());
            }
        }
        for (step, images) in steps.enumerate() {
            images
                .iter()
                .for_each(|id| decoding.uses.get_mut(id).into_iter().for_each(|uses| uses.push(step)));
        }
        decoding
    }

    fn let_go(&mut self, id: ImageId) -> Option<()> {
        let Image { path, pixels: Pixels::Decoded { bitmap, file } } = self.original.image(id)? else {
            return None;
        };
        let pixels = Pixels::Decoded { bitmap: bitmap.deferred_copy()?, file: file.clone() };
        self.copy.set_image(id, Image { path: path.clone(), pixels });
        Some(())
    }

    /// The document to draw the next steps from. Of the pictures that those do not draw, it keeps the ones that are
    /// needed soonest.
    pub fn document(&mut self, steps: Range<usize>) -> &Document {
        let held = self.uses.iter().filter_map(|(&id, uses)| {
            let next = uses.get(uses.partition_point(|&step| step < steps.start)).copied();
            let bitmap = self.copy.image(id)?.bitmap()?;
            let is_due = next.is_some_and(|next| next < steps.end);
            (is_due || !bitmap.is_deferred())
                .then(|| (next.unwrap_or(usize::MAX), id, 4 * bitmap.size().area()))
        });
        let (mut held, mut total) = (Vec::from_iter(held), 0);
        held.order_by(|it| it.0);
        for (next, id, bytes) in held {
            total += bytes;
            if next == usize::MAX || (next >= steps.end && total > MOST_BYTES) {
                self.let_go(id);
            }
        }
        &self.copy
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use retile_model::{Bitmap, Point, Size};

    #[test]
    fn the_pictures_that_are_needed_soonest_are_kept_and_none_reaches_the_original() {
        // Two of these fit.
        let (mut original, size) = (Document::default(), Size::square(2500));
        let picture = || Image::new(Bitmap::deferred(size, move || Some(Bitmap::filled(size, [7; 4]))));
        let ids = [(); 3].map(|()| original.add_image(picture()));
        let held = |document: &Document| {
            ids.map(|id| u8::from(!document.images[&id].bitmap().unwrap().is_deferred()))
        };
        let steps = [(0, [0, 0, 0]), (1, [1, 0, 0]), (2, [0, 1, 0]), (1, [0, 1, 0]), (0, [0, 0, 0])];
        let mut decoding = Decoding::new(&original, steps.iter().map(|&(image, _)| vec![ids[image]]));
        for (step, (image, expected)) in steps.into_iter().enumerate() {
            let document = decoding.document(step..step + 1);
            assert_eq!(held(document), expected, "before step {step}");
            assert_eq!(document.images[&ids[image]].bitmap().unwrap().get(Point::default()), [7; 4]);
        }
        assert_eq!(held(&original), [0; 3]);
    }
}
