//! An Aseprite file as a picture like any other: its first frame, as Tiled also reads it.

use super::drawing::Drawing;
use super::error::Fault;
use super::file::{self, File};
use image::error::{DecodingError, ImageFormatHint};
use image::{ColorType, ImageDecoder, ImageError, ImageResult};
use retile_model::Size;

pub(crate) struct Decoder<'a> {
    bytes: &'a [u8],
    size: Size,
}

fn undecodable(fault: Fault) -> ImageError {
    ImageError::Decoding(DecodingError::new(ImageFormatHint::Name("Aseprite".to_owned()), fault))
}

impl<'a> Decoder<'a> {
    /// Reads the header alone.
    pub fn new(bytes: &'a [u8]) -> ImageResult<Self> {
        Ok(Self { bytes, size: file::canvas(bytes).map_err(undecodable)? })
    }
}

impl ImageDecoder for Decoder<'_> {
    fn dimensions(&self) -> (u32, u32) {
        (self.size.width, self.size.height)
    }

    fn color_type(&self) -> ColorType {
        ColorType::Rgba8
    }

    fn read_image(self, target: &mut [u8]) -> ImageResult<()> {
        let frame = File::parse(self.bytes).and_then(|file| Drawing::new(&file)?.frame(0));
        target.copy_from_slice(frame.map_err(undecodable)?.bytes());
        Ok(())
    }

    fn read_image_boxed(self: Box<Self>, target: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(target)
    }
}
