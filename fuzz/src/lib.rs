//! What every target does with its input: open it as a user would, then draw and save whatever opened.

use retile_formats::export::Request;
use retile_formats::{Diagnostic, InputFile, Scope, Severity, missing, open_document, paths};
use retile_model::{Document, Rect};
use retile_render::{MapOptions, MapPicture, Raster, Sprite, Time};

/// This stands between the files of one input.
const SEPARATOR: &[u8] = b"\n--8<--\n";
const FORMATS: [&str; 12] = [
    "characters",
    "retile",
    "rpg-toolkit",
    "m3",
    "game-map-editor",
    "tat",
    "tiled",
    "phaser",
    "self-describing",
    "gif",
    "godot",
    "rpg-maker",
];
/// Larger projects are within the limits, but would only slow the search.
const MOST_PIXELS: u64 = 1 << 16;

pub fn pieces(data: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(data);
    std::iter::from_fn(move || {
        let data = rest?;
        let end = data.windows(SEPARATOR.len()).position(|window| window == SEPARATOR);
        rest = end.map(|end| &data[end + SEPARATOR.len()..]);
        Some(&data[..end.unwrap_or(data.len())])
    })
}

/// Opens the pieces of `data` under these names: in one drop, or in two so that placeholders are filled in.
pub fn drop_as(names: &[&str], data: &[u8]) {
    let files: Vec<_> =
        names.iter().zip(pieces(data)).map(|(name, bytes)| InputFile::found(name, bytes.to_vec())).collect();
    let mut project = Document::default();
    let (first, second) = files.split_at(if data.len().is_multiple_of(3) { 1 } else { files.len() });
    for files in [first, second].into_iter().filter(|files| !files.is_empty()) {
        let opened = open_document(&project, files.to_vec());
        assert!(
            opened.document != project || !opened.diagnostics.is_empty(),
            "a drop was ignored in silence"
        );
        project = opened.document;
    }
    draw_and_save(&project, data.len());
}

/// `choice` picks the format to save in.
pub fn draw_and_save(project: &Document, choice: usize) {
    let tiles = || project.tilesets.iter().flat_map(|set| &set.tiles);
    let looks = |tile: &retile_model::Tile| tile.pictures().count() as u64 * u64::from(tile.shapes());
    let tile_pixels: u64 = tiles().map(|tile| looks(tile).max(1) * tile.size().area().max(256)).sum();
    let map_pixels: u64 =
        project.maps.iter().map(|map| map.pixel_size().area().max(map.size.area() * 64)).sum();
    tiles().take(4).for_each(|tile| drop(Sprite::icon(tile).draw(project)));
    // This reads every message's codes and follows every call.
    let _ = Request::new("text", Scope::all(project)).run(project, &mut |_| {});
    if project.is_empty() || tile_pixels + map_pixels > MOST_PIXELS {
        return;
    }
    for map in &project.maps {
        let options = MapOptions { in_game: true, ..MapOptions::default() };
        MapPicture::new(project, map, &options, Time::at(300)).painter()(Rect::new(0, 0, 64, 64));
    }
    let format = FORMATS[choice % FORMATS.len()];
    let export = Request::new(format, Scope::all(project));
    assert!(export.check().is_ok());

    let Ok(output) = export.run(project, &mut |_| {}) else { return };
    let files = output.files.into_iter().map(|file| InputFile::found(&file.path, file.bytes));
    let again = open_document(&Document::default(), files.collect());
    // An export names the pictures that the project lacks, and copies those that it never decoded, damaged or not.
    while project.decode_one(&mut project.images.keys().copied()) {}
    let is_inherited = |told: &Diagnostic| {
        let is_it = |path: &str| paths::stem(path) == paths::stem(&told.file);
        (told.message.starts_with("the image") && missing::damaged(project).any(|it| is_it(&it.file)))
            || (told.message.starts_with("Retile does not read")
                && missing::paths(project).into_iter().any(is_it))
    };
    let is_sound = again.diagnostics.iter().all(|told| {
        told.severity < Severity::Error || told.message.starts_with("found no") || is_inherited(told)
    });
    assert!(is_sound, "what was saved as {format} does not open: {:?}", again.diagnostics);
}
