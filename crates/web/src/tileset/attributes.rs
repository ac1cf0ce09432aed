//! The form for every attribute of the selected tiles.

use crate::app::App;
use crate::io::work;
use crate::ui::menu::item;
use crate::ui::{El, Field, Memo, button, check, choice, el, heading, row, spacer, tool};
use retile_editor::tiles::{self, FieldKind, FieldValue, Group, GroupId};
use retile_editor::{Editor, Refusal};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

const MIXED: &str = "Mixed";

/// The form, by the revision of the tiles and the stamp of the selection.
type Form = Memo<(u32, u32), Vec<Group>>;

fn groups(app: &App, form: &Form) -> Rc<Vec<Group>> {
    let inputs = (app.revisions.tiles, app.tileset.selection_stamp);
    form.get(inputs, || tiles::form(app.document(), app.tileset.selection.tiles()))
}

fn set(app: &mut App, id: &str, value: FieldValue) -> Result<(), Refusal> {
    let (tiles, id) = (app.tileset.selection.tiles().to_vec(), id.to_owned());
    let change = async move |editor: &mut Editor| editor.set_field(&tiles, &id, &value).await;
    work::try_edit(app, "Updating the maps", change, |_, ()| {})
}

pub fn attributes() -> El {
    let form = Form::new();
    let shape = form.clone();
    // Values are followed field by field; only a change of fields builds the form again, so the focus stays.
    let fields = move |app: &App| {
        let shape_of = |group: &Group| {
            let fields = group.fields.iter();
            (group.can_add, group.can_remove, Vec::from_iter(fields.map(|field| field.id.clone())))
        };
        (app.tileset.selection_stamp, Vec::from_iter(groups(app, &shape).iter().map(shape_of)))
    };
    el("div.stack").showing(fields, move |app, _| {
        let all = groups(app, &form);
        let offer = |&Group { id, .. }: &Group| {
            item("plus", id.name(), move |app| app.editor.add_attributes(app.tileset.selection.tiles(), id))
        };
        let offers = Vec::from_iter(all.iter().filter(|group| group.can_add).map(offer));
        let add =
            (!offers.is_empty()).then(|| button("plus", "Add attributes").menu(move |_| offers.clone()));
        all.iter()
            .filter(|group| !group.fields.is_empty())
            .flat_map(|it| group(&form, it))
            .chain(add)
            .collect()
    })
}

fn group(form: &Form, group: &Group) -> Vec<El> {
    let id = group.id;
    let remove = tool("trash", &format!("Remove the {} attributes", id.name()), "")
        .click(move |app| app.editor.remove_attributes(app.tileset.selection.tiles(), id));
    let title = (id != GroupId::General).then(|| {
        row([heading(id.name()), spacer()].into_iter().chain(group.can_remove.then_some(remove)).collect())
    });

    let runs =
        group.fields.chunk_by(|a, b| (a.kind == FieldKind::Flag) == (b.kind == FieldKind::Flag)).map(|run| {
            el(if run[0].kind == FieldKind::Flag { "div.pair.checks" } else { "div.pair" })
                .children(run.iter().map(|it| field(form, it)))
        });
    let shapes = (id == GroupId::General).then(super::collision_fields::tile_fields);
    title.into_iter().chain(runs).chain(shapes).collect()
}

/// A mixed field starts out empty, so the browser sees no change when it is typed in and left empty.
fn emptying(input: El, id: &str) -> El {
    let emptied = Rc::new(std::cell::Cell::new(false));
    ["input", "keydown", "blur"].into_iter().fold(input, |input, name| {
        let (emptied, id, node) = (emptied.clone(), id.to_owned(), input.node.clone());
        input.on(name, move |app, event| {
            let field: &HtmlInputElement = node.unchecked_ref();
            if name == "input" {
                emptied.set(field.value().is_empty() && field.placeholder() == MIXED);
            } else if (name == "blur" || event.unchecked_ref::<KeyboardEvent>().key() == "Enter")
                && emptied.take()
            {
                app.run(|app| set(app, &id, FieldValue::Text(String::new())));
            }
        })
    })
}

fn field(form: &Form, it: &tiles::Field) -> El {
    let (form, read_id, id) = (form.clone(), it.id.clone(), it.id.clone());
    // The value is `None` where the tiles differ.
    let value = Rc::new(move |app: &App| {
        groups(app, &form).iter().flat_map(|group| &group.fields).find(|it| it.id == read_id)?.value.clone()
    });
    let shown = value.clone();
    let text =
        move |app: &App| if let Some(FieldValue::Text(text)) = shown(app) { text } else { String::new() };
    let typed = |field: Field, id: String| {
        let value = value.clone();
        let field = field.input(|input| {
            input.attr_of("placeholder", move |app| if value(app).is_none() { MIXED } else { "" }.to_owned())
        });
        field.bind(text.clone(), move |app, text| set(app, &id, FieldValue::Text(text.to_owned())))
    };
    match &it.kind {
        FieldKind::Flag => check(
            &it.label,
            move |app| value(app).map(|value| value == FieldValue::Flag(true)),
            move |app, on| set(app, &id, FieldValue::Flag(on)),
        ),
        FieldKind::Integer { least, greatest } => typed(Field::number(&it.label, *least, *greatest), id),
        FieldKind::Text { suggestions } => {
            let list = format!("suggestions-{id}");
            let options =
                suggestions.iter().take(200).map(|suggestion| el("option").attr("value", suggestion));
            let field = Field::text(&it.label).attr("list", &list).input(|input| emptying(input, &id));
            typed(field, id).child(el("datalist").attr("id", &list).children(options))
        }
        &FieldKind::Choice(names) => choice(
            &it.label,
            move |app| {
                // A value that cannot be chosen, such as that of drawn shapes, is listed while it applies.
                let other = match value(app) {
                    Some(FieldValue::Text(text)) => Some(text).filter(|text| !names.contains(&text.as_str())),
                    _ => Some(MIXED.to_owned()),
                };
                names.iter().map(|&name| name.to_owned()).chain(other).collect()
            },
            move |app| names.iter().position(|name| *name == text(app)).unwrap_or(names.len()),
            move |app, position| {
                names.get(position).map_or(Ok(()), |name| set(app, &id, FieldValue::Text((*name).to_owned())))
            },
        ),
    }
}
