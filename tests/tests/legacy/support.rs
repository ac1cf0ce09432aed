use retile_formats::{
    ConvertOptions, Diagnostic, Export, InputFile, Opened, Output, Scope, Severity, Target, open,
};
use retile_model::{Bitmap, Map, Point, Project, Tileset};
use retile_render::{MapOptions, MapPicture, Raster, Sheet, SheetOptions, Sprite, Time};

pub type Files = Vec<(String, Vec<u8>)>;

pub fn file(path: &str, bytes: impl Into<Vec<u8>>) -> (String, Vec<u8>) {
    (path.to_owned(), bytes.into())
}

/// A path with a folder counts as found in that folder.
pub fn drop_on(project: &Project, files: &[(String, Vec<u8>)]) -> Opened {
    let input = |(path, bytes): &(String, Vec<u8>)| {
        (if path.contains('/') { InputFile::found } else { InputFile::new })(path, bytes.clone())
    };
    open(project, files.iter().map(input).collect())
}

pub fn opened(files: &[(String, Vec<u8>)]) -> Opened {
    drop_on(&Project::default(), files)
}

pub fn complaints(opened: &Opened) -> Vec<&Diagnostic> {
    opened.diagnostics.iter().filter(|diagnostic| diagnostic.severity > Severity::Note).collect()
}

#[track_caller]
pub fn clean(opened: Opened) -> Project {
    assert_eq!(complaints(&opened), [] as [&Diagnostic; 0]);
    opened.project
}

/// Exactly one of the messages has these words.
#[track_caller]
pub fn assert_says(diagnostics: &[Diagnostic], words: &str) {
    let count = diagnostics.iter().filter(|diagnostic| diagnostic.to_string().contains(words)).count();
    assert_eq!(count, 1, "“{words}” in {diagnostics:#?}");
}

pub fn try_convert(project: &Project, target: Target) -> Result<Output, Diagnostic> {
    Export::Convert { target, scope: Scope::all(project), options: ConvertOptions::default() }
        .run(project, &mut |_| {})
}

#[track_caller]
pub fn convert(project: &Project, target: Target) -> Output {
    try_convert(project, target).unwrap()
}

pub fn files_of(output: &Output) -> Files {
    output.files.iter().map(|written| file(&written.path, written.bytes.clone())).collect()
}

pub fn saved(project: &Project, target: Target) -> Files {
    files_of(&convert(project, target))
}

#[track_caller]
pub fn bytes_of<'a>(files: &'a [(String, Vec<u8>)], path: &str) -> &'a [u8] {
    let names = || files.iter().map(|(name, _)| name).collect::<Vec<_>>();
    &files.iter().find(|(name, _)| name == path).unwrap_or_else(|| panic!("no {path} in {:?}", names())).1
}

pub fn picture_at(project: &Project, map: &Map, milliseconds: u64) -> Bitmap {
    let options = MapOptions { no_background: true, ..MapOptions::default() };
    MapPicture::new(project, map, &options, Time::at(milliseconds)).bitmap()
}

/// Of the first map.
pub fn picture(project: &Project) -> Bitmap {
    picture_at(project, &project.maps[0], 0)
}

pub fn sheet(project: &Project, set: &Tileset) -> Bitmap {
    let tiles: Vec<_> = set.tiles.iter().map(|tile| Some(tile.id)).collect();
    Sheet::of_tiles(project, &tiles, &SheetOptions::default()).bitmap()
}

pub fn tiles(project: &Project, set: &Tileset) -> Vec<Bitmap> {
    set.tiles.iter().map(|tile| Sprite::of(tile.id).draw(project)).collect()
}

pub fn pixel(bitmap: &Bitmap, x: i32, y: i32) -> [u8; 4] {
    bitmap.get(Point::new(x, y))
}

/// Runs a test with the same few seeds every time, and names the one that fails.
pub fn for_seeds(count: u64, test: impl Fn(&mut fastrand::Rng)) {
    for seed in 0..count {
        let run = std::panic::AssertUnwindSafe(|| test(&mut fastrand::Rng::with_seed(seed)));
        assert!(std::panic::catch_unwind(run).is_ok(), "seed {seed} fails");
    }
}
