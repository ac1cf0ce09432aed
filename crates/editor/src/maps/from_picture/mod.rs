//! Makes maps and a tileset out of pictures of maps: screenshots, mock-ups and rips.

mod adding;
mod measuring;
mod tracing;

pub use measuring::Measures;
pub use tracing::{Tracing, trace};

use retile_formats::paths;
use retile_model::{Image, Pixels, Point, Size, TilesetId, limits};
use std::sync::Arc;

pub const GREATEST_ENLARGEMENT: u32 = 64;
/// The tolerance that hides the noise of a usual JPEG.
const JPEG_TOLERANCE: u8 = 12;

/// A picture, with what the user says of it. What is `None` is guessed.
#[derive(Clone, Debug)]
pub struct MapPicture {
    pub image: Arc<Image>,
    pub enlargement: Option<u32>,
    /// The corner of the first whole cell, in pixels before the enlargement.
    pub offset: Option<Point>,
}

impl MapPicture {
    pub fn new(image: Arc<Image>) -> Self {
        Self { image, enlargement: None, offset: None }
    }

    pub fn name(&self) -> &str {
        Some(paths::stem(&self.image.path).trim()).filter(|name| !name.is_empty()).unwrap_or("Picture")
    }

    fn usual_tolerance(&self) -> u8 {
        let is_jpeg = matches!(&self.image.pixels, Pixels::Decoded { file: Some(file), .. } if file.starts_with(&[0xff, 0xd8]));
        if is_jpeg { JPEG_TOLERANCE } else { 0 }
    }
}

/// What holds for all the pictures, which share their tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TraceOptions {
    /// `None` for that of `reuse`, or else for a guess from the first picture.
    pub tile_size: Option<Size>,
    pub matches_flips: bool,
    /// By how many of 255 levels the parts of matching tiles may differ. `None` for 0, or for a little with JPEGs.
    pub tolerance: Option<u8>,
    /// Whether a cell that the picture's edge cuts off takes a whole tile that fits it.
    pub completes_edges: bool,
    /// The open tileset whose tiles are used where they match.
    pub reuse: Option<TilesetId>,
    /// Whether the new tiles go into `reuse`, rather than into a tileset of their own.
    pub extends: bool,
}

/// Why a picture gives no map. It prints as a cause in lower case, without a full stop.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TraceFault {
    #[error("no tiles repeat in it, so it does not look like a map. If it is one, state its tile size")]
    NoRepeats,
    #[error("there is nothing to see in it")]
    Blank,
    #[error("it is only a placeholder")]
    Missing,
    #[error("its tiles have {ours} px, but those of “{name}” have {theirs} px")]
    OtherSize { ours: Size, name: String, theirs: Size },
    #[error(transparent)]
    Limit(#[from] limits::Exceeded),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {fault}")]
pub struct TraceError {
    pub file: String,
    pub fault: TraceFault,
}
