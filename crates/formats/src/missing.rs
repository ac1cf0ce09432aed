//! Files that are named but not open, and the warnings that ask for them.

use crate::Diagnostic;
use crate::diagnostic::name_list_up_to;
use crate::paths::{file_name, key};
use retile_model::{Project, Tileset};
use std::collections::BTreeSet;

/// How every warning that asks for files ends.
const PURPOSE: &str = " to fill in the tiles.";
/// The names that a warning lists before it only counts. The user has to go and find each.
pub(crate) const MOST_NAMES: usize = 60;

/// The file that defines the tiles of a TaT project.
pub(crate) const TAT_DEFINITIONS: &str = "tileset.xml";

/// The paths that placeholders stand in for, in order.
pub fn paths(project: &Project) -> Vec<&str> {
    let images = project.images.values().filter(|image| image.is_missing()).map(|image| image.path.as_str());
    let sets = project.tilesets.iter().filter(|set| set.missing).map(|set| set.path.as_str());
    images.chain(sets).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Whether a warning asks for files, and so goes out of date when they are opened.
pub fn asks_for_files(diagnostic: &Diagnostic) -> bool {
    diagnostic.message.ends_with(PURPOSE)
}

/// Equal for the tilesets that one file defines.
fn source(set: &Tileset) -> String {
    match &set.maker {
        Some(maker) => format!("{}/{}", set.format, maker.source),

        None => key(file_name(&set.path)),
    }
}

/// One warning that asks for all that a project lacks. A placeholder for a tile that an open file does not
/// have waits for nothing.
pub fn summary(project: &Project) -> Option<Diagnostic> {
    let sets = |missing: bool| project.tilesets.iter().filter(move |set| set.missing == missing);
    // The tilesets of a TaT project are named after its images, so only its definitions show that it is open.
    let tat = (!project.origin.definitions.is_empty()).then(|| TAT_DEFINITIONS.to_owned());
    let open: BTreeSet<String> = sets(false).map(|set| source(set)).chain(tat).collect();
    let answered: BTreeSet<&str> =
        sets(true).filter(|set| open.contains(&source(set))).map(|set| set.path.as_str()).collect();
    let names: Vec<&str> =
        paths(project).into_iter().filter(|path| !answered.contains(path)).map(file_name).collect();
    (!names.is_empty()).then(|| Diagnostic::warning(&project.name, warning(&names)))
}

pub(crate) fn warning(names: &[&str]) -> String {
    let verb = if names.len() == 1 { "is" } else { "are" };
    format!(
        "{} {verb} missing, so placeholders stand in. {}",
        name_list_up_to(MOST_NAMES, names),
        request(names.len())
    )
}

/// The last sentence of a warning about so many files.
pub(crate) fn request(count: usize) -> String {
    format!("Open {}{PURPOSE}", if count == 1 { "it" } else { "them" })
}
