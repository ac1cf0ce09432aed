//! Why an RPG Toolkit file cannot be read, or not to its end.

use crate::binary::EndsEarly;
use crate::diagnostic::counted;
use crate::reading::DropLimit;
use retile_model::limits::Exceeded;

#[derive(Debug, thiserror::Error)]
pub(super) enum ReadError {
    #[error("the file ends inside its header.")]
    EndsInHeader,
    #[error(transparent)]
    EndsEarly(#[from] EndsEarly),
    #[error(transparent)]
    Limit(#[from] Exceeded),
    #[error(transparent)]
    Drop(#[from] DropLimit),

    // Tilesets.
    #[error("the header gives detail level {0}, but only 1 to 6 and 150 exist.")]
    TilesetDetail(u16),
    #[error("the header says {}, but the file ends {} tile {tile}.", counted(*.claimed, "tile"), if *.is_inside { "inside" } else { "before" })]
    TooFewTiles { claimed: usize, tile: usize, is_inside: bool },

    // Single tiles.
    #[error("line {line} should hold a whole number.")]
    NoNumber { line: usize },
    #[error("line {line} gives detail level {detail}, but only 1 to 6 exist.")]
    TileDetail { line: usize, detail: i64 },
    #[error("line {line} gives compression {compression}, but only 0 and 1 exist.")]
    Compression { line: usize, compression: i64 },
    #[error("the file ends after {filled} of the tile's {area} pixels.")]
    TooFewPixels { filled: usize, area: usize },
    #[error("line {line} gives a run of {count}, which does not fit into the tile.")]
    PixelRun { line: usize, count: i64 },
    #[error("line {line} holds {value}, which is no colour at this detail level.")]
    NoColour { line: usize, value: i64 },

    // Animated tiles.
    #[error("animated tiles of version {major}.{minor} are not supported; only 2.0 is.")]
    AnimationVersion { major: i16, minor: i16 },
    #[error("{0} frames are outside the limit of 0 to 65,535 in an animated tile.")]
    FrameCount(i32),

    // Tile bitmaps.
    #[error("tile bitmaps of version {major}.{minor} are not supported; only 3.0 is.")]
    TileBitmapVersion { major: i16, minor: i16 },
    #[error("the header gives a size of {columns}×{rows} tiles.")]
    TileBitmapSize { columns: i16, rows: i16 },

    // Characters and programs.
    #[error(
        "it is in a form from before Toolkit 3, which the engine refuses too. Save it in the Toolkit's editor."
    )]
    OldCharacter,
    #[error("it gives {0} as the last index of its own animations, which is past the limit of 1,000.")]
    StanceCount(i32),
    #[error("its blocks are nested more than {0} deep, so it is shown as text alone.")]
    ProgramDepth(usize),

    // Boards.
    #[error("the coordinate type is {0}, which is not that of a flat board.")]
    Coordinates(i16),
    #[error("boards of version 2.0, stored as text, are not supported; only 2.2 to 2.4 are.")]
    TextBoard,
    #[error("boards of version {major}.{minor} are not supported; only 2.2 to 2.4 are.")]
    BoardVersion { major: i16, minor: i16 },
    #[error("the header says that the board has no layers.")]
    NoLayers,
    #[error("the run of cells at byte {offset} passes the board's last cell.")]
    CellRun { offset: usize },
    #[error("the shading at byte {offset} passes the board's last cell.")]
    ShadingRun { offset: usize },
    #[error("byte {offset} gives {last} as the last index of {part}.")]
    ListLength { offset: usize, last: i16, part: &'static str },
}
