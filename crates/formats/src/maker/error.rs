//! Why a game's file cannot be read, or a sheet cannot be changed.

use crate::cutting::CutError;
use crate::json::ValueLimit;
use crate::reading::DropLimit;
use retile_model::Size;
use retile_model::limits::Exceeded;
use retile_model::maker::Slot;

#[derive(Debug, thiserror::Error)]
pub(super) enum DataError {
    #[error("the file is empty.")]
    Empty,
    #[error("it does not start as Ruby Marshal data does.")]
    NotMarshal,
    #[error(transparent)]
    Marshal(#[from] MarshalError),
    #[error("the JSON cannot be read: {0}.")]
    Json(#[from] serde_json::Error),
    #[error("{0}.")]
    Values(#[from] ValueLimit),
    #[error("its field “{0}” is missing or is no whole number.")]
    NoNumber(&'static str),
    #[error("it is named as a map of VX Ace, but has the three planes of RPG Maker XP or VX.")]
    OlderMaker,
    #[error(transparent)]
    Lcf(#[from] super::lcf::records::LcfError),
    #[error("it holds no tileset with a list of sheets.")]
    NoTilesets,
    #[error("{0} tilesets are over the limit of 9,999.")]
    TooManyTilesets(usize),
    #[error("a map of {size} cells needs {needed} numbers, but it has {found}.")]
    TableOfAnotherSize { size: Size, needed: usize, found: usize },
    #[error("its tileset is gone.")]
    TilesetGone,
    #[error(transparent)]
    Limit(#[from] Exceeded),
    #[error(transparent)]
    Drop(#[from] DropLimit),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault} (at byte {offset}).")]
pub(super) struct MarshalError {
    pub offset: usize,
    pub fault: MarshalFault,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum MarshalFault {
    #[error("the file ends early")]
    EndsEarly,
    #[error("a size is negative")]
    NegativeSize,
    #[error("the file ends early: a size claims more than is left of it")]
    SizePastEnd,
    #[error("a link leads nowhere")]
    BrokenLink,
    #[error("the data is damaged: this is no kind of Ruby value")]
    UnknownKind,
    #[error("a table has no header")]
    NoTableHeader,
    #[error("a table's sizes do not agree with its cells")]
    TableSizes,
    #[error(transparent)]
    Limit(#[from] ValueLimit),
}

#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("the tileset is gone")]
    Gone,
    #[error("it has no sheet {}", .0.name())]
    EmptySlot(Slot),
    #[error("it already has a sheet {}; move or remove that one first", .0.name())]
    SlotTaken(Slot),
    #[error("its tiles are not a grid cut from one image")]
    NoGrid,
    #[error("it is not an RPG Maker tileset; give its sheet a slot first")]
    NoSlots,
    #[error("the image is a placeholder")]
    MissingImage,
    #[error(transparent)]
    Cut(#[from] CutError),
    #[error(transparent)]
    Limit(#[from] Exceeded),
}
