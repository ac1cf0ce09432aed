use crate::toolkit::PackedTiles;
use crate::{Bitmap, Rect, Size};
use std::sync::Arc;

/// A file's bytes, shared.
pub type Blob = Arc<Vec<u8>>;

/// Pixels that tiles cut their pictures from. An image is never edited: a changed tile gets a new one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Where it came from or, while missing, how it was referred to. Empty for pixels made in the editor.
    pub path: String,
    pub pixels: Pixels,
}

#[derive(Clone, Debug, Eq)]
pub enum Pixels {
    /// Named by another file but not opened yet. Drawn as a placeholder.
    Missing,
    /// `file` is the picture file that decodes to exactly this bitmap, where there is one.
    Decoded { bitmap: Bitmap, file: Option<Blob> },
    /// RPG Toolkit tiles as read, seen as one column of tiles and decoded only when asked for.
    Packed(PackedTiles),
}

/// Pixels from equal files are equal, which is known without decoding those that are still in their files.
impl PartialEq for Pixels {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Missing, Self::Missing) => true,
            (Self::Packed(ours), Self::Packed(theirs)) => ours == theirs,
            (Self::Decoded { bitmap, file }, Self::Decoded { bitmap: theirs, file: their_file }) => {
                let waits = file.is_some() && (bitmap.is_deferred() || theirs.is_deferred());
                file == their_file && (waits || bitmap == theirs)
            }
            _ => false,
        }
    }
}

impl Image {
    /// An image made in the editor.
    pub fn new(bitmap: Bitmap) -> Self {
        Self { path: String::new(), pixels: Pixels::Decoded { bitmap, file: None } }
    }

    pub fn missing(path: &str) -> Self {
        Self { path: path.to_owned(), pixels: Pixels::Missing }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.pixels, Pixels::Missing)
    }

    pub fn bitmap(&self) -> Option<&Bitmap> {
        if let Pixels::Decoded { bitmap, .. } = &self.pixels { Some(bitmap) } else { None }
    }

    /// `None` while missing.
    pub fn size(&self) -> Option<Size> {
        match &self.pixels {
            Pixels::Missing => None,
            Pixels::Decoded { bitmap, .. } => Some(bitmap.size()),
            Pixels::Packed(tiles) => Some(tiles.size()),
        }
    }

    /// A part of the image, transparent past its edges. `None` while missing.
    pub fn read(&self, rect: Rect) -> Option<Bitmap> {
        match &self.pixels {
            Pixels::Missing => None,
            Pixels::Decoded { bitmap, .. } => Some(bitmap.crop(rect)),
            Pixels::Packed(tiles) => Some(tiles.read(rect)),
        }
    }

    /// A new image holding `edited`, the changed pixels of `rect`. A whole packed tile stays packed, so it
    /// keeps to its palette and its untouched pixels keep their indices.
    pub fn edited(&self, rect: Rect, edited: Bitmap) -> Self {
        if let Pixels::Packed(tiles) = &self.pixels
            && let Some(index) = tiles.index_of(rect)
            && edited.size() == rect.size()
        {
            let bytes = Arc::new(tiles.detail.encode(&edited, tiles.tile(index)));
            let packed = PackedTiles { detail: tiles.detail, bytes, start: 0, count: 1 };
            return Self { path: String::new(), pixels: Pixels::Packed(packed) };
        }
        Self::new(edited)
    }

    /// Roughly the memory that it holds.
    pub fn weight(&self) -> usize {
        match &self.pixels {
            Pixels::Missing => 0,
            Pixels::Decoded { bitmap, file } => {
                4 * bitmap.size().area() as usize + file.as_ref().map_or(0, |f| f.len())
            }
            Pixels::Packed(tiles) => tiles.bytes.len(),
        }
    }
}
