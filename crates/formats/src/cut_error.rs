use crate::reading::DropLimit;
use retile_model::{Size, limits};

/// Why an image cannot be cut into tiles.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CutError {
    #[error("no whole tile of {tile} px fits into the image of {image} px")]
    TileTooLarge { tile: Size, image: Size },
    #[error("the tileset is gone")]
    Gone,
    #[error("its tiles are no longer a grid cut from one image")]
    NoGrid,
    #[error("its image is missing")]
    MissingImage,
    #[error(transparent)]
    Limit(#[from] limits::Exceeded),
    #[error(transparent)]
    Drop(#[from] DropLimit),
}
