//! Tiled's own programs, as judges of what Retile writes.

use retile_model::Bitmap;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

/// Runs `tiled` or `tmxrasterizer` in a folder, and returns the file that its last argument names.
fn judge(program: &str, folder: &Path, arguments: &[&str]) -> Vec<u8> {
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
    crate::decode_png(&judge("tmxrasterizer", folder, &arguments))
}

/// A map as Tiled 1.12 draws it. That rasterizer is among the tools beside the corpus.
pub fn rasterized_by_latest(folder: &Path, map: &str) -> Bitmap {
    // It unpacks itself on first use, which two runs cannot do at once.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let program = crate::corpus("../tools/tmxrasterizer");
    let run = Command::new(program)
        .arg("--no-smoothing")
        .args([folder.join(map), folder.join("rasterized.png")])
        .env("QT_QPA_PLATFORM", "offscreen")
        .output()
        .unwrap();
    assert!(run.status.success(), "{map}: {}", String::from_utf8_lossy(&run.stderr));
    crate::decode_png(&std::fs::read(folder.join("rasterized.png")).unwrap())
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
