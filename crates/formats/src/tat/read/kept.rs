use crate::paths;
use crate::reading::{Layout, Listing, Reading};
use crate::tat::PROJECT_FILE;
use crate::tat::xml::root_name;
use retile_model::KeptFile;
use std::sync::Arc;

/// Files of these formats open as well as being kept.
const OPENED_TOO: [&str; 10] = ["tst", "iso", "gph", "tan", "brd", "tls", "map", "tile", "tmx", "tsx"];

/// Keeps the files of TaT projects that nothing has read, to be written back unchanged.
pub(super) fn keep_unknown_files(reading: &mut Reading) {
    let listing = Listing::new(&reading.files.iter().map(|file| file.path.as_str()).collect::<Vec<_>>());
    let earlier = reading.document.kept.len();
    for index in 0..reading.files.len() {
        let Some((Layout::Tat, inside)) = listing.layout(index) else { continue };
        let file = &reading.files[index];
        // Files that were merely dropped together are no project's.
        if reading.is_claimed(index) || (file.direct && inside != PROJECT_FILE) {
            continue;
        }
        let start =
            file.path.rmatch_indices('/').nth(inside.matches('/').count()).map_or(0, |(at, _)| at + 1);
        let kept = KeptFile { path: file.path[start..].to_owned(), bytes: file.bytes.clone() };
        if paths::extension(inside) == "xml" && inside != PROJECT_FILE && root_name(&file.bytes).is_none() {
            let path = file.path.clone();
            reading.warn(&path, "it is not XML, or ends before its first element. It is kept as it is.");
        }
        Arc::make_mut(&mut reading.document.kept).push(kept);
        if !OPENED_TOO.contains(&paths::extension(inside).as_str()) {
            reading.take(index);
        }
    }
    if reading.document.kept.len() > earlier {
        // So that a zip and a folder give the same project.
        Arc::make_mut(&mut reading.document.kept)[earlier..].sort_by(|a, b| a.path.cmp(&b.path));
    }
}
