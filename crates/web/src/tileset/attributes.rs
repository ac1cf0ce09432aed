//! The form for every attribute of the selected tiles.

use crate::app::App;
use crate::io::work;
use crate::ui::menu::item;
use crate::ui::{El, Field, button, check, choice, el, heading, row, spacer, tool};
use retile_editor::tiles::{self, FieldKind, FieldValue, Group, GroupId};
use retile_editor::{Editor, Refusal};
use retile_model::TileId;
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

const MIXED: &str = "Mixed";

type Stamped = (Option<(u32, u32)>, Rc<Vec<Group>>);

/// The form, worked out once for each change of the selection or the tiles.
#[derive(Clone, Default)]
struct Cached(Rc<RefCell<Stamped>>);

impl Cached {
    fn groups(&self, app: &App) -> Rc<Vec<Group>> {
        let (mut cached, now) =
            (self.0.borrow_mut(), Some((app.revisions.tiles, app.tileset.selection_stamp)));
        if cached.0 != now {
            *cached = (now, Rc::new(tiles::form(app.project(), app.tileset.selection.tiles())));
        }
        cached.1.clone()
    }

    /// `None` where the tiles differ.
    fn value(&self, app: &App, id: &str) -> Option<FieldValue> {
        self.groups(app).iter().flat_map(|group| &group.fields).find(|field| field.id == id)?.value.clone()
    }
}

fn set(app: &mut App, id: &str, value: FieldValue) -> Result<(), Refusal> {
    let (tiles, id) = (app.tileset.selection.tiles().to_vec(), id.to_owned());
    let change = async move |editor: &mut Editor| editor.set_field_paced(&tiles, &id, &value).await;
    work::try_edit(app, "Updating the maps", change, |_, ()| {})
}

fn on_selection(app: &mut App, action: impl FnOnce(&mut Editor, &[TileId]) -> Result<(), Refusal>) {
    let done = action(&mut app.editor, app.tileset.selection.tiles());
    app.report(done);
}

pub fn attributes() -> El {
    let cached = Cached::default();
    let shape = cached.clone();
    // Values are followed field by field; only a change of fields builds the form again, so the focus stays.
    let fields = move |app: &App| {
        let shape_of = |group: &Group| {
            let fields = group.fields.iter().filter(|_| group.id != GroupId::Properties);
            (group.can_add, group.can_remove, Vec::from_iter(fields.map(|field| field.id.clone())))
        };
        (app.tileset.selection_stamp, Vec::from_iter(shape.groups(app).iter().map(shape_of)))
    };
    el("div.stack").showing(fields, move |app, _| {
        let groups = cached.groups(app);
        let offered = groups.clone();
        let add = button("plus", "Add attributes").menu(move |_| {
            let groups = offered
                .iter()
                .filter(|group| group.can_add && group.id != GroupId::Properties)
                .map(|group| group.id);
            let add = |id: GroupId| {
                item("plus", id.name(), move |app| {
                    on_selection(app, |editor, tiles| editor.add_attributes(tiles, id))
                })
            };
            groups.map(add).collect()
        });
        groups
            .iter()
            .filter(|group| !group.fields.is_empty() && group.id != GroupId::Properties)
            .flat_map(|it| group(&cached, it))
            .chain([add.shown({
                let can_add = groups.iter().any(|group| group.can_add && group.id != GroupId::Properties);
                move |_| can_add
            })])
            .collect()
    })
}

fn group(cached: &Cached, group: &Group) -> Vec<El> {
    let id = group.id;
    let remove = tool("trash", &format!("Remove the {} attributes", id.name()), "")
        .click(move |app| on_selection(app, |editor, tiles| editor.remove_attributes(tiles, id)));
    let title = (id != GroupId::General).then(|| {
        row([heading(id.name()), spacer()].into_iter().chain(group.can_remove.then_some(remove)).collect())
    });

    let runs =
        group.fields.chunk_by(|a, b| (a.kind == FieldKind::Flag) == (b.kind == FieldKind::Flag)).map(|run| {
            el(if run[0].kind == FieldKind::Flag { "div.pair.checks" } else { "div.pair" })
                .children(run.iter().map(|it| field(cached, it)).collect())
        });
    title.into_iter().chain(runs).collect()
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
                let verdict = set(app, &id, FieldValue::Text(String::new()));
                app.report(verdict);
            }
        })
    })
}

fn field(cached: &Cached, it: &tiles::Field) -> El {
    let (cached, read_id, id) = (cached.clone(), it.id.clone(), it.id.clone());
    let value = Rc::new(move |app: &App| cached.value(app, &read_id));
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
            let options = suggestions
                .iter()
                .take(200)
                .map(|suggestion| el("option").attr("value", suggestion))
                .collect();
            let field = Field::text(&it.label).attr("list", &list).input(|input| emptying(input, &id));
            typed(field, id).child(el("datalist").attr("id", &list).children(options))
        }
        &FieldKind::Choice(names) => choice(
            &it.label,
            move |app| {
                names
                    .iter()
                    .copied()
                    .chain(value(app).is_none().then_some(MIXED))
                    .map(str::to_owned)
                    .collect()
            },
            move |app| names.iter().position(|name| *name == text(app)).unwrap_or(names.len()),
            move |app, position| {
                names.get(position).map_or(Ok(()), |name| set(app, &id, FieldValue::Text((*name).to_owned())))
            },
        ),
    }
}
