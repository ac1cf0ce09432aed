//! What the tile page does without a browser: looking, selecting, animating and updating sheets.

mod editing;
mod flags;
mod grid;
mod looking;

use retile_formats::{InputFile, open};
use retile_model::{Bitmap, Project, Size, TileId};
use retile_render::png_bytes;

/// An image of 32 px tiles, no two of which are alike.
fn png(name: &str, width: u32, height: u32, blue: u8) -> InputFile {
    let bitmap = Bitmap::from_fn(Size::new(width, height), |at| {
        [at.x as u8, at.y as u8, blue ^ (((at.x / 32 + at.y / 32) % 2) as u8 * 128), 255]
    });
    InputFile::new(name, png_bytes(&bitmap, &mut |_| {}).unwrap())
}

/// One sheet of 32 px tiles.
fn sheet(columns: u32, rows: u32) -> Project {
    open(&Project::default(), vec![png("ground.png", 32 * columns, 32 * rows, 0)]).project
}

fn tile(project: &Project, position: usize) -> TileId {
    project.tilesets[0].tiles[position].id
}
