use retile_formats::{ConvertOptions, Export, InputFile, Opened, Output, Scope, Target, open};
use retile_model::*;
use retile_render::{MapOptions, MapPicture, Raster, Time, png_bytes};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

/// Opaque, and different at every pixel and for every seed.
pub fn art(width: u32, height: u32, seed: u8) -> Bitmap {
    Bitmap::from_fn(Size::new(width, height), |Point { x, y }| {
        [(x * 7) as u8, (y * 5) as u8, seed.wrapping_mul(40).wrapping_add((x / 256 + y / 256 * 4) as u8), 255]
    })
}

pub fn png(path: &str, bitmap: &Bitmap) -> InputFile {
    InputFile::new(path, png_bytes(bitmap, &mut |_| {}).unwrap())
}

pub fn file(path: &str, text: &str) -> InputFile {
    InputFile::new(path, text.into())
}

pub fn opened(files: impl IntoIterator<Item = InputFile>) -> Opened {
    open(&Project::default(), files.into_iter().collect())
}

pub fn messages(opened: &Opened) -> String {
    opened.diagnostics.iter().map(|diagnostic| format!("{:?} {diagnostic}\n", diagnostic.severity)).collect()
}

#[track_caller]
pub fn assert_says(opened: &Opened, words: &str) {
    assert!(messages(opened).contains(words), "no “{words}” in:\n{}", messages(opened));
}

#[track_caller]
pub fn assert_loses(output: &Output, words: &str) {
    assert!(
        output.losses.iter().any(|loss| loss.message.contains(words)),
        "no “{words}” in {:?}",
        output.losses
    );
}

pub fn convert(project: &Project, target: Target, options: ConvertOptions) -> Output {
    Export::Convert { target, scope: Scope::all(project), options }.run(project, &mut |_| {}).unwrap()
}

pub fn inputs(output: &Output) -> Vec<InputFile> {
    output.files.iter().map(|file| InputFile::new(&file.path, file.bytes.clone())).collect()
}

pub fn bytes<'a>(output: &'a Output, path: &str) -> &'a [u8] {
    let paths: Vec<_> = output.files.iter().map(|file| &file.path).collect();
    &output
        .files
        .iter()
        .find(|file| file.path == path)
        .unwrap_or_else(|| panic!("no {path} in {paths:?}"))
        .bytes
}

pub fn picture(project: &Project, map: &Map, milliseconds: u64) -> Bitmap {
    let options = MapOptions { no_background: true, ..MapOptions::default() };
    MapPicture::new(project, map, &options, Time::at(milliseconds)).bitmap()
}

pub fn animated(frames: &[(Picture, Wait)]) -> Art {
    let frames = frames.iter().map(|&(picture, wait)| Frame { picture, wait }).collect();
    Art::Animated(Arc::new(Animation { name: String::new(), frames }))
}

/// A set of 8-pixel tiles with one of everything: 0 and 1 plain, 2 animated, 3 tall, 4 with frames of two sizes.
pub fn varied_set() -> Project {
    let mut project = Project::default();
    let image = project.add_image(Image::new(art(64, 32, 1)));
    let at = |x, y, width, height| Picture { image, rect: Rect::new(x, y, width, height) };
    let ranged = Wait { least: 100, greatest: 300 };
    let arts = [
        Art::Still(at(0, 0, 8, 8)),
        Art::Still(at(8, 0, 8, 8)),
        animated(&[
            (at(16, 0, 8, 8), ranged),
            (at(24, 0, 8, 8), Wait::fixed(250)),
            (at(16, 0, 8, 8), ranged),
        ]),
        Art::Still(at(0, 8, 12, 20)),
        animated(&[(at(32, 0, 8, 8), Wait::fixed(200)), (at(40, 0, 6, 5), Wait::fixed(200))]),
    ];
    let mut set = Tileset::new(project.new_id(), "Varied", Size::square(8));
    set.tiles = arts.map(|art| Tile::new(project.new_id(), art)).to_vec();
    let first = set.tiles[0].attributes_mut();
    (first.key, first.behaviour) = (Some("#".to_owned()), Some("NoGo".to_owned()));
    first.properties = vec![
        Property::new("glow", Value::Colour([1, 2, 3, 4])),
        Property::new("weight", Value::Real(Real(1.5))),
    ];
    set.tiles[1].attributes_mut().collision = Collision::TopRight;
    let m3 = M3Attributes { animated: true, drives: 6, parks: 128, damage: -7, ..M3Attributes::default() };
    set.tiles[2].attributes_mut().m3 = Some(m3);
    project.tilesets.add(set);
    project
}

/// [`varied_set`] with a map that shows each tile in all sixteen orientations.
pub fn varied_map(drawing: Drawing) -> Project {
    let mut project = varied_set();
    let size = Size::new(48, 17);
    let mut map = Map { drawing, ..Map::new(project.new_id(), "Field", size, Size::square(8)) };
    let mut layer = Layer::new(project.new_id(), "Ground", size);
    for (tile, row) in project.tilesets[0].tiles.iter().zip(0..) {
        for turn in 0..16 {
            let orientation = Orientation::new(turn % 4, turn & 4 != 0, turn & 8 != 0);
            layer
                .cells
                .set(Point::new(3 * i32::from(turn), 3 * row + 2), Cell { orientation, ..Cell::of(tile.id) });
        }
    }
    map.layers.push(layer);
    project.add_map(map);
    project
}

pub fn folder(files: &[InputFile]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files {
        let path = folder.path().join(&file.path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, &*file.bytes).unwrap();
    }
    folder
}

/// Runs `tiled` or `tmxrasterizer` in a folder, and returns the file that its last argument names.
pub fn judge(program: &str, folder: &Path, arguments: &[&str]) -> Vec<u8> {
    let run = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("LC_ALL", "C.UTF-8")
        .envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder)))
        .output()
        .unwrap_or_else(|cause| panic!("{program} does not run ({cause}); ./run test installs it"));
    assert!(run.status.success(), "{program} {arguments:?}: {}", String::from_utf8_lossy(&run.stderr));
    std::fs::read(folder.join(arguments.last().unwrap())).unwrap()
}

pub fn rasterized(folder: &Path, map: &str, milliseconds: u64) -> Bitmap {
    let time = milliseconds.to_string();
    let arguments = ["--no-smoothing", "--advance-animations", &time, map, "rasterized.png"];
    retile_tests::decode_png(&judge("tmxrasterizer", folder, &arguments))
}

/// Tiled's own JSON for a map, with its tilesets embedded.
pub fn reexported(folder: &Path, map: &str) -> serde_json::Value {
    serde_json::from_slice(&judge(
        "tiled",
        folder,
        &["--embed-tilesets", "--export-map", "json", map, "again.json"],
    ))
    .unwrap()
}

pub fn document_of(files: Vec<InputFile>) -> Document {
    retile_formats::open_document(&Document::default(), files).document
}

/// A file or folder of the corpus, opened.
pub fn game(path: &str) -> Option<Document> {
    Some(document_of(retile_tests::dropped(&retile_tests::corpus(path)?)))
}

#[track_caller]
pub fn map_of<'a>(document: &'a Document, stem: &str) -> &'a Map {
    document
        .maps
        .iter()
        .find(|map| retile_formats::paths::stem(&map.path) == stem)
        .unwrap_or_else(|| panic!("no map {stem}"))
}

pub fn scene_picture(document: &Document, map: &Map, in_game: bool) -> Bitmap {
    let options = MapOptions { no_background: !in_game, ..MapOptions::default() };
    MapPicture::of_scene(
        document,
        map,
        &retile_render::SceneOptions::new(options).in_game(in_game),
        Time::at(0),
    )
    .bitmap()
}

/// Each setting is its id and its value.
pub fn export(document: &Document, format: &str, scope: Scope, settings: &[(&str, &str)]) -> Output {
    let mut request = retile_formats::export::Request::new(format, scope);
    for (id, value) in settings {
        request
            .settings
            .put(retile_formats::export::all_settings().into_iter().find(|it| it.id == *id).unwrap(), value);
    }
    request.run(document, &mut |_| {}).unwrap()
}

pub fn written(output: &Output) -> tempfile::TempDir {
    folder(&inputs(output))
}

/// The share of pixels that differ by more than blending explains. Colours count as far as they are opaque, since
/// Tiled's rasterizer rounds the faint ones.
#[track_caller]
pub fn difference(ours: &Bitmap, theirs: &Bitmap) -> f64 {
    assert_eq!(ours.size(), theirs.size());
    let weighted = |pixel: &[u8; 4], at: usize| {
        if at == 3 { pixel[3].into() } else { u32::from(pixel[at]) * u32::from(pixel[3]) / 255 }
    };
    let differs = |(ours, theirs): &(&[u8; 4], &[u8; 4])| {
        (0..4).any(|at| weighted(ours, at).abs_diff(weighted(theirs, at)) > 2)
    };
    ours.pixels().iter().zip(theirs.pixels()).filter(differs).count() as f64 / ours.pixels().len() as f64
}
