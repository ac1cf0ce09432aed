//! Why a file of Tiled's cannot be read.

use crate::json::ValueLimit;
use crate::reading::DropLimit;
use crate::xml::{self, ParseError};
use retile_model::Size;
use retile_model::limits::Exceeded;

pub(super) type Read<T> = Result<T, Fault>;

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("line {0}: {1}")]
    OnLine(usize, Box<Fault>),
    #[error("it is not UTF-8 text, as Tiled's files are. Save it as UTF-8")]
    NotUnicode,
    #[error(transparent)]
    Xml(xml::Cause),
    #[error("the JSON cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("its groups are nested past the limit of 24")]
    DeepGroups,
    #[error("its properties are nested past the limit of 12")]
    DeepProperties,
    #[error("it is over the limit of 1,000 layers of all kinds")]
    ManyLayers,
    #[error(
        "its objects would take {} MiB with what each inherits from its template, which is over the limit of 1 GiB in one drop",
        .0 >> 20
    )]
    Templates(u64),
    #[error("a polygon or line is over the limit of 65,536 points")]
    ManyPoints,
    #[error("it is over the limit of 4,096 types and enums")]
    ManyTypes,
    #[error("the type “{0}” is over the limit of 1,024 fields, counting those of the classes inside it")]
    LargeType(String),
    #[error("a terrain set is over the limit of 255 terrains")]
    ManyTerrains,
    #[error("the attribute “{0}” is missing")]
    Absent(&'static str),
    #[error("the attribute “{0}” cannot be “{1}”")]
    Wrong(&'static str, String),
    #[error("a layer's data is damaged: {0}")]
    Damaged(String),
    #[error("a layer of {size} needs {} cells, but its data has {found}", size.area())]
    CellCount { size: Size, found: String },
    #[error("the layer {0} “{1}” is unknown")]
    UnknownPacking(&'static str, String),
    #[error("an image that is stored inside the file cannot be read: {0}")]
    InnerImage(String),
    #[error("this is an object template. Open it with the map that uses it")]
    LoneTemplate,
    #[error("this is a Tiled project file, which holds no maps. Open the folder that it is in")]
    LoneProject,
    #[error(transparent)]
    Values(#[from] ValueLimit),
    #[error(transparent)]
    Limit(#[from] Exceeded),
    #[error(transparent)]
    Drop(#[from] DropLimit),
}

impl From<ParseError> for Fault {
    fn from(ParseError { line, cause }: ParseError) -> Self {
        Self::Xml(cause).on(line)
    }
}

impl Fault {
    /// Adds the line number, unless the fault has one already. JSON has no line numbers, and passes 0.
    pub fn on(self, line: usize) -> Self {
        if line == 0 || matches!(self, Self::OnLine(..)) { self } else { Self::OnLine(line, Box::new(self)) }
    }
}
