//! The real `retile` command, run in a folder of its own.

mod atlas;
mod converting;
mod cut_up_art;
mod game_state;
mod godot_projects;
mod maps;
mod playing;
mod protected_files;
mod released;
mod safety;
mod searching;
mod sheets;
#[cfg(target_os = "linux")]
mod signals;
mod watching;

use retile_model::{Bitmap, Point, Rgba, Size};
use std::path::{Path, PathBuf};
use std::process::Command;

struct Folder(tempfile::TempDir);

struct Ran {
    status: i32,
    output: String,
    errors: String,
}

const MAGENTA: Rgba = [255, 0, 255, 255];

/// The colour of a tile of `grass.png`, by its number from 1.
fn colour(number: u8) -> Rgba {
    [number * 20, 100, 50, 255]
}

impl Folder {
    /// It holds `grass.png`: three by two tiles of 32 px, each of one colour but for a magenta corner.
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let pixel = |at: Point| {
            if (at.x % 32, at.y % 32) == (0, 0) {
                MAGENTA
            } else {
                colour((1 + at.x / 32 + at.y / 32 * 3) as u8)
            }
        };
        folder.put_png("grass.png", &Bitmap::from_fn(Size::new(96, 64), pixel));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn put_png(&self, name: &str, bitmap: &Bitmap) {
        self.put(name, retile_render::png_bytes(bitmap, &mut |_| {}).unwrap());
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn png(&self, name: &str) -> Bitmap {
        retile_tests::decode_png(&self.read(name))
    }

    /// Everything under a folder, hidden or not.
    fn listing(&self, name: &str) -> Vec<String> {
        let found = walkdir::WalkDir::new(self.path(name)).min_depth(1).sort_by_file_name().into_iter();
        found
            .map(|entry| entry.unwrap().path().strip_prefix(self.path(name)).unwrap().display().to_string())
            .collect()
    }

    /// Runs a line of arguments split at spaces, and then `paths`.
    fn run_on(&self, line: &str, paths: &[&Path]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_retile"));
        let ran =
            command.current_dir(self.0.path()).args(line.split_whitespace()).args(paths).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: ran.status.code().unwrap(), output: text(ran.stdout), errors: text(ran.stderr) }
    }

    #[track_caller]
    fn run(&self, line: &str) -> Ran {
        self.run_on(line, &[]).succeeded()
    }

    #[track_caller]
    fn info(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("info --json {line}")).output).unwrap()
    }

    /// Checks the status, the message, and that no file was left behind.
    #[track_caller]
    fn assert_fails(&self, line: &str, status: i32, words: &str) {
        let (before, ran) = (self.listing(""), self.run_on(line, &[]));
        assert!(ran.status == status && ran.errors.contains(words), "{line}: {}, {}", ran.status, ran.errors);
        assert_eq!(self.listing(""), before, "{line}");
    }
}

impl Ran {
    #[track_caller]
    fn succeeded(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.errors);
        self
    }
}

fn expected(name: &str) -> Bitmap {
    retile_tests::corpus_png(&format!("expected/{name}"))
}
