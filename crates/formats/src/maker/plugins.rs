//! The plugins of MV and MZ that draw scenery. Plugins are never run, so their maps look bare without a word on why.

use crate::diagnostic::name_list;
use crate::reading::Reading;
use serde::Deserialize;

/// The list of a game's plugins, from the game's folder.
pub(super) const PATH: &str = "js/plugins.js";

/// A plugin is taken to draw on maps if its name, in lower case and without marks, has one of these.
const SCENERY: [&str; 17] = [
    "doodad",
    "overlay",
    "parallaxmap",
    "parallaxlayer",
    "visualparallax",
    "layergraphics",
    "maplayer",
    "bindpicture",
    "fixedpicture",
    "fixpicture",
    "foreground",
    "yedtiled",
    "visutiled",
    "ulds",
    "mode7",
    "mv3d",
    "mz3d",
];
/// Other screens have overlays and layers too.
const ELSEWHERE: [&str; 7] = ["battle", "menu", "title", "hud", "state", "window", "message"];

#[derive(Deserialize)]
struct Plugin {
    name: String,
    status: bool,
}

fn draws_scenery(plugin: &Plugin) -> bool {
    let name = crate::paths::file_name(&plugin.name).to_lowercase().replace(['_', '-', ' '], "");
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    plugin.status && has(&SCENERY) && !has(&ELSEWHERE)
}

/// The file is one assignment of a list, which the editor writes as JSON. A list that is not is passed over.
fn listed(text: &str) -> Option<Vec<Plugin>> {
    let list = &text[text.find("$plugins")?..];
    let mut values = serde_json::Deserializer::from_str(&list[list.find('[')?..]).into_iter();
    values.next()?.ok()
}

/// Warns of such plugins of the game in the folder `root`.
pub(super) fn report(reading: &mut Reading, root: &str) {
    let Some(index) = reading.beside(PATH, &format!("{root}/index.html")) else { return };
    reading.take(index);
    let file = reading.files[index].clone();
    let plugins = listed(&crate::text::unicode(&file.bytes)).unwrap_or_default();
    let names: Vec<&str> = plugins.iter().filter(|it| draws_scenery(it)).map(|it| it.name.as_str()).collect();
    let subject = match names.len() {
        0 => return,
        1 => "a plugin of this game draws",
        _ => "plugins of this game draw",
    };
    reading.lose(&file.path, format!("{subject} scenery that is not shown here: {}.", name_list(names)));
}
