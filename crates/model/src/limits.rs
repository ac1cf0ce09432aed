//! What Retile refuses, checked before anything that a header merely claims is allocated.

use crate::{Point, Size};

/// Bytes read from one drop, after unzipping.
pub const DROP_BYTES: u64 = 512 << 20;
pub const DROP_FILES: usize = 50_000;
/// Zips inside zips.
pub const ZIP_DEPTH: usize = 2;
pub const IMAGE_PIXELS: u64 = 128 << 20;
pub const TILE_SIDE: u32 = 1024;
/// A tile that is a picture of its own, such as a backdrop in one of Tiled's collections.
pub const PICTURE_SIDE: u32 = 8192;
pub const TILESET_TILES: u64 = 1 << 20;
/// The tiles in a row that a user can ask for.
pub const COLUMNS: u32 = 4096;
/// The places of a sheet whose runs have different widths, with the gaps beside them.
pub const SHEET_PLACES: usize = 1 << 22;
pub const MAP_SIDE: u32 = 4096;
pub const MAP_LAYERS: usize = 100;
/// Cells of all a map's layers together.
pub const MAP_CELLS: u64 = 64 << 20;
/// Nesting in XML, JSON or Marshal.
pub const NESTING: usize = 64;
/// Groups of layers inside groups. With [`PROPERTY_DEPTH`], it keeps a scene's JSON within what can be read again.
pub const GROUP_DEPTH: usize = 24;
/// Branches of a script inside each other.
pub const SCRIPT_DEPTH: usize = 100;
/// Layers of every kind in one map.
pub const SCENE_LAYERS: usize = 1000;
/// Points of one polygon or line.
pub const OUTLINE_POINTS: usize = 65_536;
/// Classes and lists of properties inside each other.
pub const PROPERTY_DEPTH: usize = 12;
/// Object types and enums in a project.
pub const TYPES: usize = 4096;
/// The fields of a type, with those of the classes inside it.
pub const TYPE_VALUES: usize = 1024;
/// The memory that the pixels, tiles and cells of one project file may take.
pub const PROJECT_BYTES: u64 = 2 << 30;
pub const EXPORT_PIXELS: u64 = 1024 << 20;

/// A limit that something is past. It prints as a cause in lower case, without a full stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exceeded {
    #[error("a tile of {0} px is outside the limit of 1 to 1,024 px a side")]
    TileSide(Size),
    #[error("a tile's picture of {0} px is outside the limit of 1 to 8,192 px a side")]
    PictureSide(Size),
    #[error("a picture starts at ({}, {}), far outside any image", .0.x, .0.y)]
    Place(Point),
    #[error("{0} tiles are over the limit of 1,048,576 in a tileset")]
    Tiles(u64),
    #[error("a map of {0} cells is outside the limit of 1 to 4,096 cells a side")]
    MapSide(Size),
    #[error("a map of {0} layers is over the limit of 100 layers")]
    Layers(usize),
    #[error("a map of {0} cells and {1} layers is over the limit of 64 million cells")]
    Cells(Size, usize),
    #[error("a skew of ({}, {}) px is over the limit of 1,024 px", .0.x, .0.y)]
    Skew(Point),
    #[error("a skew of ({}, {}) px flattens the cells into a line", .0.x, .0.y)]
    Flat(Point),
    #[error("an image of {0} px is over the limit of 128 megapixels")]
    Image(Size),
}

/// Whether a tile can have this size.
pub fn check_tile(size: Size) -> Result<(), Exceeded> {
    if size.area() == 0 || size.width > TILE_SIDE || size.height > TILE_SIDE {
        return Err(Exceeded::TileSide(size));
    }
    Ok(())
}

/// Whether a tile that is a picture of its own can have this size.
pub fn check_picture(size: Size) -> Result<(), Exceeded> {
    if size.area() == 0 || size.width.max(size.height) > PICTURE_SIDE {
        return Err(Exceeded::PictureSide(size));
    }
    Ok(())
}

/// Whether a picture can start here: sums of coordinates must not overflow.
pub fn check_place(at: Point) -> Result<(), Exceeded> {
    if at.x.unsigned_abs().max(at.y.unsigned_abs()) > 1 << 30 { Err(Exceeded::Place(at)) } else { Ok(()) }
}

/// Whether an oblique map with such tiles can have this skew.
pub fn check_skew(skew: Point, tile: Size) -> Result<(), Exceeded> {
    if skew.x.unsigned_abs().max(skew.y.unsigned_abs()) > TILE_SIDE {
        Err(Exceeded::Skew(skew))
    } else if u64::try_from(skew.x * skew.y) == Ok(tile.area()) {
        Err(Exceeded::Flat(skew))
    } else {
        Ok(())
    }
}

/// Whether a tileset can have this many tiles.
pub fn check_tileset(tiles: u64) -> Result<(), Exceeded> {
    if tiles > TILESET_TILES { Err(Exceeded::Tiles(tiles)) } else { Ok(()) }
}

/// Whether a map can have this many cells and layers.
pub fn check_map(size: Size, layers: usize) -> Result<(), Exceeded> {
    if size.area() == 0 || size.width > MAP_SIDE || size.height > MAP_SIDE {
        Err(Exceeded::MapSide(size))
    } else if layers > MAP_LAYERS {
        Err(Exceeded::Layers(layers))
    } else if size.area() * layers as u64 > MAP_CELLS {
        Err(Exceeded::Cells(size, layers))
    } else {
        Ok(())
    }
}

/// Whether an image of this size can be opened.
pub fn check_image(size: Size) -> Result<(), Exceeded> {
    if size.area() > IMAGE_PIXELS { Err(Exceeded::Image(size)) } else { Ok(()) }
}
