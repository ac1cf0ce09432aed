//! The row of a tileset, a map or a character in the project tree.

use crate::app::App;
use crate::app::view::Tab;
use crate::ui::menu::{item, line};
use crate::ui::rows::{entry, hide_item, rename_item};
use crate::ui::{El, button, el, icon};
use crate::{character, map, tileset};

/// A name that can wrap where its words are joined by something other than a space, as in `cave_2` or `OldMill`.
fn breakable(name: &str) -> El {
    let letters = Vec::from_iter(name.chars());
    let is_one_word =
        |one: &char, next: &char| !("_./\\".contains(*one) || (one.is_lowercase() && next.is_uppercase()));
    letters.chunk_by(is_one_word).enumerate().fold(el("span"), |span, (position, word)| {
        let span = if position > 0 { span.child(el("wbr")) } else { span };
        span.text(&String::from_iter(word))
    })
}

pub fn tab_row(app: &App, tab: Tab, picture: El, detail: &str) -> El {
    let (name, hidden) = (tab.name(app.document()), tab.is_hidden(app.document()));
    let hide = move |app: &mut App, hidden: bool| match tab {
        Tab::Tileset(id) => app.editor.hide_tileset(id, hidden),
        Tab::Map(id) => app.editor.set_map_hidden(id, hidden),
        Tab::Character(_) => Ok(()),
    };
    let lines = el("span.lines").child(breakable(name)).child(el("small").text(detail));
    let open =
        button("", "").attr("title", name).child(if hidden { icon("hidden") } else { picture }).child(lines);
    let open = open.current(move |app| app.view.current == Some(tab) && !app.shows_world).click(move |app| {
        if hidden {
            app.run(|app| hide(app, false));
        }
        app.show(tab);
    });
    let mut items = vec![rename_item("Rename", name, move |app, name| match tab {
        Tab::Tileset(id) => app.editor.rename_tileset(id, name),
        Tab::Map(id) => app.editor.rename_map(id, name),
        Tab::Character(id) => app.editor.rename_character(id, name),
    })];
    if let Tab::Map(id) = tab {
        items.push(item("copy", "Duplicate", move |app| map::duplicate_map(app, id)));
        items.push(item("columns", "Show beside", move |app| map::show_beside(app, id)));
    }
    let delete = item("trash", "Delete", move |app| match tab {
        Tab::Tileset(id) => tileset::delete_tileset(app, id),
        Tab::Map(id) => map::delete_map(app, id),
        Tab::Character(id) => character::delete(app, id),
    });
    items.extend((!matches!(tab, Tab::Character(_))).then(|| hide_item(hidden, hide)));
    items.extend([line(), delete]);
    let row = entry(open, name, items);
    if hidden { row.class("faint") } else { row }
}
