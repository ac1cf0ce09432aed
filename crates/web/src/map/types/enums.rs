//! The values of an enum, edited under a field that has it, or by themselves.

use crate::app::App;
use crate::ui::{El, Field, check, dialog, el, listing, tool};
use retile_editor::maps::{EnumEdit, enum_users};
use retile_formats::counted;
use retile_model::types::Enum;

fn read<T: Default>(app: &App, at: usize, part: impl FnOnce(&Enum) -> T) -> T {
    app.document().types.enums.get(at).map(part).unwrap_or_default()
}

pub(super) fn form(at: usize) -> El {
    let count = move |app: &App| read(app, at, |it| it.values.len());
    let value = move |_: &App, position: usize| {
        let name = Field::text(&format!("Value {}", position + 1)).bind(
            move |app| read(app, at, |it| it.values.get(position).cloned().unwrap_or_default()),
            move |app, name| app.editor.edit_enum(at, &EnumEdit::RenameValue(position, name.to_owned())),
        );
        let remove = tool("close", &format!("Remove value {}", position + 1), "")
            .click(move |app| app.editor.edit_enum(at, &EnumEdit::Remove(position)));
        el("li.row").child(name.class("bare.grow")).child(remove)
    };
    let add = Field::text("Add values").attr("placeholder", "Add values: north, south…").bind(
        |_| String::new(),
        move |app, names| app.editor.edit_enum(at, &EnumEdit::Add(names.to_owned())),
    );
    let several = check(
        "Several can be chosen",
        move |app| read(app, at, |it| it.is_flags),
        move |app, on| app.editor.edit_enum(at, &EnumEdit::Flags(on)),
    );
    el("div.stack.tight").children([
        el("h3").text_of(move |app| read(app, at, |it| format!("Values of {}", it.name))),
        el("ul.stack.tight").list(move |app| (0..count(app).min(listing::shown(app))).collect(), value),
        listing::rest(count),
        add.class("bare"),
        several,
    ])
}

pub(super) fn open(app: &mut App, at: usize) {
    dialog::open(app, move |_| {
        dialog::panel("Enum", vec![form(at), dialog::problem()], vec![dialog::done()])
    });
}

pub(super) fn ask_delete(app: &mut App, at: usize) {
    let delete = move |app: &mut App| app.editor.edit_enum(at, &EnumEdit::Delete);
    match enum_users(app.document(), at) {
        0 => app.run(delete),
        count => {
            let cost = format!(
                "It is the type of {}. Their values stay, as plain text or numbers.",
                counted(count, "field")
            );
            dialog::confirm(app, "Delete enum", &cost, "Delete", delete)
        }
    }
}
