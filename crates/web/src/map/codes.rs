//! Code groups and codes, in the project tree and as the code tool's options.

use crate::app::App;
use crate::io::work;
use crate::ui::menu::{Item, item, line};
use crate::ui::rows::{entry, group};
use crate::ui::{Draft, El, Field, button, choice_of, dialog, el, listing, row, tool};
use retile_editor::maps::{Tool, Tools, code_label, codes_at};
use retile_editor::{Editor, Refusal};
use retile_model::{Code, CodeGroup, CodeId, Layer};

pub fn tree_group() -> El {
    let add = tool("plus", "New code group", "").click(new_group);
    group("Codes", Some(add), |app| {
        let groups = app.document().code_groups.iter().enumerate();
        groups
            .flat_map(|(position, group)| {
                let mut rows = vec![group_row(position, group)];
                rows.extend(group.codes.iter().take(listing::shown(app)).map(code_row));
                rows.extend(listing::more(app, "li", group.codes.len()));
                rows
            })
            .collect()
    })
    .shown(|app| !app.document().code_groups.is_empty())
}

/// Whether the page shows the controls for codes.
pub fn are_used(app: &App) -> bool {
    !app.document().code_groups.is_empty() || app.map.tool_in_hand() == Some(Tool::Code)
}

pub fn new_group(app: &mut App) {
    edit_group(app, None);
}

/// The code joins the group of the one in hand, or else the last, which is made if need be.
pub fn new_code(app: &mut App) {
    let groups = &app.document().code_groups;
    let holder =
        groups.iter().position(|group| group.codes.iter().any(|code| Some(code.id) == app.map.tools.code));
    let group = holder
        .or(groups.len().checked_sub(1))
        .or_else(|| app.act(|editor| editor.add_code_group("Codes", "")));
    group.into_iter().for_each(|group| edit_code(app, Target::NewIn(group)));
}

fn group_row(position: usize, group: &CodeGroup) -> El {
    let open = button("folder", &group.name)
        .attr("title", &group.description)
        .click(move |app| edit_group(app, Some(position)));
    let items = vec![
        item("plus", "New code…", move |app| edit_code(app, Target::NewIn(position))),
        item("pencil", "Edit…", move |app| edit_group(app, Some(position))),
        line(),
        delete_item(async move |_, editor| editor.delete_code_group(position).await),
    ];
    entry(open, &group.name, items)
}

fn code_row(code: &Code) -> El {
    let id = code.id;
    let open = button("code", &code.name)
        .attr("title", &code.description)
        .child(el("small.clip").text(&code.value))
        .click(move |app| {
            app.map.tools.code = Some(id);
            if app.current_map().is_some() {
                app.choose_tool(Some(Tool::Code))
            } else {
                edit_code(app, Target::Code(id))
            }
        });
    let edit = item("pencil", "Edit…", move |app| edit_code(app, Target::Code(id)));
    let delete = delete_item(async move |_, editor| editor.delete_code(id).await);
    entry(open, &code.name, vec![edit, line(), delete]).class("nested")
}

/// A refusal gets a dialog, since it lists places and takes longer to read than a toast lasts.
fn delete_item(
    delete: impl AsyncFnOnce(&mut Tools, &mut Editor) -> Result<(), Refusal> + Copy + 'static,
) -> Item {
    let explain = |app: &mut App, done: Result<(), Refusal>| {
        let Err(refusal) = done else { return };
        dialog::open(app, move |_| {
            let lines = refusal.0.lines().map(|line| el("p").text(line));
            dialog::panel("It cannot be deleted", lines.collect(), vec![dialog::done()])
        });
    };
    item("trash", "Delete", move |app| work::edit(app, "Searching", delete, explain))
}

fn edit_group(app: &mut App, position: Option<usize>) {
    let group = position.and_then(|position| app.document().code_groups.get(position));
    let start = group.map(|group| [group.name.clone(), group.description.clone()]).unwrap_or_default();
    let fields = |_: &App, typed: &Draft<[String; 2]>| {
        vec![typed.name(|it| &mut it[0]), typed.text(Field::lines("Description"), |it| &mut it[1])]
    };
    dialog::ask(
        app,
        (if position.is_some() { "Code group" } else { "New code group" }, "Save"),
        start,
        fields,
        move |app, [name, description]| match position {
            Some(position) => app.editor.edit_code_group(position, &name, &description),
            None => app.editor.add_code_group(&name, &description).map(drop),
        },
    );
}

#[derive(Clone, Copy)]
enum Target {
    Code(CodeId),
    /// A new code, in the group at this position.
    NewIn(usize),
}

fn edit_code(app: &mut App, target: Target) {
    let (title, code) = match target {
        Target::Code(id) => ("Code", app.document().code(id)),
        Target::NewIn(_) => ("New code", None),
    };
    let start = code
        .map(|code| [code.value.clone(), code.name.clone(), code.description.clone()])
        .unwrap_or_default();
    let fields = |_: &App, typed: &Draft<[String; 3]>| {
        vec![
            typed.text(Field::text("Value, as the game reads it").attr("autofocus", ""), |it| &mut it[0]),
            typed.text(Field::text("Name"), |it| &mut it[1]),
            typed.text(Field::lines("Description"), |it| &mut it[2]),
        ]
    };
    dialog::ask(app, (title, "Save"), start, fields, move |app, [value, name, description]| match target {
        Target::Code(id) => app.editor.edit_code(id, &value, &name, &description),
        Target::NewIn(group) => {
            app.editor.add_code(group, &value, &name, &description).map(|id| app.map.tools.code = Some(id))
        }
    });
}

/// The codes of the cell in the inspector, each with a button to remove it.
pub fn of_inspected_cell(app: &App) -> Vec<El> {
    let (Some(map), Some(at)) = (app.current_map(), app.map.inspected()) else { return Vec::new() };
    let code_row = |(layer, code): (&Layer, &Code)| {
        let (map, layer_id, id) = (map.id, layer.id, code.id);
        let remove = button("trash", "Remove")
            .label(&format!("Remove {} from {}", code.name, layer.name))
            .click(move |app| app.editor.remove_code(map, layer_id, at, id));
        let name = el("span.grow.clip").text(&code_label(code));
        row(vec![name, el("small.quiet.clip").text(&layer.name), remove])
    };
    codes_at(app.document(), map, at).into_iter().map(code_row).collect()
}

pub fn options() -> Vec<El> {
    let codes = choice_of(
        "Code to place",
        |app| app.document().codes().map(|code| (code.id, code_label(code))).collect(),
        |app| app.map.tools.code,
        |app, id| app.map.tools.code = Some(id),
    );
    let add = button("plus", "New code…").class("plain").click(new_code);
    vec![codes.class("inline").shown(|app| app.map.tools.code.is_some()), add]
}
