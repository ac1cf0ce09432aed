//! Cuts an image into tiles on a grid.

use crate::reading::DropLimit;
use retile_model::{Art, Cut, Document, Picture, Point, Size, Tile, TilesetId, limits};

/// Why an image cannot be cut into tiles.
#[derive(Debug, thiserror::Error)]
pub enum CutError {
    #[error("no whole tile of {tile} px fits into the image of {image} px")]
    TileTooLarge { tile: Size, image: Size },
    #[error("the tileset is gone")]
    Gone,
    #[error("its tiles are no longer a grid cut from one image")]
    NoGrid,
    #[error("its image is a placeholder")]
    MissingImage,
    #[error(transparent)]
    Limit(#[from] limits::Exceeded),
    #[error(transparent)]
    Drop(#[from] DropLimit),
}

/// Whether the tiles leave more of the image's right or bottom edge unused than the margin or spacing explains.
pub fn leaves_an_edge(cut: Cut, image: Size, tile: Size) -> bool {
    let grid = cut.grid(image, tile);
    let last = cut.rect(Point::new(grid.width as i32 - 1, grid.height as i32 - 1), tile);
    (image.width - last.right() as u32).max(image.height - last.bottom() as u32) > cut.margin.max(cut.spacing)
}

/// The columns and rows that a cut gives.
pub(crate) fn checked_grid(cut: Cut, image: Size, tile: Size) -> Result<Size, CutError> {
    limits::check_tile(tile)?;
    let grid = cut.grid(image, tile);
    if grid.area() == 0 {
        return Err(CutError::TileTooLarge { tile, image });
    }
    limits::check_tileset(grid.area())?;
    Ok(grid)
}

/// Gives a tileset a new grid. Each tile that keeps its column and row keeps its id. Cells are left to the caller.
pub(crate) fn cut_afresh(
    document: &mut Document,
    id: TilesetId,
    tile: Size,
    margin: u32,
    spacing: u32,
) -> Result<(), CutError> {
    let set = document.tilesets.find(id).ok_or(CutError::Gone)?;
    let cut = Cut { margin, spacing, ..set.cut.ok_or(CutError::NoGrid)? };
    let image = document.image(cut.image).and_then(|image| image.size()).ok_or(CutError::MissingImage)?;
    let grid = checked_grid(cut, image, tile)?;
    let old_columns = set.cut_columns().unwrap_or(0) as usize;
    let mut old: Vec<Option<Tile>> = set.tiles.iter().cloned().map(Some).collect();
    let mut tiles = Vec::with_capacity(grid.area() as usize);
    for place in grid.rect().points() {
        let art = Art::Still(Picture { image: cut.image, rect: cut.rect(place, tile) });
        let (x, y) = (place.x as usize, place.y as usize);
        tiles.push(
            match old.get_mut(y * old_columns + x).filter(|_| x < old_columns).and_then(Option::take) {
                Some(kept) => Tile { art, ..kept },
                None => Tile::new(document.new_id(), art),
            },
        );
    }
    if let Some(set) = document.tilesets.find_mut(id) {
        (set.tiles, set.tile_size, set.cut, set.columns) = (tiles, tile, Some(cut), Some(grid.width));
        set.runs.clear();
    }
    Ok(())
}
