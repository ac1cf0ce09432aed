//! Files of a TaT project that were dropped without the rest of it.

use crate::paths;
use crate::reading::{InputFile, Reading};
use crate::tat::{PROJECT_FILE, TILESET_FILE, extras};
use crate::xml;
use crate::{Diagnostic, diagnostic::name_list};
use retile_model::{KeptFile, SourceFormat};
use std::collections::BTreeSet;
use std::sync::Arc;

fn is_named(file: &InputFile, name: &str) -> bool {
    file.direct && paths::file_name(&file.path).eq_ignore_ascii_case(name)
}

/// Takes the `project.xml` and `retile.json` that came without a `tileset.xml`, and so lie in no project's folder.
pub(super) fn take_companions(reading: &mut Reading) {
    // Tiled's maps and tilesets may have any name.
    let is_tileds = |file: &InputFile| {
        xml::root(&file.bytes).is_some_and(|root| ["map", "tileset"].contains(&root.name().0))
    };
    for (_, file) in reading.claim(|file| is_named(file, PROJECT_FILE) && !is_tileds(file)) {
        keep_project_file(reading, file);
    }
    let is_extras =
        |file: &InputFile| is_named(file, extras::FILE) && extras::Extras::parse(&file.bytes).is_ok();
    for (_, file) in reading.claim(is_extras) {
        let cause = format!(
            "it has the structures and code groups of a TaT project, and is read only together with that project's {TILESET_FILE}."
        );
        reading.fail(&file.path, cause);
    }
}

fn keep_project_file(reading: &mut Reading, InputFile { path, bytes, .. }: InputFile) {
    let document = &mut reading.document;
    if document.tilesets.iter().all(|set| set.format != SourceFormat::Tat)
        && document.maps.iter().all(|map| map.format != SourceFormat::Tat)
    {
        let cause = format!(
            "a TaT project has its tiles and maps in other files. Open this one together with {TILESET_FILE} and the maps, or open the project's zip or folder."
        );
        return reading.fail(&path, cause);
    }
    let note = match document.kept.iter().find(|kept| kept.path.eq_ignore_ascii_case(PROJECT_FILE)) {
        Some(kept) if kept.bytes == bytes => "it is open already.",
        Some(_) => "the open TaT project has a file of this name already, so this one was left out.",
        None => {
            Arc::make_mut(&mut document.kept).push(KeptFile { path: PROJECT_FILE.to_owned(), bytes });
            "it has no tiles or maps, and is kept to be written with the TaT project."
        }
    };
    reading.repeats = true;
    reading.diagnostics.push(Diagnostic::note(&path, note));
}

/// Says why there is nothing to see where parallax presets were opened without any map.
pub(super) fn explain_presets(reading: &mut Reading, files: &[(usize, InputFile)]) {
    let layers = reading.document.parallax.iter().flat_map(|preset| &preset.layers);
    let names = BTreeSet::from_iter(layers.map(|layer| format!("“{}”", layer.map)));
    if let Some((_, file)) = files.first().filter(|_| reading.document.is_empty() && !names.is_empty()) {
        let maps = name_list(&names);
        reading.ask(
            &file.path,
            format!("it has only parallax presets. Open it together with their maps: {maps}."),
        );
    }
}
