//! Some games of 2000 and 2003 give their data files other endings, to keep the editor out.

use super::Kind;
use crate::diagnostic::{Diagnostic, name_list};
use crate::maker::data::map_number;
use crate::paths;
use crate::reading::{Unpacked, common_folder};
use std::collections::BTreeSet;

/// Whether a file has the name of a database, a tree or a map, whatever its ending.
pub(crate) fn has_data_name(path: &str) -> bool {
    let stem = paths::stem(path);
    (stem.len() == 7 && map_number(path).is_some())
        || (stem.eq_ignore_ascii_case("rpg_rt") && paths::extension(path) != "exe")
}

/// Gives such files their usual endings, by which the maps lead to each other.
pub(crate) fn restore_endings(unpacked: &mut Unpacked) {
    let mut taken: BTreeSet<String> = unpacked.files.iter().map(|file| paths::key(&file.path)).collect();
    let (mut changed, mut endings) = (Vec::new(), BTreeSet::new());
    for file in unpacked.files.iter_mut().filter(|file| has_data_name(&file.path)) {
        let Some(usual) = Kind::of("", &file.bytes).map(Kind::extension) else { continue };
        let Some((start, own)) = file.path.rsplit_once('.').filter(|(_, own)| !own.contains('/')) else {
            continue;
        };
        let path = format!("{start}.{usual}");
        if taken.insert(paths::key(&path)) {
            endings.insert(format!(".{own} for .{usual}"));
            changed.push(std::mem::replace(&mut file.path, path));
        }
    }
    if !changed.is_empty() {
        let message = format!(
            "the endings of the game's files were changed: {}. They open all the same, but are written back with the usual endings, so rename those copies.",
            name_list(endings)
        );
        unpacked
            .diagnostics
            .push(Diagnostic::warning(common_folder(changed.iter().map(String::as_str)), message));
    }
}
