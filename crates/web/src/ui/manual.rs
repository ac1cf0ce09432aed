//! The manual inside the page. Its text is that of `docs/`, so it is there offline.

use crate::app::App;
use crate::ui::{Draft, El, Phase, button, dialog, el, scrolling, tool};

macro_rules! pages {
    ($($name:literal),*) => { [$(($name, include_str!(concat!(env!("OUT_DIR"), "/", $name)))),*] };
}

const PAGES: &[(&str, &str)] = &pages![
    "editing.md",
    "linked-folders.md",
    "story.md",
    "play.md",
    "atlas.md",
    "cut-up-art.md",
    "formats.md",
    "rpg-maker.md",
    "characters.md",
    "into-mz.md",
    "object-types.md",
    "tiled.md",
    "aseprite.md",
    "godot.md",
    "self-describing-sheets.md",
    "command-line.md",
    "limits.md"
];

const TITLE: &str = "Manual";

/// The parts of the manual that F1 opens in a dialog, by a word of the dialog's title.
const DIALOG_HELP: [(&str, &str); 15] = [
    ("command", "editing.md#finding-a-command"),
    ("into “", "linked-folders.md#saving-in-place"),
    ("in the folder", "linked-folders.md#changes-come-back"),
    ("from a picture", "cut-up-art.md#a-map-from-a-picture"),
    ("width", "cut-up-art.md#a-tilesets-width"),
    ("export", "editing.md#exporting"),
    ("project", "editing.md#keeping-work"),
    ("shortcuts", "editing.md#shortcuts"),
    ("terrain", "editing.md#terrains"),
    ("animat", "editing.md#tiles"),
    ("replace", "editing.md#sheets"),
    ("structure", "editing.md#painting"),
    ("code", "editing.md#collision-and-codes"),
    ("parallax", "editing.md#maps"),
    ("map", "editing.md#maps"),
];

/// A page, and the heading to start at.
type Place = (usize, String);

/// Spells a heading as links do.
fn anchor(heading: &str) -> String {
    heading
        .to_lowercase()
        .replace(' ', "-")
        .replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
}

/// `link` is a file's name, a heading after `#`, or both.
fn place(link: &str, current: usize) -> Option<Place> {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    Some((
        if file.is_empty() { current } else { PAGES.iter().position(|(name, _)| *name == file)? },
        heading.to_owned(),
    ))
}

/// The kind and the rest of each item of a page. `build.rs` describes them.
fn items(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split('\0').filter_map(|item| item.split_at_checked(1))
}

fn link_to(link: &str, shown: &Draft<Place>) -> El {
    let (Some(place), shown) = (place(link, shown.get().0), shown.clone()) else { return el("span") };
    el("a").attr("href", "#").on("click", move |_, event| {
        event.prevent_default();
        shown.edit(|it| it.clone_from(&place));
    })
}

fn article(shown: &Draft<Place>) -> El {
    let ((page, wanted), mut open) = (shown.get(), vec![el("article")]);
    for (kind, rest) in items(PAGES[page].1) {
        let Some(last) = open.pop() else { break };
        match kind {
            "<" => open.extend([last, el(rest)]),
            "@" => open.extend([last, link_to(rest, shown)]),
            ">" => {
                let mut is_due = last.node.tag_name().starts_with('H')
                    && anchor(&last.node.text_content().unwrap_or_default()) == wanted;

                let last = last.bind(Phase::Paint, move |_, node| {
                    if std::mem::take(&mut is_due) {
                        node.scroll_into_view()
                    }
                });
                let outer = open.pop().map(|outer| outer.child(last));
                open.extend(outer);
            }
            _ => open.push(last.text(rest)),
        }
    }
    open.pop().unwrap_or_else(|| el("article"))
}

/// Opens the manual over whatever is open, at the part about the topmost dialog.
pub fn help(app: &mut App) {
    let titles = dialog::titles();
    if titles.iter().all(|title| title != TITLE) {
        let topmost = titles.last().map(|title| title.to_lowercase()).unwrap_or_default();
        let part = DIALOG_HELP.iter().find(|(word, _)| topmost.contains(word));
        open(app, part.map_or("editing.md", |(_, link)| link));
    }
}

/// `link` is as in the manual itself, such as `editing.md#layers`.
pub fn open(app: &mut App, link: &str) {
    let shown = Draft::new(place(link, 0).unwrap_or_default());
    dialog::open(app, move |_| {
        let tab = |(page, (_, text)): (usize, &(&str, &str))| {
            let (read, written) = (shown.clone(), shown.clone());
            let title = items(text).skip(1).take_while(|(kind, _)| *kind == "=").map(|(_, words)| words);
            let name = button("", &String::from_iter(title)).class("plain.name");
            el("li.item").child(
                name.current(move |_| read.get().0 == page)
                    .click(move |_| written.edit(|it| *it = (page, String::new()))),
            )
        };
        let (keyed, read) = (shown.clone(), shown.clone());
        let text = el("div").showing(
            move |_| keyed.get(),
            move |_, _| {
                vec![
                    scrolling("div.manual", "Text of the manual").attr("role", "group").child(article(&read)),
                ]
            },
        );
        dialog::panel(
            TITLE,
            vec![
                el("div.split.narrow")
                    .child(el("ul").children(PAGES.iter().enumerate().map(tab)))
                    .child(text),
            ],
            Vec::new(),
        )
        .class("large")
    });
}

/// A button that opens the manual at a panel's part.
pub fn link(title: &str, link: &'static str) -> El {
    tool("help", &format!("Help on {title}"), "").class("help").click(move |app| open(app, link))
}
