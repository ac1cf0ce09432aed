//! The fields of the chosen type. One at a time is unfolded.

use super::{chosen, enums};
use crate::app::App;
use crate::properties::{Adder, default_editor};
use crate::ui::menu::{Item, item, line};
use crate::ui::{El, Field, button, choice, choice_of, dialog, el, listing, pair, tool};
use retile_editor::Refusal;
use retile_editor::maps::{FieldEdit, field_values};
use retile_editor::properties::{kind_name, kinds};
use retile_formats::counted;
use retile_model::Value;
use retile_model::types::{self, Uses};

fn read<T: Default>(app: &App, at: usize, part: impl FnOnce(&types::Field) -> T) -> T {
    chosen(app).and_then(|class| class.fields.get(at)).map(part).unwrap_or_default()
}

fn name(app: &App, at: usize) -> String {
    read(app, at, |it| it.default.name.clone())
}

fn count(app: &App) -> usize {
    chosen(app).map_or(0, |class| class.fields.len())
}

fn edit(app: &mut App, at: usize, edit: FieldEdit) -> Result<(), Refusal> {
    let changed = app.editor.edit_field(app.map.objects.object_type, at, &edit)?;
    if changed > 0 {
        app.say(&format!("That changed the value of {}.", counted(changed, "object")));
    }
    Ok(())
}

pub(super) fn list() -> El {
    let adder = Adder::default();
    let add = |app: &mut App, name: &str, kind| {
        app.editor.add_field(app.map.objects.object_type, name, kind)?;
        app.map.types.field = count(app).checked_sub(1);
        Ok(())
    };
    el("div.stack.tight").children([
        el("ul.type-fields").list(|app| (0..count(app).min(listing::shown(app))).collect(), |_, at| row(at)),
        listing::rest(count),
        adder.opener(button("plus", "Add a field").class("plain.name")),
        adder.form("field", true, true, add),
    ])
}

fn row(at: usize) -> El {
    let is_open = move |app: &App| app.map.types.field == Some(at);
    let title = button("", "")
        .class("plain.name")
        .child(el("span.clip").text_of(move |app| name(app, at)))
        .child(el("small.clip").text_of(move |app| read(app, at, |it| kind_name(&it.default))))
        .attr_of("aria-expanded", move |app| is_open(app).to_string())
        .click(move |app| app.map.types.field = (!is_open(app)).then_some(at));
    let more = tool("more", "Actions for the field", "")
        .attr_of("aria-label", move |app| format!("Actions for the field {}", name(app, at)))
        .menu(move |app| menu(app, at));
    let details =
        el("div.stack").showing(is_open, move |_, is_open| if is_open { details(at) } else { Vec::new() });
    el("li").child(el("div.item").child(title).child(more)).child(details)
}

fn menu(app: &App, at: usize) -> Vec<Item> {
    let move_to = |symbol, label: &str, to: usize| {
        let action = move |app: &mut App| {
            app.map.types.field = None;
            edit(app, at, FieldEdit::MoveTo(to))
        };
        item(symbol, label, action).enabled(to < count(app))
    };
    let delete = item("trash", "Delete the field", move |app| ask_delete(app, at));
    vec![move_to("up", "Move up", at.wrapping_sub(1)), move_to("down", "Move down", at + 1), line(), delete]
}

fn ask_delete(app: &mut App, at: usize) {
    let delete = move |app: &mut App| {
        app.map.types.field = None;
        app.editor.edit_field(app.map.objects.object_type, at, &FieldEdit::Delete)
    };
    match field_values(app.document(), app.map.objects.object_type, at) {
        0 => app.run(delete),
        count => {
            let cost = format!(
                "“{}” is set on {}. Those values go with it.",
                name(app, at),
                counted(count, "object")
            );
            dialog::confirm(app, "Delete field", &cost, "Delete", delete)
        }
    }
}

fn details(at: usize) -> Vec<El> {
    let name = Field::text("Field name")
        .bind(move |app| name(app, at), move |app, name| edit(app, at, FieldEdit::Rename(name.to_owned())));
    let own_kind = move |app: &App| read(app, at, |it| kind_name(&it.default));
    // A type that the project does not define comes last.
    let names = move |app: &App| {
        let (mut names, own) = (Adder::kind_names(app, true), own_kind(app));
        names.extend((!names.contains(&own)).then_some(own));
        names
    };
    let kind = choice(
        "Field type",
        names,
        move |app| names(app).iter().position(|name| *name == own_kind(app)).unwrap_or(0),
        move |app, position| {
            let kind = kinds(&app.document().types).into_iter().nth(position);
            edit(app, at, FieldEdit::Retype(kind))
        },
    );
    let is = move |app: &App, test: fn(&Value) -> bool| {
        read(app, at, |it| test(&it.default.value) && app.document().types.enum_of(&it.default).is_none())
    };
    let is_reference = move |app: &App| is(app, |it| matches!(it, Value::Object(_)));
    let limit = |label: &str, end: usize| {
        Field::text(label).attr("placeholder", "No limit").attr("inputmode", "decimal").bind(
            move |app| read(app, at, |it| it.limits[end].map(|it| it.get().to_string()).unwrap_or_default()),
            move |app, text| edit(app, at, FieldEdit::Limit(end, text.to_owned())),
        )
    };
    let targets = |app: &App| {
        let classes = app.document().types.classes.iter().filter(|it| it.uses.meets(Uses::OBJECT));
        let any = (String::new(), "Any object".to_owned());
        Vec::from_iter([any].into_iter().chain(classes.map(|it| (it.name.clone(), it.name.clone()))))
    };
    let target = choice_of(
        "Points to",
        targets,
        move |app| Some(read(app, at, |it| it.target.clone())),
        move |app, name| edit(app, at, FieldEdit::Target(name)),
    );
    let list = move |app: &App| {
        let types = &app.document().types;
        read(app, at, |it| types.enums.iter().position(|list| types.enum_of(&it.default) == Some(list)))
    };
    vec![
        pair(name, kind),
        el("div").showing(list, |_, list| list.map(enums::form).into_iter().collect()),
        default_editor(at).shown(move |app| !is_reference(app)),
        pair(limit("Least", 0), limit("Greatest", 1))
            .shown(move |app| is(app, |it| matches!(it, Value::Integer(_) | Value::Number(_)))),
        target.shown(is_reference),
    ]
}
