//! The parts of the inspector, each with a link to its part of the manual.

use super::{El, el, manual, stack};

/// The parts of the manual that the inspector's panels link to, by the panels' titles.
const HELP: [(&str, &str); 21] = [
    ("Script", "story.md#reading-a-script"),
    ("Object", "editing.md#objects"),
    ("Object types", "object-types.md"),
    ("All objects", "editing.md#objects"),
    ("Play", "play.md"),
    ("Game state", "story.md#any-moment-of-the-game"),
    ("Layers", "editing.md#layers"),
    ("Palette", "editing.md#painting"),
    ("Cell", "editing.md#collision-and-codes"),
    ("Map", "editing.md#maps"),
    ("Overlays", "editing.md#collision-and-codes"),
    ("World", "editing.md#finding-a-map"),
    ("Tile", "editing.md#tiles"),
    ("Tileset", "editing.md#tiles"),
    ("Grid", "editing.md#sheets"),
    ("Key colour", "editing.md#sheets"),
    ("Terrains", "editing.md#terrains"),
    ("Attributes", "editing.md#properties"),
    ("RPG Maker", "rpg-maker.md#flags"),
    ("Character", "characters.md#exporting"),
    ("Colours", "editing.md#pixels"),
];

/// A part of the inspector that folds away.
pub fn section(title: &str, children: Vec<El>) -> El {
    folded(title, children).attr("open", "")
}

pub fn folded(title: &str, children: Vec<El>) -> El {
    // Canvases inside have no size until it opens.
    el("details.section")
        .child(el("summary").text(title))
        .children(HELP.iter().find(|(panel, _)| *panel == title).map(|(_, link)| manual::link(title, link)))
        .child(stack(children))
        .on("toggle", |_, _| {})
}
