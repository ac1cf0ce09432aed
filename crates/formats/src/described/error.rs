//! Why a sheet's description cannot be read or written.

use crate::reading::DropLimit;
use retile_model::Size;
use retile_model::limits::Exceeded;

#[derive(Debug, thiserror::Error)]
pub(super) enum SheetError {
    #[error("its data rows fail their checksum, so they were painted over or the image was resized")]
    Changed,
    #[error("it is of version {found}, and this Retile reads version {known}")]
    Version { found: u8, known: u8 },
    #[error("{0} tiles are outside the limit of 1 to 1,048,576 in a tileset")]
    Grid(Size),
    #[error("its rows describe {described} px of art, and it has {art} px")]
    ArtSize { described: Size, art: Size },
    #[error("its art does not have the proportions of its slots")]
    Proportions,
    #[error("its details are over the limit of 256 MiB")]
    LargeDetails,
    #[error("its details cannot be read ({0})")]
    Packing(#[from] std::io::Error),
    #[error("its details cannot be read ({0})")]
    Json(#[from] serde_json::Error),
    #[error("its details claim an impossible number of tiles or columns")]
    Counts,
    #[error("its details put tile {0} outside the art")]
    Outside(usize),
    #[error("its name or update address is longer than 65,535 bytes")]
    LongText,
    #[error("{0} is missing")]
    Missing(String),
    #[error("it has no tiles to export")]
    NoTiles,
    #[error("its tiles and frames are over the limit of 1,048,576 in a sheet")]
    TooManyPictures,
    #[error(transparent)]
    Limit(#[from] Exceeded),
    #[error(transparent)]
    Drop(#[from] DropLimit),
    #[error(transparent)]
    Png(#[from] retile_render::EncodeError),
}
