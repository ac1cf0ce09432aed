//! The characters in the project tree.

use crate::app::App;
use crate::app::view::Tab;
use crate::png_address::png_address;
use crate::shell::tab_row::tab_row;
use crate::ui::{El, button, choice_of, dialog, el, hint, listing, row, tool};
use retile_editor::characters::{LAYOUTS, deletion_cost};
use retile_formats::characters::{guess_layout, picture_of};
use retile_formats::counted;
use retile_model::{CharacterId, Figure};
use retile_render::png_bytes;
use std::cell::RefCell;
use std::rc::Rc;
use web_sys::HtmlElement;

/// A longer list starts folded, so that no sheet is decoded for a thumbnail that nobody asked for.
const FEW: usize = 12;

fn is_folded(app: &App) -> bool {
    app.document().characters.len() > FEW && !app.lists_characters
}

fn thumbnail(id: CharacterId) -> El {
    let mut shown = None;
    let paint = move |app: &App, node: &HtmlElement| {
        if shown == Some(app.revisions.tiles) {
            return;
        } else if app.clock.is_late() {
            return app.clock.wake_in(0.0);
        }
        shown = Some(app.revisions.tiles);
        let Some(character) = super::find(app, id) else { return };
        let Figure::Frame { frame, .. } = character.look().figure else { return };
        if let Ok(bytes) = png_bytes(&app.document().draw_frame(character, frame), &mut |_| {}) {
            let _ = node.set_attribute("src", &png_address(&bytes));
        }
    };
    el("img.thumbnail.figure").attr("alt", "").attr("draggable", "false").paint_in_sight(paint)
}

pub fn delete(app: &mut App, id: CharacterId) {
    let cost = deletion_cost(app.document(), id);
    if cost.is_empty() {
        return app.run(|app| app.editor.delete_character(id));
    }
    let title = format!("Delete “{}”?", Tab::Character(id).name(app.document()));
    dialog::confirm(app, &title, &cost.join("\n"), "Delete", move |app| app.editor.delete_character(id));
}

fn is_on_a_picture(app: &App) -> bool {
    app.current_tileset().is_some_and(|set| picture_of(app.document(), set).is_some())
}

/// Asks how the characters lie on the picture in view, and makes them.
fn make(app: &mut App) {
    let Some(set) = app.current_tileset() else { return };
    let Some((_, sheet)) = picture_of(app.document(), set) else { return };
    let (id, layout) = (set.id, Rc::new(RefCell::new(guess_layout(&set.path, sheet))));
    dialog::open(app, move |_| {
        let (shown, chosen, accepted) = (layout.clone(), layout.clone(), layout.clone());
        let choice = choice_of(
            "Layout",
            |_| LAYOUTS.to_vec(),
            move |_| Some(shown.borrow().clone()),
            move |_, layout| *chosen.borrow_mut() = layout,
        );
        let body =
            vec![hint("Reads this picture as a character sheet of RPG Maker. The tileset stays."), choice];
        let accept = move |app: &mut App| {
            app.editor.make_characters(id, &accepted.borrow()).map(|first| app.show(Tab::Character(first)))
        };
        dialog::form("Make characters", body, "Make", |_| true, accept)
    });
}

pub fn list() -> El {
    let count = |app: &App| if is_folded(app) { 0 } else { app.document().characters.len() };
    let items = move |app: &App| {
        let shown = app.document().characters.values().take(count(app).min(listing::shown(app)));
        shown.map(|it| (it.id, it.name.clone(), app.document().frame_size(it))).collect()
    };
    let rows = el("ul.characters").list(items, |app, (id, _, size)| {
        let detail = size.map_or_else(
            || retile_formats::missing::image_label(app.document(), id.image).to_owned(),
            |size| size.to_string(),
        );
        tab_row(app, Tab::Character(id), thumbnail(id), &detail)
    });
    let words = |app: &App| match is_folded(app) {
        true => format!("Show {}", counted(app.document().characters.len(), "character")),
        false => "Hide the list".to_owned(),
    };
    let fold = button("walk", "").class("plain").child(el("span.clip").text_of(words));
    let fold =
        fold.shown(|app| app.document().characters.len() > FEW).click(|app| app.lists_characters ^= true);
    let add = tool("plus", "Make characters from this picture", "").shown(is_on_a_picture).click(make);
    el("section").shown(|app| !app.document().characters.is_empty() || is_on_a_picture(app)).children([
        row(vec![el("h2").text("Characters"), add]),
        fold,
        rows,
        listing::rest(count),
    ])
}
