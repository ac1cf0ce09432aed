use crate::Mosaic;
use retile_model::{Bitmap, Rect, Size};

/// Draws any rectangle of a picture, remembering what makes the next one quicker.
pub type Painter<'a> = Box<dyn FnMut(Rect) -> Bitmap + Send + 'a>;

/// A picture that need never be in memory as a whole.
pub trait Raster: Sync {
    fn size(&self) -> Size;

    /// Strips are cheapest when their height is a multiple of this.
    fn row_step(&self) -> u32 {
        1
    }

    /// Each thread takes one.
    fn painter(&self) -> Painter<'_>;

    /// The picture as repeating pieces, where it knows itself to be that.
    #[doc(hidden)]
    fn mosaic(&self) -> Option<Mosaic> {
        None
    }

    /// The whole picture at once.
    fn bitmap(&self) -> Bitmap {
        self.painter()(self.size().rect())
    }
}

impl Raster for Bitmap {
    fn size(&self) -> Size {
        Bitmap::size(self)
    }

    fn painter(&self) -> Painter<'_> {
        Box::new(|rect| self.crop(rect))
    }
}
