//! Why an Aseprite file cannot be read.

use crate::reading::DropLimit;
use retile_model::limits::Exceeded;

pub(super) type Read<T> = Result<T, Fault>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("its header is damaged")]
    Header,
    #[error("it has {0} bits a pixel, and Aseprite's files have 8, 16 or 32")]
    Depth(u16),
    #[error("the file ends inside frame {0}")]
    EndsEarly(usize),
    #[error("{what} in frame {frame} is damaged")]
    Chunk { what: &'static str, frame: usize },
    #[error("the pixels or tiles of “{0}” are damaged")]
    Pixels(String),
    #[error("the layer “{0}” uses a tileset that is not in the file")]
    NoTileset(String),
    #[error("it is over the limit of 1,000 layers, in groups 24 deep")]
    ManyLayers,
    #[error("drawing its layers and frames is over the limit of 1,024 megapixels")]
    Work,
    #[error(transparent)]
    Limit(#[from] Exceeded),
    #[error(transparent)]
    Drop(#[from] DropLimit),
}
