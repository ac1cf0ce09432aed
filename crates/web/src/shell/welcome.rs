use super::{about, project};
use crate::io::opening;
use crate::ui::{El, button, el, icon, row};

const FORMATS: [(&str, &str); 7] = [
    ("RPG Toolkit", ".tst .iso .gph .tan .anm .brd"),
    ("RPG Maker", "2000 to MZ"),
    ("M3", ".tile"),
    ("Game Map Editor", ".tls .map"),
    ("TaT", ".zip"),
    ("Tiled", ".tmx .tmj .world"),
    ("Sheets", "PNG, BMP, GIF, JPEG"),
];

pub fn welcome() -> El {
    let format =
        |(name, files): (&str, &str)| el("li").child(el("b").text(name)).child(el("span").text(files));
    let actions = vec![
        button("open", "Open files").class("primary").click(opening::pick_files),
        button("folder", "Open folder").click(opening::pick_folder),
        button("sparkle", "Try the sample").click(opening::open_sample),
    ];
    let more = vec![
        button("plus", "New project").class("plain").click(project::new_project),
        button("help", "Manual").class("plain").click(|app| crate::ui::manual::open(app, "editing.md")),
        button("info", "About").class("plain").click(about::about),
    ];
    el("main.welcome").child(el("div.dropzone").children(vec![
        el("img").attr("src", "logo.svg").attr("alt", ""),
        el("h2").text("Drop old games, maps and tilesets here to bring them back to life"),
        row(actions).class("wrap").class("actions"),
        el("ul.formats").label("Formats that Retile opens").children(FORMATS.map(format).into()),
        row(vec![icon("shield"), el("span").text("Your files never leave your computer.")]).class("quiet"),
        project::recent(5).shown(|app| !app.recent.is_empty()),
        row(more).class("quiet"),
    ]))
}
