//! Object types: their palette in the inspector, and their rows in the project tree.

mod definition;
mod enums;
mod fields;

use super::object_tools;
use crate::app::App;
use crate::canvas::tile_picture;
use crate::ui::menu::{Item, item, line};
use crate::ui::rows::{entry, group, rename_item};
use crate::ui::{self, Draft, El, button, check, dialog, el, hint, icon, listing, row, tool};
use retile_editor::maps::{EnumEdit, ObjectTool, TypeEdit, instances};
use retile_editor::{Editor, Refusal};
use retile_formats::counted;
use retile_model::types::{ObjectType, TypeShape, Uses};
use retile_model::{MapId, Rgb};
use retile_render::Sprite;

const SHAPES: [(TypeShape, &str, &str); 3] = [
    (TypeShape::Rectangle, "rectangle", "As a rectangle"),
    (TypeShape::Ellipse, "ellipse", "As an ellipse"),
    (TypeShape::Point, "pin", "As a point"),
];

fn chosen(app: &App) -> Option<&ObjectType> {
    app.document().types.classes.get(app.map.objects.object_type)
}

/// Puts a type in hand, on the map in view or else on the first.
fn take(app: &mut App, at: usize) {
    if app.current_map().is_none() {
        match app.document().maps.first().map(|map| map.id) {
            Some(map) => app.show(crate::app::view::Tab::Map(map)),
            None => app.say("Make a map, to edit and place object types there."),
        }
    }
    let is_placed = app.document().types.classes.get(at).is_some_and(|it| it.uses.meets(Uses::OBJECT));
    object_tools::choose(app, if is_placed { ObjectTool::Typed } else { ObjectTool::Select });
    if std::mem::replace(&mut app.map.objects.object_type, at) != at {
        (app.map.types.field, app.map.types.picks_picture) = (None, false);
    }
    app.map.types.is_open |= !is_placed;
}

fn open(app: &mut App, at: usize) {
    take(app, at);
    (app.map.types.is_open, app.pane) = (true, "inspector");
    app.map.types.wants_focus.set(true);
}

fn open_new(app: &mut App, make: impl FnOnce(&mut Editor) -> Result<usize, Refusal>) {
    app.act(make).into_iter().for_each(|at| open(app, at));
}

pub fn new_type(app: &mut App) {
    open_new(app, Editor::new_type);
}

/// Placing each type, for the command search.
pub fn commands(app: &App) -> Vec<Item> {
    let placed =
        app.document().types.classes.iter().enumerate().filter(|(_, it)| it.uses.meets(Uses::OBJECT));
    placed.map(|(at, it)| item("plus", &format!("Place {}", it.name), move |app| take(app, at))).collect()
}

/// Takes up the type that was placed last or, if that is in hand, the next one.
pub fn next_type(app: &mut App) {
    let classes = &app.document().types.classes;
    let first = app.map.objects.object_type + usize::from(app.map.object_tool() == Some(ObjectTool::Typed));
    let mut all = (first..first + classes.len()).map(|at| at % classes.len());
    match all.find(|&at| classes[at].uses.meets(Uses::OBJECT)) {
        Some(at) => take(app, at),
        None => new_type(app),
    }
}

fn ask_delete(app: &mut App, at: usize) {
    let count: usize = instances(app.document(), at).iter().map(|(_, ids)| ids.len()).sum();
    let delete = move |app: &mut App, with_objects: bool| {
        app.editor.edit_type(at, &TypeEdit::Delete { with_objects })?;
        app.map.types.is_open = false;
        app.map.objects.choose(ObjectTool::Select);
        Ok::<_, Refusal>(())
    };
    let Some(name) = app.document().types.classes.get(at).map(|it| it.name.clone()).filter(|_| count > 0)
    else {
        return app.run(|app| delete(app, false));
    };
    let fields = move |_: &App, with_objects: &Draft<bool>| {
        let (read, written) = (with_objects.clone(), with_objects.clone());
        let cost = format!(
            "“{name}” has {}. Without their type, they keep their look and all their values.",
            counted(count, "object")
        );
        vec![
            hint(&cost),
            check("Delete the objects too", move |_| read.get(), move |_, on| written.edit(|it| *it = on)),
        ]
    };
    dialog::ask(app, ("Delete object type", "Delete"), false, fields, delete);
}

fn select_instances(app: &mut App, at: usize) {
    let map = app.current_map().map(|map| map.id);
    match instances(app.document(), at).into_iter().find(|it| Some(it.0) == map) {
        Some((_, ids)) => {
            object_tools::choose(app, ObjectTool::Select);
            app.map.objects.select(ids);
        }
        None => app.say("No object of this type is in view."),
    }
}

fn menu(at: usize) -> Vec<Item> {
    vec![
        item("pencil", "Edit", move |app| open(app, at)),
        item("copy", "Duplicate", move |app| open_new(app, |editor| editor.duplicate_type(at))),
        item("select", "Select its objects", move |app| select_instances(app, at)),
        line(),
        item("trash", "Delete…", move |app| ask_delete(app, at)),
    ]
}

/// A type's picture, or its shape in its colour.
fn symbol(class: &ObjectType, side: u32) -> El {
    let (tile, shape) = (class.tile, SHAPES.iter().find(|it| it.0 == class.shape).map_or("", |it| it.1));
    let inner =
        if tile.is_some() { tile_picture("", side, move |_| tile.map(Sprite::of)) } else { icon(shape) };
    el("span.type-symbol").style("--side", &format!("{side}px")).child(inner)
}

fn cards() -> El {
    let looks = |app: &App| {
        let all =
            app.document().types.classes.iter().enumerate().filter(|(_, it)| it.uses.meets(Uses::OBJECT));
        let look = |(at, it): (usize, &ObjectType)| (at, it.name.clone(), it.colour, it.tile, it.shape as u8);
        all.take(listing::shown(app)).map(look).collect()
    };
    el("div.cards.types").attr("role", "group").label("Object types").list(
        looks,
        |app, (at, name, colour, ..)| {
            button("", "")
                .label(&format!("Place {name}"))
                .attr("title", &format!("Place {name} (N). A double click edits the type"))
                .style("--type", &Rgb::of(colour).to_string())
                .child(symbol(&app.document().types.classes[at], 32))
                .child(el("span.clip").text(&name))
                .pressed(move |app| {
                    app.map.object_tool() == Some(ObjectTool::Typed) && app.map.objects.object_type == at
                })
                .click(move |app| take(app, at))
                .on("dblclick", move |app, _| open(app, at))
        },
    )
}

pub fn section() -> El {
    let is_open = |app: &App| app.map.types.is_open && chosen(app).is_some();
    let about =
        hint("Define an enemy, a chest or a spawn point once, with its fields, and place it with a click.");
    let edit = button("pencil", "")
        .class("plain.grow")
        .child(el("span.clip").text_of(|app| format!("Edit {}", chosen(app).map_or("", |it| &it.name))))
        .shown(|app| chosen(app).is_some())
        .pressed(is_open)
        .click(|app| app.map.types.is_open ^= true);
    let definition = el("div.stack.definition").showing(
        move |app| is_open(app).then_some(app.map.objects.object_type),
        |_, at| at.map(definition::form).unwrap_or_default(),
    );
    let children = vec![
        about.shown(|app| app.document().types.classes.is_empty()),
        cards(),
        row(vec![button("plus", "New type").class("plain").click(new_type), edit]),
        definition,
    ];
    ui::section("Object types", children).shown(|app| app.map.object_tool().is_some())
}

/// Opens the selected object's type, or makes one of the object.
pub fn object_button(map: MapId) -> El {
    let class = |app: &App| {
        let class = app.document().type_of(app.map.objects.selected().next()?.object())?;
        app.document().types.classes.iter().position(|it| std::ptr::eq(it, class))
    };
    let only = |app: &App| {
        let object = app.map.objects.selected().next()?.object();
        (app.map.objects.selection().len() == 1 && object.event.is_none()).then_some(object.id)
    };
    let edit = tool("pencil", "Edit its type", "").shown(move |app| class(app).is_some());
    let make = tool("sparkle", "Make a type of it", "")
        .shown(move |app| class(app).or(only(app).is_none().then_some(0)).is_none());
    el("span.contents").children([
        edit.click(move |app| class(app).into_iter().for_each(|at| open(app, at))),
        make.click(move |app| {
            only(app).into_iter().for_each(|id| open_new(app, |it| it.type_from_object(map, id)))
        }),
    ])
}

/// The names that the field for an object's class offers.
pub fn class_names() -> El {
    let names = |app: &App| {
        let all = app.document().types.classes.iter().filter(|it| it.uses.meets(Uses::OBJECT));
        Vec::from_iter(all.take(listing::shown(app)).map(|it| it.name.clone()))
    };
    let options =
        |_: &App, names: Vec<String>| names.iter().map(|name| el("option").attr("value", name)).collect();
    el("datalist").attr("id", "object-types").showing(names, options)
}

pub fn tree_group() -> El {
    let rows = |app: &App| {
        let types = &app.document().types;
        let class = |(at, class): (usize, &ObjectType)| {
            let name = button("", "").style("--type", &Rgb::of(class.colour).to_string());
            let name = name.child(symbol(class, 16)).child(el("span.clip").text(&class.name));
            entry(name.click(move |app| take(app, at)), &class.name, menu(at))
        };
        let mut rows = Vec::from_iter(types.classes.iter().enumerate().take(listing::shown(app)).map(class));
        for (at, list) in types.enums.iter().enumerate().take(listing::shown(app)) {
            let rename =
                move |app: &mut App, name: &str| app.editor.edit_enum(at, &EnumEdit::Rename(name.to_owned()));
            let delete = item("trash", "Delete…", move |app| enums::ask_delete(app, at));
            let name = button("menu", &list.name)
                .child(el("small").text("enum"))
                .click(move |app| enums::open(app, at));
            rows.push(entry(
                name,
                &list.name,
                vec![rename_item("Rename enum", &list.name, rename), line(), delete],
            ));
        }
        rows.extend(listing::more(app, "li", types.classes.len().max(types.enums.len())));
        rows
    };
    let add = tool("plus", "New object type", "").click(new_type);
    group("Object types", Some(add), rows).shown(|app| !app.document().types.is_empty())
}
