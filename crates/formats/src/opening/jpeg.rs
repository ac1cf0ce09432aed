//! `jpeg-decoder` behind the interface that the other image formats have.

use image::error::DecodingError;
use image::{ColorType, ImageDecoder, ImageError, ImageFormat, ImageResult};
use jpeg_decoder::{Decoder, ImageInfo, PixelFormat};
use std::io::{Chain, ErrorKind, Read};

const END_MARKER: &[u8] = &[0xff, 0xd9];

pub(super) struct Jpeg<'a> {
    decoder: Decoder<Chain<&'a [u8], &'static [u8]>>,
    info: ImageInfo,
}

fn failed(cause: impl ToString) -> ImageError {
    ImageError::Decoding(DecodingError::new(ImageFormat::Jpeg.into(), cause.to_string()))
}

fn convert(error: jpeg_decoder::Error) -> ImageError {
    match error {
        jpeg_decoder::Error::Io(cause) => ImageError::IoError(cause),
        other => failed(other),
    }
}

impl<'a> Jpeg<'a> {
    /// Reads the header alone.
    pub fn new(bytes: &'a [u8]) -> ImageResult<Self> {
        // At an end marker the decoder fills in the rest, so a file that is cut short gives what it has.
        let mut decoder = Decoder::new(bytes.chain(END_MARKER));
        decoder.read_info().map_err(convert)?;
        let info = decoder.info().ok_or(ImageError::IoError(ErrorKind::UnexpectedEof.into()))?;
        Ok(Self { decoder, info })
    }
}

impl ImageDecoder for Jpeg<'_> {
    fn dimensions(&self) -> (u32, u32) {
        (self.info.width.into(), self.info.height.into())
    }

    fn color_type(&self) -> ColorType {
        match self.info.pixel_format {
            PixelFormat::L8 => ColorType::L8,
            PixelFormat::L16 => ColorType::L16,
            PixelFormat::RGB24 | PixelFormat::CMYK32 => ColorType::Rgb8,
        }
    }

    fn read_image(mut self, buffer: &mut [u8]) -> ImageResult<()> {
        let mut samples = self.decoder.decode().map_err(convert)?;
        if self.info.pixel_format == PixelFormat::CMYK32 {
            let light = |ink: u8, black: u8| (u16::from(255 - ink) * u16::from(255 - black) / 255) as u8;
            let inks = samples.as_chunks().0.iter();
            samples = inks.flat_map(|&[c, m, y, k]| [light(c, k), light(m, k), light(y, k)]).collect();
        }
        if samples.len() != buffer.len() {
            return Err(failed("its samples do not fit its size"));
        }
        buffer.copy_from_slice(&samples);
        Ok(())
    }

    fn read_image_boxed(self: Box<Self>, buffer: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(buffer)
    }
}
