//! What Retile refuses, checked before anything that a header merely claims is allocated.

use crate::{Point, Size};

/// Bytes read from one drop, after unzipping.
pub const DROP_BYTES: u64 = 512 << 20;
pub const DROP_FILES: usize = 50_000;
/// Zips inside zips.
pub const ZIP_DEPTH: usize = 2;
pub const IMAGE_PIXELS: u64 = 128 << 20;
pub const TILE_SIDE: u32 = 1024;
pub const TILESET_TILES: u64 = 1 << 20;
pub const MAP_SIDE: u32 = 4096;
pub const MAP_LAYERS: usize = 100;
/// Cells of all a map's layers together.
pub const MAP_CELLS: u64 = 64 << 20;
/// Nesting in XML, JSON or Marshal.
pub const NESTING: usize = 64;
/// The memory that the pixels, tiles and cells of one project file may take.
pub const PROJECT_BYTES: u64 = 2 << 30;
pub const EXPORT_PIXELS: u64 = 1024 << 20;

/// The cause, if a tile cannot have this size.
pub fn check_tile(size: Size) -> Result<(), String> {
    if size.area() == 0 || size.width > TILE_SIDE || size.height > TILE_SIDE {
        return Err(format!("a tile of {size} px is outside the limit of 1 to 1,024 px a side"));
    }
    Ok(())
}

/// The cause, if a picture cannot start here: sums of coordinates must not overflow.
pub fn check_place(Point { x, y }: Point) -> Result<(), String> {
    if x.unsigned_abs().max(y.unsigned_abs()) > 1 << 30 {
        return Err(format!("a picture starts at ({x}, {y}), far outside any image"));
    }
    Ok(())
}

/// The cause, if a tileset cannot have this many tiles.
pub fn check_tileset(tiles: u64) -> Result<(), String> {
    if tiles > TILESET_TILES {
        return Err(format!("{tiles} tiles are over the limit of 1,048,576 in a tileset"));
    }
    Ok(())
}

/// The cause, if a map cannot have this many cells and layers.
pub fn check_map(size: Size, layers: usize) -> Result<(), String> {
    if size.area() == 0 || size.width > MAP_SIDE || size.height > MAP_SIDE {
        Err(format!("a map of {size} cells is outside the limit of 1 to 4,096 cells a side"))
    } else if layers > MAP_LAYERS {
        Err(format!("a map of {layers} layers is over the limit of 100 layers"))
    } else if size.area() * layers as u64 > MAP_CELLS {
        Err(format!("a map of {size} cells and {layers} layers is over the limit of 64 million cells"))
    } else {
        Ok(())
    }
}

/// The cause, if an image of this size cannot be opened.
pub fn check_image(size: Size) -> Result<(), String> {
    if size.area() > IMAGE_PIXELS {
        return Err(format!("an image of {size} px is over the limit of 128 megapixels"));
    }
    Ok(())
}
