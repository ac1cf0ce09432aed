//! Inside `formats`, `editor`, `cli` and `web`, imports run one way: no file needs another that needs it back, however indirectly.

mod modules;
mod source;

use modules::Modules;
use std::path::Path;

/// Every source file under a folder, by its path from `src`.
fn sources(folder: &Path, prefix: &str) -> Vec<(String, String)> {
    let entries = folder.read_dir().unwrap().map(Result::unwrap);
    let read = |entry: std::fs::DirEntry| {
        let name = format!("{prefix}{}", entry.file_name().to_str().unwrap());
        match entry.path() {
            path if path.is_dir() => sources(&path, &format!("{name}/")),
            path if name.ends_with(".rs") => vec![(name, std::fs::read_to_string(path).unwrap())],
            _ => Vec::new(),
        }
    };
    entries.flat_map(read).collect()
}

#[test]
fn formats_the_editor_the_command_and_the_page_have_no_circle() {
    let mut found = Vec::new();
    for name in ["formats", "editor", "cli", "web"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(name).join("src");
        let circles = Modules::new(&sources(&folder, "")).circles();
        found.extend(circles.into_iter().map(|circle| format!("{name}: {circle}")));
    }
    assert!(found.is_empty(), "these modules import each other:\n{}", found.join("\n"));
}

fn circles(files: &[(&str, &str)]) -> Vec<String> {
    let files: Vec<_> = files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
    Modules::new(&files).circles()
}

#[test]
fn a_circle_is_found_through_re_exports_and_paths_in_code() {
    let files = [
        ("lib.rs", "mod a; mod b; pub use a::A; pub use b::*;"),
        ("a.rs", "use crate::{B as Other}; pub struct A(Other);"),
        ("b/mod.rs", "mod c; pub struct B(c::C);"),
        ("b/c.rs", "pub struct C(Box<super::super::A>);"),
    ];
    assert_eq!(circles(&files), ["a → b → b::c → a"]);
}

#[test]
fn a_re_export_a_comment_or_a_test_makes_no_circle() {
    let files = [
        ("lib.rs", "mod a; mod b; pub use a::A; pub use b::B; fn shared() {}"),
        ("a.rs", "use crate::{B, shared}; pub struct A(B);"),
        ("b.rs", "/// See [`crate::A`].\npub struct B; #[cfg(test)] mod tests { use crate::A; }"),
    ];
    assert_eq!(circles(&files), [""; 0]);
}
