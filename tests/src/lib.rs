//! What the whole-project tests share: the corpus, opening files, and comparing pictures.

mod meaning;

pub use meaning::{assert_same_meaning, meaning};

use retile_formats::{InputFile, Opened, open, worth_reading};
use retile_model::{Bitmap, Project, Size};
use std::path::{Path, PathBuf};

/// A path in the corpus of other people's files. Without `RETILE_CORPUS`, says that the test is skipped.
pub fn corpus(path: &str) -> Option<PathBuf> {
    let Some(root) = std::env::var_os("RETILE_CORPUS") else {
        // Straight to the stream, which the test harness does not capture.
        let _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped {path}: RETILE_CORPUS is not set\n").as_bytes(),
        );
        return None;
    };
    let path = Path::new(&root).join(path);
    assert!(path.exists(), "{} is not in the corpus", path.display());
    Some(path)
}

/// A file or folder as a user would drop it.
pub fn dropped(path: &Path) -> Vec<InputFile> {
    let name = path.file_name().unwrap().to_str().unwrap();
    if path.is_file() {
        return vec![InputFile::new(name, std::fs::read(path).unwrap())];
    }
    let mut found = Vec::new();
    list(path, name, &mut found);
    found.sort();
    let wanted = worth_reading(&found.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>());
    let chosen = found.iter().zip(wanted).filter(|(_, wanted)| *wanted);
    chosen.map(|((name, path), _)| InputFile::found(name, std::fs::read(path).unwrap())).collect()
}

fn list(folder: &Path, prefix: &str, found: &mut Vec<(String, PathBuf)>) {
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = format!("{prefix}/{}", entry.file_name().to_str().unwrap());
        if entry.path().is_dir() {
            list(&entry.path(), &name, found)
        } else {
            found.push((name, entry.path()))
        }
    }
}

pub fn open_path(path: &Path) -> Opened {
    open(&Project::default(), dropped(path))
}

pub fn decode_png(bytes: &[u8]) -> Bitmap {
    let image = image::load_from_memory(bytes).unwrap().into_rgba8();
    Bitmap::from_pixels(Size::new(image.width(), image.height()), image.as_chunks().0.to_vec()).unwrap()
}

/// Colour under alpha 0 is free; otherwise each channel may differ by `tolerance`, which is 0 unless partly
/// transparent pixels are blended.
#[track_caller]
pub fn assert_same_picture(actual: &Bitmap, expected: &Bitmap, tolerance: u8, what: &str) {
    assert_eq!(actual.size(), expected.size(), "the size of {what}");
    for at in actual.size().rect().points() {
        let (ours, theirs) = (actual.get(at), expected.get(at));
        let near = ours.iter().zip(theirs).all(|(ours, theirs)| ours.abs_diff(theirs) <= tolerance);
        assert!(near || (ours[3], theirs[3]) == (0, 0), "{what} at {at:?}: {ours:?}, expected {theirs:?}");
    }
}
