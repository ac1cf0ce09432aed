//! Editing, undo, and stored files.

mod characters;
mod game_state;
mod history;
mod invalid_project_files;
mod invariants;
mod linked;
mod map_from_picture;
mod object_types;
mod random_actions;
mod references;
mod sample;
mod size_limit;
mod stored;
mod through_tiled;
mod tile_page;
mod tiles;
mod undo_and_saving;
mod village;

use retile_editor::Refusal;
use retile_formats::{Diagnostic, InputFile, Opened, Severity, decode_image};
use retile_model::{Bitmap, Document, Image, Size, TileId, Tileset};
use retile_render::{MapOptions, MapPicture, Raster, Sprite, Time};
use retile_tests::*;

fn set<'a>(project: &'a Document, name: &str) -> &'a Tileset {
    project.tilesets.iter().find(|set| set.name == name).unwrap()
}

/// A tile by its number from 1.
fn tile(project: &Document, name: &str, number: usize) -> TileId {
    set(project, name).tiles[number - 1].id
}

fn ids(project: &Document, name: &str) -> Vec<TileId> {
    set(project, name).tiles.iter().map(|tile| tile.id).collect()
}

fn look(project: &Document, tile: TileId) -> Bitmap {
    Sprite::of(tile).draw(project)
}

fn map_picture(project: &Document) -> Bitmap {
    MapPicture::new(project, &project.maps[0], &MapOptions::default(), Time::at(0)).bitmap()
}

/// Runs one of the writers, which may refuse, and returns the errors from opening what it wrote.
fn convert_to_something(project: &Document, seed: u64) -> Vec<Diagnostic> {
    let formats = [
        "rpg-toolkit",
        "m3",
        "game-map-editor",
        "tat",
        "tiled",
        "phaser",
        "retile",
        "self-describing",
        "apng",
        "gif",
        "strip",
    ];
    let Ok(output) = try_convert(project, formats[seed as usize % formats.len()]) else { return Vec::new() };
    let files = output.files.into_iter().map(|file| InputFile::found(&file.path, file.bytes));
    let mut diagnostics = opened(files).diagnostics;
    diagnostics.retain(|each| each.severity == Severity::Error);
    diagnostics
}

fn save(project: &Document) -> Vec<u8> {
    convert(project, "retile").files.remove(0).bytes
}

fn open_bytes(name: &str, bytes: Vec<u8>) -> Opened {
    opened(vec![InputFile::new(name, bytes)])
}

/// An image of 32 px tiles, no two of which are alike.
fn sheet_file(name: &str, width: u32, height: u32, blue: u8) -> InputFile {
    let colour = |at: retile_model::Point| {
        [at.x as u8, at.y as u8, blue ^ (((at.x / 32 + at.y / 32) % 2) as u8 * 128), 255]
    };
    png(name, &Bitmap::from_fn(Size::new(width, height), colour))
}

/// A document of one sheet of 32 px tiles.
fn sheet(columns: u32, rows: u32) -> Document {
    opened([sheet_file("ground.png", 32 * columns, 32 * rows, 0)]).document
}

/// A tile of the first tileset, by its position from 0.
fn tile_at(project: &Document, position: usize) -> TileId {
    project.tilesets[0].tiles[position].id
}

fn image_file(name: &str, bitmap: &Bitmap) -> Image {
    decode_image(name, &encode_png(bitmap).into()).unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Refusal>, words: &str) {
    let Refusal(message) = result.unwrap_err();
    assert!(message.contains(words), "“{message}” does not say “{words}”");
}

/// How many seeds a property test tries: `RETILE_CASES`, for a longer search, or else the usual number.
fn cases(usual: u64) -> u64 {
    std::env::var("RETILE_CASES").map_or(usual, |count| count.parse().unwrap())
}
